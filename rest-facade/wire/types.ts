import { type GraphQLLeafType, isEnumType } from 'graphql';
import { z } from 'zod';
import { NOT_A_TIME } from '../../src/platform/validation';

// How REST spells each scalar and enum of the schema. Only JSON types are checked; limits and meaning are the operations' to judge.

export const id = z.string({
  error: ({ input }) =>
    typeof input === 'number' ? 'must be a string: as a number an id may have lost digits' : undefined,
});

export const instant = z.string().meta({ format: 'date-time' });

/** An optional field that `null` or `""` clears. */
export const clearable = <S extends z.ZodType>(schema: S) =>
  z.preprocess((value: z.input<S> | null) => (value === '' ? null : value), schema.nullable()).optional();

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

interface Spelling {
  in: z.ZodType;
  /** In a query string, if that differs. */
  inQuery?: z.ZodType;
  out: z.ZodType;
  /** Turns GraphQL's value into REST's, if they differ. */
  of?: (value: never) => unknown;
}

/** An enum that REST spells by number. */
function numbered(names: string[]) {
  const meaning = names
    .map((name, number) => `${number} ${name.toLowerCase().replaceAll('_', ' ')}`)
    .join(', ');
  const description = `One of ${meaning}.`;
  const out = z
    .literal([...names.keys()], { error: `must be one of ${meaning}` })
    .meta({ type: 'integer', description });
  const read = out.transform((index) => names[index]).describe(description);
  return { in: read, inQuery: queryNumber(read), out, of: (name: string) => names.indexOf(name) };
}

/** An enum that REST spells in lower case, and reads in any. */
export function named<const T extends string>(names: readonly T[], spell = (name: T) => name.toLowerCase()) {
  const spellings = names.map(spell);
  const respell = (value: string) =>
    typeof value === 'string'
      ? (spellings.find((known) => known.toLowerCase() === value.trim().toLowerCase()) ?? value)
      : value;
  const out = z.enum(spellings);
  return {
    in: z.preprocess(respell, out).transform((text) => names[spellings.indexOf(text)] as T),
    out,
    of: spell,
  };
}

export const taskStatus = numbered(['TODO', 'IN_PROGRESS', 'DONE']);
export const taskPriority = numbered(['LOW', 'NORMAL', 'HIGH', 'URGENT']);

const timeText = z.string({ error: ({ input }) => (typeof input === 'number' ? NOT_A_TIME : undefined) });
const time = timeText.describe("RFC 3339 with any offset, or none for the caller's zone.");
export const dateOrTime = timeText.describe(
  'A plain date such as 2027-03-04, which stays a date, or a time.',
);

const SPELLINGS: Record<string, Spelling> = {
  ID: { in: id, out: id },
  String: { in: z.string(), out: z.string() },
  Boolean: { in: z.boolean(), inQuery: queryFlag, out: z.boolean() },
  Int: { in: z.int32(), inQuery: queryNumber(z.int32()), out: z.int() },
  Long: { in: z.int(), inQuery: queryNumber(z.int()), out: z.int() },
  Float: { in: z.number(), inQuery: queryNumber(z.number()), out: z.number() },
  DateTime: { in: time, out: instant },
  DateOrDateTime: { in: dateOrTime, out: dateOrTime },
  JSON: { in: z.unknown(), out: z.unknown() },
  TaskStatus: taskStatus,
  TaskPriority: taskPriority,
  DefaultAssignee: numbered(['NOBODY', 'CREATOR', 'PROJECT_MANAGER']),
  LogLevel: numbered(['EVERY_CHANGE', 'CREATIONS_AND_DELETIONS', 'PERMISSIONS_ONLY']),
};

/** Enums whose words are not their values in lower case. */
const WORDS: Record<string, (name: string) => string> = {
  Permission: (name) => name,
  TaskSortField: (name) => (name === 'CREATED' ? 'creation_date' : name.toLowerCase()),
};

export function spellingOf(type: GraphQLLeafType): Spelling {
  const spelling = SPELLINGS[type.name];
  if (spelling) return spelling;
  if (!isEnumType(type)) throw new Error(`REST has no spelling for the scalar ${type.name}.`);
  const values = type.getValues().map(({ name }) => name);
  return (SPELLINGS[type.name] = named(values, WORDS[type.name]));
}

/** Inputs in a list for which a string stands for the one field that they need. */
export const SHORTHANDS: Record<string, { field: string; error: string }> = {
  SubtaskInput: { field: 'text', error: 'must be a string or {text, done}' },
  ColumnInput: { field: 'name', error: 'must be a name or {name, status}' },
};
