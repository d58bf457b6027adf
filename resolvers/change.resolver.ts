import type { SubscribeResolverData } from 'type-graphql';
import type { Change } from '../entities/change';
import type { Guild } from '../entities/guild';
import { ChangeConnection, ChangeType, StreamArgs } from '../schema/change';
import { ActorType, PageArgs } from '../schema/common';
import { Args, Ctx, FieldResolver, Resolver, Root, Subscription } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { TaskType } from '../schema/task';
import {
  changeFor,
  cursorOfChange,
  listChanges,
  streamChanges,
  taskIdOf,
} from '../src/domain/changes/read-changes';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { actors } from './actors';
import { tasks } from './loaders';

const subscribe = ({ context, args }: SubscribeResolverData<unknown, StreamArgs, Context>) =>
  streamChanges(context, args);

@Resolver(() => GuildType)
export class GuildChangesResolver {
  @FieldResolver(
    () => ChangeConnection,
    'The changes of the last 90 days that the caller may see, oldest first.',
  )
  changes(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, guild.id, (reader) => listChanges(reader, page));
  }
}

@Resolver(() => ChangeType)
export class ChangeResolver {
  @Subscription(
    'read',
    () => ChangeType,
    'Every later change that the caller may see, once, in commit order.',
    { subscribe },
  )
  changes(@Ctx() ctx: Context, @Root() change: Change, @Args(() => StreamArgs) _: StreamArgs) {
    return reading(ctx, change.guildId, (reader) => changeFor(reader, change));
  }

  @FieldResolver(() => String, 'Resumes a subscription, or the list of changes, after this one.')
  cursor(@Ctx() ctx: Context, @Root() change: Change) {
    return reading(ctx, change.guildId, (reader) => cursorOfChange(reader, change));
  }

  @FieldResolver(() => TaskType, 'The task concerned, as it is now; null once it is gone or out of sight.', {
    nullable: true,
  })
  task(@Ctx() ctx: Context, @Root() change: Change) {
    return tasks.one(ctx, change.guildId, taskIdOf(change));
  }

  @FieldResolver(() => ActorType, 'Who did it; null for the service, and once they have left.', {
    nullable: true,
  })
  actor(@Ctx() ctx: Context, @Root() change: Change) {
    return actors.one(ctx, change.guildId, change.actorId);
  }
}
