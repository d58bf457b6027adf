import type { Comment } from '../entities/comment';
import type { Guild } from '../entities/guild';
import { HistoryEntryConnection, HistoryEntryType } from '../schema/change';
import { CommentConnection, CommentInput, CommentMatch, CommentType, OnTaskArgs } from '../schema/comment';
import { ActorType, TwoWayPageArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { TaskType } from '../schema/task';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import type { Reader } from '../src/domain/kernel/reader';
import { createComment, deleteComment, updateComment } from '../src/domain/work/comments/comments';
import {
  type ChildKind,
  childPage,
  childrenOfTasks,
  historyLengths,
  rowsIn,
  type TaskChildren,
  windowOf,
} from '../src/domain/work/tasks/read-task-children';
import type { TaskRow } from '../src/domain/work/tasks/read-tasks';
import { notFound } from '../src/platform/errors';
import { actors } from './actors';
import { batch, byId, oncePer } from './loader';
import { comments, tasks } from './loaders';

type Children = TaskChildren[ChildKind][];

const lengths = byId(historyLengths);

/** One batch for each different window that an operation asks for. */
const batches = oncePer(
  (_: Reader) => new Map<string, ReturnType<typeof batch<{ id: string; rows: Children }>>>(),
);

function pageOfChildren(
  ctx: Context,
  task: TaskRow,
  kind: ChildKind,
  args: TwoWayPageArgs,
  count: () => number | Promise<number>,
) {
  const window = windowOf(kind, args);
  const broughtAlong =
    window.fromEnd && !window.after && !window.before && (task.latest?.[kind] ?? 0) >= window.limit;
  if (broughtAlong || (kind === 'comments' && task.commentCount === 0))
    return childPage<Children[number]>(task[kind] ?? [], window, count);

  return reading(ctx, task.guildId, async (reader) => {
    const key = JSON.stringify([kind, window]);
    const loader =
      batches(reader).get(key) ??
      batch(
        (ids) => childrenOfTasks(reader, ids, kind, window),
        ({ id }) => id,
      );
    batches(reader).set(key, loader);
    const [found] = await loader.load({ key: task.id, rows: rowsIn(task, kind, window) });
    return childPage(found?.rows ?? [], window, count);
  });
}

@Resolver(() => TaskType)
export class TaskChildrenResolver {
  @FieldResolver(
    () => CommentConnection,
    'Its comments, oldest first. A page holds up to 2,000, which is all of them.',
  )
  comments(@Ctx() ctx: Context, @Root() task: TaskRow, @Args(() => TwoWayPageArgs) args: TwoWayPageArgs) {
    return pageOfChildren(ctx, task, 'comments', args, () => task.commentCount);
  }

  @FieldResolver(() => HistoryEntryConnection, 'What has happened to it, oldest first.')
  history(@Ctx() ctx: Context, @Root() task: TaskRow, @Args(() => TwoWayPageArgs) args: TwoWayPageArgs) {
    return pageOfChildren(
      ctx,
      task,
      'history',
      args,
      async () => (await lengths.one(ctx, task.guildId, task.id))?.count ?? 0,
    );
  }
}

@Resolver(() => GuildType)
export class GuildCommentsResolver {
  @FieldResolver(() => CommentType, 'One comment, on a task that the caller may see.', { nullable: true })
  comment(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The comment.') id: string) {
    return comments.one(ctx, guild.id, id.toLowerCase());
  }
}

@Resolver(() => HistoryEntryType)
export class HistoryEntryResolver {
  @FieldResolver(() => ID, 'Its id.')
  id(@Root() entry: TaskChildren['history']) {
    return `${entry.taskId}.${entry.seq}`;
  }

  @FieldResolver(() => ActorType, 'Who did it; null for the service, and once they have left.', {
    nullable: true,
  })
  actor(@Ctx() ctx: Context, @Root() entry: TaskChildren['history']) {
    return actors.one(ctx, entry.guildId, entry.actorId);
  }
}

const Match = () => Arg('match', () => CommentMatch, 'Which comment.');

@Resolver(() => CommentType)
export class CommentResolver {
  @FieldResolver(() => TaskType, 'The task that it is on.')
  async task(@Ctx() ctx: Context, @Root() comment: Comment) {
    return (await tasks.one(ctx, comment.guildId, comment.taskId)) ?? Promise.reject(notFound('task'));
  }

  @FieldResolver(() => ActorType, 'Who wrote it; null once they have left.', { nullable: true })
  author(@Ctx() ctx: Context, @Root() comment: Comment) {
    return actors.one(ctx, comment.guildId, comment.authorId);
  }

  @Mutation('write', () => CommentType, 'Comments on a task. Needs `COMMENT_TASKS`.')
  commentCreate(
    @Ctx() ctx: Context,
    @Args(() => OnTaskArgs) ref: OnTaskArgs,
    @Input(() => CommentInput) input: CommentInput,
  ) {
    return createComment(ctx, ref, input);
  }

  @Mutation('write', () => CommentType, 'Edits a comment. Only its author can.')
  commentUpdate(
    @Ctx() ctx: Context,
    @Args(() => OnTaskArgs) ref: OnTaskArgs,
    @Match() match: CommentMatch,
    @Input(() => CommentInput) input: CommentInput,
  ) {
    return updateComment(ctx, ref, match, input);
  }

  @Mutation(
    'delete',
    () => CommentType,
    "Deletes a comment and returns it as it was. Another's needs `MANAGE_PROJECTS`.",
  )
  commentDelete(@Ctx() ctx: Context, @Args(() => OnTaskArgs) ref: OnTaskArgs, @Match() match: CommentMatch) {
    return deleteComment(ctx, ref, match);
  }
}
