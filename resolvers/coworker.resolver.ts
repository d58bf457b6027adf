import type { Coworker } from '../entities/coworker';
import type { Guild } from '../entities/guild';
import { GuildArgs, RecordArgs } from '../schema/common';
import {
  CoworkerCreateInput,
  CoworkerStatus,
  CoworkerType,
  CoworkerUpdateInput,
  SponsorSeatType,
} from '../schema/coworker';
import { Args, Ctx, FieldResolver, ID, Input, Int, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  listCoworkers,
  listSponsorSeats,
  projectsInSight,
  statusOf,
} from '../src/domain/integrations/coworkers/read-coworkers';
import {
  createCoworker,
  deleteCoworker,
  updateCoworker,
} from '../src/domain/integrations/coworkers/write-coworkers';
import type { Context } from '../src/domain/kernel/context';
import { read, reading } from '../src/domain/kernel/read';
import { members } from './loaders';

@Resolver(() => GuildType)
export class GuildCoworkersResolver {
  @FieldResolver(() => [CoworkerType], 'Its virtual coworkers, by creation.')
  coworkers(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listCoworkers);
  }

  @FieldResolver(() => [SponsorSeatType], 'The seats that can sponsor a coworker. Needs `MANAGE_SETTINGS`.', {
    twin: true,
  })
  sponsorSeats(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listSponsorSeats);
  }
}

@Resolver(() => CoworkerType)
export class CoworkerResolver {
  @FieldResolver(() => CoworkerStatus, 'Whether it can work.')
  async status(@Ctx() ctx: Context, @Root() coworker: Coworker) {
    const sponsor = await members.one(ctx, coworker.guildId, coworker.sponsorSeatId);
    return statusOf(ctx.services.settings, coworker, sponsor);
  }

  @FieldResolver(
    () => [ID],
    'Its projects that the caller may see. With none, and none hidden, it works in all that are not personal.',
  )
  projectIds(@Ctx() ctx: Context, @Root() coworker: Coworker) {
    return reading(ctx, coworker.guildId, (reader) => projectsInSight(reader, coworker));
  }

  @FieldResolver(() => Int, 'How many of its projects the caller may not see. An update keeps them.')
  async hiddenProjectCount(@Ctx() ctx: Context, @Root() coworker: Coworker) {
    return coworker.projectIds.length - projectsInSight(await read(ctx, coworker.guildId), coworker).length;
  }

  @Mutation(
    'write',
    () => CoworkerType,
    'Makes a coworker. Needs `MANAGE_SETTINGS`, and view of its projects.',
  )
  coworkerCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => CoworkerCreateInput) input: CoworkerCreateInput,
  ) {
    return createCoworker(ctx, ref, input);
  }

  @Mutation('write', () => CoworkerType, 'Changes a coworker. Needs `MANAGE_SETTINGS`.')
  coworkerUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => CoworkerUpdateInput) input: CoworkerUpdateInput,
  ) {
    return updateCoworker(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Deletes and unassigns a coworker, and returns its id. Its comments stay.')
  coworkerDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteCoworker(ctx, ref);
  }
}
