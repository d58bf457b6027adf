import { TASK_PRIORITIES } from '../entities/task';
import { ActorType, connectionOf } from './common';
import { enumOf, Field, Float, ID, Int, ObjectType, Optional } from './decorators';
import { LabelType } from './label';
import { ColumnType, TaskStatus } from './project';
import { DateOrDateTime, DateTime } from './scalars';

export const TaskPriority = enumOf(
  'TaskPriority',
  'How pressing a task is, from the least.',
  TASK_PRIORITIES,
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
  @Optional(() => String, 'What another system calls it. Unique in the guild.') externalId?: string;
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
  @Optional(() => DateTime, 'When it was first in progress, since it was made or last repeated.')
  startedAt?: string;
  @Optional(() => DateTime, 'When it was last marked done, while it is done.') completedAt?: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
  @Field(() => DateTime, 'When its version last rose.') updatedAt!: string;
}

export const TaskConnection = connectionOf('Task', () => TaskType);

@ObjectType('How many tasks of a list are in one column.')
export class ColumnCountType {
  @Field(() => ColumnType, 'The column.') column!: object;
  @Field(() => Int, 'How many.') count!: number;
  @Field(() => Float, 'The sum of their estimates.') effort!: number;
}

@ObjectType('How many tasks of a list one member, role or coworker is assigned.')
export class AssigneeCountType {
  @Field(() => ActorType, 'The assignee.') assignee!: object;
  @Field(() => Int, 'How many.') count!: number;
  @Field(() => Float, 'The sum of their estimates.') effort!: number;
}

@ObjectType('How many tasks of a list carry one label.')
export class LabelCountType {
  @Field(() => LabelType, 'The label.') label!: object;
  @Field(() => Int, 'How many.') count!: number;
  @Field(() => Float, 'The sum of their estimates.') effort!: number;
}
