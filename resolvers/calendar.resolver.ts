import type { CalendarEvent } from '../entities/calendar-event';
import type { Change } from '../entities/change';
import { changedId } from '../entities/change-catalogue';
import type { Guild } from '../entities/guild';
import {
  AgendaEntryType,
  CalendarFeedAddressType,
  CalendarFeedType,
  EventConnection,
  EventCreateInput,
  EventExceptionType,
  EventType,
  EventUpdateInput,
  OccurrenceArgs,
  RangeArgs,
} from '../schema/calendar';
import { ChangeType } from '../schema/change';
import { GuildArgs, PageArgs } from '../schema/common';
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
import { MemberType } from '../schema/member';
import { DateOrDateTime } from '../schema/scalars';
import { TaskType } from '../schema/task';
import { type AgendaEntry, agendaOf } from '../src/domain/calendar/events/agenda';
import { spend } from '../src/domain/calendar/events/budget';
import { createEvent, eventsByIds, listEvents } from '../src/domain/calendar/events/events';
import { feedAddress, readFeed, regenerateFeed } from '../src/domain/calendar/events/feeds';
import { datesOf, exceptionsOf } from '../src/domain/calendar/events/occurrences';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { deleteEvent, updateEvent } from '../src/domain/workflows/change-event';
import { byId } from './loader';
import { members, tasks } from './loaders';

const events = byId(eventsByIds);

@Resolver(() => GuildType)
export class GuildCalendarResolver {
  @FieldResolver(() => EventType, 'An event that the caller made or is invited to.', { nullable: true })
  event(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The event.') id: string) {
    return events.one(ctx, guild.id, id.toLowerCase());
  }

  @FieldResolver(
    () => EventConnection,
    'The events and series that the caller made or is invited to, by creation.',
  )
  events(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, guild.id, (reader) => listEvents(reader, page));
  }

  @FieldResolver(() => [AgendaEntryType], "The caller's occurrences and deadlines in a range, by start.")
  agenda(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => RangeArgs) range: RangeArgs) {
    return reading(ctx, guild.id, (reader) => agendaOf(reader, range));
  }

  @FieldResolver(
    () => CalendarFeedAddressType,
    "The address of the caller's private feed. Not for apps, nor for keys that expire.",
  )
  calendarFeedAddress(@Ctx() ctx: Context, @Root() guild: Guild) {
    return feedAddress(ctx, guild.id);
  }

  @Query('public', () => CalendarFeedType, 'The private feed that a key opens.')
  calendarFeed(@Ctx() ctx: Context, @Arg('calendarKey', () => String, "The feed's key.") key: string) {
    return readFeed(ctx, key);
  }

  @Mutation(
    'write',
    () => CalendarFeedAddressType,
    "Gives the caller's feed a new address, and ends the old.",
  )
  calendarFeedRegenerate(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return regenerateFeed(ctx, ref);
  }
}

@Resolver(() => EventType)
export class EventResolver {
  @FieldResolver(() => MemberType, 'Who made it, or hosts its booking.', { nullable: true, needs: 'read' })
  creator(@Ctx() ctx: Context, @Root() event: CalendarEvent) {
    return members.one(ctx, event.guildId, event.creatorId);
  }

  @FieldResolver(() => [MemberType], 'Who is invited.', { needs: 'read' })
  invitees(@Ctx() ctx: Context, @Root() event: CalendarEvent) {
    return members.many(ctx, event.guildId, event.inviteeIds);
  }

  @FieldResolver(() => DateOrDateTime, 'The first day, for an all-day event.', { nullable: true })
  startDate(@Root() event: CalendarEvent) {
    return event.allDay ? datesOf(event).startDate : null;
  }

  @FieldResolver(() => DateOrDateTime, 'The last day, for an all-day event.', { nullable: true })
  endDate(@Root() event: CalendarEvent) {
    return event.allDay ? datesOf(event).endDate : null;
  }

  @FieldResolver(
    () => [EventExceptionType],
    'The occurrences that differ from the series, by their original start.',
  )
  exceptions(@Ctx() ctx: Context, @Root() event: CalendarEvent) {
    spend(ctx, event.exceptions.length, 'query');
    return exceptionsOf(event);
  }

  @Mutation('write', () => EventType, 'Makes an event. Needs `CREATE_EVENTS`.')
  eventCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => EventCreateInput) input: EventCreateInput,
  ) {
    return createEvent(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => EventType,
    'Changes an event as its creator, or answers it as an invitee. With `FOLLOWING`, the result is a new series.',
  )
  eventUpdate(
    @Ctx() ctx: Context,
    @Args(() => OccurrenceArgs) ref: OccurrenceArgs,
    @Input(() => EventUpdateInput) input: EventUpdateInput,
  ) {
    return updateEvent(ctx, ref, input);
  }

  @Mutation(
    'delete',
    () => ID,
    "Deletes one of the caller's events or some of its occurrences, cancels its booking, and returns its id.",
  )
  eventDelete(@Ctx() ctx: Context, @Args(() => OccurrenceArgs) ref: OccurrenceArgs) {
    return deleteEvent(ctx, ref);
  }
}

@Resolver(() => AgendaEntryType)
export class AgendaEntryResolver {
  @FieldResolver(() => ID, 'Unlike `id`, differs between the occurrences of a series. A cache keys on this.')
  occurrenceId(@Root() { id, occurrenceStart }: AgendaEntry) {
    return `${id}@${occurrenceStart}`;
  }

  @FieldResolver(() => TaskType, 'The task, if it is a deadline.', { nullable: true })
  task(@Ctx() ctx: Context, @Root() entry: AgendaEntry) {
    return entry.isFromTask ? tasks.one(ctx, entry.guildId, entry.id) : null;
  }
}

@Resolver(() => ChangeType)
export class ChangeEventResolver {
  @FieldResolver(
    () => EventType,
    'The event concerned, as it is now; null once it is gone or out of sight.',
    {
      nullable: true,
    },
  )
  event(@Ctx() ctx: Context, @Root() change: Change) {
    return events.one(ctx, change.guildId, changedId(change, 'event'));
  }
}
