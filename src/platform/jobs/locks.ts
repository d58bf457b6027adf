import type { Database } from '../database/database';
import { statement } from '../database/statement';
import { setAttempts } from './queue';

// The library leaves a dead process's jobs locked for four hours. Workers here show that they are alive instead.

interface Lock {
  id: number;
  /** The lane that holds it. */
  lockedBy: string;
  /** What the job is to have once it is free. */
  attempts: number;
}

export const renewLocks = statement<[jobIds: string[]]>(`
  update guildhall_jobs.tracking set renewed_at = now() where id = any($1)`);

export const unlockLanes = statement<[lockedBy: string[]]>(`select graphile_worker.force_unlock_workers($1)`);

/** A lane is freed as a whole, so all that it holds must be stale. */
const findStale = statement<[ms: number], Lock>(`
  select id, locked_by as "lockedBy", greatest(least(attempts, max_attempts - 1), 0) as attempts
  from (select id, locked_by, attempts, max_attempts,
               max(greatest(locked_at, renewed_at)) over (partition by locked_by) as alive_at
        from graphile_worker.jobs left join guildhall_jobs.tracking using (id)
        where locked_at is not null) locked
  where alive_at <= now() - $1 * interval '1 ms'`);

const findHeld = statement<[jobId: string, lockedBy: string | null], Lock>(`
  select id, locked_by as "lockedBy", greatest(attempts - 1, 0) as attempts
  from graphile_worker.jobs where id = $1 and locked_by = $2`);

async function release(database: Database, locks: Lock[]): Promise<void> {
  if (locks.length === 0) return;
  const lanes = locks.map(({ lockedBy }) => lockedBy);
  await database.transaction(async (sql) => {
    await unlockLanes(sql, lanes);
    for (const { id, attempts } of locks) await setAttempts(sql, id, attempts);
  });
}

/** A job that was killed in its last attempt gets that one back, so that it still runs. */
export const releaseLocksOlderThan = async (database: Database, ms: number) =>
  release(database, await findStale(database, ms));

/** Frees a running job for another node, without the loss of an attempt. */
export const handBack = async (database: Database, job: { id: string; locked_by: string | null }) =>
  release(database, await findHeld(database, job.id, job.locked_by));
