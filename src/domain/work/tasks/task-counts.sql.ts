import type { TaskGroup } from '../../../../entities/task-tally';
import { Parameters, runPlanned, statement } from '../../../platform/database/statement';
import { taskCondition, type TaskCriteria, tasksMeeting } from './task-filter.sql';

const GROUPS: Record<TaskGroup, string> = {
  column: 't.column_id',
  assignee: 'unnest(t.assigned_user_ids)',
  role: 'unnest(t.assigned_role_ids)',
  label: 'unnest(t.label_ids)',
  all: `''`,
};

export interface Tally {
  count: number;
  effort: number;
  unassigned: number;
}

const eachTask = (criteria: TaskCriteria, group: TaskGroup, values: Parameters) => `
  select ${GROUPS[group]} as id, 1 as count, t.effort::numeric,
    (t.assigned_user_ids = '{}' and t.assigned_role_ids = '{}')::int as unassigned
  ${tasksMeeting(criteria, values)}`;

const keptTallies = (criteria: TaskCriteria, group: TaskGroup, values: Parameters) => `
  select ${group === 'column' ? 't.column_id' : 't.group_id'} as id, t.count, t.effort, t.unassigned from task_tallies t
  where t.kind = ${values.add(group === 'column' ? 'all' : group)}
    and ${taskCondition({ ...criteria, ranks: undefined }, values)}`;

const takesWholeColumns = ({ conditions, text }: TaskCriteria) =>
  text === undefined && conditions.every(([field]) => field === 'columnId' || field === 'statuses');

/** From the largest group. Estimates are added as decimals, so that 0.1 and 0.2 make 0.3, and cannot overflow. */
export function countTasksBy(criteria: TaskCriteria, group: TaskGroup) {
  const values = new Parameters();
  const text = `
    select id, sum(count) as count, least(coalesce(sum(effort), 0), 1e308)::float8 as effort, sum(unassigned) as unassigned
    from (${(takesWholeColumns(criteria) ? keptTallies : eachTask)(criteria, group, values)}) g
    group by id order by sum(count) desc, id`;
  return runPlanned<Tally & { id: string }>(criteria.reader.sql, text, values.values);
}

export const countTasksByMilestone = statement<
  [guildId: string, projectIds: string[], milestoneIds: string[]],
  { id: string; taskCount: number; doneCount: number }
>(`
  select milestone_id as id, count(*) as "taskCount", count(*) filter (where status = 'DONE') as "doneCount"
  from tasks where guild_id = $1 and project_id = any($2) and milestone_id = any($3) and not in_bin
  group by milestone_id`);
