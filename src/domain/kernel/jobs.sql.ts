import { statement } from '../../platform/database/statement';

/** Queues a job for each item of a JSON array, in its order. */
export const addJobs = statement<
  [name: string, payloads: string, maxAttempts: number, flags: string[] | null]
>(`
  select count(*) from graphile_worker.add_jobs(array(
    select ($1, payload, null, null, $3, null, null, $4)::graphile_worker.job_spec
    from json_array_elements($2::json) payload))`);
