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
import { Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { listCoworkers, listSponsorSeats, statusOf } from '../src/domain/coworkers/read-coworkers';
import { createCoworker, deleteCoworker, updateCoworker } from '../src/domain/coworkers/write-coworkers';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';

@Resolver(() => GuildType)
export class GuildCoworkersResolver {
  @FieldResolver(() => [CoworkerType], 'Its virtual coworkers, by creation.')
  coworkers(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listCoworkers);
  }

  @FieldResolver(() => [SponsorSeatType], 'The seats that can sponsor a coworker. Needs `MANAGE_SETTINGS`.')
  sponsorSeats(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listSponsorSeats);
  }
}

@Resolver(() => CoworkerType)
export class CoworkerResolver {
  @FieldResolver(() => CoworkerStatus, 'Whether it can work.')
  status(@Ctx() ctx: Context, @Root() coworker: Coworker) {
    return reading(ctx, coworker.guildId, (reader) => statusOf(reader, coworker));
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
