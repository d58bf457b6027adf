import { Parameters, runPlanned, statement } from '../../../platform/database/statement';
import { type TaskCriteria, tasksMeeting } from './task-filter.sql';

const GROUPS = {
  column: 't.column_id',
  assignee: 'unnest(t.assigned_user_ids)',
  role: 'unnest(t.assigned_role_ids)',
  label: 'unnest(t.label_ids)',
  all: `''`,
};

export type TaskGroup = keyof typeof GROUPS;

export interface Tally {
  count: number;
  effort: number;
  unassigned: number;
}

/** From the largest group. Estimates are added as decimals, so that 0.1 and 0.2 make 0.3, and cannot overflow. */
export function countTasksBy(criteria: TaskCriteria, group: TaskGroup) {
  const values = new Parameters();
  const text = `
    select id, count(*), least(coalesce(sum(effort::numeric), 0), 1e308)::float8 as effort,
      count(*) filter (where is_unassigned) as unassigned
    from (
      select ${GROUPS[group]} as id, t.effort, t.assigned_user_ids = '{}' and t.assigned_role_ids = '{}' as is_unassigned
      ${tasksMeeting(criteria, values)}
    ) g
    group by id order by count(*) desc, id`;
  return runPlanned<Tally & { id: string }>(criteria.reader.sql, text, values.values);
}

export const countTasksByMilestone = statement<
  [guildId: string, projectIds: string[], milestoneIds: string[]],
  { id: string; taskCount: number; doneCount: number }
>(`
  select milestone_id as id, count(*) as "taskCount", count(*) filter (where status = 'DONE') as "doneCount"
  from tasks where guild_id = $1 and project_id = any($2) and milestone_id = any($3) and not in_bin
  group by milestone_id`);
