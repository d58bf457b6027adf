import type { Sql } from '../database/database';
import { statement } from '../database/statement';

// graphile-worker's public SQL is its functions and its `jobs` view. What those lack is in our tracking table.

export interface JobOptions {
  delayMs?: number;
  /** A waiting job with the same key is replaced. */
  key?: string;
  /** Retries wait e, e², e³… seconds. */
  maxAttempts?: number;
  /** It waits for the mail server. */
  mails?: boolean;
  /** It waits for the language model. */
  asksModel?: boolean;
  /** It reads at length from outside servers: calendars, or Discord's members. */
  readsFeeds?: boolean;
}

/** How many of a worker's lanes the jobs with each flag may hold, so that one slow server does not hold up the rest. */
export const LANES_BY_FLAG = { mail: 8, model: 4, feed: 8 };

const flagsOf = ({ mails, asksModel, readsFeeds }: JobOptions) =>
  mails ? ['mail'] : asksModel ? ['model'] : readsFeeds ? ['feed'] : null;

const add = statement<
  [
    name: string,
    payloads: string,
    runAt: string | null,
    delayMs: number,
    maxAttempts: number,
    key: string | null,
    flags: string[] | null,
  ],
  { id: number }
>(`
  insert into guildhall_jobs.tracking (id, payload)
  select id, payload from graphile_worker.add_jobs(array(
    select ($1, payload, null, coalesce($3, now()) + $4 * interval '1 ms', $5, $6, null, $7)::graphile_worker.job_spec
    from json_array_elements($2::json) payload))
  on conflict (id) do update set payload = excluded.payload
  returning id`);

/** Queues a job for each payload, in one statement. Under a key each replaces the one before, so the last remains. */
export async function addJobs(
  sql: Sql,
  name: string,
  payloads: unknown[],
  options: JobOptions,
): Promise<void> {
  const { delayMs = 0, maxAttempts = 10, key = null } = options;
  const json = JSON.stringify(key === null ? payloads : payloads.slice(-1));
  await add(sql, name, json, null, delayMs, maxAttempts, key, flagsOf(options));
}

export const addJob = (sql: Sql, name: string, payload: unknown, options: JobOptions = {}) =>
  addJobs(sql, name, [payload], options);

const due = statement<[], object>(`
  select 1 from graphile_worker.jobs
  where locked_at is null and attempts < max_attempts and run_at <= now() limit 1`);

export const hasDueJob = async (sql: Sql) => (await due(sql)).length > 0;

/** Jobs name their guild in the payload's `guildId`. Those that are running are left to end. */
export const removeJobsOfGuild = statement<[guildId: string]>(`
  delete from guildhall_jobs.tracking where id in (
    select id from graphile_worker.complete_jobs(array(
      select id from guildhall_jobs.tracking where payload ->> 'guildId' = $1)))`);

export interface QueueDepth {
  job: string;
  state: 'due' | 'running' | 'scheduled';
  count: number;
  /** Since the first of them fell due. */
  seconds: number;
}

export const measureQueue = statement<[], QueueDepth>(`
  select task_identifier as job,
         case when locked_at is not null then 'running' when run_at <= now() then 'due' else 'scheduled' end as state,
         count(*), extract(epoch from now() - min(run_at))::float as seconds
  from graphile_worker.jobs
  where attempts < max_attempts or locked_at is not null
  group by 1, 2`);

export interface QueuedJob {
  name: string;
  payload: unknown;
  runAt: string;
  key: string | null;
  attempts: number;
  maxAttempts: number;
  /** Older archives have none. */
  flags?: Record<string, true> | null;
}

/** Selects every `QueuedJob` that is tracked. One that is running counts as interrupted. */
export const QUEUED_JOBS = `
  select task_identifier as name, payload, run_at as "runAt", key, flags, max_attempts as "maxAttempts",
         greatest(attempts - (locked_at is not null)::int, 0) as attempts
  from graphile_worker.jobs join guildhall_jobs.tracking using (id)
  where attempts < max_attempts or locked_at is not null
  order by id`;

/** It passes over a job that is locked. */
export const setAttempts = statement<[jobId: number, attempts: number]>(`
  select 1 from graphile_worker.reschedule_jobs(array[$1::bigint], attempts := $2)`);

export async function requeue(sql: Sql, job: QueuedJob): Promise<void> {
  const { name, payload, runAt, maxAttempts, key, attempts } = job;
  const flags = Object.keys(job.flags ?? {});
  for (const { id } of await add(sql, name, JSON.stringify([payload]), runAt, 0, maxAttempts, key, flags))
    if (attempts > 0) await setAttempts(sql, id, attempts);
}
