import type { Row } from '../../../../entities/columns';
import type { Project } from '../../../../entities/project';
import { Task } from '../../../../entities/task';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { TaskCreateInput } from '../../../../schema/task-inputs';
import type { Sql } from '../../../platform/database/database';
import type { Access } from '../../kernel/access';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { ProjectRef } from '../../kernel/refs';
import { type ContextOrTransaction, quicklyInGuild } from '../../kernel/write';
import { checkReferences } from './check-references';
import { Lookups } from './lookups';
import { defaultsFor } from './new-task-defaults';
import { placeIn, putInColumn, requireOpen } from './placement';
import { MOST_BROUGHT_ALONG } from './read-tasks';
import { setDueTimesOf } from './schedule';
import { editSubtasks } from './subtasks';
import { readTaskFields } from './task-fields';

/** Adds a task at its column's end. */
export async function addTask(
  tx: GuildTransaction,
  project: Row<Project>,
  input: TaskCreateInput,
  lookups = new Lookups(tx),
): Promise<Task> {
  tx.require('MANAGE_TASKS', project.id);
  if (input.assignedUserIds?.length || input.assignedRoleIds?.length) tx.require('ASSIGN_TASK', project.id);
  requireOpen(project);

  const place = placeIn(project, input);
  const task = tx.create(Task, {
    ...readTaskFields(tx, input),
    ...(await defaultsFor(tx, lookups, project, input)),
    projectId: project.id,
    columnId: place.column.id,
    status: place.column.status,
    subtasks: editSubtasks([], input),
    number: tx.nextTaskNumber(),
    creatorId: tx.userId,
    createdAt: tx.now,
    updatedAt: tx.now,
  });
  setDueTimesOf(tx, task);
  await checkReferences(tx, lookups, task);
  putInColumn(tx, task, place, await lookups.takePositionAtEnd(place));
  tx.record('task.created', task, { taskId: task.id });
  return task;
}

const lastCreation = new WeakMap<Sql, { lookups: Lookups; access: Access; counter: number }>();

/** Creations that follow each other in one commit, with equal rights, are checked and inserted like a batch. */
async function addAfterOthers(tx: GuildTransaction, project: Row<Project>, input: TaskCreateInput) {
  const { sql, access } = tx;
  const last = lastCreation.get(sql);
  lastCreation.delete(sql);
  const lookups = last?.access === access && last.counter === tx.counter ? last.lookups : new Lookups(tx);
  const task = await addTask(tx, project, input, lookups);
  lastCreation.set(sql, { lookups, access, counter: tx.counter });
  return task;
}

export const createTask = (ctx: ContextOrTransaction, ref: ProjectRef, given: Unchecked<TaskCreateInput>) =>
  quicklyInGuild(ctx, ref.guildId, async (tx) => {
    const task = await addAfterOthers(
      tx,
      tx.project(ref.projectId, 'MANAGE_TASKS'),
      validateInput(TaskCreateInput, given),
    );
    // All its history is at hand, which spares the answer a read.
    return Object.assign(task, { history: tx.historyOf(task.id), latest: { history: MOST_BROUGHT_ALONG } });
  });
