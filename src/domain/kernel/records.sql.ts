import type { Row } from '../../../entities/columns';
import { GuildRecord, type Identified, type RecordClass } from '../../../entities/guild-record';
import type { Visibility } from '../../../entities/visibility';
import type { Sql } from '../../platform/database/database';
import { declarationOf } from '../../platform/database/orm';
import { runPrepared } from '../../platform/database/statement';
import { briefColumnsOf, columnsOf } from './select-list';

type EntityClass = (new () => object) & { visibility?: Visibility };

export const ownsItsIds = (entity: EntityClass) => entity.prototype instanceof GuildRecord;

/** The fields by which a reader judges a record. */
export function visibilityFields({ visibility }: EntityClass): readonly string[] {
  return visibility && 'in' in visibility ? [visibility.in ?? []].flat() : [];
}

/** One look-up in the primary key for each of the keys in `$2`, whatever the statistics say. */
const byKeys = (entity: EntityClass, columns: string, key: string, type: string) => `
  select ${columns} from unnest((select $2::${type}[])) as wanted(key), lateral (
    select * from ${declarationOf(entity).tableName} r
    where r.guild_id = $1 and r.${key} = wanted.key limit 1
  ) r`;

/** How much of a record is read: all of it, all but its long text, or just enough to judge who sees it. */
const EXTENTS = {
  whole: (entity: EntityClass) => columnsOf(entity, 'r'),
  brief: (entity: EntityClass) => briefColumnsOf(entity, 'r'),
  bare: (entity: EntityClass) => columnsOf(entity, 'r', ['id', ...visibilityFields(entity)]),
};

export type Extent = keyof typeof EXTENTS;

const statements = new Map<string, string>();

/** A guild's records of any kind by id, in order of id, seen or not: the reader judges them. */
export function findRecords<T extends Identified>(
  sql: Sql,
  entity: RecordClass<T>,
  guildId: string,
  ids: readonly string[],
  extent: Extent = 'whole',
) {
  const name = `${entity.name} ${extent}`;
  const text =
    statements.get(name) ??
    `${byKeys(entity, EXTENTS[extent](entity), 'id', ownsItsIds(entity) ? 'uuid' : 'text')} order by r.id`;
  statements.set(name, text);
  return runPrepared<Row<T>>(sql, text, [guildId, ids]);
}

/** One field of records by id, or of the change log's entries by number, with what the reader judges them by. */
export function findValues<T extends object, F extends keyof T & string>(
  sql: Sql,
  entity: new () => T,
  field: F,
  guildId: string,
  keys: readonly (string | number)[],
) {
  const columns = `wanted.key, ${columnsOf(entity, 'r', [field, ...visibilityFields(entity)])}`;
  const text = ownsItsIds(entity)
    ? byKeys(entity, columns, 'id', 'uuid')
    : byKeys(entity, columns, 'seq', 'bigint');
  return runPrepared<Pick<T, F> & { key: string | number }>(sql, text, [guildId, keys]);
}
