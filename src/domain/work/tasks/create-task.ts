import { Task } from '../../../../entities/task';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import type { ProjectRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { checkReferences } from './check-references';
import { defaultsFor } from './new-task-defaults';
import { placeIn, positionAtEnd, putInColumn, requireOpen } from './placement';
import { readSchedule, setDueTimesOf } from './schedule';
import { editSubtasks } from './subtasks';
import { taskCreateInput } from './task-input';

export const createTask = (ctx: Context, ref: ProjectRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const project = tx.project(ref.projectId, 'MANAGE_TASKS');
    const input = validate(taskCreateInput, given);
    if (input.assignedUserIds?.length || input.assignedRoleIds?.length) tx.require('ASSIGN_TASK', project.id);
    requireOpen(project);

    const place = placeIn(project, input);
    const schedule = readSchedule(tx, input);
    const task = tx.create(Task, {
      ...input,
      ...schedule,
      ...(await defaultsFor(tx, project, input)),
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
    await checkReferences(tx, task);
    putInColumn(tx, task, place, await positionAtEnd(tx, place));
    tx.record('task.created', task, { taskId: task.id });
    return task;
  });
