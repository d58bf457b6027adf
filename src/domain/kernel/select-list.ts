import type { Row } from '../../../entities/columns';
import { declarationOf } from '../../platform/database/orm';
import { parseTimestamp } from '../../platform/database/pool';

type EntityClass<T = object> = abstract new () => T;

interface Property {
  name: string;
  type?: unknown;
  columnType?: string;
  nullable?: boolean;
}

const columnOf = (alias: string, { name }: Property) =>
  `${alias}.${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;

const isInstant = ({ columnType }: Property) => columnType === 'timestamptz(3)';

function propertiesOf(entity: EntityClass, only?: readonly string[]): Property[] {
  const parent = Object.getPrototypeOf(entity) as EntityClass;
  const own = Object.values<Property>(declarationOf(entity).properties);
  return [...(parent.name ? propertiesOf(parent) : []), ...own].filter(
    ({ name }) => !only || only.includes(name),
  );
}

export const fieldsOf = (entity: EntityClass) => propertiesOf(entity).map(({ name }) => name);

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

/** A subquery's rows as one JSON array, in the subquery's order. */
export const jsonRows = (query: string) => `(select coalesce(json_agg(r), '[]') from (${query}) r)`;

/** A value as arguments of `concat` that spell it in JSON. Only free text needs the database's escaping. */
function spelled(alias: string, property: Property): string {
  const column = columnOf(alias, property);
  if (isInstant(property) || property.type === 'uuid') return `'"', ${column}, '"'`;
  const value =
    property.type === 'boolean'
      ? `${column}::text`
      : property.type === 'text'
        ? `to_json(${column})`
        : column;
  return property.nullable ? `coalesce((${value})::text, 'null')` : value;
}

/**
 * Packs many small rows into one text value, as JSON arrays without names. For the children of a page of tasks this
 * takes the database half the time of `json_agg`, which looks up each column's type again for every row.
 */
export function packing<T extends object, K extends keyof Row<T> & string>(
  entity: EntityClass<T>,
  alias: string,
  fields: readonly K[],
) {
  const properties = propertiesOf(entity, fields);
  const row = `concat('[', ${properties.map((property) => spelled(alias, property)).join(`, ',', `)}, ']')`;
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
