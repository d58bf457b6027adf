import { isDeepStrictEqual } from 'node:util';
import type { FieldChange } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import { isMarked } from '../../../entities/marks';
import { AppError } from '../../platform/errors';

/** New values for some of a record's fields. `undefined` means that the field is kept. */
export type Patch<T> = { [K in keyof Row<T>]?: Row<T>[K] | undefined };

/** The part of a patch that would really change the record. A value equal to the stored one counts as absent. */
export function changesTo<T extends object, P extends Patch<T>>(record: T, patch: P): Partial<P> {
  const differs = ([field, value]: [string, unknown]) =>
    value !== undefined && !isDeepStrictEqual(value, record[field as keyof T]);
  return Object.fromEntries(Object.entries(patch).filter(differs)) as Partial<P>;
}

const MAX_COPIED_TEXT = 200;
const MAX_COPIED_JSON = 4000;

const isLong = (value: unknown) =>
  typeof value === 'string'
    ? value.length > MAX_COPIED_TEXT
    : JSON.stringify(value ?? null).length > MAX_COPIED_JSON;

/** A change as the log keeps it: secrets and long text are noted as changed, not copied. */
function describeChange({ constructor }: object, field: string, from: unknown, to: unknown): FieldChange {
  const withheld =
    isMarked(constructor, field, 'secret') ||
    isMarked(constructor, field, 'long') ||
    isLong(from) ||
    isLong(to);
  return withheld ? { field, withheld } : { field, from, to };
}

/** Applies a patch to an entity, and returns what it changed. */
export function apply<T extends object>(record: T, patch: Patch<T>): FieldChange[] {
  const changes = changesTo(record, patch);
  const fields = Object.entries(changes).map(([field, to]) =>
    describeChange(record, field, record[field as keyof T], to),
  );
  Object.assign(record, changes);
  return fields;
}

export function requireVersion({ version }: { version: number }, expected: number | null | undefined): void {
  if (expected == null || expected === version) return;
  throw new AppError('VERSION_CONFLICT', `This is at version ${version}, not ${expected}. Read it again.`);
}
