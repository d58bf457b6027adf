import { type DatabaseSchema, DeferMode, SqlSchemaGenerator } from '@mikro-orm/postgresql';
import type { Database } from './database';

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
  class Generator extends SqlSchemaGenerator {
    override getTargetSchema(): DatabaseSchema {
      const schema = super.getTargetSchema();
      for (const { owner, property, target, onDelete } of foreignKeys) {
        const referenced = metadata.get(target().name);
        const key = referenced.getPrimaryProps().flatMap(({ fieldNames }) => fieldNames);
        const owns = (entity: (typeof entities)[number]) =>
          entity.class === owner || Object.prototype.isPrototypeOf.call(owner, entity.class);
        for (const entity of entities.filter(owns)) {
          const column = entity.properties[property]?.fieldNames ?? [];
          const constraintName = `${entity.tableName}_${column.join()}_foreign`;
          const keys = schema.getTable(entity.tableName)?.getForeignKeys() ?? {};
          keys[constraintName] = {
            constraintName,
            columnNames: [...key.slice(0, -1), ...column],
            localTableName: `public.${entity.tableName}`,
            referencedTableName: `public.${referenced.tableName}`,
            referencedColumnNames: key,
            deleteRule: onDelete,
            deferMode: DeferMode.INITIALLY_DEFERRED,
          };
        }
      }
      return schema;
    }

    override ensureDatabase(): Promise<boolean> {
      return Promise.resolve(false);
    }
  }
  return (await new Generator(orm.em).getUpdateSchemaSQL({ wrap: false })).trim();
}
