import {
  AbstractSqlDriver,
  type DatabaseSchema,
  type EntityClass,
  type ForeignKey,
  type Knex,
  MetadataStorage,
  MikroORM,
  PostgreSqlConnection,
  PostgreSqlDriver,
  PostgreSqlPlatform,
  SqlSchemaGenerator,
} from '@mikro-orm/postgresql';
import type { QueryConfig, QueryResult } from 'pg';
import { exportsUnder } from '../package';
import { prepared } from './statement';

// All that relies on more than the ORM's manual promises. See docs/library-internals.md.

export interface Queryable {
  send(query: string | QueryConfig): Promise<QueryResult>;
}

class Platform extends PostgreSqlPlatform {
  // Unquoted, an item such as `null` would change its meaning.
  override marshallArray(values: string[]): string {
    return `{${values.map((value) => `"${value.replace(/["\\]/g, '\\$&')}"`).join(',')}}`;
  }
}

const ONE_ROW_INSERT = /^insert into "\w+" \([\w", ]+\) values \([?, ]+\)$/;

/** The ORM writes values into its SQL. Inserting one row is the same statement each time, so its plan can be kept. */
function asPreparedInsert(sql: string, values: readonly unknown[]): QueryConfig | undefined {
  const isPlain = (value: unknown) => value === null || typeof value !== 'object';
  if (!ONE_ROW_INSERT.test(sql) || !values.every(isPlain)) return undefined;
  let count = 0;
  return prepared(
    sql.replaceAll('?', () => `$${++count}`),
    [...values],
  );
}

/** The ORM builds SQL and sends it through our pool, or through the transaction that it is given as context. */
function driverFor(pool: Queryable) {
  class Connection extends PostgreSqlConnection {
    override async execute<T>(
      query: string | Knex.QueryBuilder | Knex.Raw,
      params: unknown[] = [],
      method: 'all' | 'get' | 'run' = 'all',
      transaction?: Queryable,
    ): Promise<T> {
      const { sql, bindings } = typeof query === 'string' ? { sql: query, bindings: params } : query.toSQL();
      const result = await (transaction ?? pool).send(
        asPreparedInsert(sql, bindings) ?? this.platform.formatQuery(sql, bindings),
      );
      return this.transformRawResult<T>(result, method);
    }

    override transactional(): never {
      throw new Error('Entities are written inside Database.transaction only.');
    }
  }

  return class Driver extends AbstractSqlDriver<PostgreSqlConnection> {
    constructor(config: ConstructorParameters<typeof PostgreSqlDriver>[0]) {
      super(config, new Platform(), Connection, ['knex', 'pg']);
    }
  };
}

const isEntity = (value: unknown): value is EntityClass<object> =>
  typeof value === 'function' && Object.hasOwn(value, MetadataStorage.PATH_SYMBOL);

/** What a class's own decorators declare. Statements are built from it as their modules load, before any ORM exists. */
export const declarationOf = (entity: abstract new () => object) =>
  MetadataStorage.getMetadataFromDecorator(entity);

/** The SQL that would bring the database in line with the entities, and with keys that they cannot declare. */
export function schemaUpdateSql(orm: MikroORM, foreignKeys: ForeignKey[]): Promise<string> {
  class Generator extends SqlSchemaGenerator {
    override getTargetSchema(): DatabaseSchema {
      const schema = super.getTargetSchema();
      for (const key of foreignKeys) {
        const keys = schema.getTable(key.localTableName)?.getForeignKeys() ?? {};
        keys[key.constraintName] = key;
      }
      return schema;
    }

    override ensureDatabase(): Promise<boolean> {
      return Promise.resolve(false);
    }
  }
  return new Generator(orm.em).getUpdateSchemaSQL({ wrap: false });
}

export const createOrm = (pool: Queryable): MikroORM =>
  MikroORM.initSync({
    driver: driverFor(pool),
    dbName: 'guildhall',
    entities: exportsUnder('entities').filter(isEntity),
    // Defaults belong to the classes; the database is not asked for them after an insert.
    discovery: { inferDefaultValues: false },
    ignoreUndefinedInQuery: true,
    ensureDatabase: false,
    flushMode: 'commit',
    schemaGenerator: { ignoreSchema: ['graphile_worker', 'guildhall_jobs'], skipTables: ['migrations'] },
  });
