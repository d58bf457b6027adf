import { Client } from 'pg';
import { until } from './waiting';

/**
 * Starts `request`, stops it just before its transaction for `party` begins, runs `meanwhile`, and lets it go on.
 * By then the request's credential has been accepted.
 */
export async function overtaken(service, party, request, meanwhile) {
  const { db } = service.services;
  const transaction = db.transaction.bind(db);
  let wasOvertaken = false;
  const spy = jest.spyOn(db, 'transaction').mockImplementation(async (work, options) => {
    if (options?.party === party) {
      spy.mockRestore();
      await meanwhile();
      wasOvertaken = true;
    }
    return transaction(work, options);
  });
  const answer = await request().finally(() => spy.mockRestore());
  expect(wasOvertaken).toBe(true);
  return answer;
}

/**
 * Takes a lock on PostgreSQL, as another node would, and starts each step once the one before has ended or waits for a
 * lock. Then it lets go, and returns the steps' results.
 */
export async function behindLock(service, [text, ...values], steps) {
  const holder = new Client(service.storage.env.DATABASE_URL);
  const countWaiting = async () =>
    (
      await service.sql(
        `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
      )
    ).length;
  const results = [];
  let underWay = 0;
  await holder.connect();
  try {
    await holder.query('begin');
    await holder.query(text, values);
    for (const step of steps) {
      underWay++;
      results.push(step().finally(() => underWay--));
      await until(async () => (await countWaiting()) >= underWay);
    }
    expect(underWay).toBeGreaterThan(0);
  } finally {
    await holder.end();
  }
  return Promise.all(results);
}
