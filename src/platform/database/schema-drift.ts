import { DeferMode } from '@mikro-orm/postgresql';
import type { Database } from './database';
import { schemaUpdateSql } from './orm';

export interface ForeignKey {
  owner: { name: string };
  property: string;
  target: () => { name: string };
  onDelete: string;
}

/** The SQL that would bring the database in line with the entities: none, when the migrations have kept up. */
export async function schemaDrift({ orm }: Database, foreignKeys: ForeignKey[]): Promise<string> {
  const metadata = orm.getMetadata();
  const entities = Object.values(metadata.getAll()).filter((entity) => !entity.abstract);

  // The ORM has no way to declare a key that shares `guild_id` with the primary key, so these are added by hand.
  const keys = foreignKeys.flatMap(({ owner, property, target, onDelete }) => {
    const referenced = metadata.get(target().name);
    const key = referenced.getPrimaryProps().flatMap(({ fieldNames }) => fieldNames);
    const owns = (entity: (typeof entities)[number]) =>
      entity.class === owner || Object.prototype.isPrototypeOf.call(owner, entity.class);
    return entities.filter(owns).map(({ tableName, properties }) => {
      const column = properties[property]?.fieldNames ?? [];
      return {
        constraintName: `${tableName}_${column.join()}_foreign`,
        columnNames: [...key.slice(0, -1), ...column],
        localTableName: `public.${tableName}`,
        referencedTableName: `public.${referenced.tableName}`,
        referencedColumnNames: key,
        deleteRule: onDelete,
        deferMode: DeferMode.INITIALLY_DEFERRED,
      };
    });
  });
  return (await schemaUpdateSql(orm, keys)).trim();
}
