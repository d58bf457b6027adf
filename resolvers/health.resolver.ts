import type { Change } from '../entities/change';
import { changedId } from '../entities/change-catalogue';
import type { Guild } from '../entities/guild';
import { ChangeType } from '../schema/change';
import { PageArgs, RecordArgs } from '../schema/common';
import { Args, Ctx, FieldResolver, Mutation, OptionalArg, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  HealthEventConnection,
  HealthItemType,
  HealthSnoozeInput,
  WorkspaceHealthType,
} from '../schema/health';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { acknowledgeItem, reactivateItem, snoozeItem } from '../src/domain/operations/health/actions';
import { healthHistoryOf, healthItemsByIds, healthOf } from '../src/domain/operations/health/read-health';
import { byId } from './loader';

const items = byId(healthItemsByIds);

@Resolver(() => GuildType)
export class HealthResolver {
  @FieldResolver(() => WorkspaceHealthType, 'What needs attention now. Needs `VIEW_WORKSPACE_HEALTH`.', {
    twin: true,
  })
  health(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, healthOf);
  }

  @FieldResolver(
    () => HealthEventConnection,
    "Its health items' last 90 days, newest first, without malware. Needs `VIEW_WORKSPACE_HEALTH`.",
    { twin: true },
  )
  healthHistory(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, guild.id, (reader) => healthHistoryOf(reader, page));
  }

  @Mutation(
    'write',
    () => HealthItemType,
    'Ignores a health item until it resolves. Needs `MANAGE_SETTINGS`.',
  )
  healthItemAcknowledge(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return acknowledgeItem(ctx, ref);
  }

  @Mutation('write', () => HealthItemType, 'Ignores a health item for a while. Needs `MANAGE_SETTINGS`.')
  healthItemSnooze(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @OptionalArg('input', () => HealthSnoozeInput, 'For how long.') input?: HealthSnoozeInput,
  ) {
    return snoozeItem(ctx, ref, input);
  }

  @Mutation('write', () => HealthItemType, 'Has an ignored health item count again. Needs `MANAGE_SETTINGS`.')
  healthItemReactivate(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return reactivateItem(ctx, ref);
  }
}

@Resolver(() => ChangeType)
export class HealthChangeResolver {
  @FieldResolver(() => HealthItemType, 'The health item concerned, as it is now.', { nullable: true })
  healthItem(@Ctx() ctx: Context, @Root() change: Change) {
    return items.one(ctx, change.guildId, changedId(change, 'health_item'));
  }
}
