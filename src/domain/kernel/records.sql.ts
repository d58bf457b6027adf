import type { Row } from '../../../entities/columns';
import { GuildRecord, type Identified, type RecordClass } from '../../../entities/guild-record';
import type { Sql } from '../../platform/database/database';
import { declarationOf } from '../../platform/database/orm';
import { runPrepared } from '../../platform/database/statement';
import { columnsOf } from './select-list';

const statements = new Map<RecordClass<Identified>, string>();

export const ownsItsIds = (entity: RecordClass<Identified>) => entity.prototype instanceof GuildRecord;

/** A guild's records of any kind by id, in order of id, seen or not: the reader judges them. */
export function findRecords<T extends Identified>(
  sql: Sql,
  entity: RecordClass<T>,
  guildId: string,
  ids: readonly string[],
) {
  const text =
    statements.get(entity) ??
    `select ${columnsOf(entity, 'r')}
     from unnest((select $2::${ownsItsIds(entity) ? 'uuid' : 'text'}[])) as wanted(id), lateral (
       select * from ${declarationOf(entity).tableName} r
       where r.guild_id = $1 and r.id = wanted.id limit 1
     ) r order by r.id`;
  statements.set(entity, text);
  return runPrepared<Row<T>>(sql, text, [guildId, [...new Set(ids)]]);
}
