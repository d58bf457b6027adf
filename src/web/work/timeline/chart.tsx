import { useVirtualizer } from '@tanstack/react-virtual';
import { Milestone as MilestoneIcon } from 'lucide-react';
import { useRef } from 'react';
import { Link } from 'wouter';
import type { Milestone, Project } from '../../../client';
import { StatusMark } from '../../board/marks';
import { TaskLink } from '../../board/task-link';
import { openOverPage } from '../../board/task-overlay';
import type { Directory } from '../../live/directory';
import { projectHref } from '../../shell/addresses';
import { dayOf, todayIn } from '../days';
import type { Row } from '../followed-tasks';
import { Bar } from './bar';
import type { Period } from './period';

export type Lane = { id: string } & ({ project: Project } | { milestone: Milestone } | { task: Row });

const LANE_PX = 36;

interface ChartProps {
  lanes: Lane[];
  period: Period;
  directory: Directory;
}

function LaneContent({ lane, period, directory }: Omit<ChartProps, 'lanes'> & { lane: Lane }) {
  const { guild, dates } = directory;
  if ('project' in lane) return <h2 className="clip">{lane.project.name}</h2>;
  if ('milestone' in lane) {
    const { id, name, projectId, dueDate } = lane.milestone;
    return (
      <>
        <Link className="lane-name" href={`${projectHref(guild.id, projectId)}?layout=list&milestones=${id}`}>
          <MilestoneIcon aria-label="Milestone" />
          <strong className="clip">{name}</strong>
        </Link>
        <div className="lane-track">
          <span
            className="timeline-diamond"
            role="img"
            aria-label={`Due ${dates.full(dueDate)}`}
            title={dates.full(dueDate)}
            style={{ left: period.leftOf(dayOf(dueDate, dates) + 0.5) }}
          />
        </div>
      </>
    );
  }
  const { task } = lane;
  return (
    <>
      <TaskLink className="lane-name" tabIndex={-1} number={task.number} onOpen={openOverPage}>
        <StatusMark status={task.status} />
        <span className="muted wide-only">#{task.number}</span>
        <span className="clip">{task.text}</span>
      </TaskLink>
      <div className="lane-track">
        <Bar {...{ task, period, directory }} />
      </div>
    </>
  );
}

/** Draws only the lanes near its viewport. */
export function Chart({ lanes, period, directory }: ChartProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const drawn = useVirtualizer({
    count: lanes.length,
    overscan: 10,
    estimateSize: () => LANE_PX,
    getScrollElement: () => scroller.current,
  });
  const today = todayIn(directory.dates);
  return (
    <div ref={scroller} className="timeline">
      <div className="timeline-scale" aria-hidden>
        {period.ticks.map(({ day, name }) => (
          <small key={day} style={{ left: period.leftOf(day) }}>
            {name}
          </small>
        ))}
      </div>
      <div className="timeline-lanes" style={{ height: drawn.getTotalSize() }}>
        <div className="timeline-rules" aria-hidden>
          {period.ticks.map(({ day }) => (
            <span key={day} style={{ left: period.leftOf(day) }} />
          ))}
          <span className="today" style={{ left: period.leftOf(today + 0.5) }} />
        </div>
        {drawn.getVirtualItems().map(({ index, start }) => {
          const lane = lanes[index];
          return (
            lane && (
              <div key={lane.id} className="lane" style={{ top: start, height: LANE_PX }}>
                <LaneContent {...{ lane, period, directory }} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
