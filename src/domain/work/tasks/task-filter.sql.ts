import { Task } from '../../../../entities/task';
import { type Comparison, COMPARISONS, type Operator, type TaskFilter } from '../../../../schema/task-filter';
import type { Parameters } from '../../../platform/database/statement';
import { isUuid } from '../../../platform/ids';
import type { Reader } from '../../kernel/reader';
import { columnNamed, holdsUuids } from '../../kernel/select-list';

/** A field of a filter that has been read, with its value. */
export type Condition = [field: keyof TaskFilter, value: unknown];

export const conditionsOf = (filter: TaskFilter) => Object.entries(filter) as Condition[];

/** Which tasks to read. The projects, which the reader must be allowed to see, are never optional. */
export interface TaskCriteria {
  reader: Reader;
  projectIds: string[];
  inBin?: boolean;
  /** The first and last column of a single project that can hold a match. */
  ranks?: [first: number, last: number];
  conditions: Condition[];
  /** Words that every match has. They stand apart, since the search index can lead to their tasks. */
  text?: string;
}

export const SOONEST = `coalesce(t.due_at, 'infinity')`;
export const LAST_COMPLETED = `coalesce(t.completed_at, '-infinity')`;

/** What the indexes hold of properties that may be null. */
const INDEXED: Partial<Record<keyof Task, string>> = { dueAt: SOONEST, completedAt: LAST_COMPLETED };

/** The lists' indexes leave out empty lists, and are used only by a condition that does so too. */
export const overlaps = (column: string, list: string) => `(${column} && ${list} and ${column} <> '{}')`;

const OPERATORS: Record<Operator, (column: string, list: string[], values: Parameters) => string> = {
  // Equality lets an index give the order; `any` does not.
  is: (column, list, values) =>
    list.length === 1 ? `${column} = ${values.add(list[0])}` : `${column} = any(${values.add(list)})`,
  holds: (column, list, values) => overlaps(column, values.add(list)),
  from: (column, [at], values) => `${column} >= ${values.add(at)} and ${column} < 'infinity'`,
  before: (column, [at], values) => `${column} < ${values.add(at)} and ${column} > '-infinity'`,
};

function compare({ property, operator }: Comparison, value: string | string[], values: Parameters): string {
  const list = [...new Set([value].flat())];
  const column = INDEXED[property] ?? columnNamed('t', property);
  return OPERATORS[operator](column, holdsUuids(Task, property) ? list.filter(isUuid) : list, values);
}

/** Unlike `not`, this takes a comparison with a missing value for false. */
const whether = (wanted: boolean, condition: string) => (wanted ? condition : `(${condition}) is not true`);

/** Looks at one task after another. */
export const hasWords = ({ guildId }: Reader, text: string, values: Parameters) => `
  (select bool_or(e.terms @@ (select search_wanted(${values.add(guildId)}, ${values.add(text)}, '&')))
   from search_entries e where e.guild_id = t.guild_id and e.id = t.id)`;

/** The search entries of the tasks that have the words. */
function entriesWithWords({ guildId }: Reader, text: string, values: Parameters): string {
  const guild = values.add(guildId);
  return `search_entries_with(${guild}, 'TASK', search_wanted(${guild}, ${values.add(text)}, '&'), null)`;
}

type OwnSql = {
  [F in keyof TaskFilter]?: (value: Required<TaskFilter>[F], reader: Reader, values: Parameters) => string;
};

/** The conditions that are more than a comparison. */
const OWN_SQL: OwnSql = {
  and: (filters, ...rest) => allOf(filters.flatMap(conditionsOf), ...rest),
  or: (filters, ...rest) =>
    filters.map((each) => `(${allOf(conditionsOf(each), ...rest)})`).join(' or ') || 'false',
  not: (filter, ...rest) => whether(false, allOf(conditionsOf(filter), ...rest)),
  text: (text, reader, values) => `t.id in (select id from ${entriesWithWords(reader, text, values)})`,
  hasMilestone: (wanted) => `t.milestone_id is ${wanted ? 'not null' : 'null'}`,
  unassigned: (wanted) => whether(wanted, `t.assigned_user_ids = '{}' and t.assigned_role_ids = '{}'`),
  overdue: (wanted, { ctx }, values) =>
    whether(wanted, `${SOONEST} < ${values.add(ctx.now)} and t.status <> 'DONE'`),
  assignedToMe: (_, { guildId, member }, values) => `
    ${overlaps('t.assigned_user_ids', values.add([member.id]))}
    or ${overlaps('t.assigned_role_ids', values.add([guildId, ...member.roleIds]))}`,
  parentId: (id, { guildId, access }, values) => `
    t.parent_id = (select id from tasks where guild_id = ${values.add(guildId)} and id = ${values.add(isUuid(id) ? id : null)}
                   and project_id = any(${values.add(access.projectsWith('VIEW_TASKS'))}))`,
  blocked: (wanted, reader, values) =>
    whether(
      wanted,
      `t.dependency_ids <> '{}' and (
        select true from unnest(t.dependency_ids) as blocker(id),
          lateral (select * from tasks where guild_id = t.guild_id and id = blocker.id limit 1) b
        where b.status <> 'DONE' and not b.in_bin and b.project_id = any(${values.add(openProjectsOf(reader))})
        limit 1)`,
    ),
};

/** The projects outside the bin whose tasks the reader sees. */
export const openProjectsOf = ({ access, directory }: Reader) =>
  access.projectsWith('VIEW_TASKS').filter((id) => !directory.projects.get(id)?.inBin);

function sqlOf([field, value]: Condition, reader: Reader, values: Parameters): string {
  const comparison = COMPARISONS.get(field);
  if (comparison) return compare(comparison, value as string | string[], values);
  const own = OWN_SQL[field];
  if (!own) throw new Error(`The filter's field ${field} has no SQL.`);
  return own(value as never, reader, values);
}

const allOf = (conditions: Condition[], reader: Reader, values: Parameters): string =>
  conditions.map((condition) => `(${sqlOf(condition, reader, values)})`).join(' and ') || 'true';

/** Whether the planner cannot tell how many of a guild's tasks meet it. */
export const isHardToEstimate = ([field]: Condition) =>
  COMPARISONS.get(field)?.operator === 'holds' || ['assignedToMe', 'and', 'or', 'not'].includes(field);

/** The criteria, but for words, as a condition on `tasks t`. */
export const taskCondition = (
  { reader, projectIds, inBin, ranks, conditions }: TaskCriteria,
  values: Parameters,
) =>
  [
    `t.guild_id = ${values.add(reader.guildId)}`,
    OPERATORS.is('t.project_id', projectIds, values),
    inBin !== undefined && (inBin ? 't.in_bin' : 'not t.in_bin'),
    ranks && `t.column_rank between ${values.add(ranks[0])} and ${values.add(ranks[1])}`,
    allOf(conditions, reader, values),
  ]
    .filter(Boolean)
    .join(' and ');

/** The tasks `t` that meet the criteria, from `from` on. Words lead from their hits, so a rare one costs little. */
export function tasksMeeting(criteria: TaskCriteria, values: Parameters): string {
  const { reader, text } = criteria;
  const source =
    text === undefined
      ? 'tasks t'
      : `(select distinct guild_id, id from ${entriesWithWords(reader, text, values)}) hit,
         lateral (select * from tasks where guild_id = hit.guild_id and id = hit.id limit 1) t`;
  return `from ${source} where ${taskCondition(criteria, values)}`;
}
