import type { Row } from '../../../entities/columns';
import { isMarked } from '../../../entities/marks';
import { parseTimestamp } from '../../platform/database/pool';
import { batchesOf } from './id-lists';
import {
  columnOf,
  type EntityClass,
  isInstant,
  propertiesOf,
  type Property,
  valueOrSize,
} from './select-list';

// Tasks, their comments and their history travel as JSON arrays without names. That takes the database half the time
// of `json_agg`, which looks up each column's type again for every row, and us one `JSON.parse` for many values.

/** `concat` takes 100 arguments, and a field has up to four. */
const FIELDS_A_CALL = 20;

/** These hold no character that JSON escapes. A null comes as an empty text. */
const isOnlyQuoted = (property: Property) => isInstant(property) || property.type === 'uuid';

/** A value as arguments of `concat` that spell it in JSON. Only free text needs the database's escaping. */
function spelled(alias: string, property: Property, isBrief: boolean): string {
  const column = columnOf(alias, property);
  const { type, columnType = '', nullable } = property;
  if (isOnlyQuoted(property)) return `'"', ${column}, '"'`;
  if (columnType.endsWith('[]'))
    return `case when ${column} = '{}' then '[]' else array_to_json(${column}) end`;
  const isText = type === 'text' || type === 'string';
  const value = isBrief ? valueOrSize(alias, property) : isText ? `to_json(${column})` : column;
  if (nullable) return `coalesce((${value})::text, 'null')`;
  return type === 'boolean' ? `${value}::text` : value;
}

function readerOf(property: Property, index: number): string {
  const value = `values[${index}]`;
  if (isInstant(property)) return `${value} ? parseTimestamp(${value}) : null`;
  return isOnlyQuoted(property) ? `${value} || null` : value;
}

interface Options<K, S> {
  /** All that are not shared, by default. */
  fields?: readonly K[];
  /** These are the same in every row, and are not sent. */
  shared: readonly S[];
  /** Long text is sent as it is, rather than as its size. */
  whole?: boolean;
}

export function packing<T extends object, K extends keyof Row<T> & string, S extends keyof Row<T> & string>(
  entity: EntityClass<T>,
  alias: string,
  { fields, shared, whole }: Options<K, S>,
) {
  const properties = propertiesOf(entity, fields).filter(({ name }) => !shared.includes(name as S));
  const values = properties.map((property) =>
    spelled(alias, property, !whole && isMarked(entity, property.name, 'long')),
  );
  const parts = Array.from(batchesOf(values, FIELDS_A_CALL), (some) => some.join(`, ',', `));
  const row = `concat('[', ${parts.length > 1 ? parts.map((part) => `concat(${part})`).join(`, ',', `) : parts.join()}, ']')`;

  // One object literal makes rows of one compact shape. Adding field after field takes three times as long.
  const entries = [
    ...shared.map((name) => `${name}: shared.${name}`),
    ...properties.map((property, index) => `${property.name}: ${readerOf(property, index)}`),
  ];
  type ToRow = (values: unknown[], shared: Pick<Row<T>, S>) => Pick<Row<T>, K | S>;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- it holds only names from our own entities
  const make = new Function('parseTimestamp', `return (values, shared) => ({ ${entries.join(', ')} });`);
  const toRow = (make as (parse: typeof parseTimestamp) => ToRow)(parseTimestamp);

  return {
    /** The expression for one row. */
    row,
    unpackRow: (text: string, same: Pick<Row<T>, S>) => toRow(JSON.parse(text) as unknown[], same),
    /** The expression for all the rows of a subquery, which is given from its `from` on. */
    rows: (source: string) => `concat('[', array_to_string(array(select ${row} ${source}), ','), ']')`,
    unpackRows: (text: string, same: Pick<Row<T>, S>) =>
      (JSON.parse(text) as unknown[][]).map((each) => toRow(each, same)),
  };
}
