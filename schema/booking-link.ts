import { Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { Weekday } from './guild';

@ObjectType("A weekly stretch of time in which slots are offered, in the link's zone.")
class OpenHoursType {
  @Field(() => Weekday, 'The day on which it starts.') weekday!: string;
  @Field(() => String, 'A time such as 09:00.') start!: string;
  @Field(() => String, 'A time such as 17:00. One that is not after the start is on the next day.')
  end!: string;
}

@ObjectType("A public page on which guests book a member's time. Only its owner sees its settings.")
export class BookingLinkType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'The public key in its address.') calendarKey!: string;
  @Field(() => String, 'What guests book.') name!: string;
  @Optional(() => String, 'Where they meet. A guest is told once they have booked.') location?: string;
  @Field(() => [ID], 'Its hosts. A booking goes to the first who is free.') hostUserIds!: string[];
  @Field(() => String, 'The zone of its open hours.') timezone!: string;
  @Field(() => [OpenHoursType], 'Its open hours.') availability!: OpenHoursType[];
  @Field(() => Int, 'How long a slot is.') slotDurationMinutes!: number;
  @Field(() => Int, 'The free time that a slot needs before and after it.') bufferMinutes!: number;
  @Field(() => Int, 'How soon a slot may start.') minimumNoticeMinutes!: number;
  @Field(() => Int, 'How far ahead a slot may start.') maxAdvanceDays!: number;
  @Optional(() => Int, 'The most bookings that it takes for one day.') maxPerDay?: number;
  @Field(() => Boolean, 'Whether requests are confirmed at once.') autoConfirm!: boolean;
  @Field(() => Boolean, 'Whether guests must verify their address first.') requireEmailVerification!: boolean;
}

@InputType("A weekly stretch of time in which to offer slots, in the link's zone.")
class OpenHoursInput {
  @Field(() => Weekday, 'The day on which it starts.') weekday!: string;
  @Field(() => String, 'A time such as 09:00.') start!: string;
  @Field(() => String, 'A time such as 17:00. One that is not after the start is on the next day.')
  end!: string;
}

@InputType('Changes to a booking link. What is left out is kept, and null goes back to the default.')
export class BookingLinkUpdateInput {
  @Optional(() => String, 'What guests book.') name?: string;
  @Optional(() => Int, 'How long a slot is, from 1 to 1,440.') slotDurationMinutes?: number;
  @Optional(() => String, 'Where they meet.') location?: string;
  @Optional(() => [ID], 'Its hosts: the owner, as by default, or bookable members.') hostUserIds?: string[];
  @Optional(() => String, "The zone of its open hours; by default the owner's.") timezone?: string;
  @Optional(() => [OpenHoursInput], 'Its open hours; by default Monday to Friday, 09:00 to 17:00.')
  availability?: OpenHoursInput[];
  @Optional(() => Int, "From one slot's start to the next; by default the duration.")
  slotStepMinutes?: number;
  @Optional(() => Int, 'The free time that a slot needs before and after it.') bufferMinutes?: number;
  @Optional(() => Int, 'How soon a slot may start.') minimumNoticeMinutes?: number;
  @Optional(() => Int, 'How far ahead a slot may start; by default 365.') maxAdvanceDays?: number;
  @Optional(() => Int, 'The most bookings to take for one day.') maxPerDay?: number;
  @Optional(() => Boolean, 'Confirms requests at once.') autoConfirm?: boolean;
  @Optional(() => Boolean, 'Makes guests verify their address first.') requireEmailVerification?: boolean;
}

@InputType('A new booking link.')
export class BookingLinkCreateInput extends BookingLinkUpdateInput {
  @Field(() => String, 'What guests book.') override name!: string;
  @Field(() => Int, 'How long a slot is, from 1 to 1,440.') override slotDurationMinutes!: number;
}
