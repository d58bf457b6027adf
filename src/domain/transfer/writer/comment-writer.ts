import { hash } from 'node:crypto';
import { Comment } from '../../../../entities/comment';
import type { Task } from '../../../../entities/task';
import { CommentInput } from '../../../../schema/comment';
import { validateInput } from '../../../../schema/input';
import { later } from '../../../platform/clock';
import { invalid } from '../../../platform/errors';
import { groupBy } from '../../../platform/group-by';
import { isUuid } from '../../../platform/ids';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { MAX_COMMENTS } from '../../work/tasks/read-task-children';
import type { Parts, PlannedComment } from '../plan/steps';
import { importedAuthor, isImportedAuthor } from './authors';
import type { Step } from './step';
import { type CommentOutline, findCommentOutlines } from './writer.sql';

export const about = (task: Task) => ({ parent: task, taskId: task.id });

/** Gives an imported comment another text, and returns the one that it had. */
export async function rewriteComment(tx: GuildTransaction, task: Task, id: string, text: string) {
  const [comment] = await tx.find(Comment, { id });
  if (!comment) return undefined;
  const former = comment.text;
  comment.text = text;
  tx.record('comment.updated', comment, about(task));
  return former;
}

/** A task's comments by their times, which identify them. */
type Thread = Map<string, CommentOutline>;

/** The comment that a planned one already is: that of its time or, if the source has no times, of its words. */
function findTwin(thread: Thread, claimed: Set<string>, planned: PlannedComment, sha256: string) {
  const authorId = importedAuthor(planned.authorName).id;
  if (!planned.createdAt)
    return [...thread.values()].find(
      (each) => each.sha256 === sha256 && each.authorId === authorId && !claimed.has(each.id),
    );
  const twin = thread.get(planned.createdAt);
  return twin && (twin.sha256 === sha256 || twin.authorId === authorId) ? twin : undefined;
}

/** Returns what writes a part's comments, and says whether any was new or changed. `taskIds` may have some already. */
export async function commentWriter(step: Step, taskIds: (string | null | undefined)[]) {
  const { tx } = step;
  const ids = [...new Set(taskIds)].filter((id): id is string => isUuid(id ?? ''));
  const outlines = groupBy(
    ids.length > 0 ? await findCommentOutlines(tx.sql, tx.guildId, ids) : [],
    ({ taskId }) => taskId,
  );
  const threads = new Map(
    [...outlines].map(([id, own]): [string, Thread] => [
      id,
      new Map(own.map((each) => [each.createdAt, each])),
    ]),
  );

  function add(task: Task, thread: Thread, planned: PlannedComment, after: string, sha256: string): Comment {
    if (task.commentCount >= MAX_COMMENTS)
      throw invalid('text', `cannot be added: a task holds ${MAX_COMMENTS} comments`);
    let createdAt = planned.createdAt ?? after;
    while (thread.has(createdAt)) createdAt = later(createdAt, 1);
    const { text, byAi, editedAt, authorName } = planned;
    const authorId = step.authorId(authorName);
    const comment = tx.create(Comment, { taskId: task.id, text, byAi, editedAt, authorId, createdAt });
    task.commentCount++;
    tx.record('comment.created', comment, about(task));
    thread.set(createdAt, { id: comment.id, taskId: task.id, authorId, createdAt, sha256 });
    return comment;
  }

  return async (task: Task, part: Parts['tasks'], isOwn: boolean): Promise<boolean> => {
    const thread = threads.get(task.id) ?? new Map<string, CommentOutline>();
    threads.set(task.id, thread);
    const claimed = new Set<string>();
    const [addedIds, formerTexts]: [string[], Record<string, string>] = [[], {}];
    let last = task.createdAt;

    async function write(planned: PlannedComment): Promise<void> {
      const { text } = validateInput(CommentInput, planned);
      const sha256 = hash('sha256', text);
      const twin = isOwn ? undefined : findTwin(thread, claimed, planned, sha256);
      const comment = twin ?? add(task, thread, planned, last, sha256);
      claimed.add(comment.id);
      last = comment.createdAt;
      if (!twin) addedIds.push(comment.id);
      else if (twin.sha256 !== sha256 && isImportedAuthor(twin.authorId))
        formerTexts[twin.id] = (await rewriteComment(tx, task, twin.id, text)) ?? text;
    }
    for (const planned of part.comments ?? [])
      await step.attempt(part, 'A comment was left out', () => write(planned));

    const hasChanged = addedIds.length + Object.keys(formerTexts).length > 0;
    if (hasChanged && !isOwn) step.effects.push({ did: 'comment', taskId: task.id, addedIds, formerTexts });
    return hasChanged;
  };
}
