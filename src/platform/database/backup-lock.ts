import type { Sql } from './database';
import { statement } from './statement';

// A backup copies the files after its snapshot of the database, so their bytes must outlive their rows until it ends.

const LOCK = 47_110_815;

const holders = statement<[], object>(`
  select 1 from pg_locks
  where locktype = 'advisory' and classid = 0 and objid = ${LOCK}
    and database = (select oid from pg_database where datname = current_database())`);

/** Ask after a file's row is gone and before removing its bytes. While it is true, leave them for later. */
export const isBackupRunning = async (sql: Sql) => (await holders(sql)).length > 0;

/** The lock belongs to a session, so `sql` must be a pool of one connection. It ends with the process. */
export async function whileBackingUp<T>(sql: Sql, work: () => Promise<T>): Promise<T> {
  await sql.send(`select pg_advisory_lock_shared(${LOCK})`);
  try {
    return await work();
  } finally {
    await sql.send(`select pg_advisory_unlock_shared(${LOCK})`).catch(() => undefined);
  }
}
