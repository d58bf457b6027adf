import type { Copy } from './copy';
import { DELETIONS } from './deletions';
import type { Document, Kind, Project, Records, Topic } from './records';
import type { Stale } from './stale';
import type { Change } from './stream';

// A change carries its record as it is at delivery. Applying one again, or over a newer read, does no lasting harm:
// whatever has happened since is still to come.

type Effect = (change: Change, copy: Copy, stale: Stale) => void;

const names = ({ fields }: Change, wanted: string) => fields.some(({ field }) => field === wanted);

const keep =
  <K extends Kind>(kind: K): Effect =>
  ({ entityId, node }, copy) =>
    copy.tables[kind].setUnlessOlder(entityId, node as Records[K] | null);

/** For what is on a task, and shows in its count of comments. */
const keepItsTask: Effect = ({ task }, copy) => task && copy.tables.tasks.setUnlessOlder(task.id, task);

const keepTask: Effect = (change, copy, stale) => {
  copy.tables.tasks.setUnlessOlder(change.entityId, change.task);
  if (change.task && names(change, 'projectId')) stale.movedIds.add(change.entityId);
};

/** One may see a project's documents without the project. Only a read then tells whether it is in the bin. */
const keepKnowledge =
  (kind: 'topics' | 'documents'): Effect =>
  (change, copy, stale) => {
    if (copy.leftOut.has(kind)) return;
    const record = change.node as Topic | Document | null;
    const { projects, [kind]: table } = copy.tables;
    const isOpen = (id: string) =>
      projects.stored.has(id) || table.stored.get(change.entityId)?.projectId === id;
    if (!record || record.inBin || isOpen(record.projectId)) keep(kind)(change, copy, stale);
    else stale.knowledge = true;
  };

function dropProject(id: string, copy: Copy, stale: Stale): void {
  const { projects, tasks, topics, documents } = copy.tables;
  projects.set(id, null);
  copy.dropOrphans();
  for (const table of [topics, documents]) table.drop(({ projectId }) => projectId === id);
  // Which of the tasks that are not held were in it, only the service knows.
  for (const { id, dependencyIds, parentId } of tasks.stored.values())
    if ([...dependencyIds, parentId].some((link) => link && !tasks.stored.has(link))) stale.taskIds.add(id);
}

const keepProject: Effect = (change, copy, stale) => {
  const { type, entityId, node, reorderedTasks } = change;
  const { projects, tasks } = copy.tables;
  const project = node as Project | null;
  if (!project || project.inBin) return dropProject(entityId, copy, stale);
  // It is back from the bin. A read of the projects may have found it first, without its tasks.
  if (names(change, 'inBin') || !projects.stored.has(entityId))
    stale.everything ||= type !== 'project.created';
  projects.set(entityId, project);
  if (type !== 'project.reordered') return;
  if (reorderedTasks) for (const task of reorderedTasks) tasks.setUnlessOlder(task.id, task);
  else stale.boards.add(entityId);
};

const notHeld: Effect = () => {};

/** What each kind of change does to the copy. A kind that a later service adds does nothing. */
export const EFFECTS: Record<string, Effect> = {
  task: keepTask,
  comment: keepItsTask,
  project: keepProject,
  label: keep('labels'),
  milestone: keep('milestones'),
  topic: keepKnowledge('topics'),
  document: keepKnowledge('documents'),
  event: keep('events'),
  role: keep('roles'),
  team: keep('teams'),
  coworker: keep('coworkers'),
  member(change, copy, stale) {
    keep('members')(change, copy, stale);
    if (change.entityId === copy.guild.me.id) stale.workspace = true;
  },
  guild(change, _copy, stale) {
    stale.workspace = true;
    // Deadlines without a time fall due by it.
    if (names(change, 'timezone')) stale.everything = true;
  },
  access: (_change, _copy, stale) => (stale.everything = true),
  attachment: notHeld,
  booking: notHeld,
  booking_link: notHeld,
  calendar_feed: notHeld,
  import: notHeld,
  outside_calendar: notHeld,
  chat_link: notHeld,
  document_image: notHeld,
  file: notHeld,
  folder: notHeld,
  grant: notHeld,
  health_item: notHeld,
  invitation: notHeld,
  page_asset: notHeld,
  page_domain: notHeld,
  saved_view: notHeld,
  ticket: notHeld,
  ticket_attachment: notHeld,
  webhook: notHeld,
};

export function applyChanges(changes: Change[], copy: Copy, stale: Stale): void {
  // Each pass for a deletion goes through whole tables, so a run of them shares one.
  let run: { kind: keyof typeof DELETIONS; ids: Set<string> } | undefined;
  for (const change of changes) {
    const [kind = '', action] = change.type.split('.');
    const isGone = kind === 'task' ? !change.task : action === 'deleted' && kind in DELETIONS;
    if (run && !(isGone && run.kind === kind)) {
      DELETIONS[run.kind](copy.tables, run.ids);
      run = undefined;
    }
    if (isGone) (run ??= { kind: kind as keyof typeof DELETIONS, ids: new Set() }).ids.add(change.entityId);
    EFFECTS[kind]?.(change, copy, stale);
  }
  if (run) DELETIONS[run.kind](copy.tables, run.ids);
}
