import type { z } from 'zod';
import { listOf } from '../src/platform/validation';
import { Field, ID, InputType, ObjectType, Optional } from './decorators';
import { shapeOf } from './input';
import { defaultable, id, ignoreNull, uuid } from './rules';
import { TaskType } from './task';
import { TaskCreateInput, TaskUpdateInput } from './task-inputs';

export const MAX_BATCH = 500;

@InputType('A new task, and where it goes.')
export class TaskCreateItem extends TaskCreateInput {
  @Optional(() => ID, 'Its project; the default one if left out.', defaultable(id)) projectId?: string;
}

@InputType('A task, and the changes to it.')
export class TaskUpdateItem extends TaskUpdateInput {
  @Field(() => ID, 'The task.', uuid) id!: string;
}

const items = <S extends z.ZodType>(item: S) => ignoreNull(listOf(item, MAX_BATCH));

@InputType(`Up to ${MAX_BATCH} writes in all, made in this order.`)
export class TaskBatchInput {
  @Optional(() => [TaskCreateItem], 'Tasks to make.', items(shapeOf(TaskCreateItem)))
  create?: TaskCreateItem[];
  @Optional(() => [TaskUpdateItem], 'Tasks to change.', items(shapeOf(TaskUpdateItem)))
  update?: TaskUpdateItem[];
  @Optional(() => [ID], 'Tasks to delete.', items(uuid)) delete?: string[];
}

@ObjectType('What a batch did, in the order in which it was asked.')
export class TaskBatchResultType {
  @Field(() => [TaskType], 'The new tasks.') created!: object[];
  @Field(() => [TaskType], 'The tasks that were named for an update.') updated!: object[];
  @Field(() => [ID], "The deleted tasks' ids.") deleted!: string[];
}

@ObjectType('A task that was made or changed.')
export class TaskUpsertResultType {
  @Field(() => Boolean, 'Whether it is new.') created!: boolean;
  @Field(() => TaskType, 'The task.') task!: object;
}
