import type { Sql } from '../../../platform/database/database';
import { statement } from '../../../platform/database/statement';

/** Our tables that are larger, by a factor and a few pages, than when the planner last looked at them. */
export const findOutgrownTables = statement<[factor: number], { name: string }>(`
  select c.oid::regclass::text as name from pg_class c join pg_namespace n on n.oid = c.relnamespace
  where c.relkind = 'r' and n.nspname in (current_schema(), 'graphile_worker', 'guildhall_jobs')
    and pg_relation_size(c.oid) / current_setting('block_size')::int > c.relpages * $1::real + 4`);

/** Autovacuum's rule. Long values are kept in a table's TOAST table, which may be littered when the table is not. */
export const findLitteredTables = statement<[], { name: string }>(`
  select distinct c.oid::regclass::text as name
  from pg_class c, unnest(array[c.oid, c.reltoastrelid]) part_id join pg_class part on part.oid = part_id
  where c.relkind = 'r' and pg_stat_get_dead_tuples(part.oid) > 50 + 0.2 * part.reltuples`);

/** `table` comes quoted from the catalogue. */
export const refreshTable = (sql: Sql, table: string, { vacuum }: { vacuum: boolean }) =>
  sql.send(`${vacuum ? 'vacuum (analyze, skip_locked)' : 'analyze (skip_locked)'} ${table}`);

/**
 * Returns a row if the statistics account for every task, and yet a guild that they do not name has many. The planner
 * takes such a guild to be empty, and then finds any index that begins with `guild_id` as good as the right one.
 */
export const findUnnoticedGuild = statement<[], object>(`
  select 1 from pg_stats s, pg_class t, guild_counters c
  where s.schemaname = current_schema() and s.tablename = 'tasks' and s.attname = 'guild_id' and t.oid = 'tasks'::regclass
    and (select sum(share) from unnest(s.most_common_freqs) share) > 0.9999
    and c.last_task_number > 300 and c.guild_id <> all(s.most_common_vals::text::text[])
    and exists (select from tasks where guild_id = c.guild_id offset 300 + t.reltuples::bigint / 3000)
  limit 1`);
