import { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { Comment } from '../../../../entities/comment';
import type { Sql } from '../../../platform/database/database';
import { Parameters, runPrepared, statement } from '../../../platform/database/statement';
import type { OrSize } from '../../kernel/long-text';
import { packing } from '../../kernel/packed-rows';

const HISTORY_FIELDS = ['seq', 'type', 'actorId', 'source', 'appName', 'at', 'fields'] as const;

/** What hangs on a task in order. Whoever may see the task sees these, so the caller reads the task first. */
export interface TaskChildren {
  comments: Omit<Row<Comment>, 'text'> & { text: OrSize<string> };
  history: Pick<Row<Change>, 'guildId' | 'taskId' | Exclude<(typeof HISTORY_FIELDS)[number], 'fields'>>;
}

export type ChildKind = keyof TaskChildren;

interface Source<K extends ChildKind> {
  table: string;
  key: string;
  rows: (source: string) => string;
  unpackRows: (text: string, shared: { guildId: string; taskId: string }) => TaskChildren[K][];
}

const shared = ['guildId', 'taskId'] as const;

const SOURCES: { [K in ChildKind]: Source<K> } = {
  comments: {
    table: 'comments',
    key: 'c.created_at',
    ...packing(Comment, 'c', { shared }),
  },
  history: { table: 'changes', key: 'c.seq', ...packing(Change, 'c', { shared, fields: HISTORY_FIELDS }) },
};

export interface Window {
  /** At least this many are read, if there are so many. */
  limit: number;
  /** Takes the newest rather than the oldest, and returns them newest first. */
  fromEnd: boolean;
  after?: string;
  before?: string;
}

/** A limit written into the statement lets its plan be kept. Rounding the small ones up keeps the statements few. */
export const roundedLimit = (limit: number) => [2, 11, 101].find((step) => step >= limit) ?? limit;

const WRITTEN_LIMITS = [2, 11, 101, 2001];

/** A subquery for the children of `t`, packed into one value. */
export function childrenOf(
  kind: ChildKind,
  { limit, fromEnd, after, before }: Window,
  values: Parameters,
): string {
  const { table, key, rows: pack } = SOURCES[kind];
  const rows = roundedLimit(limit);
  return pack(`
    from ${table} c where c.guild_id = t.guild_id and c.task_id = t.id
      ${after ? `and ${key} > ${values.add(after)}` : ''} ${before ? `and ${key} < ${values.add(before)}` : ''}
    order by ${key} ${fromEnd ? 'desc' : 'asc'} limit ${WRITTEN_LIMITS.includes(rows) ? rows : values.add(rows)}`);
}

export const unpackChildren = <K extends ChildKind>(
  kind: K,
  packed: string,
  guildId: string,
  taskId: string,
) => SOURCES[kind].unpackRows(packed, { guildId, taskId });

export async function findChildren<K extends ChildKind>(
  sql: Sql,
  guildId: string,
  taskIds: string[],
  kind: K,
  window: Window,
) {
  const values = new Parameters();
  const text = `
    select t.id, ${childrenOf(kind, window, values)} as packed
    from (select ${values.add(guildId)}::text as guild_id, unnest((select ${values.add(taskIds)}::uuid[])) as id) t`;
  const found = await runPrepared<{ id: string; packed: string }>(sql, text, values.values);
  return found.map(({ id, packed }) => ({ id, rows: unpackChildren(kind, packed, guildId, id) }));
}

export const countHistory = statement<[guildId: string, taskIds: string[]], { id: string; count: number }>(`
  select task_id as id, count(*) from changes where guild_id = $1 and task_id = any($2) group by task_id`);
