import { BookingLink } from '../../../../entities/booking-link';
import { BookingLinkUpdateInput } from '../../../../schema/booking-link';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { DAY, instantOf } from '../../../platform/clock';
import { notFound } from '../../../platform/errors';
import { newId } from '../../../platform/ids';
import { ENTRY_BYTES } from '../../../platform/weight';
import { apply } from '../../kernel/diff';
import type { Reader } from '../../kernel/reader';
import { WallClock } from '../../text/wall-clock';
import { PUBLIC_READ_COST, spend } from '../events/budget';
import { startsIn } from './availability';
import { hostsOf } from './hosts';
import { settingsFrom } from './links';
import { findSlots } from './slots';

const DAYS_SHOWN = 7;
/** The search goes on in steps, so that it mostly ends after one. Together they reach as far as a booking page. */
const STEPS = [14, 44, 90, 182, 274, 366];
const LONGEST_STEP = 92;

async function unsavedLink(reader: Reader, id: string | null | undefined, input: BookingLinkUpdateInput) {
  const { guildId, userId, member, guild } = reader;
  const blank = { guildId, id: newId(), ownerId: userId, hostUserIds: [userId], slotDurationMinutes: 30 };
  const [saved] = id
    ? await reader.byIds(BookingLink, [id.toLowerCase()])
    : [Object.assign(new BookingLink(), blank, { timezone: member.timezone ?? guild.timezone })];
  if (!saved) throw notFound('booking link');
  const link = { ...saved };
  apply(link, await settingsFrom(reader, input, saved));
  return link;
}

/** The slots that a link would offer with these settings, in the week from its first. */
export async function previewLink(
  reader: Reader,
  id: string | null | undefined,
  given: Unchecked<BookingLinkUpdateInput>,
) {
  reader.require('MANAGE_BOOKING_LINKS');
  const link = await unsavedLink(reader, id, validateInput(BookingLinkUpdateInput, given));
  const starts = startsIn(link, LONGEST_STEP);
  spend(reader.ctx, PUBLIC_READ_COST + starts, 'input');
  await reader.ctx.memory?.take(starts * ENTRY_BYTES);
  const hostIds = (await hostsOf(reader, link)).hosts.map((host) => host.id);
  const now = Date.parse(reader.ctx.now);
  const slotsIn = (start: number, end: number) => findSlots(reader, { link, hostIds }, now, { start, end });

  for (const [index, days] of STEPS.entries()) {
    const [first] = await slotsIn(now + (STEPS[index - 1] ?? 0) * DAY, now + days * DAY);
    if (!first) continue;
    const clock = WallClock.in(link.timezone);
    const week = await slotsIn(first.start, clock.momentOf((clock.dayAt(first.start) + DAYS_SHOWN) * DAY));
    return week.map(({ start, end }) => ({ start: instantOf(start), end: instantOf(end) }));
  }
  return [];
}
