import type { Database, Sql } from '../database/database';
import { plannedStatement, statement } from '../database/statement';
import { unlockLanes } from './locks';

// The library's `jobs` view has no payloads, and its manual says to keep them in a tracking table. Ours has a schema
// of its own and no migration: like the library's tables, it must be there before a backup of any age is restored.

/** Only locking a table renews a session's cache of the catalogue, which may still say that the schema is missing. */
const CREATE = `
  select pg_advisory_xact_lock(hashtext('guildhall.migrations'));
  select from pg_namespace limit 0;
  create schema if not exists guildhall_jobs;
  create table if not exists guildhall_jobs.tracking (id bigint primary key, payload json, renewed_at timestamptz)`;

const BATCH = 1000;

const findTables = plannedStatement<[], { hasQueue: boolean; hasTracking: boolean }>(`
  select to_regclass('graphile_worker.jobs') is not null as "hasQueue",
         to_regclass('guildhall_jobs.tracking') is not null as "hasTracking"`);

interface Untracked {
  id: number;
  lockedBy: string | null;
}

/** Jobs that were queued by a version without the tracking table. */
export const findUntrackedJobs = plannedStatement<[], Untracked>(`
  select id, locked_by as "lockedBy" from graphile_worker.jobs j
  where not exists (select from guildhall_jobs.tracking t where t.id = j.id)`);

const reschedule = plannedStatement<[jobIds: number[]], { id: number; payload: string }>(`
  select id, payload::text from graphile_worker.reschedule_jobs($1)`);

const insert = plannedStatement<[jobIds: number[], payloads: string[]]>(`
  insert into guildhall_jobs.tracking (id, payload) select * from unnest($1::bigint[], $2::json[])
  on conflict do nothing`);

/** Rescheduling returns the whole of a job that is not locked. Both steps are undone, so a running job runs on. */
async function track(sql: Sql, jobs: Untracked[]): Promise<void> {
  const ids = (some: { id: number }[]) => some.map(({ id }) => id);
  const lanes = jobs.flatMap(({ lockedBy }) => lockedBy ?? []);
  await sql.send(`select pg_advisory_xact_lock(hashtext('guildhall.migrations')); savepoint untouched`);
  await unlockLanes(sql, lanes);
  const read = await reschedule(sql, ids(jobs));
  await sql.send('rollback to untouched');
  const payloads = read.map(({ payload }) => payload);
  await insert(sql, ids(read), payloads);
}

/** Makes the tracking table and enters the jobs that it lacks. When it lacks none, nothing is written. */
export async function trackJobs(database: Database): Promise<void> {
  const [tables] = await findTables(database);
  if (!tables?.hasQueue) return;
  if (!tables.hasTracking) await database.transaction((sql) => sql.send(CREATE));
  const jobs = await findUntrackedJobs(database);
  for (let start = 0; start < jobs.length; start += BATCH)
    await database.transaction((sql) => track(sql, jobs.slice(start, start + BATCH)));
}

export const forgetEndedJobs = statement<[]>(`
  delete from guildhall_jobs.tracking t where not exists (select from graphile_worker.jobs j where j.id = t.id)`);
