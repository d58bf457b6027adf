import type { Sql } from '../../platform/database/database';
import { plannedStatement } from '../../platform/database/statement';

// These span all guilds, and are run only from the server's shell.

export interface KeptFile {
  id: string;
  size: number;
}

/** Selects every `KeptFile`. The bytes of an infected file are never served again, and are left behind. */
export const keptFiles = (tables: { name: string }[]) =>
  tables.some(({ name }) => name === 'files')
    ? `select id, size from files where scan_status <> 'INFECTED'`
    : 'select null as id, 0 as size where false';

export async function measureFiles(sql: Sql, query: string): Promise<{ count: number; bytes: number }> {
  const { rows } = await sql.send(
    `select count(*), coalesce(sum(size), 0)::bigint as bytes from (${query}) kept`,
  );
  return rows[0] as { count: number; bytes: number };
}

/** Cursors and ETags from before a restore may name changes that are gone, and so must all lapse. */
export const renewEpochs = plannedStatement<[]>(`
  update guild_counters set epoch = left(md5(gen_random_uuid()::text), 16)`);
