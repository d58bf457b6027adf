import { z } from 'zod';
import { AppError } from '../../../platform/errors';
import { validate } from '../../../platform/validation';
import type { Problems } from './board/problems';
import type { Reading } from './tables/table-format';
import { DateReader } from './values/dates';
import { quote } from './values/words';

// What the readers of JSON share. Exports leave a field out, or give null, as they please.

export const text = z.string().nullish();
export const flag = z.boolean().nullish();

export const list = <S extends z.ZodType>(item: S) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The items that have the expected shape, each with its place. Any other is a problem, and not the end of the import. */
export function wellFormed<S extends z.ZodType<object>>(
  items: unknown[],
  schema: S,
  noun: string,
  problems: Problems,
) {
  return items.flatMap((item, index) => {
    const where = `${noun} ${index + 1}`;
    try {
      return [{ ...validate(schema, item, 'it'), where }];
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      problems.add(where, `It was left out: ${error.message}`);
      return [];
    }
  });
}

/** Gives a reader of times, which reports those that it cannot read. */
export function timesIn({ timezone, mapping, problems }: Reading) {
  const dates = new DateReader(timezone, mapping.date_order);
  const reader = (kind: 'instant' | 'dateOrInstant') => (given: string | null | undefined, where: string) => {
    const time = given ? dates[kind](given, where) : null;
    if (time === undefined) problems.add(where, `${quote(given ?? '')} is not a date, and was left out.`);
    return time ?? null;
  };
  return { instant: reader('instant'), dateOrInstant: reader('dateOrInstant') };
}
