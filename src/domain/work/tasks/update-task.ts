import type { Permission } from '../../../../entities/permission';
import { Task } from '../../../../entities/task';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { TaskUpdateInput } from '../../../../schema/task-inputs';
import { unknownReference } from '../../../platform/errors';
import { binPatch } from '../../kernel/bin';
import { changesTo, type Patch, requireVersion } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { editList, without } from '../../kernel/id-lists';
import type { ProjectRecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, quicklyInGuild } from '../../kernel/write';
import { changeTask } from './change-task';
import { checkReferences } from './check-references';
import { Lookups } from './lookups';
import { type BoardColumn, placeIn, putInColumn, requireOpen } from './placement';
import { editSubtasks } from './subtasks';
import { readTaskFields } from './task-fields';

/** Dependencies that the caller cannot see stay as they are. */
async function editDependencies(tx: GuildTransaction, task: Task, input: TaskUpdateInput) {
  const edit = { set: input.dependencyIds, add: input.addDependencyIds, remove: input.removeDependencyIds };
  if (!edit.set && !edit.add && !edit.remove) return undefined;
  const seen = (await tx.inSight(Task, task.dependencyIds)).map(({ id }) => id);
  const hidden = without(task.dependencyIds, seen);
  const next = editList('dependencyIds', without(task.dependencyIds, hidden), edit);
  return next && editList('dependencyIds', task.dependencyIds, { set: next, add: hidden });
}

/** Likewise a parent: to the caller the task has none, so sending none changes nothing. */
async function editParent(tx: GuildTransaction, task: Task, { parentId }: TaskUpdateInput) {
  if (!task.parentId || (parentId !== null && parentId !== task.parentId)) return parentId;
  if ((await tx.inSight(Task, [task.parentId])).length > 0) return parentId;
  // Or a guess at it would be told apart by being accepted.
  if (parentId) throw unknownReference('parentId', 'a task of this guild');
  return undefined;
}

async function wantedFields(tx: GuildTransaction, task: Task, input: TaskUpdateInput): Promise<Patch<Task>> {
  const list = (
    field: 'assignedUserIds' | 'assignedRoleIds' | 'watcherIds' | 'labelIds',
    add?: string[],
    remove?: string[],
  ) => editList(field, task[field], { set: input[field], add, remove });
  return {
    ...readTaskFields(tx, input, task),
    inBin: input.inBin,
    projectId: input.projectId === undefined ? undefined : tx.projectReference(input.projectId).id,
    subtasks: editSubtasks(task.subtasks, input),
    assignedUserIds: list('assignedUserIds', input.addAssignedUserIds, input.removeAssignedUserIds),
    assignedRoleIds: list('assignedRoleIds', input.addAssignedRoleIds, input.removeAssignedRoleIds),
    watcherIds: list('watcherIds', input.addWatcherIds, input.removeWatcherIds),
    labelIds: list('labelIds', input.addLabelIds, input.removeLabelIds),
    dependencyIds: await editDependencies(tx, task, input),
    parentId: await editParent(tx, task, input),
  };
}

function permissionsFor(field: string, task: Task, changes: Patch<Task>): Permission[] {
  if (field === 'status' || field === 'columnId') return ['SET_STATE'];
  if (field === 'inBin' || field === 'projectId') return ['MANAGE_TASKS'];
  if (field !== 'assignedUserIds' && field !== 'assignedRoleIds') return ['EDIT_TASKS'];
  const [before, after = []] = [task[field], changes[field]];
  return [
    ...(without(after, before).length > 0 ? (['ASSIGN_TASK'] as const) : []),
    ...(without(before, after).length > 0 ? (['UNASSIGN_TASK'] as const) : []),
  ];
}

/** Where the changes take the task, if they move it. In another project it keeps its status. */
function destination(
  tx: GuildTransaction,
  task: Task,
  { projectId, columnId, status }: Patch<Task>,
): BoardColumn | undefined {
  if (!projectId && !status && columnId === undefined) return undefined;
  const project = projectId ? tx.project(projectId, 'MANAGE_TASKS') : tx.project(task.projectId);
  if (projectId) requireOpen(project);
  return placeIn(project, columnId === undefined ? { status: status ?? task.status } : { columnId, status });
}

/** Changes, moves, bins or restores a task. It takes the permissions of the fields that really change. */
export async function editTask(
  tx: GuildTransaction,
  task: Task,
  input: TaskUpdateInput,
  lookups = new Lookups(tx),
): Promise<Task> {
  requireVersion(task, input.expectedVersion);
  const changes = changesTo(task, await wantedFields(tx, task, input));
  for (const permission of Object.keys(changes).flatMap((field) => permissionsFor(field, task, changes))) {
    tx.require(permission, task.projectId);
  }
  const place = destination(tx, task, changes);
  if (changes.projectId) changes.milestoneId ??= null;
  await checkReferences(tx, lookups, { ...task, ...changes }, task);

  if (place) {
    putInColumn(tx, task, place, await lookups.takePositionAtEnd(place));
    Object.assign(changes, { columnId: place.column.id, status: place.column.status });
  }
  changeTask(tx, task, { ...changes, ...binPatch(task, changes.inBin, tx.now) });
  return task;
}

export const updateTask = (
  ctx: ContextOrTransaction,
  ref: ProjectRecordRef,
  given: Unchecked<TaskUpdateInput>,
) =>
  quicklyInGuild(ctx, ref.guildId, async (tx) =>
    editTask(tx, await tx.getInProject(Task, ref), validateInput(TaskUpdateInput, given)),
  );
