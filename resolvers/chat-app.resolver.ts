import type { Guild } from '../entities/guild';
import {
  ChatAppReceiptType,
  ChatAppReplyType,
  ChatAppRequestInput,
  ChatAppType,
  ChatLinkCodeType,
  ChatTeamInput,
} from '../schema/chat-app';
import { GuildArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { acceptEvent } from '../src/domain/integrations/slack/events';
import { createLinkCode, findLink, unlink } from '../src/domain/integrations/slack/links';
import { answerSlashCommand } from '../src/domain/integrations/slack/slash-command';
import { setChatTeam, teamIdOf } from '../src/domain/integrations/slack/teams';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';

const Signed = () => Arg('request', () => ChatAppRequestInput, 'What the platform sent.');

@Resolver(() => GuildType)
export class ChatAppResolver {
  @FieldResolver(() => ChatAppType, 'How it and the caller are connected to the chat app.')
  chatApp(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, async (reader) => ({
      configured: Boolean(ctx.services.settings.SLACK_SIGNING_SECRET),
      teamId: await teamIdOf(reader),
      linkedUserId: (await findLink(reader, { id: reader.userId }))?.chatUserId,
    }));
  }

  @Mutation('write', () => ID, "Names a guild's chat team, and returns its id. For operators.")
  chatTeamSet(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => ChatTeamInput) input: ChatTeamInput,
  ) {
    return setChatTeam(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => ChatLinkCodeType,
    "Makes a code for a chat link that never exceeds the caller's credential.",
  )
  chatLinkCodeCreate(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return createLinkCode(ctx, ref);
  }

  @Mutation('delete', () => Boolean, "Ends the caller's chat link, and tells whether there was one.")
  chatLinkDelete(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return unlink(ctx, ref);
  }

  @Mutation('public', () => ChatAppReplyType, 'Runs a slash command that the chat platform has signed.')
  chatAppCommand(@Ctx() ctx: Context, @Signed() request: ChatAppRequestInput) {
    return answerSlashCommand(ctx, request);
  }

  @Mutation('public', () => ChatAppReceiptType, 'Takes an event that the chat platform has signed.')
  chatAppEvent(@Ctx() ctx: Context, @Signed() request: ChatAppRequestInput) {
    return acceptEvent(ctx, request);
  }
}
