import { z } from 'zod';
import { TASK_STATUSES } from '../../../../entities/project';
import { TASK_PRIORITIES } from '../../../../entities/task';
import { anyText, clearable, defaultable, id, idList, requiredText, uuid } from '../../../../schema/rules';
import { listOf } from '../../../platform/validation';

export const MAX_SUBTASKS = 500;

const text = requiredText(2000);

export const subtaskInput = z.object({ id: uuid.nullish(), text, done: z.boolean().nullish() });

const fields = {
  text,
  description: clearable(anyText(50_000)),
  status: z.enum(TASK_STATUSES).optional(),
  columnId: uuid.optional(),
  priority: z.enum(TASK_PRIORITIES).optional(),
  effort: clearable(z.number().min(0)),
  deadline: clearable(z.string()),
  repeatDaysInterval: clearable(z.int().min(1).max(3650)),
  repeatAtDayOfMonth: clearable(z.int().min(1).max(31)),
  repeatEndDate: clearable(z.string()),
  subtasks: listOf(subtaskInput, MAX_SUBTASKS).nullish(),
  milestoneId: clearable(uuid),
  assignedUserIds: idList().optional(),
  assignedRoleIds: idList().optional(),
  watcherIds: idList().optional(),
  labelIds: idList(uuid).optional(),
  dependencyIds: idList(uuid).optional(),
};

export const taskCreateInput = z.object({
  ...fields,
  status: defaultable(fields.status),
  columnId: defaultable(fields.columnId),
  priority: defaultable(fields.priority),
});

export const taskUpdateInput = z.object({
  ...fields,
  text: text.optional(),
  projectId: id.optional(),
  inBin: z.boolean().optional(),
  expectedVersion: z.int().nullish(),
  addAssignedUserIds: fields.assignedUserIds,
  removeAssignedUserIds: fields.assignedUserIds,
  addAssignedRoleIds: fields.assignedRoleIds,
  removeAssignedRoleIds: fields.assignedRoleIds,
  addWatcherIds: fields.watcherIds,
  removeWatcherIds: fields.watcherIds,
  addLabelIds: fields.labelIds,
  removeLabelIds: fields.labelIds,
  addDependencyIds: fields.dependencyIds,
  removeDependencyIds: fields.dependencyIds,
  upsertSubtasks: listOf(subtaskInput.partial({ text: true }), MAX_SUBTASKS).nullish(),
  removeSubtaskIds: idList(uuid).optional(),
});

export type TaskCreate = z.output<typeof taskCreateInput>;
export type TaskUpdate = z.output<typeof taskUpdateInput>;
