import { z } from 'zod';
import { connectionOf, RecordArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { anyText, clearable, idList, ignoreNull, name, requiredText, timezone } from './rules';
import { DateOrDateTime, DateTime } from './scalars';

@ObjectType('An event, or a series of them. Only its creator and its invitees see it.')
export class EventType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its title.') title!: string;
  @Optional(() => String, 'Where it takes place.') location?: string;
  @Optional(() => String, 'More about it.') description?: string;
  @Field(() => Boolean, 'Whether it takes whole days of its zone.') allDay!: boolean;
  @Field(() => DateTime, 'When it first starts.') start!: string;
  @Field(() => DateTime, 'When it first ends.') end!: string;
  @Field(() => String, 'The zone in which repeats keep their wall-clock time.') timezone!: string;
  @Optional(() => Int, 'Days from one occurrence to the next.') repeatIntervalDays?: number;
  @Optional(() => String, 'Its repeat rule, as in RFC 5545.') rrule?: string;
  @Optional(() => DateOrDateTime, 'No occurrence starts after this.') repeatUntil?: string;
  @Field(() => Boolean, 'Whether it holds the slot of a booking that awaits an answer.') tentative!: boolean;
  @Field(() => ID, 'Who made it, or hosts its booking.') creatorId!: string;
  @Field(() => [ID], 'Who is invited.') inviteeIds!: string[];
  @Field(() => [ID], 'The invitees who have accepted.') acceptedIds!: string[];
  @Field(() => [ID], 'The invitees who have declined.') declinedIds!: string[];
}

export const EventConnection = connectionOf('Event', () => EventType);

@ObjectType('What may differ between the occurrences of a series.')
abstract class OccurrenceType {
  @Field(() => DateTime, 'When the series would have it start, which names it even after a move.')
  occurrenceStart!: string;
  @Field(() => Boolean, 'Whether it is an event that takes whole days.') allDay!: boolean;
  @Optional(() => String, 'Where it takes place.') location?: string;
  @Optional(() => String, 'More about the event.') description?: string;
  @Field(() => [ID], 'The invitees who have accepted it.') acceptedIds!: string[];
  @Field(() => [ID], 'The invitees who have declined it.') declinedIds!: string[];
}

@ObjectType('An occurrence that was changed, answered or cancelled by itself.')
export class EventExceptionType extends OccurrenceType {
  @Field(() => Boolean, 'Whether it is left out.') cancelled!: boolean;
  @Field(() => String, 'Its title.') title!: string;
  @Field(() => DateTime, 'When it starts.') start!: string;
  @Field(() => DateTime, 'When it ends.') end!: string;
}

@ObjectType("One occurrence of an event, or a task's deadline.")
export class AgendaEntryType extends OccurrenceType {
  @Field(() => ID, "The event's or the task's id, which the occurrences of a series share.") id!: string;
  @Field(() => String, "The event's title or the task's text.") title!: string;
  @Field(() => DateTime, 'When it starts or falls due.') start!: string;
  @Field(() => DateTime, 'When it ends, which for a deadline is its start.') end!: string;
  @Optional(() => DateOrDateTime, 'The day, for a deadline that is a plain date.') date?: string;
  @Optional(() => DateOrDateTime, 'The first day, for an all-day event.') startDate?: string;
  @Optional(() => DateOrDateTime, 'The last day, for an all-day event.') endDate?: string;
  @Field(() => Boolean, 'Whether it is a deadline.') isFromTask!: boolean;
  @Field(() => ID, 'Who made the event or the task.') creatorId!: string;
  @Optional(() => EventType, 'The event, unless it is a deadline.') event?: EventType;
}

@ArgsType()
export class RangeArgs {
  @Field(() => DateOrDateTime, 'Where the range begins.') start!: string;
  @Field(() => DateOrDateTime, 'Where it ends, within two years. A plain date includes that day.')
  end!: string;
}

const SCOPES = ['THIS', 'FOLLOWING', 'ALL'] as const;
const EventScope = enumOf('EventScope', 'Which occurrences of a series are meant.', SCOPES);

@ArgsType()
export class OccurrenceArgs extends RecordArgs {
  @Optional(() => DateTime, "An occurrence's `occurrenceStart`. Times are then read against that occurrence.")
  occurrenceStart?: string | null;
  @Optional(() => EventScope, 'That occurrence alone, with those that follow, or by default all.')
  scope?: (typeof SCOPES)[number] | null;
}

export const location = clearable(anyText(2000));

@InputType('What a new and a changed event have in common.')
abstract class EventFieldsInput {
  @Optional(() => String, 'Its title.', name) title?: string;
  @Optional(() => DateTime, 'When it starts.') start?: string;
  @Optional(() => DateTime, 'When it ends.') end?: string;
  @Optional(() => Boolean, 'Makes `start` and `end` dates, both included.', ignoreNull(z.boolean()))
  allDay?: boolean;
  @Optional(() => String, 'More about it.', clearable(anyText(10_000))) description?: string | null;
  @Optional(() => String, 'Where it takes place.', location) location?: string | null;
  @Optional(
    () => String,
    "The zone of its repeats and of times without an offset. At first the caller's.",
    clearable(timezone),
  )
  timezone?: string | null;
  @Optional(() => [ID], 'All who are invited.', idList()) inviteeIds?: string[];
  @Optional(() => Int, 'Repeats it every so many days.', clearable(z.int().min(1).max(3650)))
  repeatIntervalDays?: number | null;
  @Optional(
    () => String,
    'Repeats it by a rule of RFC 5545, daily or slower, such as FREQ=WEEKLY;BYDAY=MO,WE.',
    clearable(requiredText(500).transform((rule) => rule.trim())),
  )
  rrule?: string | null;
  @Optional(() => DateOrDateTime, 'No occurrence starts after this.', clearable(z.string())) repeatUntil?:
    string | null;
}

@InputType('A new event.')
export class EventCreateInput extends EventFieldsInput {
  @Field(() => String, 'Its title.', name) override title!: string;
  @Field(() => DateTime, 'When it starts.') override start!: string;
  @Field(() => DateTime, 'When it ends.') override end!: string;
}

@InputType('Changes to an event. What is left out is kept, and a changed time clears the answers.')
export class EventUpdateInput extends EventFieldsInput {
  @Optional(() => [ID], 'Members to invite.', idList()) addInviteeIds?: string[];
  @Optional(() => [ID], 'Invitees to take off.', idList()) removeInviteeIds?: string[];
  @Optional(() => Boolean, "The caller's answer, if they are invited.", ignoreNull(z.boolean()))
  accepted?: boolean;
}

@ObjectType("Where a member's private iCalendar feed is. Whoever has the address can read it.")
export class CalendarFeedAddressType {
  @Field(() => String, 'The secret in the address.') calendarKey!: string;
  @Field(() => String, 'The address to subscribe to.') url!: string;
}

@ObjectType('The contents of a private feed.')
export class CalendarFeedType {
  @Field(() => String, 'The iCalendar text.') ical!: string;
  @Field(() => String, 'A quoted hash of the text.') etag!: string;
}
