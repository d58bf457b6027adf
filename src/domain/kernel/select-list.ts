import { isMarked } from '../../../entities/marks';
import { declarationOf } from '../../platform/database/orm';

export type EntityClass<T = object> = abstract new () => T;

export interface Property {
  name: string;
  type?: unknown;
  columnType?: string;
  nullable?: boolean;
}

export const columnNamed = (alias: string, property: string) =>
  `${alias}.${property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;

export const columnOf = (alias: string, { name }: Property) => columnNamed(alias, name);

export const isInstant = ({ columnType }: Property) => columnType === 'timestamptz(3)';

export function propertiesOf(entity: EntityClass, only?: readonly string[]): Property[] {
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
export function valueOrSize(alias: string, property: Property): string {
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
