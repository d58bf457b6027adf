import './timeline.css';
import { ChartNoAxesGantt, ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo } from 'react';
import { PLAIN_LIST, setInAddress, useListing } from '../../board/listing';
import { TaskOverlay, useTaskOverPage } from '../../board/task-overlay';
import { Toolbar } from '../../board/toolbar';
import { useDirectory } from '../../live/directory';
import { useHeading } from '../../shell/frame';
import { useQueryParam } from '../../shell/use-query-param';
import { Button, IconButton } from '../../ui/button';
import { counted } from '../../ui/counted';
import { Empty, Loaded } from '../../ui/states';
import { dayOf, isoOf, todayIn } from '../days';
import { StillReading } from '../still-reading';
import { Tabs } from '../tabs';
import { useTasks } from '../use-tasks';
import { Chart, type Lane } from './chart';
import { periodAround, ZOOMS } from './period';
import { spanOf } from './span';

export default function TimelinePage() {
  const directory = useDirectory();
  const { guild, projects, milestones, dates } = directory;
  const { listing, change } = useListing(PLAIN_LIST);
  const open = useTaskOverPage();
  useHeading('Timeline', 'timeline');

  const [zoomId, date] = [useQueryParam('zoom'), useQueryParam('date')];
  const zoom = ZOOMS.find(({ id }) => id === zoomId) ?? ZOOMS[0];
  const asked = date && /^[12]\d{3}-\d\d-\d\d$/.test(date) ? dayOf(date, dates) : NaN;
  const period = periodAround(Number.isNaN(asked) ? todayIn(dates) : asked, zoom, guild.weekStartDay);
  const { first, last } = period;
  const step = (by: 1 | -1) => setInAddress({ date: isoOf(period.stepped(by)) }, { replace: true });

  // By deadline, so that in a long list those with one come first.
  const listed = useTasks(listing, { orderBy: 'DEADLINE', direction: 'ASC' });
  const { byProject, undated, outside } = useMemo(() => {
    const spans = (listed.data ?? []).flatMap((task) => {
      const span = spanOf(task, dates);
      return span ? { task, ...span } : [];
    });
    const inSight = spans
      .filter(({ from, to }) => from <= last && to >= first)
      .sort((a, b) => a.from - b.from || a.task.number - b.task.number);
    return {
      byProject: Map.groupBy(
        inSight.map(({ task }) => task),
        ({ projectId }) => projectId,
      ),
      undated: (listed.data?.length ?? 0) - spans.length,
      outside: spans.length - inSight.length,
    };
  }, [listed.data, dates, first, last]);

  const passes = (chosen: string[], id: string) => chosen.length === 0 || chosen.includes(id);
  const goals = milestones.filter(({ id, projectId, dueDate }) => {
    const day = dayOf(dueDate, dates);
    return (
      day >= first && day <= last && passes(listing.projects, projectId) && passes(listing.milestones, id)
    );
  });
  const lanes = projects.flatMap((project): Lane[] => {
    const own = [
      ...goals
        .filter(({ projectId }) => projectId === project.id)
        .map((milestone) => ({ id: milestone.id, milestone })),
      ...(byProject.get(project.id) ?? []).map((task) => ({ id: task.id, task })),
    ];
    return own.length > 0 ? [{ id: project.id, project }, ...own] : [];
  });
  const leftOut = [
    outside > 0 && `${counted(outside, 'task')} at other times`,
    undated > 0 && `${counted(undated, 'task')} without dates`,
  ].filter(Boolean);

  return (
    <div className="fills-page">
      <Toolbar {...{ listing, change }} />
      <div className="page-bar">
        <IconButton repeats icon={ChevronLeft} label="Earlier" onClick={() => step(-1)} />
        <Button onClick={() => setInAddress({ date: undefined }, { replace: true })}>Today</Button>
        <IconButton repeats icon={ChevronRight} label="Later" onClick={() => step(1)} />
        <Tabs
          label="Scale"
          tabs={ZOOMS}
          current={zoom.id}
          onChoose={(id) => setInAddress({ zoom: id }, { replace: true })}
        />
        <small role="status">
          {period.name}
          {leftOut.length > 0 && ` · Not shown: ${leftOut.join(', ')}`}
        </small>
      </div>
      <Loaded of={listed}>
        {() =>
          lanes.length > 0 ? (
            <Chart {...{ lanes, period, directory }} />
          ) : (
            <Empty icon={ChartNoAxesGantt} title="Nothing is planned for these days">
              <p>A task shows here once it has a start date or a deadline.</p>
            </Empty>
          )
        }
      </Loaded>
      <StillReading {...listed} />
      <TaskOverlay open={open} />
    </div>
  );
}
