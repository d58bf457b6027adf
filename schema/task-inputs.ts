import { Direction } from './common';
import { enumOf, Field, Float, ID, InputType, Int, Optional } from './decorators';
import { TaskStatus } from './project';
import { DateOrDateTime } from './scalars';
import { TaskPriority } from './task';

const TaskSortField = enumOf('TaskSortField', 'What a board can be sorted by.', [
  'DEADLINE',
  'PRIORITY',
  'TEXT',
  'CREATED',
  'EFFORT',
]);

@InputType('A subtask. An existing one is recognised by its id or, in a whole list, by its text.')
class SubtaskInput {
  @Optional(() => ID, 'The id of an existing subtask.') id?: string;
  @Optional(() => String, 'What to do. It may be left out only to tick or untick one by id.') text?: string;
  @Optional(() => Boolean, 'Whether it is ticked.') done?: boolean;
}

@InputType('What a new and a changed task have in common.')
abstract class TaskFieldsInput {
  @Optional(() => String, 'More about it.') description?: string;
  @Optional(() => TaskStatus, 'Alone, picks the first column with this status.') status?: string;
  @Optional(() => ID, 'Its column, which sets its status.') columnId?: string;
  @Optional(() => TaskPriority, 'How pressing it is.') priority?: string;
  @Optional(() => Float, 'An estimate, stored as it is sent.') effort?: number;
  @Optional(() => DateOrDateTime, 'When it is due.') deadline?: string;
  @Optional(() => Int, 'Repeats it after 1 to 3,650 days.') repeatDaysInterval?: number;
  @Optional(() => Int, 'Repeats it on this day of each month, instead of by interval.')
  repeatAtDayOfMonth?: number;
  @Optional(() => DateOrDateTime, 'It does not repeat past this.') repeatEndDate?: string;
  @Optional(() => [SubtaskInput], 'Its whole checklist.') subtasks?: SubtaskInput[];
  @Optional(() => ID, 'A milestone of its project.') milestoneId?: string;
  @Optional(() => [ID], 'All members and coworkers that it is assigned to.') assignedUserIds?: string[];
  @Optional(() => [ID], 'All roles that it is assigned to.') assignedRoleIds?: string[];
  @Optional(() => [ID], 'All members who watch it.') watcherIds?: string[];
  @Optional(() => [ID], 'All of its labels.') labelIds?: string[];
  @Optional(() => [ID], 'All tasks that it waits for. Those that the caller cannot see stay.')
  dependencyIds?: string[];
}

@InputType('A new task.')
export class TaskCreateInput extends TaskFieldsInput {
  @Field(() => String, 'What to do.') text!: string;
}

@InputType('Changes to a task. What is left out is kept, and null clears an optional field.')
export class TaskUpdateInput extends TaskFieldsInput {
  @Optional(() => String, 'What to do.') text?: string;
  @Optional(() => ID, 'Moves it to another project, where it keeps its status and loses its milestone.')
  projectId?: string;
  @Optional(() => Boolean, 'Puts it in the bin, or restores it.') inBin?: boolean;
  @Optional(() => Int, 'Refuses the update with `VERSION_CONFLICT` unless the task is at this version.')
  expectedVersion?: number;
  @Optional(() => [ID], 'Members and coworkers to assign.') addAssignedUserIds?: string[];
  @Optional(() => [ID], 'Members and coworkers to unassign.') removeAssignedUserIds?: string[];
  @Optional(() => [ID], 'Roles to assign.') addAssignedRoleIds?: string[];
  @Optional(() => [ID], 'Roles to unassign.') removeAssignedRoleIds?: string[];
  @Optional(() => [ID], 'Watchers to add.') addWatcherIds?: string[];
  @Optional(() => [ID], 'Watchers to remove.') removeWatcherIds?: string[];
  @Optional(() => [ID], 'Labels to add.') addLabelIds?: string[];
  @Optional(() => [ID], 'Labels to remove.') removeLabelIds?: string[];
  @Optional(() => [ID], 'Tasks to wait for.') addDependencyIds?: string[];
  @Optional(() => [ID], 'Tasks to stop waiting for.') removeDependencyIds?: string[];
  @Optional(() => [SubtaskInput], 'Subtasks to change by id, or to add without one.')
  upsertSubtasks?: SubtaskInput[];
  @Optional(() => [ID], 'Subtasks to remove.') removeSubtaskIds?: string[];
}

@InputType("Where to put a task: beside one neighbour, or else at a column's end.")
export class TaskMoveInput {
  @Optional(() => ID, 'Straight after this task, in its column.') afterId?: string;
  @Optional(() => ID, 'Straight before this task, in its column.') beforeId?: string;
  @Optional(() => ID, "The column; the task's own if left out.") columnId?: string;
}

@InputType('An order for several tasks of a project.')
export class TasksReorderInput {
  @Field(() => [ID], 'The tasks. Alone, they take this order in the places that they already hold.')
  taskIds!: string[];
  @Optional(() => TaskStatus, 'Moves them to the top of the first column with this status.') status?: string;
  @Optional(() => ID, 'Moves them to the top of this column.') columnId?: string;
}

@InputType('How to sort a board. Ties keep their order, and missing values go last.')
export class TasksSortInput {
  @Field(() => TaskSortField, 'What to sort by.') by!: string;
  @Optional(() => Direction, 'Rising if left out.') direction?: string;
  @Optional(() => TaskStatus, 'Sorts only the columns with this status.') status?: string;
}
