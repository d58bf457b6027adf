import type { Sql } from '../../platform/database/database';
import { statement } from '../../platform/database/statement';

/** Our tables that are larger, by a factor and a few pages, than when the planner last looked at them. */
export const findOutgrownTables = statement<[factor: number], { name: string }>(`
  select c.oid::regclass::text as name from pg_class c join pg_namespace n on n.oid = c.relnamespace
  where c.relkind = 'r' and n.nspname in (current_schema(), 'graphile_worker')
    and pg_relation_size(c.oid) / current_setting('block_size')::int > c.relpages * $1::real + 4`);

/** `table` comes quoted from the catalogue. */
export const refreshTable = (sql: Sql, table: string, { vacuum }: { vacuum: boolean }) =>
  sql.send(`${vacuum ? 'vacuum (analyze, skip_locked)' : 'analyze (skip_locked)'} ${table}`);
