import type { SelectQueryBuilder } from '@mikro-orm/postgresql';
import type { Row } from '../../../entities/columns';
import { invalid } from '../../platform/errors';

export const MAX_PAGE_SIZE = 100;

export interface PageRequest {
  first?: number | null;
  after?: string | null;
}

export interface Page<T> {
  nodes: T[];
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  cursorOf: (node: T) => string;
  /** Of the whole list, on every page. */
  count: () => number | Promise<number>;
}

export type Key = readonly (string | number)[];

export const encodeCursor = (key: Key) => Buffer.from(JSON.stringify(key)).toString('base64url');

export const badCursor = (field = 'after') =>
  invalid(field, 'must be a cursor from an earlier page of this list');

/** A cursor comes from the client, so each part must pass its test before it reaches a statement. */
export function decodeCursor(
  cursor: string,
  tests: readonly ((part: string) => boolean)[],
  field?: string,
): string[] {
  let key: unknown;
  try {
    key = JSON.parse(Buffer.from(cursor, 'base64url').toString());
  } catch {
    throw badCursor(field);
  }
  const parts = Array.isArray(key) ? key.map((part) => (typeof part === 'object' ? '' : String(part))) : [];
  if (parts.length !== tests.length || !parts.every((part, i) => tests[i]?.(part))) throw badCursor(field);
  return parts;
}

export function pageSize(size: number | null | undefined, field = 'first', max = MAX_PAGE_SIZE): number {
  if (size == null) return MAX_PAGE_SIZE;
  if (size < 1 || size > max) throw invalid(field, `must be from 1 to ${max}`);
  return size;
}

/** Makes a page of rows that were asked for with a limit of one more than its size. */
export function pageOf<T>(
  rows: T[],
  request: PageRequest,
  list: Pick<Page<T>, 'cursorOf' | 'count'>,
): Page<T> {
  const size = pageSize(request.first);
  return {
    nodes: rows.length > size ? rows.slice(0, size) : rows,
    hasNextPage: rows.length > size,
    hasPreviousPage: request.after != null,
    ...list,
  };
}

/** A page in order of id, which for ids of our own is the order of creation. */
export async function pageById<T extends { id: string }, R = Row<T>>(
  list: () => SelectQueryBuilder<T>,
  isId: (part: string) => boolean,
  request: PageRequest,
): Promise<Page<R>> {
  const [after] = request.after == null ? [] : decodeCursor(request.after, [isId]);
  const rows = await (after ? list().andWhere({ id: { $gt: after } }) : list())
    .orderBy({ id: 'asc' })
    .limit(pageSize(request.first) + 1)
    .execute<R[]>();
  return pageOf(rows, request, {
    cursorOf: (row) => encodeCursor([(row as unknown as T).id]),
    count: () => list().getCount(),
  });
}

export const isCount = (part: string) => /^\d{1,9}$/.test(part);

export const isInstant = (part: string) => /^[1-9]\d{3}-/.test(part) && new Date(part).toJSON() === part;
