import { Booking } from '../../../../entities/booking';
import { CalendarEvent } from '../../../../entities/calendar-event';
import { AppError, invalid, notFound } from '../../../platform/errors';
import { changesTo } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { reviseEvent } from '../events/events';
import { findOverlappingHold, lockHosts } from './booking.sql';
import { mailBothSides } from './mail';
import { viewOf } from './read-bookings';
import { refusedMove, requireMove } from './statuses';

/** The event that holds a booking's slot. A link's owner answers for it without being one who sees it. */
export async function eventOf(tx: GuildTransaction, { eventId }: Booking): Promise<CalendarEvent> {
  const [event] = eventId ? await tx.find(CalendarEvent, { id: eventId }) : [];
  if (!event) throw notFound('event');
  return event;
}

/** Calendars take a cancellation only if it is newer than the invitation. */
const superseding = (tx: GuildTransaction, event: CalendarEvent) => ({
  ...event,
  sequence: event.sequence + 1,
  updatedAt: tx.now,
});

async function withEvents(tx: GuildTransaction, bookings: Booking[]) {
  const ids = bookings.flatMap(({ eventId }) => eventId ?? []);
  const found = ids.length > 0 ? await tx.find(CalendarEvent, { id: { $in: ids } }) : [];
  const events = new Map(found.map((event) => [event.id, event]));
  return bookings.map((booking) => {
    const event = events.get(booking.eventId ?? '');
    if (!event) throw notFound('event');
    return { booking, event };
  });
}

/** Ends bookings for good, and frees their slots. */
export async function release(
  tx: GuildTransaction,
  bookings: Booking[],
  status: 'DECLINED' | 'CANCELLED' | 'EXPIRED',
): Promise<void> {
  const held = await withEvents(tx, bookings);
  for (const { booking, event } of held) {
    tx.update('booking.updated', booking, { status, eventId: null });
    tx.remove('event.deleted', event);
  }
  // Clearing an old meeting off a calendar is no news to anyone.
  const news = held.filter(({ booking }) => status !== 'CANCELLED' || booking.end > tx.now);
  await mailBothSides(
    tx,
    news.map(({ booking, event }) => ({ booking, event: superseding(tx, event) })),
  );
}

/** For a guild that is being deleted: tells both sides of each booking that is not over. The rows go with the guild. */
export async function callOffBookings(tx: GuildTransaction): Promise<void> {
  const upcoming = await tx.find(Booking, { end: { $gt: tx.now }, eventId: { $ne: null } });
  await mailBothSides(
    tx,
    (await withEvents(tx, upcoming)).map(({ booking, event }) => ({
      booking: { ...booking, status: 'CANCELLED', eventId: null },
      event: superseding(tx, event),
      outlivesGuild: true,
    })),
  );
}

async function confirm(tx: GuildTransaction, booking: Booking): Promise<void> {
  if (!booking.linkId) throw refusedMove('CONFIRMED', 'its link has been deleted');
  const event = await eventOf(tx, booking);
  tx.update('booking.updated', booking, { status: 'CONFIRMED' });
  reviseEvent(tx, event, { tentative: false });
  await mailBothSides(tx, [{ booking, event }]);
}

/** Makes a move, unless it has been made: a repeat succeeds and does nothing. */
export async function move(tx: GuildTransaction, id: string, to: 'CONFIRMED' | 'DECLINED' | 'CANCELLED') {
  const booking = await tx.get(Booking, id);
  if (booking.status !== to) {
    requireMove(booking, to, tx.now);
    await (to === 'CONFIRMED' ? confirm(tx, booking) : release(tx, [booking], to));
  }
  return viewOf(tx, booking);
}

/** For the link's owner and the assigned host, who alone see the booking. */
export const answerBooking = (ctx: ContextOrTransaction, ref: RecordRef, answer: 'CONFIRMED' | 'DECLINED') =>
  inGuild(ctx, ref.guildId, (tx) => move(tx, ref.id, answer));

/** Takes a booking to where its host has put the event: any time will do but that of another booking. */
export async function followEvent(
  tx: GuildTransaction,
  booking: Booking,
  event: CalendarEvent,
): Promise<void> {
  const { start, end, location } = event;
  if (event.repeatIntervalDays) throw invalid('repeatIntervalDays', "cannot be set on a booking's event");
  if (event.rrule ?? event.allDay)
    throw invalid(event.rrule ? 'rrule' : 'allDay', "cannot be set on a booking's event");
  const changes = changesTo(booking, { start, end, location });
  if (Object.keys(changes).length === 0) return;
  // An expired request keeps its event until the sweep comes, and a later start would bring it back.
  requireMove(booking, 'RESCHEDULED', tx.now);
  if (changes.start ?? changes.end) {
    await lockHosts(tx.sql, [booking.hostId]);
    const [clash] = await findOverlappingHold(tx.sql, booking.hostId, start, end, booking.id);
    if (clash) throw new AppError('SLOT_UNAVAILABLE', 'Another of your bookings holds part of that time.');
  }
  tx.update('booking.updated', booking, changes);
  await mailBothSides(tx, [{ booking, event, changed: true }]);
}
