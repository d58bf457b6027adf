import { Comment } from '../../../entities/comment';
import { Document } from '../../../entities/document';
import { Folder } from '../../../entities/folder';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import { ImportLink } from '../../../entities/import';
import { Milestone } from '../../../entities/milestone';
import { Project } from '../../../entities/project';
import { StoredFile } from '../../../entities/stored-file';
import { Task } from '../../../entities/task';
import { Ticket } from '../../../entities/ticket';
import { Topic } from '../../../entities/topic';
import { deleteFile } from '../files/stored-files/files';
import { deleteFolder } from '../files/stored-files/folders';
import type { GuildTransaction } from '../kernel/guild-transaction';
import type { RecordRef } from '../kernel/refs';
import { deleteDocument } from '../knowledge/documents/documents';
import { deleteTopic } from '../knowledge/documents/topics';
import type { WrittenKind } from '../transfer/plan/steps';
import { about, rewriteComment } from '../transfer/writer/comment-writer';
import { hashOf } from '../transfer/writer/links';
import type { Effect, Fields, Step } from '../transfer/writer/step';
import { WRITERS } from '../transfer/writer/write-step';
import { findLinks, findTasksDiscussed, saveLinks } from '../transfer/writer/writer.sql';
import { deleteMilestone } from '../work/milestones/milestones';
import { removeTasks } from '../work/tasks/delete-task';
import { deleteTicket } from '../work/tickets/tickets';
import { removeLabel } from './delete-label.jobs';
import { hideProject } from './delete-project';

// Undoing an import loses nobody's work: what people have edited or used since stays, and the report says so.

type Did<What extends Effect['did']> = Extract<Effect, { did: What }>;
type Stored = Identified & Fields;

interface Removal {
  /** The records that would keep it in use. */
  users: (id: string) => [RecordClass<Identified>, object][];
  /** It stays if one of these is no longer as imported. */
  texts?: string[];
  remove: (tx: GuildTransaction, ref: RecordRef, record: Stored) => Promise<unknown>;
}

const REMOVALS: Record<Exclude<WrittenKind, 'tasks'>, Removal> = {
  labels: {
    users: (id) => [Task, Document].map((entity) => [entity, { labelIds: { $contains: [id] } }]),
    remove: removeLabel,
  },
  projects: {
    users: (projectId) => [Task, Document, Ticket, Topic, Milestone].map((entity) => [entity, { projectId }]),
    // The sweep of the bins removes its row.
    remove: async (tx, { id }) => hideProject(tx, await tx.get(Project, id, 'MANAGE_PROJECTS')),
  },
  milestones: {
    users: (milestoneId) => [[Task, { milestoneId }]],
    remove: (tx, ref) => deleteMilestone(tx, ref),
  },
  topics: { users: (topicId) => [[Document, { topicId }]], remove: deleteTopic },
  documents: {
    users: (documentId) => [[StoredFile, { documentId }]],
    texts: ['title', 'content'],
    remove: (tx, ref) => deleteDocument(tx, ref),
  },
  tickets: {
    users: (ticketId) => [[StoredFile, { ticketId }]],
    texts: ['title', 'description', 'status'],
    remove: deleteTicket,
  },
  folders: {
    users: (id) => [
      [Folder, { parentId: id }],
      [StoredFile, { folderId: id }],
    ],
    remove: deleteFolder,
  },
  files: {
    users: () => [],
    remove: (tx, ref, file) => deleteFile(tx, { ...ref, source: (file as unknown as StoredFile).source }),
  },
};

const KEPT = 'Kept, since it has been edited or is in use.';

const placeOf = (kind: WrittenKind, { number, name, title }: Fields) => ({
  where: `${kind.slice(0, -1)} ${typeof number === 'number' ? `#${number}` : String(name ?? title)}`,
});

const findOne = async ({ tx }: Step, { kind, id }: Did<'make' | 'edit'>) =>
  (await tx.find(WRITERS[kind].entity, { id }))[0] as Stored | undefined;

async function isKept(
  { tx }: Step,
  { users, texts }: Removal,
  record: Stored,
  linkId = '',
): Promise<boolean> {
  for (const [entity, where] of users(record.id))
    if ((await tx.children(entity, where).select('id').limit(1).execute<object[]>()).length > 0) return true;
  const [link] = texts ? await findLinks(tx.sql, tx.guildId, [linkId]) : [];
  // A text that waited for its images, and never came, is empty.
  return texts?.some((field) => record[field] && hashOf(record[field]) !== link?.seen[field]) ?? false;
}

async function unmake(step: Step, effect: Did<'make'>, removal: Removal): Promise<boolean> {
  const record = await findOne(step, effect);
  if (!record || record.purging) return true;
  const place = placeOf(effect.kind, record);
  if (await isKept(step, removal, record, effect.linkId)) {
    step.report(place, KEPT);
    return false;
  }
  const ref = { guildId: record.guildId, id: record.id };
  return (
    (await step.attempt(place, 'Kept', () => removal.remove(step.tx, ref, record).then(() => true))) ?? false
  );
}

/** Returns the ids of those that stay. */
async function unmakeTasks(step: Step, ids: string[]): Promise<Set<string>> {
  const { tx } = step;
  const discussed = new Set((await findTasksDiscussed(tx.sql, tx.guildId, ids)).map(({ id }) => id));
  const tasks = (await tx.findBriefs(Task, { id: { $in: ids } })).filter(({ projectId }) =>
    tx.directory.projects.has(projectId),
  );
  const stays = ({ id, asImported, attachmentCount, projectId }: Task) =>
    !asImported || attachmentCount > 0 || discussed.has(id) || !tx.access.can('MANAGE_TASKS', projectId);
  for (const { number } of tasks.filter(stays)) step.report(placeOf('tasks', { number }), KEPT);
  await removeTasks(
    tx,
    tasks.filter((task) => !stays(task)),
  );
  return new Set(tasks.filter(stays).map(({ id }) => id));
}

/** Only the fields that are still as the import left them go back. */
async function revert(step: Step, effect: Did<'edit'>): Promise<void> {
  const record = await findOne(step, effect);
  if (!record) return;
  const fields = Object.entries(effect.before).filter(
    ([field]) => hashOf(record[field]) === effect.after[field],
  );
  const edit = async () => WRITERS[effect.kind].edit?.(step, record, Object.fromEntries(fields));
  await step.attempt(placeOf(effect.kind, record), 'Not changed back', edit);
}

async function uncomment({ tx }: Step, { taskId, addedIds, formerTexts }: Did<'comment'>): Promise<void> {
  const [task] = await tx.find(Task, { id: taskId });
  if (!task || !tx.access.can('MANAGE_PROJECTS', task.projectId)) return;
  for (const [id, text] of Object.entries(formerTexts)) await rewriteComment(tx, task, id, text);
  for (const comment of await tx.findBriefs(Comment, { id: { $in: addedIds } })) {
    task.commentCount--;
    tx.remove('comment.deleted', comment, about(task));
  }
}

/** Takes back what one step has done. */
export async function undoEffects(step: Step, effects: Effect[]): Promise<void> {
  const { tx } = step;
  const [madeTasks, gone]: [Did<'make'>[], Did<'make'>[]] = [[], []];
  const hasLinks = !step.of.projectId || tx.directory.projects.has(step.of.projectId);
  for (const effect of effects.toReversed()) {
    if (effect.did === 'edit') await revert(step, effect);
    else if (effect.did === 'comment') await uncomment(step, effect);
    else if (effect.did === 'link') {
      if (hasLinks) await saveLinks(tx.sql, tx.guildId, JSON.stringify([effect.link]));
    } else if (effect.kind === 'tasks') madeTasks.push(effect);
    else if (await unmake(step, effect, REMOVALS[effect.kind])) gone.push(effect);
  }
  if (madeTasks.length > 0) {
    const kept = await unmakeTasks(
      step,
      madeTasks.map(({ id }) => id),
    );
    gone.push(...madeTasks.filter(({ id }) => !kept.has(id)));
  }
  // A link may by now lead to a record that a later import has made in its place.
  const links = { id: gone.flatMap(({ linkId }) => linkId ?? []), madeBy: step.of.id };
  if (links.id.length > 0) await tx.em.nativeDelete(ImportLink, { guildId: tx.guildId, ...links });
}
