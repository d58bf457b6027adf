import { MetadataStorage } from '@mikro-orm/core';

type EntityClass = abstract new () => object;

const columnOf = (property: string) => property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function propertiesOf(entity: EntityClass): [name: string, isInstant: boolean][] {
  const parent = Object.getPrototypeOf(entity) as EntityClass;
  const own = Object.values<{ name: string; columnType?: string }>(
    MetadataStorage.getMetadataFromDecorator(entity).properties,
  ).map((property): [string, boolean] => [property.name, property.columnType === 'timestamptz(3)']);
  return parent.name ? [...propertiesOf(parent), ...own] : own;
}

/** An instant as the API spells it. Inside JSON no type parser would do that for us. */
export const instant = (expression: string) => `to_char(${expression}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/** The select list of an entity's row, taken from the class so that no statement can fall behind it. */
export const columnsOf = (entity: EntityClass, alias: string, only?: readonly string[]) =>
  propertiesOf(entity)
    .filter(([name]) => !only || only.includes(name))
    .map(([name, isInstant]) => {
      const column = `${alias}.${columnOf(name)}`;
      return `${isInstant ? instant(column) : column} as "${name}"`;
    })
    .join(', ');

/** A subquery's rows as one JSON array, in the subquery's order. */
export const jsonRows = (query: string) => `(select coalesce(json_agg(r), '[]') from (${query}) r)`;
