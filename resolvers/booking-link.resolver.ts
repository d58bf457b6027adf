import type { BookingLink } from '../entities/booking-link';
import type { Guild } from '../entities/guild';
import { SlotType } from '../schema/booking';
import { BookingLinkCreateInput, BookingLinkType, BookingLinkUpdateInput } from '../schema/booking-link';
import { GuildArgs, RecordArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Input,
  Int,
  Mutation,
  OptionalArg,
  Resolver,
  Root,
} from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { MemberType } from '../schema/member';
import { stepMinutesOf } from '../src/domain/calendar/booking/availability';
import { deleteLink } from '../src/domain/calendar/booking/delete-link';
import {
  createLink,
  linksByIds,
  listLinks,
  pageUrlOf,
  regenerateLink,
  updateLink,
} from '../src/domain/calendar/booking/links';
import { previewLink } from '../src/domain/calendar/booking/preview';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { byId } from './loader';
import { members } from './loaders';

const links = byId(linksByIds);

@Resolver(() => GuildType)
export class GuildBookingLinksResolver {
  @FieldResolver(() => [BookingLinkType], "The caller's booking links, by creation.")
  bookingLinks(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listLinks);
  }

  @FieldResolver(() => BookingLinkType, "One of the caller's booking links.", { nullable: true })
  bookingLink(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The link.') id: string) {
    return links.one(ctx, guild.id, id.toLowerCase());
  }

  @FieldResolver(
    () => [SlotType],
    'The slots that a link would offer with unsaved settings, in the week from its first. Needs `MANAGE_BOOKING_LINKS`.',
  )
  bookingLinkPreview(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @OptionalArg('id', () => ID, 'The link to change. Without one, a new link of 30 minutes.')
    id: string | null,
    @Input(() => BookingLinkUpdateInput) input: BookingLinkUpdateInput,
  ) {
    return reading(ctx, guild.id, (reader) => previewLink(reader, id, input));
  }
}

@Resolver(() => BookingLinkType)
export class BookingLinkResolver {
  @FieldResolver(() => String, 'The address of its public page.')
  url(@Ctx() ctx: Context, @Root() link: BookingLink) {
    return pageUrlOf(ctx.services.urls.base, link);
  }

  @FieldResolver(() => Int, "From one slot's start to the next.")
  slotStepMinutes(@Root() link: BookingLink) {
    return stepMinutesOf(link);
  }

  @FieldResolver(() => [MemberType], 'Its hosts.', { needs: 'read' })
  hosts(@Ctx() ctx: Context, @Root() link: BookingLink) {
    return members.many(ctx, link.guildId, link.hostUserIds);
  }

  @Mutation('write', () => BookingLinkType, 'Publishes a booking link. Needs `MANAGE_BOOKING_LINKS`.')
  bookingLinkCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => BookingLinkCreateInput) input: BookingLinkCreateInput,
  ) {
    return createLink(ctx, ref, input);
  }

  @Mutation('write', () => BookingLinkType, 'Changes a booking link. Needs `MANAGE_BOOKING_LINKS`.')
  bookingLinkUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => BookingLinkUpdateInput) input: BookingLinkUpdateInput,
  ) {
    return updateLink(ctx, ref, input);
  }

  @Mutation('write', () => BookingLinkType, 'Gives a booking link a new key, and ends the old one.')
  bookingLinkRegenerate(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return regenerateLink(ctx, ref);
  }

  @Mutation('delete', () => ID, 'Deletes a booking link, declines its waiting requests, and returns its id.')
  bookingLinkDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteLink(ctx, ref);
  }
}
