import { meaningOf } from '../../../../entities/change-catalogue';
import type { Row } from '../../../../entities/columns';
import { HealthEvent, HealthWatch } from '../../../../entities/health';
import { DAY, later, MINUTE } from '../../../platform/clock';
import { Consumer, Job, Sweep } from '../../kernel/background';
import { ignoreGone } from '../../kernel/gone';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { isWatched, refreshHealth } from './refresh';

const HISTORY_DAYS = 90;

export const checkHealth = new Job<GuildRef>(
  'check-health',
  ({ services }, { guildId }) => refreshHealth(services, guildId).catch(ignoreGone),
  // The next sweep is its retry.
  { maxAttempts: 1 },
);

const queueCheck = (queue: Pick<Reader, 'sql' | 'services'>, guildId: string) =>
  checkHealth.enqueue(queue, { guildId }, { key: `check-health ${guildId}` });

export const checkHealthAfterChanges = new Consumer('health', async (reader, changes) => {
  if (changes.some((change) => meaningOf(change).health) && (await isWatched(reader)))
    await queueCheck(reader, reader.guildId);
});

/** For conditions that leave no change in the log: the scanner, mail, webhooks, request counts and the clock. */
export const sweepHealth = new Sweep('sweep-health', 5 * MINUTE, async ({ services, now }) => {
  const { db } = services;
  for (const { guildId } of await db.em.createQueryBuilder(HealthWatch).execute<Row<HealthWatch>[]>())
    await queueCheck({ sql: db, services }, guildId);
  await db.em.nativeDelete(HealthEvent, { at: { $lt: later(now, -HISTORY_DAYS * DAY) } });
});
