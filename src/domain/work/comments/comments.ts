import { Comment } from '../../../../entities/comment';
import { Task } from '../../../../entities/task';
import { CommentInput, CommentMatch } from '../../../../schema/comment';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { instantOf } from '../../../platform/clock';
import { AppError, invalid, reservedTo } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { Reader } from '../../kernel/reader';
import { findRecords } from '../../kernel/records.sql';
import type { GuildRef } from '../../kernel/refs';
import { type ContextOrTransaction, quicklyInGuild } from '../../kernel/write';
import { readInstant } from '../../text/parse-times';
import { childrenOfTasks, MAX_COMMENTS } from '../tasks/read-task-children';

export interface TaskRef extends GuildRef {
  taskId: string;
  projectId?: string | null;
}

/** Those of the comments whose tasks the reader sees, without long text. */
export async function commentsByIds(reader: Reader, ids: string[]) {
  const comments = await findRecords(reader.sql, Comment, reader.guildId, ids.filter(isUuid), 'brief');
  const tasks = await reader.inSight(
    Task,
    comments.map(({ taskId }) => taskId),
  );
  const seen = new Set(tasks.map(({ id }) => id));
  return comments.filter(({ taskId }) => seen.has(taskId));
}

const about = (task: Task) => ({ parent: task, taskId: task.id });

const taskOf = (tx: GuildTransaction, ref: TaskRef, permission?: 'COMMENT_TASKS') =>
  tx.getInProject(Task, { ...ref, id: ref.taskId }, permission);

/** The task's comment that agrees with everything given. */
async function matching(tx: GuildTransaction, task: Task, given: Unchecked<CommentMatch>): Promise<Comment> {
  const { id, authorId, text, ...match } = validateInput(CommentMatch, given, 'match');
  const createdAt = readInstant('createdAt', match.createdAt, tx.zone);
  if (id == null && createdAt == null) throw invalid('match', 'must give id or createdAt');
  const where = { taskId: task.id, id: id ?? undefined, createdAt: createdAt ?? undefined };
  const [comment] = id == null || isUuid(id) ? await tx.find(Comment, where) : [];
  if (
    !comment ||
    comment.authorId !== (authorId ?? comment.authorId) ||
    comment.text !== (text ?? comment.text)
  ) {
    throw new AppError('NOT_FOUND', 'No comment on this task agrees with all that was given. Read it again.');
  }
  return comment;
}

export async function addComment(
  tx: GuildTransaction,
  task: Task,
  data: Pick<Comment, 'text' | 'authorId' | 'byAi'>,
) {
  if (task.commentCount >= MAX_COMMENTS)
    throw invalid('text', `cannot be added: a task holds ${MAX_COMMENTS} comments`);
  // The time identifies the comment within its task, so it is always later than the one before.
  const [newest] = await childrenOfTasks(tx, [task.id], 'comments', { limit: 1, fromEnd: true });
  const previous = newest?.rows[0] ? Date.parse(newest.rows[0].createdAt) : -Infinity;
  const createdAt = instantOf(Math.max(Date.parse(tx.now), previous + 1));

  const comment = tx.create(Comment, { ...data, taskId: task.id, createdAt });
  task.commentCount++;
  tx.record('comment.created', comment, about(task));
  return comment;
}

export const createComment = (ctx: ContextOrTransaction, ref: TaskRef, given: Unchecked<CommentInput>) =>
  quicklyInGuild(ctx, ref.guildId, async (tx) => {
    const task = await taskOf(tx, ref, 'COMMENT_TASKS');
    return addComment(tx, task, { ...validateInput(CommentInput, given), authorId: tx.userId, byAi: false });
  });

export const updateComment = (
  ctx: ContextOrTransaction,
  ref: TaskRef,
  match: Unchecked<CommentMatch>,
  given: Unchecked<CommentInput>,
) =>
  quicklyInGuild(ctx, ref.guildId, async (tx) => {
    const task = await taskOf(tx, ref, 'COMMENT_TASKS');
    const { text } = validateInput(CommentInput, given);
    const comment = await matching(tx, task, match);
    if (comment.authorId !== tx.userId) throw reservedTo('AUTHOR', 'Only its author can edit a comment.');
    if (text !== comment.text) {
      Object.assign(comment, { text, editedAt: tx.now });
      tx.record('comment.updated', comment, about(task));
    }
    return comment;
  });

/** Returns the comment as it was. */
export const deleteComment = (ctx: ContextOrTransaction, ref: TaskRef, match: Unchecked<CommentMatch>) =>
  quicklyInGuild(ctx, ref.guildId, async (tx) => {
    const task = await taskOf(tx, ref);
    const comment = await matching(tx, task, match);
    if (comment.authorId !== tx.userId) tx.require('MANAGE_PROJECTS', task.projectId);
    task.commentCount--;
    tx.remove('comment.deleted', comment, about(task));
    return comment;
  });
