import { Booking } from '../../../../entities/booking';
import { CalendarEvent } from '../../../../entities/calendar-event';
import { type BookingConfirmArgs, BookingReasonArgs } from '../../../../schema/booking';
import { validateInput } from '../../../../schema/input';
import { AppError, invalid, notFound } from '../../../platform/errors';
import { changesTo } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { readInstant } from '../../text/parse-times';
import { reviseEvent } from '../events/events';
import { findOverlappingHold, lockHosts } from './booking.sql';
import { mailBothSides } from './mail';
import { viewOf } from './read-bookings';
import { planReminder } from './reminders';
import { isOver, refusedMove, requireMove, statusAt } from './statuses';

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

export async function withEvents(tx: GuildTransaction, bookings: Booking[]) {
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
  reason?: string | null,
): Promise<void> {
  const held = await withEvents(tx, bookings);
  for (const { booking, event } of held) {
    tx.update('booking.updated', booking, { status, eventId: null, reason });
    planReminder(booking, tx.now);
    tx.remove('event.deleted', event);
  }
  await mailBothSides(
    tx,
    held.map(({ booking, event }) => ({ booking, event: superseding(tx, event) })),
  );
}

/** For when its host deletes a booking's event. A meeting that is over took place, and only leaves the calendar. */
export async function dropEvent(tx: GuildTransaction, booking: Booking, event: CalendarEvent): Promise<void> {
  if (statusAt(booking, tx.now) === 'EXPIRED') return release(tx, [booking], 'EXPIRED');
  if (!isOver(booking, tx.now)) return release(tx, [booking], 'CANCELLED');
  booking.eventId = null;
  tx.remove('event.deleted', event);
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
  planReminder(booking, tx.now);
  reviseEvent(tx, event, { tentative: false });
  await mailBothSides(tx, [{ booking, event }]);
}

/** Makes a move, unless it has been made: a repeat succeeds and does nothing. */
export async function move(
  tx: GuildTransaction,
  booking: Booking,
  to: 'CONFIRMED' | 'DECLINED' | 'CANCELLED',
  reason?: string | null,
) {
  if (booking.status !== to) {
    requireMove(booking, to, tx.now);
    await (to === 'CONFIRMED' ? confirm(tx, booking) : release(tx, [booking], to, reason));
  }
  return viewOf(tx, booking);
}

// These two are for the link's owner and the assigned host, who alone see the booking.

export const confirmBooking = (ctx: ContextOrTransaction, { guildId, id, start }: BookingConfirmArgs) =>
  inGuild(ctx, guildId, async (tx) => {
    const booking = await tx.get(Booking, id);
    if ((readInstant('start', start, tx.zone) ?? booking.start) !== booking.start)
      throw new AppError(
        'VERSION_CONFLICT',
        'This booking has moved to another time. Look at it again before you confirm.',
      );
    return move(tx, booking, 'CONFIRMED');
  });

export const endBooking = (
  ctx: ContextOrTransaction,
  given: BookingReasonArgs,
  to: 'DECLINED' | 'CANCELLED',
) =>
  inGuild(ctx, given.guildId, async (tx) => {
    const booking = await tx.get(Booking, given.id);
    return move(tx, booking, to, validateInput(BookingReasonArgs, given).reason?.trim() || null);
  });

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
  if (changes.start) planReminder(booking, tx.now);
  await mailBothSides(tx, [{ booking, event, changed: true }]);
}
