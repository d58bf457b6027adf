import type { Guild } from '../entities/guild';
import { GuildArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { DiscordInput, DiscordInstallArgs, DiscordRequestInput, DiscordType } from '../schema/discord';
import { GuildType } from '../schema/guild';
import { Json } from '../schema/scalars';
import { answerInteraction } from '../src/domain/integrations/discord/answer-interaction';
import { describeConnection, disconnect, setConnection } from '../src/domain/integrations/discord/connection';
import { startInstall } from '../src/domain/integrations/discord/install';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { pollDiscordNow } from '../src/domain/workflows/follow-discord.jobs';
import { removeMember } from '../src/domain/workflows/remove-member';

@Resolver(() => GuildType)
export class DiscordResolver {
  @FieldResolver(() => DiscordType, 'Its connection to Discord. Needs `MANAGE_SETTINGS`.', { twin: true })
  discord(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, describeConnection);
  }

  @Mutation(
    'write',
    () => String,
    "Returns the address at which the owner's browser adds the app to a Discord server, within 20 minutes. Needs a sign-in.",
  )
  discordInstallStart(@Ctx() ctx: Context, @Args(() => DiscordInstallArgs) args: DiscordInstallArgs) {
    return startInstall(ctx, args);
  }

  @Mutation(
    'write',
    () => DiscordType,
    "Sets a guild's Discord server or who may join from it, and polls it. For the owner and operators.",
  )
  async discordSet(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => DiscordInput) input: DiscordInput,
  ) {
    const connection = await setConnection(ctx, ref, input);
    await pollDiscordNow(ctx, ref.guildId);
    return connection;
  }

  @Mutation(
    'delete',
    () => Boolean,
    "Disconnects a guild's Discord server, and tells whether there was one. Members and roles stay.",
  )
  discordDisconnect(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return disconnect(ctx, ref);
  }

  @Mutation(
    'public',
    () => Json,
    'Takes an interaction that Discord has signed, and returns the response for Discord.',
  )
  discordInteraction(
    @Ctx() ctx: Context,
    @Arg('request', () => DiscordRequestInput, 'What Discord sent.') request: DiscordRequestInput,
  ) {
    return answerInteraction(ctx, request, removeMember);
  }
}
