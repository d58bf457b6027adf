import { z } from 'zod';
import { listOf } from '../src/platform/validation';
import { location } from './calendar';
import { Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { Weekday } from './guild';
import { shapeOf } from './input';
import {
  anyText,
  clearable,
  defaultable,
  id,
  idList,
  ignoreNull,
  name,
  requiredText,
  timezone,
} from './rules';

@ObjectType("A weekly stretch of time in which slots are offered, in the link's zone.")
class OpenHoursType {
  @Field(() => Weekday, 'The day on which it starts.') weekday!: string;
  @Field(() => String, 'A time such as 09:00.') start!: string;
  @Field(() => String, 'A time such as 17:00. One that is not after the start is on the next day.')
  end!: string;
}

@ObjectType("A stretch of one date in which slots are offered, in the link's zone.")
class DayHoursType {
  @Field(() => String, 'A time such as 09:00.') start!: string;
  @Field(() => String, 'A time such as 17:00. One that is not after the start is on the next day.')
  end!: string;
}

@ObjectType("One date's hours, in place of the weekly ones.")
class DateOverrideType {
  @Field(() => String, 'A date such as 2027-03-04.') date!: string;
  @Field(() => [DayHoursType], 'With none, the date is closed.') hours!: DayHoursType[];
}

@ObjectType('Something that guests are asked when they book.')
export class BookingQuestionType {
  @Field(() => ID, 'Its id within the link.') id!: string;
  @Field(() => String, 'The question.') label!: string;
  @Field(() => Boolean, 'Whether it must be answered.') required!: boolean;
  @Field(() => [String], 'The answers to choose from. With none, any text answers it.') choices!: string[];
}

@ObjectType("A public page on which guests book a member's time. Only its owner sees its settings.")
export class BookingLinkType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'The public key in its address.') calendarKey!: string;
  @Field(() => String, 'What guests book.') name!: string;
  @Optional(() => String, 'What its page tells guests, as plain text.') description?: string;
  @Field(() => [BookingQuestionType], 'What guests are asked.') questions!: BookingQuestionType[];
  @Optional(() => String, 'Where they meet. A guest is told once they have booked.') location?: string;
  @Field(() => [ID], 'Its hosts. A booking goes to the first who is free.') hostUserIds!: string[];
  @Field(() => String, 'The zone of its open hours.') timezone!: string;
  @Field(() => [OpenHoursType], 'Its open hours.') availability!: OpenHoursType[];
  @Field(() => [DateOverrideType], 'The dates with other hours, in order.')
  dateOverrides!: DateOverrideType[];
  @Field(() => Int, 'How long a slot is.') slotDurationMinutes!: number;
  @Field(() => Int, 'The free time that a slot needs before and after it.') bufferMinutes!: number;
  @Field(() => Int, 'How soon a slot may start.') minimumNoticeMinutes!: number;
  @Field(() => Int, 'How far ahead a slot may start.') maxAdvanceDays!: number;
  @Optional(() => Int, 'The most bookings that it takes for one day.') maxPerDay?: number;
  @Field(() => Boolean, 'Whether requests are confirmed at once.') autoConfirm!: boolean;
  @Field(() => Boolean, 'Whether guests must verify their address first.') requireEmailVerification!: boolean;
}

const MINUTES_IN_A_DAY = 24 * 60;

const minutes = z.int().min(1).max(MINUTES_IN_A_DAY);

const clockTime = (pattern: RegExp) =>
  z
    .string()
    .trim()
    .regex(pattern, 'must be a time of day on the 24-hour clock, such as 09:00 or 17:30')
    .transform((text) => text.replace(/^\d:/, '0$&').slice(0, 5));

@InputType("A stretch of one date in which to offer slots, in the link's zone.")
class DayHoursInput {
  @Field(() => String, 'A time such as 09:00.', clockTime(/^([01]?\d|2[0-3]):[0-5]\d(:00)?$/)) start!: string;
  @Field(
    () => String,
    'A time such as 17:00. One that is not after the start is on the next day.',
    clockTime(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)(:00)?$/),
  )
  end!: string;
}

@InputType("A weekly stretch of time in which to offer slots, in the link's zone.")
class OpenHoursInput extends DayHoursInput {
  @Field(() => Weekday, 'The day on which it starts.') weekday!: keyof typeof Weekday;
}

@InputType("One date's hours, in place of the weekly ones.")
export class DateOverrideInput {
  @Field(() => String, 'A date such as 2027-03-04.', anyText(40)) date!: string;
  @Optional(
    () => [DayHoursInput],
    'With none, the date is closed.',
    ignoreNull(listOf(shapeOf(DayHoursInput), 10)),
  )
  hours?: DayHoursInput[];
}

@InputType('Something to ask guests when they book.')
export class BookingQuestionInput {
  @Optional(
    () => ID,
    'Any id that is unique within the link. One is made if it is left out.',
    defaultable(id),
  )
  id?: string;
  @Field(() => String, 'The question.', requiredText(500)) label!: string;
  @Optional(() => Boolean, 'Whether it must be answered.', ignoreNull(z.boolean())) required?: boolean;
  @Optional(
    () => [String],
    'The answers to choose from. With none, any text answers it.',
    ignoreNull(
      listOf(
        name.transform((text) => text.trim()),
        30,
      ),
    ),
  )
  choices?: string[];
}

@InputType('Changes to a booking link. What is left out is kept, and null goes back to the default.')
export class BookingLinkUpdateInput {
  @Optional(() => String, 'What guests book.', name) name?: string;
  @Optional(() => String, 'What its page tells guests, as plain text.', clearable(anyText(5000)))
  description?: string | null;
  @Optional(
    () => [BookingQuestionInput],
    'All that guests are asked.',
    clearable(listOf(shapeOf(BookingQuestionInput), 20)),
  )
  questions?: BookingQuestionInput[] | null;
  @Optional(() => Int, 'How long a slot is.', minutes) slotDurationMinutes?: number;
  @Optional(() => String, "The zone of its open hours; by default the owner's.", clearable(timezone))
  timezone?: string | null;
  @Optional(
    () => [OpenHoursInput],
    'Its open hours; by default Monday to Friday, 09:00 to 17:00.',
    clearable(listOf(shapeOf(OpenHoursInput), 70)),
  )
  availability?: OpenHoursInput[] | null;
  @Optional(
    () => [DateOverrideInput],
    'All dates with other hours.',
    clearable(listOf(shapeOf(DateOverrideInput), 366)),
  )
  dateOverrides?: DateOverrideInput[] | null;
  @Optional(() => Int, "From one slot's start to the next; by default the duration.", clearable(minutes))
  slotStepMinutes?: number | null;
  @Optional(
    () => Int,
    'The free time that a slot needs before and after it.',
    clearable(z.int().min(0).max(MINUTES_IN_A_DAY)),
  )
  bufferMinutes?: number | null;
  @Optional(
    () => Int,
    'How soon a slot may start.',
    clearable(
      z
        .int()
        .min(0)
        .max(365 * MINUTES_IN_A_DAY),
    ),
  )
  minimumNoticeMinutes?: number | null;
  @Optional(() => Int, 'How far ahead a slot may start; by default 365.', clearable(z.int().min(1).max(3650)))
  maxAdvanceDays?: number | null;
  @Optional(
    () => Int,
    'The most bookings to take for one day.',
    clearable(z.int().min(1).max(MINUTES_IN_A_DAY)),
  )
  maxPerDay?: number | null;
  @Optional(() => Boolean, 'Confirms requests at once.', clearable(z.boolean())) autoConfirm?: boolean | null;
  @Optional(() => Boolean, 'Makes guests verify their address first.', clearable(z.boolean()))
  requireEmailVerification?: boolean | null;
  @Optional(() => String, 'Where they meet.', location) location?: string | null;
  @Optional(() => [ID], 'Its hosts: the owner, as by default, or bookable members.', idList(id, 50))
  hostUserIds?: string[];
}

@InputType('A new booking link.')
export class BookingLinkCreateInput extends BookingLinkUpdateInput {
  @Field(() => String, 'What guests book.', name) override name!: string;
  @Field(() => Int, 'How long a slot is.', minutes) override slotDurationMinutes!: number;
}
