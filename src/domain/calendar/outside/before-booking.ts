import { setTimeout as sleep } from 'node:timers/promises';
import type { Instant } from '../../../../entities/columns';
import { DAY, later, MINUTE, SECOND } from '../../../platform/clock';
import type { Reader } from '../../kernel/reader';
import { busyTimesIn } from './busy-times';
import { findCopiesOf } from './outside.sql';
import { refreshCalendar } from './refresh';

const MAX_WAIT_MS = 5 * SECOND;

/**
 * Does the slow part of checking a start against the hosts' outside calendars, which has no place in a transaction.
 * Those older than a minute are read again. A slow one is not waited for to the end: its last copy counts.
 */
export async function prepareOutsideCalendars(reader: Reader, hostIds: string[], start: Instant) {
  const { sql, services, ctx } = reader;
  const copies = await findCopiesOf(sql, hostIds);
  const stale = copies.filter(({ triedAt }) => triedAt <= later(ctx.now, -MINUTE));
  if (stale.length > 0) {
    const readings = Promise.all(stale.map((copy) => refreshCalendar(services, copy))).catch((err: unknown) =>
      services.log.warn({ err }, 'an outside calendar could not be refreshed'),
    );
    await Promise.race([readings, sleep(MAX_WAIT_MS, undefined, { ref: false })]);
  }
  // This leaves the busy times in memory. A slot and each of its buffers last a day at most.
  const at = Date.parse(start);
  for (const copy of stale.length > 0 ? await findCopiesOf(sql, hostIds) : copies)
    await busyTimesIn(reader, copy, [at - DAY, at + 2 * DAY + 1]);
}
