import { Task, type TaskOrderField } from '../../../../entities/task';
import type { Sql } from '../../../platform/database/database';
import {
  Parameters,
  plannedStatement,
  runPlanned,
  runPrepared,
  statement,
} from '../../../platform/database/statement';
import type { Brief } from '../../kernel/long-text';
import { packing } from '../../kernel/packed-rows';
import type { Extent } from '../../kernel/records.sql';
import { columnNamed } from '../../kernel/select-list';
import { type ChildKind, childrenOf, type TaskChildren, unpackChildren } from './task-children.sql';
import {
  hasWords,
  isHardToEstimate,
  LAST_COMPLETED,
  SOONEST,
  taskCondition,
  type TaskCriteria,
  tasksMeeting,
} from './task-filter.sql';

export interface TaskOrder {
  by: TaskOrderField;
  descending: boolean;
}

/** How many of its newest comments and history entries to bring along with each task. */
export type Latest = Partial<Record<ChildKind, number>>;

/** With `latest`, the children come newest first. */
export type TaskRow = Brief<Task> & { [K in ChildKind]?: TaskChildren[K][] } & { latest?: Latest };

/** Each key is unique, and is what an index holds. A missing time goes last in either direction. */
function keyOf({ by, descending }: TaskOrder): string[] {
  return {
    BOARD: ['t.project_id', 't.column_rank', 't.position'],
    CREATED: ['t.number'],
    UPDATED: ['t.updated_at', 't.number'],
    PRIORITY: ['t.priority', 't.number'],
    DEADLINE: [descending ? `coalesce(t.due_at, '-infinity')` : SOONEST, 't.number'],
    COMPLETED: [descending ? LAST_COMPLETED : `coalesce(t.completed_at, 'infinity')`, 't.number'],
  }[by];
}

const BRIEF = packing(Task, 't', { shared: ['guildId'] });
const WHOLE = packing(Task, 't', { shared: ['guildId'], whole: true });

type Packed = { task: string } & { [K in ChildKind]?: string };

function selectList(latest: Latest, values: Parameters, extent?: Extent): string {
  const children = Object.entries(latest).map(
    ([kind, limit]) => `, ${childrenOf(kind as ChildKind, { limit, fromEnd: true }, values)} as ${kind}`,
  );
  return `${(extent === 'whole' ? WHOLE : BRIEF).row} as task${children.join('')}`;
}

const unpacked = (rows: Packed[], guildId: string, latest: Latest) =>
  rows.map(({ task, comments, history }) => {
    const row: TaskRow = BRIEF.unpackRow(task, { guildId });
    if (comments) row.comments = unpackChildren('comments', comments, guildId, row.id);
    if (history) row.history = unpackChildren('history', history, guildId, row.id);
    row.latest = latest;
    return row;
  });

export interface TaskWindow {
  order: TaskOrder;
  /** The values of the order's key. */
  after?: readonly (string | number)[];
  limit: number;
  latest: Latest;
}

/** How many pages' worth of tasks to look through in order, before asking a list's own index. */
const NEARBY_PAGES = 20;

/** With `among`, only the nearest tasks that meet those wider criteria are considered. */
function pageStatement(
  criteria: TaskCriteria,
  { order, after, limit, latest }: TaskWindow,
  among?: TaskCriteria,
) {
  const values = new Parameters();
  const skipped = order.by === 'BOARD' && criteria.projectIds.length === 1 ? 1 : 0;
  const key = keyOf(order).slice(skipped);
  const bound = after?.slice(skipped).map((part) => values.add(part));
  const orderBy = key.map((part) => `${part} ${order.descending ? 'desc' : 'asc'}`).join();
  const first = (count: number, meeting: TaskCriteria) => `
    select t.* ${tasksMeeting(meeting, values)}
      ${bound ? `and (${key.join()}) ${order.descending ? '<' : '>'} (${bound.join()})` : ''}
    order by ${orderBy} limit ${values.add(count)}`;

  const page = among
    ? `select * from (${first(NEARBY_PAGES * limit, among)}) t
       where ${taskCondition(criteria, values)} ${criteria.text ? `and ${hasWords(criteria.reader, criteria.text, values)}` : ''}
       order by ${orderBy} limit ${values.add(limit)}`
    : first(limit, criteria);
  return [
    `select ${selectList(latest, values)} from (${page}) t order by ${orderBy}`,
    values.values,
  ] as const;
}

const judgeWords = statement<[guildId: string, text: string, most: number], { areCommon: boolean }>(
  `select search_is_common($1, 'TASK', search_wanted($1, $2, '&'), $3) as "areCommon"`,
);

export async function findTasks(sql: Sql, criteria: TaskCriteria, window: TaskWindow) {
  const { order, limit, latest } = window;
  // The planner takes a label or a person for rare when it is only rare in other guilds, and would then sort all its
  // tasks. So a common one, like a common word, is first given the chance to fill the page from the next tasks.
  const { reader, conditions, text } = criteria;
  const looksNearby =
    text === undefined
      ? conditions.some(isHardToEstimate)
      : (await judgeWords(sql, reader.guildId, text, NEARBY_PAGES * limit))[0]?.areCommon;
  if (looksNearby) {
    const wider = {
      ...criteria,
      conditions: conditions.filter((each) => !isHardToEstimate(each)),
      text: undefined,
    };
    const nearby = await runPlanned<Packed>(sql, ...pageStatement(criteria, window, wider));
    if (nearby.length === limit) return unpacked(nearby, reader.guildId, latest);
  }

  // A whole project in the order of an index has one best plan. A filter's depends on how rare its value is.
  const isPlain = conditions.length === 0 && text === undefined;
  const hasOnePlan =
    isPlain && criteria.projectIds.length === 1 && (order.by === 'BOARD' || order.by === 'CREATED');
  return unpacked(
    await (hasOnePlan ? runPrepared : runPlanned)<Packed>(sql, ...pageStatement(criteria, window)),
    reader.guildId,
    latest,
  );
}

export type TaskKey = { id: string } | { number: number } | { externalId: string };

/** One task of the guild, seen or not: the caller judges it, so as to name the permission that is missing. */
export async function findTask(sql: Sql, guildId: string, key: TaskKey, latest: Latest, extent?: Extent) {
  const values = new Parameters();
  const [match] = Object.entries(key).map(
    ([name, value]) => `${columnNamed('t', name)} = ${values.add(value)}`,
  );
  const text = `select ${selectList(latest, values, extent)} from tasks t where t.guild_id = ${values.add(guildId)} and ${match}`;
  return unpacked(await runPrepared<Packed>(sql, text, values.values), guildId, latest)[0];
}

/** Ids rise with time, so the nearest one below a deleted task's tells where it stood in the order of creation. */
export const findNumberBefore = statement<[guildId: string, id: string], { number: number }>(`
  select number from tasks where guild_id = $1 and id < $2 order by id desc limit 1`);

export const findWaiting = plannedStatement<
  [guildId: string, projectIds: string[], blockerIds: string[], limit: number],
  { id: string; blockerId: string }
>(`
  select t.id, blocker as "blockerId" from tasks t, unnest(t.dependency_ids) blocker
  where t.guild_id = $1 and t.project_id = any($2) and not t.in_bin
    and t.dependency_ids <> '{}' and t.dependency_ids && $3::uuid[] and blocker = any($3)
  order by t.number limit $4`);

export const findChildIds = plannedStatement<
  [guildId: string, projectIds: string[], parentIds: string[], limit: number],
  { id: string; parentId: string }
>(`
  select id, parent_id as "parentId" from tasks
  where guild_id = $1 and project_id = any($2) and parent_id = any($3) and not in_bin order by number limit $4`);
