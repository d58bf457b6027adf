import type { CalendarEvent } from '../entities/calendar-event';
import type { Change } from '../entities/change';
import { changedId } from '../entities/change-catalogue';
import type { Guild } from '../entities/guild';
import {
  BookingConfirmArgs,
  BookingConnection,
  BookingCreateInput,
  BookingKeyArgs,
  BookingListArgs,
  BookingPageArgs,
  BookingPageType,
  BookingReasonArgs,
  BookingReceiptType,
  BookingSlotInput,
  BookingType,
  BookingVerificationArgs,
  GuestArgs,
  VerifiedEmailType,
} from '../schema/booking';
import { EventType } from '../schema/calendar';
import { ChangeType } from '../schema/change';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Input,
  Mutation,
  Query,
  Resolver,
  Root,
} from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { cancelBooking, requestBooking, rescheduleBooking } from '../src/domain/calendar/booking/guests';
import { confirmBooking, endBooking } from '../src/domain/calendar/booking/moves';
import { readBookingPage } from '../src/domain/calendar/booking/page';
import {
  bookingsByEventIds,
  bookingsByIds,
  listBookings,
  readAsGuest,
} from '../src/domain/calendar/booking/read-bookings';
import { openVerification, requestVerification } from '../src/domain/calendar/booking/verify-email';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { byId, loader } from './loader';

const bookings = byId(bookingsByIds);
const bookingsOfEvents = loader(bookingsByEventIds, ({ eventId }) => eventId ?? []);

@Resolver()
export class GuestResolver {
  @Query('public', () => BookingPageType, 'A booking page with its free slots.')
  bookingPage(@Ctx() ctx: Context, @Args(() => BookingPageArgs) request: BookingPageArgs) {
    return readBookingPage(ctx, request);
  }

  @Mutation('public', () => Boolean, 'Mails a guest a link, good for an hour, that verifies their address.')
  bookingEmailVerificationSend(
    @Ctx() ctx: Context,
    @Args(() => BookingVerificationArgs) args: BookingVerificationArgs,
  ) {
    return requestVerification(ctx, args);
  }

  @Query('public', () => VerifiedEmailType, 'Opens a mailed verification link, as often as is asked.')
  bookingEmailVerification(
    @Ctx() ctx: Context,
    @Arg('calendarKey', () => String, "The booking link's key.") calendarKey: string,
    @Arg('token', () => String, 'The UUID in the mailed link.') token: string,
  ) {
    return openVerification(ctx, calendarKey, token);
  }

  @Mutation('public', () => BookingReceiptType, 'Requests a slot and holds it at once.')
  bookingCreate(
    @Ctx() ctx: Context,
    @Args(() => BookingKeyArgs) page: BookingKeyArgs,
    @Input(() => BookingCreateInput) input: BookingCreateInput,
  ) {
    return requestBooking(ctx, page, input);
  }

  @Query('public', () => BookingType, 'A booking, for its guest.')
  booking(@Ctx() ctx: Context, @Args(() => GuestArgs) ref: GuestArgs) {
    return readAsGuest(ctx, ref);
  }

  @Mutation('public', () => BookingType, 'Cancels a booking as its guest.')
  bookingCancel(@Ctx() ctx: Context, @Args(() => GuestArgs) ref: GuestArgs) {
    return cancelBooking(ctx, ref);
  }

  @Mutation(
    'public',
    () => BookingType,
    'Swaps a booking to another slot as its guest, or else keeps the old.',
  )
  bookingReschedule(
    @Ctx() ctx: Context,
    @Args(() => GuestArgs) ref: GuestArgs,
    @Input(() => BookingSlotInput) input: BookingSlotInput,
  ) {
    return rescheduleBooking(ctx, ref, input);
  }
}

@Resolver(() => GuildType)
export class GuildBookingsResolver {
  @FieldResolver(
    () => BookingConnection,
    'The bookings that the caller hosts or whose link they own, by creation unless `period` is given.',
  )
  bookings(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => BookingListArgs) request: BookingListArgs) {
    return reading(ctx, guild.id, (reader) => listBookings(reader, request));
  }

  @FieldResolver(() => BookingType, 'One of those bookings.', { nullable: true })
  booking(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The booking.') id: string) {
    return bookings.one(ctx, guild.id, id.toLowerCase());
  }

  @FieldResolver(() => BookingType, 'The one of those bookings that an event holds.', { nullable: true })
  bookingOfEvent(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('eventId', () => ID, 'The event.') id: string,
  ) {
    return bookingsOfEvents.one(ctx, guild.id, id.toLowerCase());
  }

  @Mutation('write', () => BookingType, "Confirms a booking as its host or its link's owner.")
  bookingConfirm(@Ctx() ctx: Context, @Args(() => BookingConfirmArgs) seen: BookingConfirmArgs) {
    return confirmBooking(ctx, seen);
  }

  @Mutation('write', () => BookingType, "Declines a booking as its host or its link's owner.")
  bookingDecline(@Ctx() ctx: Context, @Args(() => BookingReasonArgs) args: BookingReasonArgs) {
    return endBooking(ctx, args, 'DECLINED');
  }

  @Mutation('write', () => BookingType, "Cancels a booking as its host or its link's owner.")
  bookingCancelAsHost(@Ctx() ctx: Context, @Args(() => BookingReasonArgs) args: BookingReasonArgs) {
    return endBooking(ctx, args, 'CANCELLED');
  }
}

@Resolver(() => EventType)
export class EventBookingResolver {
  @FieldResolver(() => BookingType, 'The booking that it holds, if the caller may see that.', {
    nullable: true,
    needs: 'read',
  })
  booking(@Ctx() ctx: Context, @Root() event: CalendarEvent) {
    return bookingsOfEvents.one(ctx, event.guildId, event.id);
  }
}

@Resolver(() => ChangeType)
export class ChangeBookingResolver {
  @FieldResolver(() => BookingType, 'The booking concerned, as it is now; null once it is out of sight.', {
    nullable: true,
  })
  booking(@Ctx() ctx: Context, @Root() change: Change) {
    return bookings.one(ctx, change.guildId, changedId(change, 'booking'));
  }
}
