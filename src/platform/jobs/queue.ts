import type { Sql } from '../database/database';
import { statement } from '../database/statement';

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
}

/** How many of a worker's lanes the jobs with each flag may hold, so that one slow server does not hold up the rest. */
export const LANES_BY_FLAG = { mail: 8, model: 4 };

export const flagsOf = ({ mails, asksModel }: JobOptions) =>
  mails ? ['mail'] : asksModel ? ['model'] : null;

const add = statement<
  [
    name: string,
    payload: string,
    delayMs: number,
    maxAttempts: number,
    key: string | null,
    flags: string[] | null,
  ]
>(`
  select 1 from graphile_worker.add_job(
    $1, $2::json, run_at := now() + $3 * interval '1 ms', max_attempts := $4, job_key := $5, flags := $6)`);

export async function addJob(
  sql: Sql,
  name: string,
  payload: unknown,
  options: JobOptions = {},
): Promise<void> {
  await add(
    sql,
    name,
    JSON.stringify(payload),
    options.delayMs ?? 0,
    options.maxAttempts ?? 10,
    options.key ?? null,
    flagsOf(options),
  );
}

const due = statement<[], object>(`
  select 1 from graphile_worker._private_jobs where is_available and run_at <= now() limit 1`);

export const hasDueJob = async (sql: Sql) => (await due(sql)).length > 0;

/** An interrupted attempt is given back, so that a job killed in its last one still runs. */
export const releaseJobsLockedLongerThan = statement<[ms: number]>(`
  update graphile_worker._private_jobs
  set locked_at = null, locked_by = null, attempts = greatest(least(attempts, max_attempts - 1), 0)
  where locked_at <= now() - $1 * interval '1 ms'`);

/** Jobs name their guild in the payload's `guildId`. */
export const removeJobsOfGuild = statement<[guildId: string]>(`
  delete from graphile_worker._private_jobs where payload ->> 'guildId' = $1 and locked_at is null`);

export const renewLocks = statement<[jobIds: string[]]>(`
  update graphile_worker._private_jobs set locked_at = now() where id = any($1) and locked_at is not null`);

export const giveAttemptBack = statement<[jobId: string]>(`
  update graphile_worker._private_jobs set attempts = greatest(attempts - 1, 0) where id = $1`);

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

/** Selects every `QueuedJob`. One that is running counts as interrupted. */
export const QUEUED_JOBS = `
  select t.identifier as name, j.payload, j.run_at as "runAt", j.key, j.flags, j.max_attempts as "maxAttempts",
         greatest(j.attempts - (j.locked_at is not null)::int, 0) as attempts
  from graphile_worker._private_jobs j
  join graphile_worker._private_tasks t on t.id = j.task_id
  where j.attempts < j.max_attempts or j.locked_at is not null
  order by j.id`;

export async function requeue(sql: Sql, job: QueuedJob): Promise<void> {
  const { rows } = await sql.send({
    text: `select id from graphile_worker.add_job(
      $1, $2::json, run_at := $3, max_attempts := $4, job_key := $5, flags := $6)`,
    values: [
      job.name,
      JSON.stringify(job.payload),
      job.runAt,
      job.maxAttempts,
      job.key,
      Object.keys(job.flags ?? {}),
    ],
  });
  await sql.send({
    text: 'update graphile_worker._private_jobs set attempts = $2 where id = $1',
    values: [(rows[0] as { id: number }).id, job.attempts],
  });
}
