import { z } from 'zod';
import { BOOKING_STATUSES, type BookingStatus } from '../entities/booking';
import { listOf } from '../src/platform/validation';
import { BookingQuestionType } from './booking-link';
import { connectionOf, PageArgs, RecordArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { Weekday } from './guild';
import { shapeOf } from './input';
import { PageBrandingType } from './page-domain';
import { anyText, clearable, email, id, ignoreNull, name, timezone } from './rules';
import { DateTime } from './scalars';

// Guests see these types without a credential, so none of them leads on to a guild's other records.

const Status = enumOf(
  'BookingStatus',
  'Pending and rescheduled bookings await an answer. Declined, cancelled and expired ones are final.',
  BOOKING_STATUSES,
);

const Period = enumOf('BookingPeriod', 'Whether a booking is still to end, or is over.', [
  'UPCOMING',
  'PAST',
]);

@ObjectType("A guest's answer to one of a link's questions.")
class BookingAnswerType {
  @Field(() => ID, 'The question.') questionId!: string;
  @Field(() => String, 'The question as it was asked.') label!: string;
  @Field(() => String, 'The answer.') text!: string;
}

@ObjectType('A member as guests see them.')
class BookingHostType {
  @Field(() => ID, "The user's id.") id!: string;
  @Field(() => String, 'Their name.') name!: string;
}

@ObjectType("A guest's request for a slot. The guest, the host and the link's owner see it.")
export class BookingType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => Status, 'Where it stands.') status!: string;
  @Field(() => String, "The link's name when it was booked.") title!: string;
  @Field(() => DateTime, 'When it starts.') start!: string;
  @Field(() => DateTime, 'When it ends.') end!: string;
  @Optional(() => String, 'Where they meet.') location?: string;
  @Field(() => BookingHostType, 'Whom the guest meets.') host!: BookingHostType;
  @Field(() => String, "The guest's name.") name!: string;
  @Field(() => String, "The guest's address.") email!: string;
  @Optional(() => String, 'What the guest wrote.') notes?: string;
  @Field(() => [BookingAnswerType], 'What the guest answered.') answers!: BookingAnswerType[];
  @Optional(() => String, 'Why it was declined or cancelled, if the guest was told.') reason?: string;
  @Field(() => Boolean, 'Whether its end has passed. It can then no longer be moved or cancelled.')
  isOver!: boolean;
  @Optional(() => String, "The guest's zone.") timezone?: string;
  @Optional(() => ID, "The host's event, until the status is final.") eventId?: string;
  @Optional(() => String, "Its link's key. Without a link it cannot be rescheduled.") calendarKey?: string;
  @Field(() => DateTime, 'When it was requested.') createdAt!: string;
}

export const BookingConnection = connectionOf('Booking', () => BookingType);

@ObjectType("A new booking with the guest's token, which is given here and in their mail only.")
export class BookingReceiptType {
  @Field(() => BookingType, 'The booking.') booking!: BookingType;
  @Field(() => String, 'Lets its bearer read, cancel and reschedule the booking.') token!: string;
  @Field(() => String, 'The page on which the guest can do so.') url!: string;
}

@ObjectType('A time that can be booked.')
export class SlotType {
  @Field(() => DateTime, 'When it starts.') start!: string;
  @Field(() => DateTime, 'When it ends.') end!: string;
}

@ObjectType('A guild as guests see it.')
class BookingWorkspaceType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => String, 'The language of its dates.') language!: string;
  @Field(() => String, 'How it writes dates.') dateFormat!: string;
  @Field(() => Weekday, 'The day on which its week starts.') weekStartDay!: string;
}

@ObjectType('A booking link as guests see it.')
class BookingOfferType {
  @Field(() => String, 'What guests book.') name!: string;
  @Optional(() => String, 'What its page tells guests, as plain text.') description?: string;
  @Field(() => [BookingQuestionType], 'What guests are asked.') questions!: BookingQuestionType[];
  @Field(() => Int, 'How long a slot is.') slotDurationMinutes!: number;
  @Field(() => String, 'The zone of its open hours.') timezone!: string;
  @Field(() => Int, 'How far ahead a slot may start.') maxAdvanceDays!: number;
  @Field(() => Boolean, 'Whether a request needs a `verificationToken`.') requireEmailVerification!: boolean;
}

@ObjectType('What a booking page shows.')
export class BookingPageType {
  @Field(() => BookingHostType, "The link's owner.") user!: BookingHostType;
  @Field(() => BookingWorkspaceType, 'Their guild.') workspace!: BookingWorkspaceType;
  @Field(() => BookingOfferType, 'The link.') link!: BookingOfferType;
  @Field(() => [BookingHostType], 'Who can be booked.') hosts!: BookingHostType[];
  @Optional(() => PageBrandingType, "That of `pageDomain`, if it is this guild's.")
  branding?: PageBrandingType;
  @Field(() => [SlotType], 'The free slots, in order.') availability!: SlotType[];
}

@ObjectType("Proof that a guest can read their address's mail.")
export class VerifiedEmailType {
  @Field(() => String, 'The address.') email!: string;
  @Field(() => String, 'To send with requests to this link, for an hour at least.')
  verificationToken!: string;
  @Field(() => String, 'The booking page, with `email` and `verification_token` in its query.')
  pageUrl!: string;
}

/** What names nothing is refused, or passed over, where it is looked up. */
const reference = z.string().nullable();

@ArgsType()
export class BookingKeyArgs {
  @Field(() => String, "The booking link's key.", z.string()) calendarKey!: string;
  @Optional(
    () => String,
    'A page domain of the guild: for the branding and, once verified, for mailed links.',
    reference,
  )
  pageDomain?: string | null;
}

@ArgsType()
export class BookingPageArgs extends BookingKeyArgs {
  @Optional(() => Int, 'How many days from now; 14 if left out.', ignoreNull(z.int().min(1).max(366)))
  days?: number;
  @Optional(() => ID, "Offers only this host's slots.", reference) preferredHostUserId?: string | null;
  @Optional(() => ID, 'A booking whose own slot is to count as free.', reference) rescheduleRequestId?:
    string | null;
  @Optional(() => String, "That booking's token.", reference) rescheduleToken?: string | null;
}

@ArgsType()
export class BookingVerificationArgs extends BookingKeyArgs {
  @Field(() => String, "The guest's address.", email) email!: string;
}

@ArgsType()
export class GuestArgs {
  @Field(() => ID, 'The booking.') id!: string;
  @Field(() => String, "The guest's token for it.") token!: string;
}

@ArgsType()
export class BookingListArgs extends PageArgs {
  @Optional(() => [Status], 'Keeps to these statuses.') statuses?: BookingStatus[] | null;
  @Optional(() => Period, 'Keeps to upcoming bookings, the soonest first, or past ones, the latest first.')
  period?: 'UPCOMING' | 'PAST' | null;
}

@ArgsType()
export class BookingConfirmArgs extends RecordArgs {
  @Optional(
    () => DateTime,
    'The start that was seen. If the booking has moved since, the answer is `VERSION_CONFLICT`.',
  )
  start?: string | null;
}

@ArgsType()
export class BookingReasonArgs extends RecordArgs {
  @Optional(() => String, 'Why, for the guest to read.', clearable(anyText(2000))) reason?: string | null;
}

@InputType('A slot to take.')
export class BookingSlotInput {
  @Field(() => DateTime, "When it starts. Without an offset, in the guest's zone or else the link's.")
  start!: string;
  @Optional(() => ID, 'The host to meet; by default one who is free.', clearable(id)) hostUserId?:
    string | null;
  @Optional(() => String, "The zone in which the guest's mail gives times.", clearable(timezone)) timezone?:
    string | null;
}

@InputType("An answer to one of a link's questions.")
export class BookingAnswerInput {
  @Field(() => ID, 'The question.') questionId!: string;
  @Field(() => String, 'The answer. A blank one counts as none.', anyText(2000)) text!: string;
}

@InputType('A request for a slot.')
export class BookingCreateInput extends BookingSlotInput {
  @Field(() => String, "The guest's name.", name) name!: string;
  @Field(() => String, "The guest's address.", email) email!: string;
  @Optional(() => String, 'Anything for the host to know.', clearable(anyText(10_000))) notes?: string | null;
  @Optional(
    () => [BookingAnswerInput],
    "Answers to the link's questions.",
    clearable(listOf(shapeOf(BookingAnswerInput), 20)),
  )
  answers?: BookingAnswerInput[] | null;
  @Optional(
    () => String,
    'From `bookingEmailVerification`, if the link asks for it.',
    clearable(anyText(200)),
  )
  verificationToken?: string | null;
  @Optional(
    () => String,
    'A random secret. Sent again within a day, it gives the booking that it made, with its token, and makes no other.',
    clearable(anyText(200).min(20)),
  )
  retryKey?: string | null;
}
