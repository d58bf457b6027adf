import { OutsideCalendar, OutsideCopy } from '../../../../entities/outside-calendar';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { OutsideCalendarCreateInput } from '../../../../schema/outside-calendar';
import { MINUTE } from '../../../platform/clock';
import { AppError, invalid, taken } from '../../../platform/errors';
import { flawInUrl } from '../../../platform/public-addresses';
import type { Context } from '../../kernel/context';
import { rateLimit } from '../../kernel/rate-limit';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { findAddresses } from './outside.sql';
import { readFeed } from './read-feed';
import { FeedProblem } from './timetable';

const MAX_CALENDARS = 10;
const ADDITIONS = { what: 'tries to add a calendar', max: 30, windowMs: MINUTE };

export const listOutsideCalendars = (reader: Reader) => reader.all(OutsideCalendar);

export const outsideCalendarsByIds = (reader: Reader, ids: string[]) => reader.byIds(OutsideCalendar, ids);

async function refusalToAdd({ sql, guildId, userId }: Reader, url: string): Promise<AppError | undefined> {
  const others = await findAddresses(sql, guildId, userId);
  if (others.some((other) => other.url === url)) return taken('url', 'of your outside calendars');
  if (others.length < MAX_CALENDARS) return undefined;
  return new AppError(
    'QUOTA_EXCEEDED',
    `A member can have ${MAX_CALENDARS} outside calendars. Remove one first.`,
  );
}

async function firstReading(reader: Reader, url: string) {
  await rateLimit(reader.ctx, ADDITIONS, reader.userId);
  try {
    return await readFeed(reader, { url, ownersZone: reader.member.timezone ?? reader.guild.timezone });
  } catch (error) {
    throw error instanceof FeedProblem ? invalid('url', error.message) : error;
  }
}

/** Reads the feed first, so that one that cannot be used is refused. */
export async function addOutsideCalendar(
  ctx: Context,
  { guildId }: GuildRef,
  given: Unchecked<OutsideCalendarCreateInput>,
) {
  const reader = await read(ctx, guildId);
  const { url, name } = validateInput(OutsideCalendarCreateInput, given);
  const address = new URL(url);
  const flaw = flawInUrl(address, ctx.services.settings.WEBHOOK_ALLOWED_HOSTS);
  if (flaw) throw invalid('url', `${flaw}, unless the operator lists its host in WEBHOOK_ALLOWED_HOSTS`);
  const early = await refusalToAdd(reader, url);
  const reading = early ? undefined : await firstReading(reader, url);

  // Even a refusal is given in the command, since it may be the repeat of one that succeeded.
  return inGuild(ctx, guildId, async (tx) => {
    const refusal = early ?? (await refusalToAdd(tx, url));
    if (refusal) throw refusal;
    if (!reading) throw new Error('A first reading always makes a copy.');
    const calendar = tx.create(OutsideCalendar, {
      ownerId: tx.userId,
      name: name ?? address.hostname,
      host: address.hostname,
      timesHash: reading.timesHash,
      readAt: tx.now,
      triedAt: tx.now,
    });
    tx.record('outside_calendar.created', calendar);
    await tx.em.insert(OutsideCopy, { ...reading.copy, guildId, calendarId: calendar.id });
    return calendar;
  });
}

export const removeOutsideCalendar = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) =>
    tx.remove('outside_calendar.deleted', await tx.get(OutsideCalendar, ref.id)),
  );
