import type { Instant } from '../../../entities/columns';
import type { Sql } from '../../platform/database/database';
import { plannedStatement, statement } from '../../platform/database/statement';

// What the sweeps look for. These span guilds and projects, and return only ids, to the service itself.

type Guilds = { guildId: string };

/** A task waits while it or its project is in the bin. */
const DUE_TO_REPEAT = `
  from tasks t join projects p on p.guild_id = t.guild_id and p.id = t.project_id and not p.in_bin and not p.purging
  where t.repeats_at <= $1 and t.status = 'DONE' and not t.in_bin`;

export const findGuildsWithRepeats = plannedStatement<[now: Instant], Guilds>(`
  select distinct t.guild_id as "guildId" ${DUE_TO_REPEAT}`);

export const findTasksToRepeat = plannedStatement<
  [now: Instant, guildId: string, limit: number],
  { id: string }
>(`
  select t.id ${DUE_TO_REPEAT} and t.guild_id = $2 order by t.repeats_at, t.number limit $3`);

export const findGuildsToCleanUp = statement<[now: Instant], Guilds>(`
  select g.id as "guildId" from guilds g,
    lateral (select completed_at from tasks where guild_id = g.id and completed_at is not null and repeats_at is null
             order by completed_at limit 1) oldest
  where g.task_cleanup_policy is not null
    and oldest.completed_at <= $1::timestamptz - g.task_cleanup_policy * interval '24 hours'`);

export const findGuildsWithBinsDue = plannedStatement<[now: Instant], Guilds>(
  ['tasks', 'projects', 'topics', 'documents']
    .map((table) => `select guild_id as "guildId" from ${table} where delete_at <= $1`)
    .join(' union '),
);

export const findDeletedGuilds = statement<[], Guilds>(`
  select id as "guildId" from guilds where deleted_at is not null`);

/** Returns no row once the guild is gone, also if another has been made under its id. */
export const lockDeletedGuild = statement<[guildId: string], object>(`
  select 1 from guilds where id = $1 and deleted_at is not null for no key update`);

/** Returns how many rows it deleted. The table's name comes from an entity. */
export async function deleteRowsOfGuild(sql: Sql, table: string, guildId: string, limit: number) {
  const text = `delete from "${table}" where ctid = any(array(select ctid from "${table}" where guild_id = $1 limit $2))`;
  return (await sql.send({ text, values: [guildId, limit] })).rowCount ?? 0;
}
