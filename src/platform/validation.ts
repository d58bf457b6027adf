import { z } from 'zod';
import { fieldErrors } from './errors';

const TYPE_NAMES: Record<string, string> = {
  int: 'a whole number',
  array: 'a list',
  object: 'an object',
  boolean: 'true or false',
};

/** For a time that is sent as a number or the like. */
export const NOT_A_TIME =
  'must be text such as 2027-03-04 or 2027-03-04T15:30:00Z, and not a number such as a Unix time';

const UNITS: Record<string, string> = { string: 'characters', array: 'items' };

function bound(word: 'least' | 'most', origin: string, limit: unknown): string {
  const unit = UNITS[origin];
  if (unit && word === 'least' && limit === 1) return 'cannot be empty';
  return unit ? `must have at ${word} ${String(limit)} ${unit}` : `must be at ${word} ${String(limit)}`;
}

/** Words each problem so that it completes a sentence begun by the field's name. */
const explain: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === null
        ? 'cannot be null'
        : `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case 'too_big':
      return bound('most', issue.origin, issue.maximum);
    case 'too_small':
      return bound('least', issue.origin, issue.minimum);
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}`;
    case 'invalid_format':
      return `must be a valid ${issue.format}`;
    case 'unrecognized_keys':
      return `has unknown fields: ${issue.keys.join(', ')}`;
    default:
      return 'does not have an accepted form';
  }
};

/** Of a union's branches, reports the one that the input got furthest into. */
function problemsOf(
  issue: z.core.$ZodIssue,
  parent: PropertyKey[] = [],
): { path: PropertyKey[]; message: string }[] {
  const path = [...parent, ...issue.path];
  const inner = issue.code === 'invalid_union' && issue.errors.find((branch) => branch[0]?.path.length);
  return inner ? inner.flatMap((nested) => problemsOf(nested, path)) : [{ path, message: issue.message }];
}

/** Zod goes on to measure a value of the wrong type, and would tell of the length of a string sent for a list. */
function withoutEchoes(issues: z.core.$ZodIssue[]): z.core.$ZodIssue[] {
  const mistyped = new Set(
    issues.flatMap(({ code, path }) => (code === 'invalid_type' ? [path.join()] : [])),
  );
  return issues.filter(({ code, path }) => code === 'invalid_type' || !mistyped.has(path.join()));
}

/** Returns the input as the schema reads it, or refuses it with the fields and causes. */
export function validate<S extends z.ZodType>(schema: S, input: unknown, name = 'input'): z.output<S> {
  const result = schema.safeParse(input, { error: explain });
  if (result.success) return result.data;
  const problems = withoutEchoes(result.error.issues.slice(0, 100)).flatMap((issue) => problemsOf(issue));
  throw fieldErrors(
    'VALIDATION_FAILED',
    problems.map(({ path, message }) => ({ field: path.join('.') || name, message })),
  );
}

/** Why PostgreSQL could not store this text, if it could not. */
export function flawIn(text: string): string | undefined {
  if (text.includes('\0')) return 'cannot contain the NUL character';
  return text.isWellFormed() ? undefined : 'cannot contain half of a surrogate pair';
}

/** A list whose length is judged before its items, so that an oversized one is refused at once. */
export const listOf = <S extends z.ZodType>(item: S, max: number) =>
  z.preprocess((list: z.input<S>[], check) => {
    if (Array.isArray(list) && list.length > max) check.addIssue(bound('most', 'array', max));
    return list;
  }, z.array(item).max(max));
