import './insights.css';
import { ChartSpline, Lock } from 'lucide-react';
import type { Guild, Project } from '../../client';
import { useRead } from '../api/use-read';
import { useLive, useRecords, useWorkspace } from '../live/workspace';
import { useHeading } from '../shell/frame';
import { Choice } from '../ui/choice';
import { Empty, Loaded } from '../ui/states';
import { Burndown } from './burndown';
import { CycleTime } from './cycle-time';
import { FIGURES, isoOf, MOVES_FIGURES, todayIn } from './figures';
import { CumulativeFlow, Throughput } from './flow';
import { Headline } from './headline';
import { ProjectFilter } from './project-filter';
import { useCalmCount } from './use-calm-count';
import { useChoices } from './use-choices';
import { Workload } from './workload';

const USUAL_WEEKS = 8;
const WEEKS = [2, 4, USUAL_WEEKS, 13, 26, 52];
const RANGES = WEEKS.map((weeks) => ({ id: `${weeks}w`, name: `Last ${weeks} weeks` }));

interface ChartsProps {
  guild: Guild;
  projects: Project[];
  /** None means all. */
  projectIds?: string[];
  weeks: number;
}

function Charts({ guild, projects, projectIds, weeks }: ChartsProps) {
  const revision = useCalmCount(MOVES_FIGURES);
  const today = todayIn(guild);
  const scope = { guildId: guild.id, projectIds };
  const range = { from: isoOf(today.minus({ days: 7 * weeks - 1 })), to: isoOf(today) };
  const reading = useRead(FIGURES, { ...scope, ...range }, revision);
  const milestones = useRecords('milestones').filter(({ projectId }) =>
    projects.some(({ id }) => id === projectId),
  );

  return (
    <Loaded of={reading}>
      {(data) => {
        const figures = data.guild?.insights;
        if (!figures?.days.some((day) => day.todo + day.inProgress + day.done + day.created > 0))
          return (
            <Empty icon={ChartSpline} title="There is nothing to chart yet">
              <p>The charts fill as tasks are added, started and finished.</p>
            </Empty>
          );
        return (
          <>
            <Headline {...figures} />
            <div className="chart-grid">
              <Burndown {...{ guild, milestones, revision }} />
              <CumulativeFlow guild={guild} days={figures.days} />
              <Throughput guild={guild} days={figures.days} />
              <CycleTime {...figures} />
              <Workload {...scope} revision={revision} />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

export default function InsightsPage() {
  useHeading('Insights', 'insights');
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const [{ project, range }, choose] = useChoices();
  const inSight = useRecords('projects').filter(({ myPermissions }) => myPermissions.includes('VIEW_TASKS'));
  const projects = project ? inSight.filter(({ id }) => id === project) : inSight;
  const weeks = WEEKS.find((each) => `${each}w` === range) ?? USUAL_WEEKS;

  return (
    <div className="insights">
      <div className="insight-choices">
        <ProjectFilter
          projects={inSight}
          chosen={project}
          onChoose={(id) => choose({ project: id, milestone: '' })}
        />
        <Choice
          label="Period"
          options={RANGES}
          value={`${weeks}w`}
          onChoose={(id) => choose({ range: id })}
        />
      </div>
      {projects.length > 0 ? (
        <Charts {...{ guild, projects, weeks }} projectIds={project ? [project] : undefined} />
      ) : (
        <Empty
          icon={Lock}
          title={project ? 'This project is gone, or not open to you' : 'No project’s tasks are open to you'}
        >
          <p>Insights count only the tasks that you may see.</p>
        </Empty>
      )}
    </div>
  );
}
