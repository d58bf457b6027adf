import type { SubscribeResolverData } from 'type-graphql';
import type { Guild } from '../entities/guild';
import type { Task } from '../entities/task';
import { ActorType, GuildArgs, RecordArgs } from '../schema/common';
import { CommentType } from '../schema/comment';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  Input,
  Int,
  Mutation,
  Resolver,
  Root,
  Subscription,
} from '../schema/decorators';
import { DocumentType } from '../schema/document';
import { GuildType } from '../schema/guild';
import {
  InboxArgs,
  MarkReadInput,
  NotificationConnection,
  NotificationSettingsInput,
  NotificationSettingsType,
  NotificationType,
} from '../schema/notification';
import { TaskType } from '../schema/task';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { channelsOf, chooseChannels } from '../src/domain/messages/notifications/choices';
import { followInbox } from '../src/domain/messages/notifications/follow-inbox';
import {
  type InboxItem,
  type InboxPage,
  listNotifications,
  markRead,
  mutesOf,
  muteTask,
} from '../src/domain/messages/notifications/inbox';
import { actors, nameOf } from './actors';
import { documents } from './document-loaders';
import { loader } from './loader';
import { comments, tasks } from './loaders';

const mutes = loader(mutesOf, ({ taskId }) => taskId);

const subscribe = ({ context, args }: SubscribeResolverData<unknown, GuildArgs, Context>) =>
  followInbox(context, args.guildId);

@Resolver(() => GuildType)
export class GuildInboxResolver {
  @FieldResolver(() => NotificationConnection, "The caller's last 90 days of notifications, newest first.")
  notifications(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => InboxArgs) args: InboxArgs) {
    return reading(ctx, guild.id, (reader) => listNotifications(reader, args));
  }

  @FieldResolver(() => NotificationSettingsType, 'What the caller is sent by chat and by mail.')
  notificationSettings(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, channelsOf);
  }
}

@Resolver(() => NotificationConnection)
export class InboxResolver {
  @Subscription(
    'read',
    () => NotificationConnection,
    "The caller's inbox at once, and again whenever it differs.",
    {
      subscribe,
    },
  )
  notifications(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) { guildId }: GuildArgs,
    @Args(() => InboxArgs) args: InboxArgs,
  ) {
    return reading(ctx, guildId, (reader) => listNotifications(reader, args));
  }

  @FieldResolver(() => Int, 'How many of the whole inbox are unread.')
  unreadCount(@Root() page: InboxPage) {
    return page.countUnread();
  }

  @Mutation(
    'write',
    () => Int,
    "Marks some or all of the caller's notifications, and returns how many are unread.",
  )
  notificationsMarkRead(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => MarkReadInput) input: MarkReadInput,
  ) {
    return markRead(ctx, ref, input);
  }

  @Mutation('write', () => NotificationSettingsType, 'Chooses what the caller is sent by chat and by mail.')
  notificationSettingsUpdate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => NotificationSettingsInput) input: NotificationSettingsInput,
  ) {
    return chooseChannels(ctx, ref, input);
  }
}

@Resolver(() => NotificationType)
export class NotificationResolver {
  @FieldResolver(() => ActorType, 'Who did it; null once they have left.', { nullable: true })
  actor(@Ctx() ctx: Context, @Root() item: InboxItem) {
    return actors.one(ctx, item.guildId, item.actorId);
  }

  @FieldResolver(() => String, 'The name of whoever did it, also once they have left.', { nullable: true })
  actorName(@Ctx() ctx: Context, @Root() item: InboxItem) {
    return nameOf(ctx, item.guildId, item.actorId);
  }

  @FieldResolver(() => TaskType, 'The task that it is about.', { nullable: true })
  task(@Ctx() ctx: Context, @Root() item: InboxItem) {
    return tasks.one(ctx, item.guildId, item.taskId);
  }

  @FieldResolver(() => CommentType, 'The comment on that task.', { nullable: true })
  comment(@Ctx() ctx: Context, @Root() item: InboxItem) {
    return comments.one(ctx, item.guildId, item.commentId);
  }

  @FieldResolver(() => DocumentType, 'The document that it is about.', { nullable: true })
  document(@Ctx() ctx: Context, @Root() item: InboxItem) {
    return documents.one(ctx, item.guildId, item.documentId);
  }
}

@Resolver(() => TaskType)
export class TaskMuteResolver {
  @FieldResolver(() => Boolean, 'Whether the caller has muted it.')
  async muted(@Ctx() ctx: Context, @Root() task: Task) {
    return (await mutes.one(ctx, task.guildId, task.id)) !== null;
  }

  @Mutation(
    'write',
    () => TaskType,
    'Once muted, a task tells the caller only when they are mentioned or assigned.',
  )
  taskMute(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Arg('muted', () => Boolean, 'False ends that.') muted: boolean,
  ) {
    return muteTask(ctx, ref, muted);
  }
}
