import { Change } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import { Comment } from '../../../entities/comment';
import type { Sql } from '../../platform/database/database';
import { Parameters, runPrepared, statement } from '../../platform/database/statement';
import { columnsOf, jsonRows } from './columns';

const HISTORY_FIELDS = ['guildId', 'seq', 'type', 'actorId', 'at', 'fields'] as const;

/** What hangs on a task in order. Whoever may see the task sees these, so the caller reads the task first. */
export interface TaskChildren {
  comments: Row<Comment>;
  history: Pick<Row<Change>, (typeof HISTORY_FIELDS)[number]>;
}

export type ChildKind = keyof TaskChildren;

const SOURCES = {
  comments: { table: 'comments', columns: columnsOf(Comment, 'c'), key: 'c.created_at' },
  history: { table: 'changes', columns: columnsOf(Change, 'c', HISTORY_FIELDS), key: 'c.seq' },
};

export interface Window {
  limit: number;
  /** Takes the newest rather than the oldest, and returns them newest first. */
  fromEnd: boolean;
  after?: string;
  before?: string;
}

/** A subquery for the children of `t`, as one JSON array. */
export function childrenOf(
  kind: ChildKind,
  { limit, fromEnd, after, before }: Window,
  values: Parameters,
): string {
  const { table, columns, key } = SOURCES[kind];
  return jsonRows(`
    select ${columns} from ${table} c
    where c.guild_id = t.guild_id and c.task_id = t.id
      ${after ? `and ${key} > ${values.add(after)}` : ''} ${before ? `and ${key} < ${values.add(before)}` : ''}
    order by ${key} ${fromEnd ? 'desc' : 'asc'} limit ${values.add(limit)}`);
}

export function findChildren<K extends ChildKind>(
  sql: Sql,
  guildId: string,
  taskIds: string[],
  kind: K,
  window: Window,
) {
  const values = new Parameters();
  const text = `
    select t.id, ${childrenOf(kind, window, values)} as rows
    from (select ${values.add(guildId)}::text as guild_id, unnest(${values.add(taskIds)}::uuid[]) as id) t`;
  return runPrepared<{ id: string; rows: TaskChildren[K][] }>(sql, text, values.values);
}

export const countHistory = statement<[guildId: string, taskIds: string[]], { id: string; count: number }>(`
  select task_id as id, count(*) from changes where guild_id = $1 and task_id = any($2) group by task_id`);
