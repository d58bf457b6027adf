import type { Guild } from '../entities/guild';
import type { OutsideCalendar } from '../entities/outside-calendar';
import { GuildArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  BusyRangeArgs,
  BusyTimeType,
  OutsideCalendarCreateInput,
  OutsideCalendarType,
} from '../schema/outside-calendar';
import { readBusyTimes } from '../src/domain/calendar/outside/busy-times';
import {
  addOutsideCalendar,
  listOutsideCalendars,
  outsideCalendarsByIds,
  removeOutsideCalendar,
} from '../src/domain/calendar/outside/outside-calendars';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { byId } from './loader';

const calendars = byId(outsideCalendarsByIds);

@Resolver(() => GuildType)
export class GuildOutsideCalendarsResolver {
  @FieldResolver(() => [OutsideCalendarType], "The caller's outside calendars, by creation.")
  outsideCalendars(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listOutsideCalendars);
  }

  @FieldResolver(() => OutsideCalendarType, "One of the caller's outside calendars.", { nullable: true })
  outsideCalendar(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('id', () => ID, 'The calendar.') id: string,
  ) {
    return calendars.one(ctx, guild.id, id.toLowerCase());
  }
}

@Resolver(() => OutsideCalendarType)
export class OutsideCalendarResolver {
  @FieldResolver(() => [BusyTimeType], 'Its busy and tentative times within a range, merged and in order.', {
    needs: 'read',
  })
  busy(
    @Ctx() ctx: Context,
    @Root() calendar: OutsideCalendar,
    @Args(() => BusyRangeArgs) range: BusyRangeArgs,
  ) {
    return reading(ctx, calendar.guildId, (reader) => readBusyTimes(reader, calendar, range));
  }

  @Mutation('write', () => OutsideCalendarType, 'Reads a calendar at its address, and keeps reading it.')
  outsideCalendarCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => OutsideCalendarCreateInput) input: OutsideCalendarCreateInput,
  ) {
    return addOutsideCalendar(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Removes an outside calendar with its copy, and returns its id.')
  outsideCalendarDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return removeOutsideCalendar(ctx, ref);
  }
}
