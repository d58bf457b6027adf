import { z } from 'zod';
import { listOf } from '../../src/platform/validation';

// The shapes that routes share. They check JSON types and spell enums; limits and meaning are the operations' to judge.

export const GUILD = '/guilds/{guildId}';
export const PROJECT = `${GUILD}/projects/{projectId}`;

export const id = z.string({
  error: ({ input }) =>
    typeof input === 'number' ? 'must be a string: as a number an id may have lost digits' : undefined,
});

export const ids = (max = 500) => listOf(id, max);

export const instant = z.string().meta({ format: 'date-time' });

export const time = z.string().describe("RFC 3339 with any offset, or none for the caller's zone.");

export const dateOrTime = z
  .string()
  .describe('A plain date such as 2027-03-04, which stays a date, or a time.');

/** An optional field that `null` or `""` clears. */
export const clearable = <S extends z.ZodType>(schema: S) =>
  z.preprocess((value: z.input<S> | null) => (value === '' ? null : value), schema.nullable()).optional();

/** An enum that REST spells by number. */
export function numbered<const T extends string>(names: readonly T[]) {
  const meaning = names
    .map((name, number) => `${number} ${name.toLowerCase().replaceAll('_', ' ')}`)
    .join(', ');
  const number = z
    .literal([...names.keys()], { error: `must be one of ${meaning}` })
    .meta({ type: 'integer', description: meaning });
  return {
    out: number,
    in: number.transform((index) => names[index] as T),
    of: (name: T) => names.indexOf(name),
  };
}

/** An enum that REST spells in lower case, and reads in any. */
export function named<const T extends string>(names: readonly T[], spell = (name: T) => name.toLowerCase()) {
  const spellings = names.map(spell);
  const respell = (value: string) =>
    typeof value === 'string'
      ? (spellings.find((known) => known.toLowerCase() === value.trim().toLowerCase()) ?? value)
      : value;
  const word = z.enum(spellings);
  return {
    out: word,
    in: z.preprocess(respell, word).transform((text) => names[spellings.indexOf(text)] as T),
    of: spell,
  };
}

/** A number in a query string. */
export const queryNumber = <S extends z.ZodType>(schema: S) =>
  z.preprocess(
    (text: unknown) => (typeof text === 'string' && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text),
    schema,
  );

export const queryFlag = z.preprocess(
  (text: unknown) =>
    typeof text === 'string' && /^(true|false|1|0)$/i.test(text) ? /^(true|1)$/i.test(text) : text,
  z.boolean(),
);

export const direction = named(['ASC', 'DESC']);

export const limit = queryNumber(z.int().min(1).max(100)).optional().describe('100 if left out.');

export const pageQuery = z.object({
  limit,
  after_cursor: z.string().min(1).optional().describe("The last page's `next_cursor`."),
});

export const binQuery = {
  in_bin: queryFlag.optional().describe('Lists hold binned items too, unless this is given.'),
};

export const binOf = (inBin: boolean | undefined): 'INCLUDE' | 'ONLY' | 'EXCLUDE' =>
  inBin === undefined ? 'INCLUDE' : inBin ? 'ONLY' : 'EXCLUDE';

export const pageVariables = (query: z.output<typeof pageQuery>) => ({
  first: query.limit,
  after: query.after_cursor,
});

export const nextCursor = z.string().optional().describe('Present only while more remain.');

export const nextCursorOf = ({
  pageInfo,
}: {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}) => (pageInfo.hasNextPage ? pageInfo.endCursor : null);

export const taskStatus = numbered(['TODO', 'IN_PROGRESS', 'DONE']);

export const weekday = named(['MONDAY', 'TUESDAY', 'WEDNESDAY', 'THURSDAY', 'FRIDAY', 'SATURDAY', 'SUNDAY']);
