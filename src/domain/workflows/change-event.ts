import { Booking } from '../../../entities/booking';
import { CalendarEvent } from '../../../entities/calendar-event';
import { followEvent, release } from '../calendar/booking/moves';
import { statusAt } from '../calendar/booking/statuses';
import { editEvent, requireCreator } from '../calendar/events/events';
import type { Context } from '../kernel/context';
import type { RecordRef } from '../kernel/refs';
import { inGuild } from '../kernel/write';

/** Moving a booking's event moves the booking. */
export const updateEvent = (ctx: Context, ref: RecordRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const event = await tx.get(CalendarEvent, ref.id);
    await editEvent(tx, event, given);
    for (const booking of await tx.find(Booking, { eventId: event.id }))
      await followEvent(tx, booking, event);
    return event;
  });

/** Deleting a booking's event cancels the booking. */
export const deleteEvent = (ctx: Context, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const event = await tx.get(CalendarEvent, ref.id);
    requireCreator(tx, event);
    const [booking] = await tx.find(Booking, { eventId: event.id });
    if (!booking) return tx.remove('event.deleted', event);
    await release(tx, [booking], statusAt(booking, tx.now) === 'EXPIRED' ? 'EXPIRED' : 'CANCELLED');
    return event.id;
  });
