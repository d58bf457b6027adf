import { escapeIdentifier } from 'pg';
import type { Sql } from './database';

/** By autovacuum's default thresholds. */
const UNTIDY_TABLES = `
  select s.schemaname as schema, s.relname as name
  from pg_stat_user_tables s join pg_class c on c.oid = s.relid
  where greatest(s.n_mod_since_analyze, s.n_dead_tup / 2) > 50 + c.reltuples / 10`;

/**
 * The embedded database has none of a server's background processes. Without this its tables would only grow, its
 * plans would rest on no statistics, and its write-ahead log would be kept, and replayed after a kill, from the start.
 */
export async function tidyEmbedded(sql: Sql): Promise<void> {
  await sql.send('select pg_stat_force_next_flush()');
  const { rows } = await sql.send(UNTIDY_TABLES);
  for (const { schema, name } of rows as { schema: string; name: string }[])
    await sql.send(`vacuum (analyze) ${escapeIdentifier(schema)}.${escapeIdentifier(name)}`);
  await sql.send('checkpoint');
}
