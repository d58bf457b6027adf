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

/** `concat` takes 100 arguments, and a field has two. */
const FIELDS_A_CALL = 40;

/** These hold no character that JSON escapes, so they are only quoted. A null comes as an empty text. */
const isPlain = (entity: EntityClass, property: Property) =>
  isInstant(property) || property.type === 'uuid' || isMarked(entity, property.name, 'choice');

/** Any other value as JSON. Only free text needs the database's escaping. */
function jsonOf(alias: string, property: Property, isBrief: boolean): string {
  const column = columnOf(alias, property);
  const { type, columnType = '', nullable } = property;
  if (columnType.endsWith('[]'))
    return `case when ${column} = '{}' then '[]' else array_to_json(${column}) end`;
  const isText = type === 'text' || type === 'string';
  const value = isBrief ? valueOrSize(alias, property) : isText ? `to_json(${column})` : `${column}::text`;
  return nullable ? `coalesce(${value}, 'null')` : value;
}

/** The text between two values is one argument, since each costs as much as a short value. */
function concatOf(values: { sql: string; quote: string }[], opening: string, closing: string): string {
  const before = (index: number) => (index === 0 ? opening : `${values[index - 1]?.quote},`);
  const parts = values.map(({ sql, quote }, index) => `'${before(index)}${quote}', ${sql}`);
  return `concat(${parts.join(', ')}, '${values.at(-1)?.quote}${closing}')`;
}

function readerOf(entity: EntityClass, property: Property, index: number): string {
  const value = `values[${index}]`;
  if (isInstant(property)) return `${value} ? parseTimestamp(${value}) : null`;
  return isPlain(entity, property) ? `${value} || null` : value;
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
    isPlain(entity, property)
      ? { sql: columnOf(alias, property), quote: '"' }
      : { sql: jsonOf(alias, property, !whole && isMarked(entity, property.name, 'long')), quote: '' },
  );
  const runs = [...batchesOf(values, FIELDS_A_CALL)];
  const row = runs
    .map((run, index) => concatOf(run, index === 0 ? '[' : ',', index === runs.length - 1 ? ']' : ''))
    .join(' || ');

  // One object literal makes rows of one compact shape, which adding field after field does not.
  const entries = [
    ...shared.map((name) => `${name}: shared.${name}`),
    ...properties.map((property, index) => `${property.name}: ${readerOf(entity, property, index)}`),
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
