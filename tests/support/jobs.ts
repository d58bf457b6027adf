import { runTaskListOnce } from 'graphile-worker';
import { logger } from '../../src/platform/jobs/lanes';

/** The queue's jobs with their payloads, as something to select from. */
export const JOBS = '(graphile_worker.jobs left join guildhall_jobs.tracking using (id))';

/** Makes the waiting jobs that meet a condition due at once. */
export const makeJobsDue = (service, where = 'true') =>
  service.sql(
    `select from graphile_worker.reschedule_jobs(array(select id from ${JOBS} where ${where}), now())`,
  );

/** Removes the waiting jobs that meet a condition, and returns them. */
export const removeJobs = (service, where = 'true') =>
  service.sql(`select * from graphile_worker.complete_jobs(array(select id from ${JOBS} where ${where}))`);

/** Leaves a job locked, as does a process that took it `agoMs` ago and was killed. It must have been due by then. */
export function abandonJob(sql, name, agoMs = 0) {
  const then = new Date(Date.now() - agoMs).toISOString();
  const backdated = (value) => (/^\d{4}-.*Z$/.test(value) ? then : value);
  const client = { query: (query) => sql.send({ ...query, values: query.values.map(backdated) }) };
  const options = { logger, noHandleSignals: true, useNodeTime: true };
  return new Promise((taken) => {
    void runTaskListOnce(options, { [name]: () => new Promise(() => taken()) }, client);
  });
}
