import { Booking } from '../../../entities/booking';
import { CalendarEvent } from '../../../entities/calendar-event';
import { EventUpdateInput, type OccurrenceArgs } from '../../../schema/calendar';
import { type Unchecked, validateInput } from '../../../schema/input';
import { dropEvent, followEvent } from '../calendar/booking/moves';
import { cancelPart, editEvent } from '../calendar/events/edit-event';
import { requireCreator } from '../calendar/events/events';
import { targetOf } from '../calendar/events/target';
import { type ContextOrTransaction, inGuild } from '../kernel/write';
import { tellInvitees } from '../messages/notifications/tell-invitees';

/** Moving a booking's event moves the booking. */
export const updateEvent = (
  ctx: ContextOrTransaction,
  ref: OccurrenceArgs,
  given: Unchecked<EventUpdateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const stored = await tx.get(CalendarEvent, ref.id);
    const { event, move, uninvited } = await editEvent(
      tx,
      stored,
      ref,
      validateInput(EventUpdateInput, given),
    );
    for (const booking of await tx.find(Booking, { eventId: event.id }))
      await followEvent(tx, booking, event);
    if (move) await tellInvitees(tx, 'MOVED', move);
    await tellInvitees(tx, 'UNINVITED', uninvited);
    return event;
  });

/** Deleting a booking's event cancels the booking. */
export const deleteEvent = (ctx: ContextOrTransaction, ref: OccurrenceArgs) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const event = await tx.get(CalendarEvent, ref.id);
    requireCreator(tx, event);
    const target = targetOf(tx, event, ref);
    await tellInvitees(tx, 'CANCELLED', target);
    if (cancelPart(tx, event, target)) return event.id;
    const [booking] = await tx.find(Booking, { eventId: event.id });
    if (!booking) return tx.remove('event.deleted', event);
    await dropEvent(tx, booking, event);
    return event.id;
  });
