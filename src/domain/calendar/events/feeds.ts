import { createHash } from 'node:crypto';
import { type ICalEventData, ICalEventTransparency } from 'ical-generator';
import { LRUCache } from 'lru-cache';
import { CalendarFeed } from '../../../../entities/calendar-feed';
import type { Row } from '../../../../entities/columns';
import { DAY, HOUR, later, SECOND } from '../../../platform/clock';
import { AppError, notFound } from '../../../platform/errors';
import { digest, newSecret } from '../../../platform/secrets';
import { ENTRY_BYTES, MB, weightOf } from '../../../platform/weight';
import { type Context, requireFirstParty } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { read, readAsMembers, readAsSystem } from '../../kernel/read';
import type { GuildRef } from '../../kernel/refs';
import { eachGivingWay } from '../../kernel/slices';
import { inGuild } from '../../kernel/write';
import { isPlainDate } from '../../text/parse-times';
import { readCalendar } from './agenda';
import { PUBLIC_READ_COST, spend, weightOfEntry } from './budget';
import { type Deadline, findFeedByKey } from './events.sql';
import { CalendarWriter, icalText } from './ical';
import { feedEntriesOf } from './ical-series';
import { FOREVER } from './occurrences';

/** How far back a feed reaches. */
const HISTORY = 730 * DAY;

/** Feeds by the hash of what they were written from. Programs poll, and writing costs far more than reading. */
const written = new LRUCache<string, { ical: string; etag: string }>({
  maxSize: 16 * MB,
  sizeCalculation: (feed) => weightOf(feed) + ENTRY_BYTES,
});

const addressOf = (ctx: Context, { calendarKey }: Row<CalendarFeed>) => ({
  calendarKey,
  url: `${ctx.services.urls.base}/consumer/v1/calendar/${calendarKey}`,
});

/** A feed's key reads for ever, so it goes only to a credential that could make an API key which does the same. */
function requireLastingCredential(ctx: Context): void {
  const { kind, expiresAt } = requireFirstParty(ctx);
  ctx.requireScope('read');
  if (kind === 'API_KEY' && expiresAt)
    throw new AppError(
      'INSUFFICIENT_SCOPE',
      "A feed's address would outlast this key. Sign in, or use a key that does not expire.",
    );
}

async function ensureFeed(tx: GuildTransaction, { renew = false } = {}): Promise<CalendarFeed> {
  const calendarKey = newSecret('feed_');
  const [known] = await tx.find(CalendarFeed, { userId: tx.userId });
  if (known) return renew ? tx.update('calendar_feed.updated', known, { calendarKey }) : known;
  const feed = tx.create(CalendarFeed, { userId: tx.userId, calendarKey });
  tx.record('calendar_feed.created', feed);
  return feed;
}

/** A member has no key until they first ask for it. */
export async function feedAddress(ctx: Context, guildId: string) {
  requireLastingCredential(ctx);
  const [known] = await (await read(ctx, guildId)).all(CalendarFeed);
  return addressOf(ctx, known ?? (await inGuild(ctx, guildId, ensureFeed, { auxiliary: true })));
}

export function regenerateFeed(ctx: Context, ref: GuildRef) {
  requireLastingCredential(ctx);
  return inGuild(ctx, ref.guildId, async (tx) => addressOf(ctx, await ensureFeed(tx, { renew: true })), {
    secret: true,
  });
}

const icalDeadline = ({ id, text, deadline, version, updatedAt }: Deadline): ICalEventData => ({
  id,
  sequence: version,
  stamp: updatedAt,
  lastModified: updatedAt,
  summary: icalText(text),
  transparency: ICalEventTransparency.TRANSPARENT,
  start: deadline,
  // An all-day entry ends where the next day begins.
  ...(isPlainDate(deadline) && { allDay: true, end: later(deadline, DAY) }),
});

/** The feed that a key opens, as its member may see things now. */
export async function readFeed(ctx: Context, calendarKey: string) {
  spend(ctx, PUBLIC_READ_COST, 'query');
  const [feed] = await findFeedByKey(ctx.services.db, calendarKey.replace(/\.ics$/i, ''));
  if (!feed) throw notFound('feed');
  const { guildId, userId } = feed;
  const reader = (await readAsMembers(await readAsSystem(ctx, guildId), [userId])).get(userId);
  if (!reader) throw notFound('feed');

  // The window moves a day at a time, or no two reads need be the same.
  const today = ctx.now.slice(0, 10);
  const { events, deadlines } = await readCalendar(reader, later(today, -HISTORY), FOREVER);
  const { name } = reader.guild;
  const hash = createHash('sha256').update(JSON.stringify([userId, name]));
  await eachGivingWay(reader.guildId, [...events, ...deadlines], (entry) =>
    hash.update(JSON.stringify(entry)),
  );
  const source = hash.digest('base64url');
  const known = written.get(source);
  if (known) return known;

  const calendar = new CalendarWriter({ name, ttl: HOUR / SECOND });
  await eachGivingWay(reader.guildId, events, (event) => {
    for (const [index, entry] of feedEntriesOf(event, userId).entries()) {
      // Each exception repeats the series' texts.
      if (index > 0) spend(ctx, weightOfEntry({ ...event, inviteeIds: [] }), 'query');
      calendar.add(entry);
    }
  });
  await eachGivingWay(reader.guildId, deadlines, (deadline) => calendar.add(icalDeadline(deadline)));
  await eachGivingWay(reader.guildId, calendar.zones.keys(), (tzid) => calendar.describeZone(tzid));
  const ical = calendar.toString();
  const fresh = { ical, etag: `"${digest(ical)}"` };
  written.set(source, fresh);
  return fresh;
}
