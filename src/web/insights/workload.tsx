import { UsersRound } from 'lucide-react';
import { graphql, type ResultOf } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { byName } from '../ui/by-name';
import { Empty, Loaded } from '../ui/states';
import { ChartCard, Plot } from './chart-card';
import { numberText } from './figures';

const WORKLOAD = graphql(`
  query Workload($guildId: ID!, $projectIds: [ID!]) {
    guild(id: $guildId) {
      open: tasks(filter: { projectIds: $projectIds, statuses: [TODO, IN_PROGRESS] }) {
        totalCount
        ...Load
      }
      started: tasks(filter: { projectIds: $projectIds, statuses: [IN_PROGRESS] }) {
        ...Load
      }
      overdue: tasks(filter: { projectIds: $projectIds, overdue: true }) {
        totalCount
        ...Load
      }
      unassigned: tasks(
        filter: { projectIds: $projectIds, statuses: [TODO, IN_PROGRESS], unassigned: true }
      ) {
        effortSum
      }
    }
  }

  fragment Load on TaskConnection {
    unassignedCount
    countsByAssignee {
      assignee {
        id
        name
      }
      count
      effort
    }
  }
`);

type Loads = NonNullable<ResultOf<typeof WORKLOAD>['guild']>;

const MOST_BARS = 8;
const LONGEST_TICK = 14;

const clipped = (letters: string[]) =>
  letters.length > LONGEST_TICK ? `${letters.slice(0, LONGEST_TICK - 1).join('')}…` : letters.join('');

/** The busiest first, and then what nobody has. */
function pointsOf({ open, started, overdue, unassigned }: Loads) {
  function pointOf(name: string, effort: number, id?: string) {
    const countIn = (load: Loads['started']) =>
      id
        ? (load.countsByAssignee.find(({ assignee }) => assignee.id === id)?.count ?? 0)
        : load.unassignedCount;
    const counts = {
      started: countIn(started),
      todo: countIn(open) - countIn(started),
      overdue: countIn(overdue),
    };
    // The chart would break a name at its spaces.
    return { name, tick: clipped([...name]).replaceAll(' ', '\u00a0'), effort, ...counts };
  }
  return [
    ...open.countsByAssignee
      .toSorted((a, b) => b.count - a.count || byName(a.assignee, b.assignee))
      .map(({ assignee, effort }) => pointOf(assignee.name, effort, assignee.id)),
    ...(open.unassignedCount > 0 ? [pointOf('Unassigned', unassigned.effortSum)] : []),
  ];
}

interface WorkloadProps {
  guildId: string;
  projectIds?: string[];
  revision: number;
}

export function Workload({ revision, ...scope }: WorkloadProps) {
  const reading = useRead(WORKLOAD, scope, revision);
  return (
    <ChartCard id="workload" title="Workload">
      {(asTable) => (
        <Loaded of={reading}>
          {({ guild }) =>
            guild?.open.totalCount ? (
              <Plot
                asTable={asTable}
                summary={`${numberText(guild.open.totalCount)} open now: ${numberText(guild.overdue.totalCount)} overdue, ${numberText(guild.open.unassignedCount)} unassigned.`}
                pointsAre="Assignee"
                isStacked
                isSideways
                mostDrawn={MOST_BARS}
                series={[
                  { key: 'started', name: 'In progress', drawn: { as: 'bar', colour: 'started' } },
                  { key: 'todo', name: 'To do', drawn: { as: 'bar', colour: 'todo' } },
                  { key: 'overdue', name: 'Overdue' },
                  { key: 'effort', name: 'Effort' },
                ]}
                points={pointsOf(guild)}
              />
            ) : (
              <Empty icon={UsersRound} title="Nobody has an open task" />
            )
          }
        </Loaded>
      )}
    </ChartCard>
  );
}
