import { z } from 'zod';
import { TASK_STATUSES, type TaskStatus as Status } from '../entities/project';
import { TASK_PRIORITIES, type TaskPriority as Priority } from '../entities/task';
import { listOf } from '../src/platform/validation';
import { Direction } from './common';
import { enumOf, Field, Float, ID, InputType, Int, Optional } from './decorators';
import { shapeOf } from './input';
import { TaskStatus } from './project';
import { anyText, clearable, defaultable, idList, ignoreNull, requiredText, uuid } from './rules';
import { DateOrDateTime } from './scalars';
import { TaskPriority } from './task';

export const MAX_TITLE = 2000;
export const MAX_DESCRIPTION = 50_000;
export const MAX_EXTERNAL_ID = 255;
export const MAX_SUBTASKS = 500;
/** As deep as tasks may be nested. */
export const MAX_LEVELS = 10;

const text = requiredText(MAX_TITLE);
const status = z.enum(TASK_STATUSES);
const dateOrTime = clearable(z.string());
const ids = idList();
const uuids = idList(uuid);
const expectedVersion = ignoreNull(z.int());

export const externalId = requiredText(MAX_EXTERNAL_ID);

const TaskSortField = enumOf('TaskSortField', 'What a board can be sorted by.', [
  'DEADLINE',
  'PRIORITY',
  'TEXT',
  'CREATED',
  'EFFORT',
]);

@InputType('A subtask. An existing one is recognised by its id or, in a whole list, by its text.')
class SubtaskInput {
  @Optional(() => ID, 'The id of an existing subtask.', ignoreNull(uuid)) id?: string;
  @Optional(() => String, 'What to do. It may be left out only to tick or untick one by id.', text)
  text?: string;
  @Optional(() => Boolean, 'Whether it is ticked.', ignoreNull(z.boolean())) done?: boolean;
}

const subtasks = listOf(shapeOf(SubtaskInput), MAX_SUBTASKS).nullable();

/** Each of these is stored in the task's property of the same name. */
@InputType('What a new and a changed task have in common.')
export abstract class TaskFieldsInput {
  @Optional(() => String, 'What to do.', text) text?: string;
  @Optional(() => String, 'More about it.', clearable(anyText(MAX_DESCRIPTION))) description?: string | null;
  @Optional(() => TaskStatus, 'Alone, picks the first column with this status.') status?: Status;
  @Optional(() => ID, 'Its column, which sets its status.') columnId?: string;
  @Optional(() => TaskPriority, 'How pressing it is.') priority?: Priority;
  @Optional(() => Float, 'An estimate, stored as it is sent.', clearable(z.number().min(0))) effort?:
    number | null;
  @Optional(() => DateOrDateTime, 'When work is to begin.', dateOrTime) startDate?: string | null;
  @Optional(() => DateOrDateTime, 'When it is due.', dateOrTime) deadline?: string | null;
  @Optional(() => Int, 'Repeats it after so many days.', clearable(z.int().min(1).max(3650)))
  repeatDaysInterval?: number | null;
  @Optional(
    () => Int,
    'Repeats it on this day of each month, instead of by interval.',
    clearable(z.int().min(1).max(31)),
  )
  repeatAtDayOfMonth?: number | null;
  @Optional(() => DateOrDateTime, 'It does not repeat past this.', dateOrTime) repeatEndDate?: string | null;
  @Optional(() => String, 'What another system calls it. Unique in the guild.', clearable(externalId))
  externalId?: string | null;
  @Optional(
    () => ID,
    'The task that it is part of. Null leaves one that the caller cannot see.',
    clearable(uuid),
  )
  parentId?: string | null;
  @Optional(() => ID, 'A milestone of its project.', clearable(uuid)) milestoneId?: string | null;
  @Optional(() => [ID], 'All members and coworkers that it is assigned to.', ids) assignedUserIds?: string[];
  @Optional(() => [ID], 'All roles that it is assigned to.', ids) assignedRoleIds?: string[];
  @Optional(() => [ID], 'All members who watch it.', ids) watcherIds?: string[];
  @Optional(() => [ID], 'All of its labels.', uuids) labelIds?: string[];
  @Optional(() => [ID], 'All tasks that it waits for. Those that the caller cannot see stay.', uuids)
  dependencyIds?: string[];
}

@InputType('A new task.')
export class TaskCreateInput extends TaskFieldsInput {
  @Field(() => String, 'What to do.', text) override text!: string;
  @Optional(() => TaskStatus, 'Alone, picks the first column with this status.', defaultable(status))
  override status?: Status;
  @Optional(() => ID, 'Its column, which sets its status.', defaultable(uuid)) override columnId?: string;
  @Optional(() => TaskPriority, 'How pressing it is.', defaultable(z.enum(TASK_PRIORITIES)))
  override priority?: Priority;
  @Optional(() => [SubtaskInput], 'Its whole checklist.', subtasks) subtasks?: SubtaskInput[] | null;
}

@InputType('What a task is to be, whether or not it exists. What is left out is kept.')
export class TaskUpsertInput extends TaskFieldsInput {
  @Optional(() => ID, 'Its column, which sets its status.', uuid) override columnId?: string;
  @Optional(() => [SubtaskInput], 'Its whole checklist.', subtasks) subtasks?: SubtaskInput[] | null;
  @Optional(() => ID, 'Moves it to another project, where it keeps its status and loses its milestone.')
  projectId?: string;
  @Optional(() => Boolean, 'Puts it in the bin, or restores it.') inBin?: boolean;
  @Optional(
    () => Int,
    'Refuses the update with `VERSION_CONFLICT` unless the task is at this version.',
    expectedVersion,
  )
  expectedVersion?: number;
}

@InputType('Changes to a task. What is left out is kept, and null clears an optional field.')
export class TaskUpdateInput extends TaskUpsertInput {
  @Optional(() => [ID], 'Members and coworkers to assign.', ids) addAssignedUserIds?: string[];
  @Optional(() => [ID], 'Members and coworkers to unassign.', ids) removeAssignedUserIds?: string[];
  @Optional(() => [ID], 'Roles to assign.', ids) addAssignedRoleIds?: string[];
  @Optional(() => [ID], 'Roles to unassign.', ids) removeAssignedRoleIds?: string[];
  @Optional(() => [ID], 'Watchers to add.', ids) addWatcherIds?: string[];
  @Optional(() => [ID], 'Watchers to remove.', ids) removeWatcherIds?: string[];
  @Optional(() => [ID], 'Labels to add.', uuids) addLabelIds?: string[];
  @Optional(() => [ID], 'Labels to remove.', uuids) removeLabelIds?: string[];
  @Optional(() => [ID], 'Tasks to wait for.', uuids) addDependencyIds?: string[];
  @Optional(() => [ID], 'Tasks to stop waiting for.', uuids) removeDependencyIds?: string[];
  @Optional(() => [SubtaskInput], 'Subtasks to change by id, or to add without one.', subtasks)
  upsertSubtasks?: SubtaskInput[] | null;
  @Optional(() => [ID], 'Subtasks to remove.', uuids) removeSubtaskIds?: string[];
}

@InputType("Where to put a task: beside one neighbour, or else at a column's end.")
export class TaskMoveInput {
  @Optional(() => ID, 'Straight after this task, in its column.', ignoreNull(uuid)) afterId?: string;
  @Optional(() => ID, 'Straight before this task, in its column.', ignoreNull(uuid)) beforeId?: string;
  @Optional(() => ID, "The column; the task's own if left out.", ignoreNull(uuid)) columnId?: string;
}

@InputType('An order for several tasks of a project.')
export class TasksReorderInput {
  @Field(
    () => [ID],
    'The tasks. Alone, they take this order in the places that they already hold.',
    listOf(uuid, 10_000),
  )
  taskIds!: string[];
  @Optional(
    () => TaskStatus,
    'Moves them to the top of the first column with this status.',
    ignoreNull(status),
  )
  status?: Status;
  @Optional(() => ID, 'Moves them to the top of this column.', ignoreNull(uuid)) columnId?: string;
}

@InputType('How to sort a board. Ties keep their order, and missing values go last.')
export class TasksSortInput {
  @Field(() => TaskSortField, 'What to sort by.') by!: keyof typeof TaskSortField;
  @Optional(() => Direction, 'Rising if left out.', ignoreNull(z.enum(Direction)))
  direction?: keyof typeof Direction;
  @Optional(() => TaskStatus, 'Sorts only the columns with this status.', ignoreNull(status)) status?: Status;
  @Optional(() => ID, 'Sorts only this column.', ignoreNull(uuid)) columnId?: string;
}
