import { ArrayType, BigIntType, Enum, Index, Property, type PropertyOptions, Unique } from '@mikro-orm/core';

/** A moment as RFC 3339 text in UTC with milliseconds. It compares as text and needs no conversion to be sent. */
export type Instant = string;

/** An entity's data without its methods: what a plain read returns. */
export type Row<T> = { [K in keyof T as T[K] extends (...args: never) => unknown ? never : K]: T[K] };

type Options = Pick<PropertyOptions<object>, 'nullable' | 'primary' | 'unique' | 'index' | 'default'>;

const column =
  (mapping: () => PropertyOptions<object>) =>
  (options: Options = {}) =>
    Property({ autoincrement: false, ...mapping(), ...options }) as PropertyDecorator;

export const Text = column(() => ({ type: 'text' }));
export const Uuid = column(() => ({ type: 'uuid' }));
export const Flag = column(() => ({ type: 'boolean' }));
export const Integer = column(() => ({ type: 'integer' }));
export const BigInteger = column(() => ({ type: new BigIntType('number'), columnType: 'bigint' }));
export const Decimal = column(() => ({ type: 'number', columnType: 'double precision' }));
/** For sums that must come back to zero. It is read and written in SQL only. */
export const Exact = column(() => ({ type: 'string', columnType: 'numeric' }));
export const Bytes = column(() => ({ type: 'blob' }));
export const Json = column(() => ({ type: 'json' }));
export const Timestamp = column(() => ({
  type: 'string',
  runtimeType: 'string',
  columnType: 'timestamptz(3)',
}));
export const TextList = column(() => ({ type: new ArrayType(), columnType: 'text[]' }));
export const UuidList = column(() => ({ type: new ArrayType(), columnType: 'uuid[]' }));

/** Text that sorts by bytes, as in JavaScript, whatever the database's locale. */
export const RankKey = column(() => ({
  type: 'text',
  columnType: 'text collate "C"',
  ignoreSchemaChanges: ['type'],
}));

/** A PostgreSQL enum, which sorts in the order of its values. */
export const OrderedEnum = (name: string, values: readonly string[]) =>
  Enum({ items: [...values], nativeEnumName: name, type: 'string' }) as PropertyDecorator;

/** An index that properties alone cannot describe. Drift is judged by name, so a new definition needs a new name. */
export const SqlIndex = (name: string, definition: string) =>
  Index({ name, expression: `create index "${name}" on ${definition}` }) as ClassDecorator;

export const SqlUnique = (name: string, definition: string) =>
  Unique({ name, expression: `create unique index "${name}" on ${definition}` }) as ClassDecorator;
