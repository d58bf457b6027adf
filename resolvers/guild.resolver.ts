import type { Guild } from '../entities/guild';
import { GuildArgs } from '../schema/common';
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
import { GuildCreateInput, GuildType, GuildUpdateInput } from '../schema/guild';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { secretSetting, updateGuild } from '../src/domain/people/guilds/update-guild';
import { createGuild } from '../src/domain/workflows/create-guild';
import { deleteGuild } from '../src/domain/workflows/delete-guild';
import { TIMEZONES } from '../src/zones/zone-list';

@Resolver(() => GuildType)
export class GuildResolver {
  @Query('read', () => GuildType, 'A guild. Null, with `NOT_A_MEMBER`, unless the caller is a member.', {
    nullable: true,
  })
  guild(@Ctx() ctx: Context, @Arg('id', () => ID, 'The guild.') id: string) {
    return reading(ctx, id, (reader) => reader.guild);
  }

  @FieldResolver(
    () => String,
    'Where the change log stands, never ahead of what this operation reads. Subscribe after it.',
  )
  cursor(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, (reader) => reader.cursor);
  }

  @FieldResolver(() => String, 'Where changes are posted. Shown with `MANAGE_SETTINGS`.', {
    nullable: true,
    needs: 'public',
  })
  loggingWebhookUrl(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, (reader) => secretSetting(reader, guild, 'loggingWebhookUrl'));
  }

  @FieldResolver(() => String, 'The key in the push hook of a code host. Shown with `MANAGE_SETTINGS`.', {
    nullable: true,
    needs: 'public',
  })
  codeHostKey(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, (reader) => secretSetting(reader, guild, 'codeHostKey'));
  }

  @FieldResolver(() => [String], 'The IANA zones to choose from. Other old aliases are accepted too.')
  timezones() {
    return TIMEZONES;
  }

  @Mutation('write', () => GuildType, 'Makes a guild with its default project. For operators.')
  guildCreate(@Ctx() ctx: Context, @Input(() => GuildCreateInput) input: GuildCreateInput) {
    return createGuild(ctx, input);
  }

  @Mutation('write', () => GuildType, "Changes a guild's settings. Needs `MANAGE_SETTINGS`.")
  guildUpdate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => GuildUpdateInput) input: GuildUpdateInput,
  ) {
    return updateGuild(ctx, ref.guildId, input);
  }

  @Mutation(
    'delete',
    () => ID,
    'Deletes a guild with all that it holds, and returns its id. For its owner or an operator.',
  )
  guildDelete(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Arg('confirmName', () => String, "The guild's name.") name: string,
  ) {
    return deleteGuild(ctx, ref.guildId, name);
  }
}
