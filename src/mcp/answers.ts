import type { CallToolResult } from '@modelcontextprotocol/server';
import { type AppError, type ErrorCode, fieldErrors } from '../platform/errors';

/** Some clients show the model only the text, and others only the structure, so each holds everything. Nulls are left out. */
export function toResult(answer: object): CallToolResult {
  const text = JSON.stringify(answer, (_, value: unknown) => value ?? undefined);
  return {
    content: [{ type: 'text', text }],
    structuredContent: JSON.parse(text) as Record<string, unknown>,
  };
}

const ADVICE: Partial<Record<ErrorCode, string>> = {
  INSUFFICIENT_SCOPE: 'Nothing was changed. The user would have to connect this app again, and allow that.',
  MISSING_PERMISSION:
    "The user does not hold it, so trying again will not help. One of the workspace's admins can grant it.",
  VERSION_CONFLICT: 'Nothing was changed. Fetch it again, and make your change to what it says now.',
  INTERNAL_ERROR: 'If this was a change, check whether it was made before you repeat it.',
};

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const PAGING_NAMES = { after: 'cursor', before: 'cursor', first: 'limit', last: 'limit' };

/** Says what was wrong in the tool's own words, and what to do about it. */
export function toErrorResult(
  { code, message, facts }: AppError,
  names: Record<string, string> = {},
): CallToolResult {
  const known = new Map(Object.entries({ ...PAGING_NAMES, ...names }));
  const rename = (field: string) => field.replace(/[^.]+/g, (part) => known.get(part) ?? snakeCase(part));
  const problems = facts.details?.map((problem) => ({ ...problem, field: rename(problem.field) }));
  const text = [
    problems ? fieldErrors(code, problems).message : message,
    ADVICE[code],
    facts.retryAfter && `Wait ${facts.retryAfter} seconds.`,
  ];
  return { isError: true, content: [{ type: 'text', text: text.filter(Boolean).join(' ') }] };
}

/** How much of a list a page holds, and how to get the rest. */
export function extentOf(page: {
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}) {
  const { totalCount, pageInfo } = page;
  return { total: totalCount, next_cursor: pageInfo.hasNextPage ? pageInfo.endCursor : null };
}

/** The same for a list that is read from its end. */
export function extentBackwardsOf(page: {
  totalCount: number;
  pageInfo: { hasPreviousPage: boolean; startCursor: string | null };
}) {
  const { totalCount, pageInfo } = page;
  return { total: totalCount, next_cursor: pageInfo.hasPreviousPage ? pageInfo.startCursor : null };
}

/** The start of a list that is at hand whole, and a note if that is not all. */
export const firstOf = <T>(items: T[], most: number, howToGetMore: string) => ({
  items: items.slice(0, most),
  note: items.length > most ? `These are the first ${most} of ${items.length}. ${howToGetMore}` : null,
});

/** An empty list of a record's labels or the like is not worth the model's attention. */
export const unlessEmpty = <T>(items: T[]) => (items.length > 0 ? items : null);

/** For a field that is null only if the caller has lost sight of it in the middle of a call. */
export function stillThere<T>(value: T | null | undefined, field = 'workspace'): T {
  if (value != null) return value;
  throw fieldErrors('NOT_FOUND', [{ field, message: 'is no longer there' }]);
}
