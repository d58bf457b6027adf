import type { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { Comment } from '../../../../entities/comment';
import type { Coworker } from '../../../../entities/coworker';
import { hasModel } from '../../../platform/model';
import { without } from '../../kernel/id-lists';
import type { Reader } from '../../kernel/reader';
import { Mentions } from '../../text/mentions';
import { tasksByIds } from '../../work/tasks/read-tasks';
import { listCoworkers, worksIn } from './read-coworkers';

/** A reason for one coworker to comment on one task. */
export type Cue = { coworkerId: string; taskId: string } & (
  { cause: 'mention'; mentionId: string; writerId: string } | { cause: 'assignment' | 'review' }
);

type Changes = Row<Change>[];

function newlyAssigned({ type, fields }: Row<Change>): string[] {
  const change =
    type === 'task.updated' ? fields.find(({ field }) => field === 'assignedUserIds') : undefined;
  return without((change?.to ?? []) as string[], (change?.from ?? []) as string[]);
}

/** A coworker never answers a coworker, or two could talk for ever. */
async function mentions(reader: Reader, coworkers: Row<Coworker>[], commented: Changes): Promise<Cue[]> {
  if (commented.length === 0) return [];
  const comments = await reader
    .children(Comment, { id: commented.map(({ entityId }) => entityId), byAi: false })
    .execute<Row<Comment>[]>();
  const mentions = new Mentions(coworkers);
  return comments.flatMap(({ id: mentionId, taskId, authorId: writerId, text }) =>
    mentions.in(text).map(({ id }) => ({
      cause: 'mention',
      coworkerId: id,
      taskId,
      mentionId,
      writerId,
    })),
  );
}

/** One comment for each task and coworker, though the task be both new and assigned to it. */
async function duties(reader: Reader, coworkers: Row<Coworker>[], created: Changes, assigned: Changes) {
  const cues = new Map<string, Cue>();
  const add = (cause: 'assignment' | 'review', taskId: string, coworkerId: string) =>
    cues.set(`${taskId} ${coworkerId}`, { cause, taskId, coworkerId });
  const tasks =
    created.length > 0
      ? await tasksByIds(
          reader,
          created.map(({ entityId }) => entityId),
        )
      : [];
  for (const coworker of coworkers) {
    for (const task of tasks) {
      if (task.assignedUserIds.includes(coworker.id)) add('assignment', task.id, coworker.id);
      // Ids are ordered by time, and a task from before the coworker is not new to it.
      else if (coworker.reviewNewTasks && task.id > coworker.id && worksIn(reader, coworker, task.projectId))
        add('review', task.id, coworker.id);
    }
    for (const change of assigned)
      if (newlyAssigned(change).includes(coworker.id)) add('assignment', change.entityId, coworker.id);
  }
  return [...cues.values()];
}

/** What a run of changes asks of the guild's coworkers. With no model, new tasks cost no statement. */
export async function cuesIn(reader: Reader, changes: Changes): Promise<Cue[]> {
  const created = hasModel(reader.services.settings)
    ? changes.filter(({ type }) => type === 'task.created')
    : [];
  const commented = changes.filter(({ type }) => type === 'comment.created');
  const assigned = changes.filter((change) => newlyAssigned(change).length > 0);
  if (created.length + commented.length + assigned.length === 0) return [];
  const coworkers = await listCoworkers(reader);
  if (coworkers.length === 0) return [];

  const enabled = new Set(coworkers.flatMap(({ id, enabled }) => (enabled ? id : [])));
  const cues = [
    ...(await duties(reader, coworkers, created, assigned)),
    ...(await mentions(reader, coworkers, commented)),
  ];
  return cues.filter(({ coworkerId }) => enabled.has(coworkerId));
}
