import { z } from 'zod';
import { type Task, TASK_ORDERS } from '../entities/task';
import { listOf } from '../src/platform/validation';
import { BinPageArgs, Direction } from './common';
import { ArgsType, enumOf, ID, InputType, Optional } from './decorators';
import { TaskStatus } from './project';
import { anyText, idList, uuid } from './rules';
import { DateTime } from './scalars';
import { TaskPriority } from './task';

export const FILTER_LIMITS = { depth: 5, conditions: 50 };

/** How a task's property is held against a value or, for `is` and `holds`, against any of a list. */
export type Operator = 'is' | 'holds' | 'from' | 'before';

export interface Comparison {
  property: keyof Task;
  operator: Operator;
}

/** By field. A condition that is no plain comparison has SQL of its own, in `task-filter.sql.ts`. */
export const COMPARISONS = new Map<string, Comparison>();

const Where =
  (property: keyof Task, operator: Operator): PropertyDecorator =>
  (_, field) =>
    void COMPARISONS.set(String(field), { property, operator });

const ids = idList();
const uuids = idList(uuid);
// Inner filters are checked one by one, against the limits of the whole.
const inner = z.custom<TaskFilter>();
const inners = listOf(inner, FILTER_LIMITS.conditions);

@InputType(
  `Which tasks to list. A task must meet every condition given. Filters nest ${FILTER_LIMITS.depth} deep, with ${FILTER_LIMITS.conditions} conditions in all.`,
)
export class TaskFilter {
  @Optional(() => [TaskFilter], 'Meeting all of these.', inners) and?: TaskFilter[];
  @Optional(() => [TaskFilter], 'Meeting any of these.', inners) or?: TaskFilter[];
  @Optional(() => TaskFilter, 'Not meeting this.', inner) not?: TaskFilter;

  @Where('id', 'is') @Optional(() => [ID], 'Any of these tasks.', uuids) ids?: string[];
  @Where('projectId', 'is') @Optional(() => [ID], 'In any of these projects.', ids) projectIds?: string[];
  @Where('columnId', 'is') @Optional(() => ID, 'In this column.', uuid) columnId?: string;
  @Where('status', 'is')
  @Optional(() => [TaskStatus], 'With any of these statuses.', z.array(z.enum(TaskStatus)))
  statuses?: (keyof typeof TaskStatus)[];
  @Where('priority', 'is')
  @Optional(() => [TaskPriority], 'With any of these priorities.', z.array(z.enum(TaskPriority)))
  priorities?: (keyof typeof TaskPriority)[];
  @Where('labelIds', 'holds') @Optional(() => ID, 'With this label.', uuid) labelId?: string;
  @Where('labelIds', 'holds') @Optional(() => [ID], 'With any of these labels.', uuids) labelIds?: string[];
  @Where('milestoneId', 'is') @Optional(() => ID, 'In this milestone.', uuid) milestoneId?: string;
  @Optional(() => Boolean, 'Whether it is in a milestone.') hasMilestone?: boolean;
  @Optional(() => ID, 'A child of this task.', uuid) parentId?: string;
  @Optional(() => Boolean, 'Whether it waits for a task that is visible, unfinished and outside the bin.')
  blocked?: boolean;
  @Optional(() => String, 'With these words in its text, description or subtasks.', anyText(2000))
  text?: string;

  @Optional(() => Boolean, 'If true, assigned to the caller or to one of their roles.')
  assignedToMe?: boolean;
  @Where('assignedUserIds', 'holds')
  @Optional(() => ID, 'Assigned to this member or coworker in person.')
  assignedUserId?: string;
  @Where('assignedUserIds', 'holds')
  @Optional(() => [ID], 'Assigned to any of these members or coworkers in person.', ids)
  assignedUserIds?: string[];
  @Where('assignedRoleIds', 'holds') @Optional(() => ID, 'Assigned to this role.') assignedRoleId?: string;
  @Optional(() => Boolean, 'Whether it is assigned to nobody, not even a role.') unassigned?: boolean;
  @Where('watcherIds', 'holds') @Optional(() => ID, 'Watched by this member.') watcherId?: string;
  @Where('creatorId', 'is') @Optional(() => ID, 'Made by this user.') creatorId?: string;

  @Optional(() => Boolean, 'Whether unfinished and past its deadline.') overdue?: boolean;
  @Where('dueAt', 'from') @Optional(() => DateTime, 'Due at or after this.') dueFrom?: string;
  @Where('dueAt', 'before') @Optional(() => DateTime, 'Due before this.') dueBefore?: string;
  @Where('createdAt', 'from') @Optional(() => DateTime, 'Made at or after this.') createdFrom?: string;
  @Where('createdAt', 'before') @Optional(() => DateTime, 'Made before this.') createdBefore?: string;
  @Where('updatedAt', 'from')
  @Optional(() => DateTime, 'Last changed at or after this.')
  updatedFrom?: string;
  @Where('updatedAt', 'before') @Optional(() => DateTime, 'Last changed before this.') updatedBefore?: string;
  @Where('completedAt', 'from') @Optional(() => DateTime, 'Done at or after this.') completedFrom?: string;
  @Where('completedAt', 'before') @Optional(() => DateTime, 'Done before this.') completedBefore?: string;
}

export const TaskOrder = enumOf(
  'TaskOrder',
  'What a list of tasks is ordered by. `BOARD` is column, then position. Tasks without a deadline, or not completed, go last.',
  TASK_ORDERS,
);

@ArgsType()
export class TaskListArgs extends BinPageArgs {
  @Optional(() => TaskFilter, 'Which tasks.') filter?: TaskFilter | null;
  @Optional(() => TaskOrder, 'Board order if left out.') orderBy?: keyof typeof TaskOrder | null;
  @Optional(() => Direction, 'Rising if left out.') direction?: keyof typeof Direction | null;
  @Optional(() => ID, 'Continues after this task, for a client that has kept no cursor.') afterTaskId?:
    string | null;
}
