import type { Copy } from './copy';
import type { Document, Task } from './records';
import type { DocumentUpdate, TaskMove, TaskUpdate, Write } from './writes';

// How a record shows while a write is under way. It is a guess: the service's answer replaces it.

let lastStamp = 0;

/** A key that sorts where a task is going, with no need to look through the column. */
export function positionFor(copy: Copy, { afterId, beforeId }: TaskMove = {}): string {
  const stamp = (lastStamp = Math.max(lastStamp + 1, Date.now()));
  const beside = copy.tables.tasks.shown.get(afterId ?? beforeId ?? '')?.position;
  // The service's keys are made of digits and letters, which all sort between `!` and `~`.
  if (!beside) return `~${stamp}`;
  if (afterId) return `${beside}!${Number.MAX_SAFE_INTEGER - stamp}`;
  return `${beside.slice(0, -1)}${String.fromCharCode(beside.charCodeAt(beside.length - 1) - 1)}~${stamp}`;
}

/** Sets the fields that the record has, and follows inputs such as `addLabelIds`. */
function withInput<Row extends object>(record: Row, input: TaskUpdate | DocumentUpdate): Row {
  const next: Record<string, unknown> = { ...(record as object) };
  for (const [name, value] of Object.entries(input)) {
    if (value !== undefined && name in next) next[name] = value ?? (Array.isArray(next[name]) ? [] : null);
  }
  for (const [name, ids] of Object.entries(input)) {
    const [, verb, initial = '', rest] = /^(add|remove)(.)(.+Ids)$/.exec(name) ?? [];
    const list = initial.toLowerCase() + rest;
    if (!Array.isArray(ids) || !Array.isArray(next[list])) continue;
    const [before, named] = [next[list] as unknown[], ids as unknown[]];
    next[list] =
      verb === 'add' ? [...new Set([...before, ...named])] : before.filter((id) => !named.includes(id));
  }
  return next as Row;
}

function subtasksAfter(task: Task, input: TaskUpdate, writeId: string, knownIds: string[]): Task['subtasks'] {
  const byId = new Map(task.subtasks.map((subtask) => [subtask.id, subtask]));
  const next = new Map(input.subtasks === undefined ? byId : []);
  const isOnlyAdding = input.subtasks === undefined;
  for (const [index, { id, text, done }] of [
    ...(input.subtasks ?? []),
    ...(input.upsertSubtasks ?? []),
  ].entries()) {
    const known = byId.get(id ?? '');
    const hasArrived = () => task.subtasks.some((each) => each.text === text && !knownIds.includes(each.id));
    if (!known && isOnlyAdding && (id ?? hasArrived())) continue;
    const subtask = known ?? { id: `draft-${writeId}-${index}`, text: '', done: false };
    next.set(subtask.id, { id: subtask.id, text: text ?? subtask.text, done: done ?? subtask.done });
  }
  for (const id of input.removeSubtaskIds ?? []) next.delete(id);
  return [...next.values()];
}

/** The column that an id names, or else the first with the status. */
function placed(task: Task, before: Task, wanted: TaskUpdate, position: string, copy: Copy): Task {
  const project = copy.project(task.projectId);
  const stays = project?.id === before.projectId && task.status === before.status;
  const columnId = wanted.columnId ?? (stays ? before.columnId : undefined);
  const column = project?.columns.find(({ id, status }) =>
    columnId ? id === columnId : status === task.status,
  );
  if (!project || !column) return { ...task, columnId: before.columnId, status: before.status };
  const place = { projectId: project.id, columnId: column.id, status: column.status };
  return { ...task, ...place, position: column.id === before.columnId ? before.position : position };
}

function edited(task: Task, input: TaskUpdate, write: Write & { position: string }, copy: Copy): Task {
  const next = withInput(task, input);
  next.subtasks = subtasksAfter(task, input, write.id, 'subtaskIds' in write ? write.subtaskIds : []);
  if (next.deadline !== task.deadline) next.dueAt = null;
  return placed(next, task, input, write.position, copy);
}

function blankTask(id: string, projectId: string, creatorId: string): Task {
  const now = new Date().toISOString();
  return {
    ...{ id, projectId, creatorId, createdAt: now, updatedAt: now, startedAt: null, completedAt: null },
    ...{ number: 0, version: 0, commentCount: 0, text: '', description: null, externalId: null },
    ...{ columnId: '', position: '', status: 'TODO', priority: 'NORMAL', inBin: false, effort: null },
    ...{ startDate: null, deadline: null, dueAt: null, milestoneId: null, parentId: null },
    ...{ repeatDaysInterval: null, repeatAtDayOfMonth: null, repeatEndDate: null, subtasks: [] },
    ...{ dependencyIds: [], labelIds: [], assignedUserIds: [], assignedRoleIds: [], watcherIds: [] },
  };
}

export function taskAfter(task: Task | undefined, write: Write, copy: Copy): Task | undefined {
  if (write.kind === 'createTask') {
    const blank = blankTask(write.recordId, write.projectId, copy.guild.me.id);
    return edited(blank, write.input, write, copy);
  }
  if (!task || write.kind === 'deleteTask') return undefined;
  if (write.kind === 'updateTask') return edited(task, write.input, write, copy);
  if (write.kind !== 'moveTask') return task;
  return { ...placed(task, task, { columnId: write.columnId }, '', copy), position: write.position };
}

export function documentAfter(document: Document | undefined, write: Write): Document | undefined {
  return document && write.kind === 'updateDocument' ? withInput(document, write.input) : document;
}
