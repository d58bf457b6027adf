import type { Instant } from '../../../../entities/columns';
import type { TaskStatus } from '../../../../entities/project';
import type { TaskPriority } from '../../../../entities/task';
import type { Parameters } from '../../../platform/database/statement';

/** Which tasks to read. The guild and the projects that the caller may see are never optional. */
export interface TaskCriteria {
  guildId: string;
  projectIds: string[];
  inBin?: boolean;
  /** The first and last column of a single project that can hold a match. */
  ranks?: [first: number, last: number];
  columnId?: string;
  statuses?: TaskStatus[];
  priorities?: TaskPriority[];
  /** Assigned to the user, or to one of the roles. */
  assignee?: { userId: string; roleIds: string[] };
  assignedRoleId?: string;
  watcherId?: string;
  labelId?: string;
  milestoneId?: string;
  dueFrom?: Instant;
  dueBefore?: Instant;
  /** Whether it is unfinished and past its deadline at the instant. */
  overdue?: [isOverdue: boolean, now: Instant];
  /** Each of its words begins a word of the task's text, description or subtasks. */
  text?: string;
}

export const SOONEST = `coalesce(t.due_at, 'infinity')`;

/** The lists' indexes leave out empty lists, and are used only by a condition that does so too. */
export const overlaps = (column: string, list: string) => `(t.${column} && ${list} and t.${column} <> '{}')`;

/** The criteria, but for words, as a condition on `tasks t`. */
export function taskCondition(criteria: TaskCriteria, values: Parameters): string {
  const { guildId, projectIds, inBin, ranks, assignee, overdue } = criteria;
  const value = (given: unknown) => values.add(given);
  const when = <T>(given: T | undefined, condition: (given: T) => string) =>
    given === undefined ? '' : condition(given);
  // Equality lets an index give the order; `any` does not.
  const oneOf = (column: string) => (list: string[]) =>
    list.length === 1 ? `t.${column} = ${value(list[0])}` : `t.${column} = any(${value(list)})`;
  const holds = (column: string) => (id: string) => overlaps(column, value([id]));

  return [
    `t.guild_id = ${value(guildId)}`,
    oneOf('project_id')(projectIds),
    when(inBin, (binned) => (binned ? 't.in_bin' : 'not t.in_bin')),
    when(ranks, ([first, last]) => `t.column_rank between ${value(first)} and ${value(last)}`),
    when(criteria.columnId, (id) => `t.column_id = ${value(id)}`),
    when(criteria.statuses, oneOf('status')),
    when(criteria.priorities, oneOf('priority')),
    when(assignee, ({ userId, roleIds }) => {
      const byRole = roleIds.length > 0 ? ` or ${overlaps('assigned_role_ids', value(roleIds))}` : '';
      return `(${holds('assigned_user_ids')(userId)}${byRole})`;
    }),
    when(criteria.assignedRoleId, holds('assigned_role_ids')),
    when(criteria.watcherId, holds('watcher_ids')),
    when(criteria.labelId, holds('label_ids')),
    when(criteria.milestoneId, (id) => `t.milestone_id = ${value(id)}`),
    when(criteria.dueFrom, (at) => `${SOONEST} >= ${value(at)} and ${SOONEST} < 'infinity'`),
    when(criteria.dueBefore, (at) => `${SOONEST} < ${value(at)}`),
    when(overdue, ([is, now]) => `${is ? '' : 'not '}(${SOONEST} < ${value(now)} and t.status <> 'DONE')`),
  ]
    .filter(Boolean)
    .join(' and ');
}

/** The criteria's words as a condition on `tasks t`, which looks at one task after another. */
export const wordsCondition = ({ guildId, text }: TaskCriteria, values: Parameters) =>
  text === undefined
    ? 'true'
    : `(select bool_or(e.terms @@ (
          select string_agg(term || ':*', '&')::tsquery from search_query(${values.add(guildId)}, ${values.add(text)}) term))
        from search_entries e where e.guild_id = t.guild_id and e.id = t.id)`;

/** The tasks `t` that meet the criteria, from `from` on. Words lead from their hits, so a rare one costs little. */
export function tasksMeeting(criteria: TaskCriteria, values: Parameters): string {
  const { guildId, text } = criteria;
  const source =
    text === undefined
      ? 'tasks t'
      : `(select distinct guild_id, id from search_hits(${values.add(guildId)}, ${values.add(text)}, '&')) hit,
         lateral (select * from tasks where guild_id = hit.guild_id and id = hit.id limit 1) t`;
  return `from ${source} where ${taskCondition(criteria, values)}`;
}
