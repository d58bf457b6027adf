import type { Instant } from '../../../entities/columns';
import type { Sql } from '../../platform/database/database';
import { plannedStatement, statement } from '../../platform/database/statement';
import type { GuildRef } from '../kernel/refs';

export const findGuildsWithBinsDue = plannedStatement<[now: Instant], GuildRef>(
  ['tasks', 'projects', 'topics', 'documents']
    .map((table) => `select guild_id as "guildId" from ${table} where delete_at <= $1`)
    .join(' union '),
);

export const findDeletedGuilds = statement<[], GuildRef>(`
  select id as "guildId" from guilds where deleted_at is not null`);

/** Returns no row once the guild is gone, also if another has been made under its id. */
export const lockDeletedGuild = statement<[guildId: string], object>(`
  select 1 from guilds where id = $1 and deleted_at is not null for no key update`);

/** Returns how many rows it deleted. The table's name comes from an entity. */
export async function deleteRowsOfGuild(sql: Sql, table: string, guildId: string, limit: number) {
  const text = `delete from "${table}" where ctid = any(array(select ctid from "${table}" where guild_id = $1 limit $2))`;
  return (await sql.send({ text, values: [guildId, limit] })).rowCount ?? 0;
}
