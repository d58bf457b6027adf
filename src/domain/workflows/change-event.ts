import { Booking } from '../../../entities/booking';
import { CalendarEvent } from '../../../entities/calendar-event';
import { EventUpdateInput } from '../../../schema/calendar';
import { type Unchecked, validateInput } from '../../../schema/input';
import { followEvent, release } from '../calendar/booking/moves';
import { statusAt } from '../calendar/booking/statuses';
import { editEvent, requireCreator } from '../calendar/events/events';
import type { GuildTransaction } from '../kernel/guild-transaction';
import type { RecordRef } from '../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../kernel/write';

/** Moving a booking's event moves the booking. */
async function changeEvent(tx: GuildTransaction, event: CalendarEvent, input: EventUpdateInput) {
  await editEvent(tx, event, input);
  for (const booking of await tx.find(Booking, { eventId: event.id })) await followEvent(tx, booking, event);
  return event;
}

export const updateEvent = (ctx: ContextOrTransaction, ref: RecordRef, given: Unchecked<EventUpdateInput>) =>
  inGuild(ctx, ref.guildId, async (tx) =>
    changeEvent(tx, await tx.get(CalendarEvent, ref.id), validateInput(EventUpdateInput, given)),
  );

/** Deleting a booking's event cancels the booking. */
export const deleteEvent = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const event = await tx.get(CalendarEvent, ref.id);
    requireCreator(tx, event);
    const [booking] = await tx.find(Booking, { eventId: event.id });
    if (!booking) return tx.remove('event.deleted', event);
    await release(tx, [booking], statusAt(booking, tx.now) === 'EXPIRED' ? 'EXPIRED' : 'CANCELLED');
    return event.id;
  });
