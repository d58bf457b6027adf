import type { SubscribeResolverData } from 'type-graphql';
import type { Change } from '../entities/change';
import { meaningOf } from '../entities/change-catalogue';
import type { Guild } from '../entities/guild';
import { ChangeConnection, ChangeListArgs, ChangeType, StreamArgs } from '../schema/change';
import { ChangeNode } from '../schema/change-node';
import { ActorType } from '../schema/common';
import { Args, Ctx, FieldResolver, Resolver, Root, Subscription } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { TaskType } from '../schema/task';
import {
  changeFor,
  cursorOfChange,
  listChanges,
  reorderedIdsOf,
  streamChanges,
  taskIdOf,
} from '../src/domain/changes/read-changes';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { CHANGED_RECORDS } from '../src/domain/workflows/changed-records';
import { actors } from './actors';
import { byId } from './loader';
import { tasks } from './loaders';

const nodes = new Map(
  Object.entries(CHANGED_RECORDS).map(([kind, source]) => [
    kind,
    source && { type: source[0], records: byId(source[1]) },
  ]),
);

const subscribe = ({ context, args }: SubscribeResolverData<unknown, StreamArgs, Context>) =>
  streamChanges(context, args);

@Resolver(() => GuildType)
export class GuildChangesResolver {
  @FieldResolver(
    () => ChangeConnection,
    'The changes of the last 90 days that the caller may see, oldest first. `after` also takes `now`.',
  )
  changes(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => ChangeListArgs) page: ChangeListArgs) {
    return reading(ctx, guild.id, (reader) => listChanges(reader, page));
  }
}

@Resolver(() => ChangeConnection)
export class ChangePageResolver {
  @FieldResolver(() => String, 'The `after` to poll with. It is there also when no more follow as yet.')
  nextCursor(@Root() page: { nextCursor: string }) {
    return page.nextCursor;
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

  @FieldResolver(() => String, 'The kind of record: `task` in `task.created`.')
  entityType(@Root() change: Change) {
    return meaningOf(change).kind;
  }

  @FieldResolver(() => String, 'What happened to it: `created` in `task.created`.')
  action(@Root() change: Change) {
    return meaningOf(change).action;
  }

  @FieldResolver(() => ChangeNode, 'The record, as it is now; null once it is gone or out of sight.', {
    nullable: true,
  })
  async node(@Ctx() ctx: Context, @Root() change: Change) {
    const source = nodes.get(meaningOf(change).kind);
    const record = await source?.records.one(ctx, change.guildId, change.entityId);
    return record && { ...record, __typename: source?.type };
  }

  @FieldResolver(() => TaskType, 'The task concerned, as it is now; null once it is gone or out of sight.', {
    nullable: true,
  })
  task(@Ctx() ctx: Context, @Root() change: Change) {
    return tasks.one(ctx, change.guildId, taskIdOf(change));
  }

  @FieldResolver(
    () => [TaskType],
    'For `project.reordered`, the tasks that have moved, as they are now. Null if more than 100 may have: read the board again.',
    { nullable: true },
  )
  async reorderedTasks(@Ctx() ctx: Context, @Root() change: Change) {
    const ids = await reorderedIdsOf(ctx, change);
    return ids && tasks.many(ctx, change.guildId, ids);
  }

  @FieldResolver(() => ActorType, 'Who did it; null for the service, and once they have left.', {
    nullable: true,
  })
  actor(@Ctx() ctx: Context, @Root() change: Change) {
    return actors.one(ctx, change.guildId, change.actorId);
  }
}
