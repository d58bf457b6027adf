import { later, MINUTE } from '../../../platform/clock';
import { Job, Sweep } from '../../kernel/background';
import type { GuildRef } from '../../kernel/refs';
import type { Services } from '../../kernel/services';
import { findDueCalendars, findGuildsWithDueCalendars } from './outside.sql';
import { READS_A_GUILD } from './read-feed';
import { refreshCalendar } from './refresh';

const READ_EVERY_MS = 15 * MINUTE;

const queueGuild = (services: Services, guildId: string) =>
  refreshInGuild.enqueue(
    { sql: services.db, services },
    { guildId },
    { key: `outside calendars ${guildId}` },
  );

/** Reads a few, and goes to the back of the queue, so that guilds take turns. The next sweep is the retry. */
export const refreshInGuild: Job<GuildRef> = new Job<GuildRef>(
  'refresh-outside-calendars-in-guild',
  async ({ services, now }, { guildId }) => {
    const due = await findDueCalendars(services.db, guildId, later(now, -READ_EVERY_MS), READS_A_GUILD);
    await Promise.all(due.map(({ id }) => refreshCalendar(services, { guildId, id })));
    if (due.length === READS_A_GUILD) await queueGuild(services, guildId);
  },
  { maxAttempts: 1, readsFeeds: true },
);

export const refreshOutsideCalendars = new Sweep(
  'refresh-outside-calendars',
  MINUTE,
  async ({ services, now }) => {
    for (const { guildId } of await findGuildsWithDueCalendars(services.db, later(now, -READ_EVERY_MS)))
      await queueGuild(services, guildId);
  },
);
