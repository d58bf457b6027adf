import type { Row } from '../../../entities/columns';
import { isMarked } from '../../../entities/marks';
import { declarationOf } from '../../platform/database/orm';
import { parseTimestamp } from '../../platform/database/pool';

type EntityClass<T = object> = abstract new () => T;

interface Property {
  name: string;
  type?: unknown;
  columnType?: string;
  nullable?: boolean;
}

export const columnNamed = (alias: string, property: string) =>
  `${alias}.${property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;

const columnOf = (alias: string, { name }: Property) => columnNamed(alias, name);

const isInstant = ({ columnType }: Property) => columnType === 'timestamptz(3)';

function propertiesOf(entity: EntityClass, only?: readonly string[]): Property[] {
  const parent = Object.getPrototypeOf(entity) as EntityClass;
  const own = Object.values<Property>(declarationOf(entity).properties);
  return [...(parent.name ? propertiesOf(parent) : []), ...own].filter(
    ({ name }) => !only || only.includes(name),
  );
}

export const longFieldsOf = (entity: EntityClass) =>
  propertiesOf(entity).flatMap(({ name }) => (isMarked(entity, name, 'long') ? name : []));

export const isJson = (entity: EntityClass, field: string) =>
  propertiesOf(entity, [field])[0]?.type === 'json';

export const holdsUuids = (entity: EntityClass, field: string) =>
  propertiesOf(entity, [field]).some(({ type, columnType }) => type === 'uuid' || columnType === 'uuid[]');

/** Long text up to this size comes along with its row, which saves ordinary records a statement. */
const BRIEF_BYTES = 1000;
/** Of compressed JSON only the stored size is cheap to know. It may be this much larger. */
const COMPRESSION = 100;

/** A long value as JSON, or its size if it is over `BRIEF_BYTES`. The database fetches no text to tell. */
function valueOrSize(alias: string, property: Property): string {
  const column = columnOf(alias, property);
  const stored = `pg_column_size(${column})`;
  return property.type === 'json'
    ? `case when pg_column_compression(${column}) is not null then to_jsonb(${stored}::bigint * ${COMPRESSION})
            when ${stored} > ${BRIEF_BYTES} then to_jsonb(${stored}) else ${column} end`
    : `case when octet_length(${column}) > ${BRIEF_BYTES} then to_json(octet_length(${column})) else to_json(${column}) end`;
}

/** What to select for a brief row: each field's name, or an expression for one that may be long. */
export const briefFieldsOf = (entity: EntityClass, alias: string) =>
  propertiesOf(entity).map((property) => ({
    name: property.name,
    expression: isMarked(entity, property.name, 'long') ? valueOrSize(alias, property) : undefined,
  }));

/** An instant as the API spells it. Inside JSON no type parser would do that for us. */
export const instant = (expression: string) => `to_char(${expression}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/** The select list of an entity's row, taken from the class so that no statement can fall behind it. */
export const columnsOf = (entity: EntityClass, alias: string, only?: readonly string[]) =>
  propertiesOf(entity, only)
    .map((property) => {
      const column = columnOf(alias, property);
      return `${isInstant(property) ? instant(column) : column} as "${property.name}"`;
    })
    .join(', ');

/** Like `columnsOf`, with sizes in the place of long text: see `long-text.ts`. */
export const briefColumnsOf = (entity: EntityClass, alias: string) =>
  briefFieldsOf(entity, alias)
    .map(({ name, expression }) =>
      expression ? `${expression} as "${name}"` : columnsOf(entity, alias, [name]),
    )
    .join(', ');

/** A subquery's rows as one JSON array, in the subquery's order. */
export const jsonRows = (query: string) => `(select coalesce(json_agg(r), '[]') from (${query}) r)`;

/** A value as arguments of `concat` that spell it in JSON. Only free text needs the database's escaping. */
function spelled(entity: EntityClass, alias: string, property: Property): string {
  const column = columnOf(alias, property);
  if (isInstant(property) || property.type === 'uuid') return `'"', ${column}, '"'`;
  const value = isMarked(entity, property.name, 'long')
    ? valueOrSize(alias, property)
    : property.type === 'boolean'
      ? `${column}::text`
      : property.type === 'text'
        ? `to_json(${column})`
        : column;
  return property.nullable ? `coalesce((${value})::text, 'null')` : value;
}

/**
 * Packs many brief rows into one text value, as JSON arrays without names. For the children of a page of tasks this
 * takes the database half the time of `json_agg`, which looks up each column's type again for every row.
 */
export function packing<T extends object, K extends keyof Row<T> & string>(
  entity: EntityClass<T>,
  alias: string,
  fields: readonly K[],
) {
  const properties = propertiesOf(entity, fields);
  const row = `concat('[', ${properties.map((property) => spelled(entity, alias, property)).join(`, ',', `)}, ']')`;
  const readers = properties.map((property) => ({
    name: property.name,
    isQuoted: isInstant(property) || property.type === 'uuid',
    parse: isInstant(property) ? parseTimestamp : String,
  }));

  return {
    /** `source` is the subquery from its `from` on. */
    pack: (source: string) => `array_to_string(array(select ${row} ${source}), ',')`,
    /** `shared` holds the fields that are the same in every row, and were not sent. */
    unpack: <Shared extends object>(text: string, shared: () => Shared) =>
      (JSON.parse(`[${text}]`) as unknown[][]).map((values) => {
        const fieldsOfRow = shared() as Record<string, unknown>;
        readers.forEach(({ name, isQuoted, parse }, index) => {
          const value = values[index];
          fieldsOfRow[name] = isQuoted ? (value ? parse(value as string) : null) : value;
        });
        return fieldsOfRow as Shared & Pick<Row<T>, K>;
      }),
  };
}
