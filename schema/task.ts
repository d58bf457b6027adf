import { z } from 'zod';
import { TASK_PRIORITIES } from '../entities/task';
import { ActorType, BinPageArgs, connectionOf, Direction } from './common';
import { ArgsType, enumOf, Field, Float, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { LabelType } from './label';
import { ColumnType, TaskStatus } from './project';
import { anyText, idList, uuid } from './rules';
import { DateOrDateTime, DateTime } from './scalars';

export const TaskPriority = enumOf(
  'TaskPriority',
  'How pressing a task is, from the least.',
  TASK_PRIORITIES,
);

const TaskOrder = enumOf(
  'TaskOrder',
  'What a list of tasks is ordered by. `BOARD` is column, then position. Tasks without a deadline go last.',
  ['BOARD', 'CREATED', 'UPDATED', 'DEADLINE', 'PRIORITY'],
);

@ObjectType("An item of a task's checklist.")
export class SubtaskType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'What to do.') text!: string;
  @Field(() => Boolean, 'Whether it is ticked.') done!: boolean;
}

@ObjectType('A card on a board.')
export class TaskType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => Int, 'Its number in the guild: 1, 2, 3…') number!: number;
  @Field(() => Int, 'Rises with each change, but not with comments or reordering.') version!: number;
  @Field(() => String, 'What to do.') text!: string;
  @Field(() => TaskStatus, "Its column's status.") status!: string;
  @Field(() => TaskPriority, 'How pressing it is.') priority!: string;
  @Field(() => String, 'Sorts by bytes within its column.') position!: string;
  @Optional(() => Float, 'An estimate, stored as it was sent.') effort?: number;

  @Optional(() => DateOrDateTime, 'When work is to begin, as it was given.') startDate?: string;
  @Optional(() => DateOrDateTime, 'When it is due, as it was given.') deadline?: string;
  @Optional(() => DateTime, 'The moment at which the deadline passes.') dueAt?: string;
  @Optional(() => Int, 'It repeats after this many days.') repeatDaysInterval?: number;
  @Optional(() => Int, 'It repeats on this day of each month.') repeatAtDayOfMonth?: number;
  @Optional(() => DateOrDateTime, 'It does not repeat past this.') repeatEndDate?: string;

  @Field(() => ID, "Its project's id.") projectId!: string;
  @Field(() => ID, "Its column's id.") columnId!: string;
  @Optional(() => ID, "Its milestone's id.") milestoneId?: string;
  @Field(() => [ID], "Its labels' ids.") labelIds!: string[];
  @Field(() => [ID], 'The ids of the members and coworkers that it is assigned to.')
  assignedUserIds!: string[];
  @Field(() => [ID], 'The ids of the roles that it is assigned to.') assignedRoleIds!: string[];
  @Field(() => [ID], "Its watchers' ids.") watcherIds!: string[];
  @Field(() => ID, 'Who made it, whether or not they are still a member.') creatorId!: string;
  @Field(() => Int, 'How many comments it has.') commentCount!: number;

  @Field(() => Boolean, 'Whether it is in the bin.') inBin!: boolean;
  @Optional(() => DateTime, 'When the bin will purge it.') deleteAt?: string;
  @Optional(() => DateTime, 'When it was last marked done, while it is done.') completedAt?: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
  @Field(() => DateTime, 'When its version last rose.') updatedAt!: string;
}

export const TaskConnection = connectionOf('Task', () => TaskType);

@ObjectType('How many tasks of a list are in one column.')
export class ColumnCountType {
  @Field(() => ColumnType, 'The column.') column!: object;
  @Field(() => Int, 'How many.') count!: number;
}

@ObjectType('How many tasks of a list one member, role or coworker is assigned.')
export class AssigneeCountType {
  @Field(() => ActorType, 'The assignee.') assignee!: object;
  @Field(() => Int, 'How many.') count!: number;
}

@ObjectType('How many tasks of a list carry one label.')
export class LabelCountType {
  @Field(() => LabelType, 'The label.') label!: object;
  @Field(() => Int, 'How many.') count!: number;
}

@InputType('Which tasks to list. A task must meet every condition given.')
export class TaskFilter {
  @Optional(() => [ID], 'In any of these projects.', idList()) projectIds?: string[];
  @Optional(() => ID, 'In this column.', uuid) columnId?: string;
  @Optional(() => [TaskStatus], 'With any of these statuses.', z.array(z.enum(TaskStatus)))
  statuses?: (keyof typeof TaskStatus)[];
  @Optional(() => [TaskPriority], 'With any of these priorities.', z.array(z.enum(TaskPriority)))
  priorities?: (keyof typeof TaskPriority)[];
  @Optional(() => Boolean, 'If true, assigned to the caller or to one of their roles.')
  assignedToMe?: boolean;
  @Optional(() => ID, 'Assigned to this member or coworker in person.') assignedUserId?: string;
  @Optional(() => ID, 'Assigned to this role.') assignedRoleId?: string;
  @Optional(() => ID, 'Watched by this member.') watcherId?: string;
  @Optional(() => ID, 'With this label.', uuid) labelId?: string;
  @Optional(() => ID, 'In this milestone.', uuid) milestoneId?: string;
  @Optional(() => Boolean, 'Whether unfinished and past its deadline.') overdue?: boolean;
  @Optional(() => DateTime, 'Due at or after this.') dueFrom?: string;
  @Optional(() => DateTime, 'Due before this.') dueBefore?: string;
  @Optional(() => String, 'With these words in its text, description or subtasks.', anyText(2000))
  text?: string;
}

@ArgsType()
export class TaskListArgs extends BinPageArgs {
  @Optional(() => TaskFilter, 'Which tasks.') filter?: TaskFilter | null;
  @Optional(() => TaskOrder, 'Board order if left out.') orderBy?: keyof typeof TaskOrder | null;
  @Optional(() => Direction, 'Rising if left out.') direction?: keyof typeof Direction | null;
  @Optional(() => ID, 'Continues after this task, for a client that has kept no cursor.') afterTaskId?:
    string | null;
}
