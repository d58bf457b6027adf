import { Booking } from '../../../../entities/booking';
import type { BookingLink } from '../../../../entities/booking-link';
import type { Instant, Row } from '../../../../entities/columns';
import { DAY, instantOf, MINUTE } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { Reader } from '../../kernel/reader';
import { eachGivingWay } from '../../kernel/slices';
import { findBusyTimes } from '../events/events.sql';
import { busySpansOf, type Span } from '../events/occurrences';
import { busyTimesIn } from '../outside/busy-times';
import { findCopiesOf } from '../outside/outside.sql';
import { type Slot, SlotSearch } from './availability';
import { lockHosts } from './booking.sql';

interface Search {
  link: Row<BookingLink>;
  hostIds: string[];
  /** A booking that is to be moved, and so is in nobody's way. */
  moving?: Row<Booking>;
}

async function bookedStarts(reader: Reader, { link, moving }: Search, window: Span): Promise<number[]> {
  if (!link.maxPerDay) return [];
  const bookings = await reader
    .select(Booking, {
      linkId: link.id,
      eventId: { $ne: null },
      // Wide enough for the whole of the first and the last local day.
      start: { $gte: instantOf(window.start - 2 * DAY), $lt: instantOf(window.end + 2 * DAY) },
    })
    .select(['id', 'start'])
    .execute<Pick<Booking, 'id' | 'start'>[]>();
  return bookings.filter(({ id }) => id !== moving?.id).map(({ start }) => Date.parse(start));
}

/** Reads what bears on the window, and nothing from before it. */
export async function findSlots(reader: Reader, search: Search, now: number, window: Span): Promise<Slot[]> {
  const { link, hostIds, moving } = search;
  const reach = {
    start: window.start - link.bufferMinutes * MINUTE,
    end: window.end + (link.slotDurationMinutes + link.bufferMinutes) * MINUTE,
  };
  const [from, to] = [instantOf(reach.start), instantOf(reach.end)];
  const slotSearch = new SlotSearch(link, await bookedStarts(reader, search, window), now, window);
  const copies = slotSearch.needsHosts ? await findCopiesOf(reader.sql, hostIds) : [];
  for (const hostId of hostIds) {
    if (!slotSearch.needsHosts) break;
    const events = await findBusyTimes(reader.sql, hostId, from, to, moving?.eventId ?? null);
    await eachGivingWay(reader.guildId, events, (event) => {
      for (const span of busySpansOf(event, reach)) slotSearch.markBusy(span);
    });
    for (const copy of copies.filter(({ ownerId }) => ownerId === hostId)) {
      const busy = await busyTimesIn(reader, copy, [reach.start, reach.end]);
      await eachGivingWay(reader.guildId, busy, ([start, end]) => slotSearch.markBusy({ start, end }));
    }
    slotSearch.giveRestTo(hostId);
  }
  return slotSearch.slots;
}

/** The slot at `start`, with a host whom nobody else can book, in any guild or on any node, until this commits. */
export async function claimSlot(tx: GuildTransaction, search: Search, start: Instant) {
  await lockHosts(tx.sql, search.hostIds);
  const at = Date.parse(start);
  const [slot] = await findSlots(tx, search, Date.parse(tx.now), { start: at, end: at + 1 });
  if (!slot)
    throw new AppError('SLOT_UNAVAILABLE', 'That time is not free. Choose one that the booking page offers.');
  return { start, end: instantOf(slot.end), hostId: slot.hostId };
}
