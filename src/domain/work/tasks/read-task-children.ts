import { invalid } from '../../../platform/errors';
import {
  decodeCursor,
  encodeCursor,
  isInstant,
  type Page,
  type PageRequest,
  pageSize,
} from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import {
  type ChildKind,
  countHistory,
  findChildren,
  roundedLimit,
  type TaskChildren,
  type Window,
} from './task-children.sql';

export type { ChildKind, TaskChildren, Window };

export const MAX_COMMENTS = 2000;

export interface TwoWayPageRequest extends PageRequest {
  last?: number | null;
  before?: string | null;
}

const KINDS = {
  comments: { maxPage: MAX_COMMENTS, isKey: isInstant },
  history: { maxPage: 100, isKey: (part: string) => /^\d{1,15}$/.test(part) },
};

const cursorOf = (row: TaskChildren[ChildKind]) => encodeCursor(['seq' in row ? row.seq : row.createdAt]);

/** The rows to read for a page: one more than its size, which tells whether there are others. */
export function windowOf(kind: ChildKind, { first, last, after, before }: TwoWayPageRequest): Window {
  if (first != null && last != null) throw invalid('last', 'cannot be given together with first');
  const { maxPage, isKey } = KINDS[kind];
  return {
    limit: (last == null ? pageSize(first, 'first', maxPage) : pageSize(last, 'last', maxPage)) + 1,
    fromEnd: last != null,
    after: after == null ? undefined : decodeCursor(after, [isKey])[0],
    before: before == null ? undefined : decodeCursor(before, [isKey], 'before')[0],
  };
}

/** Makes a page, oldest first, of the rows that a window read. */
export function childPage<T extends TaskChildren[ChildKind]>(
  rows: T[],
  window: Window,
  count: Page<T>['count'],
): Page<T> {
  const { limit, fromEnd, after, before } = window;
  const nodes = rows.slice(0, limit - 1);
  const hasMore = rows.length >= limit;
  return {
    nodes: fromEnd ? nodes.reverse() : nodes,
    hasNextPage: fromEnd ? before !== undefined : hasMore,
    hasPreviousPage: fromEnd ? hasMore : after !== undefined,
    cursorOf,
    count,
  };
}

/** For tasks that the caller has read. */
export const childrenOfTasks = <K extends ChildKind>(
  reader: Reader,
  taskIds: string[],
  kind: K,
  window: Window,
) => findChildren(reader.sql, reader.guildId, taskIds, kind, window);

/** How many rows a window reads of one task, at most. */
export const rowsIn = (task: { commentCount: number }, kind: ChildKind, { limit }: Window) =>
  Math.min(roundedLimit(limit), kind === 'comments' ? task.commentCount : Infinity);

export const historyLengths = (reader: Reader, taskIds: string[]) =>
  countHistory(reader.sql, reader.guildId, taskIds);

export const isChildKind = (name: string): name is ChildKind => Object.hasOwn(KINDS, name);
