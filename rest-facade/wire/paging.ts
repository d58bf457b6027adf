import { z } from 'zod';
import { queryFlag, queryNumber } from './types';

/** The arguments of a paged list, as a query string has them. */
export const PAGING: Record<string, { name: string; rule: z.ZodType }> = {
  first: {
    name: 'limit',
    rule: queryNumber(z.int().min(1).max(100)).optional().describe('100 if left out.'),
  },
  after: {
    name: 'after_cursor',
    rule: z.string().min(1).optional().describe("The last page's `next_cursor`."),
  },
  bin: {
    name: 'in_bin',
    rule: queryFlag
      .optional()
      .transform((inBin) => (inBin === undefined ? 'INCLUDE' : inBin ? 'ONLY' : 'EXCLUDE'))
      .describe('Lists hold binned items too, unless this is given.'),
  },
};

export interface PageInfo {
  hasNextPage: boolean;
  endCursor: string | null;
}

export const nextCursor = z.string().optional().describe('Present only while more remain.');

export const nextCursorOf = ({ hasNextPage, endCursor }: PageInfo) => (hasNextPage ? endCursor : null);
