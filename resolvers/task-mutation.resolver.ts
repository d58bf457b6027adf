import { GuildArgs, ProjectArgs, ProjectRecordArgs, VersionArgs } from '../schema/common';
import { Arg, Args, Ctx, ID, Input, Mutation, OptionalArg, Resolver } from '../schema/decorators';
import { TaskType } from '../schema/task';
import { TaskUpsertResultType } from '../schema/task-batch';
import {
  TaskCreateInput,
  TaskMoveInput,
  TasksReorderInput,
  TasksSortInput,
  TaskUpdateInput,
  TaskUpsertInput,
} from '../schema/task-inputs';
import type { Context } from '../src/domain/kernel/context';
import { createTask } from '../src/domain/work/tasks/create-task';
import { deleteTask } from '../src/domain/work/tasks/delete-task';
import { moveTask } from '../src/domain/work/tasks/move-task';
import { reorderTasks } from '../src/domain/work/tasks/reorder-tasks';
import { sortTasks } from '../src/domain/work/tasks/sort-tasks';
import { updateTask } from '../src/domain/work/tasks/update-task';
import { upsertTask } from '../src/domain/work/tasks/upsert-task';

@Resolver()
export class TaskMutationResolver {
  @Mutation(
    'write',
    () => TaskType,
    "Adds a task at its column's end. Needs `MANAGE_TASKS`, and `ASSIGN_TASK` to name assignees.",
  )
  taskCreate(
    @Ctx() ctx: Context,
    @Args(() => ProjectArgs) ref: ProjectArgs,
    @Input(() => TaskCreateInput) input: TaskCreateInput,
  ) {
    return createTask(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => TaskType,
    'Changes, bins or restores a task. Needs permission for the fields that really change.',
  )
  taskUpdate(
    @Ctx() ctx: Context,
    @Args(() => ProjectRecordArgs) ref: ProjectRecordArgs,
    @Input(() => TaskUpdateInput) input: TaskUpdateInput,
  ) {
    return updateTask(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => TaskUpsertResultType,
    'Changes the task with an external id, or else makes it, in the default project unless one is given.',
  )
  taskUpsert(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) { guildId }: GuildArgs,
    @Arg('externalId', () => String, 'What another system calls the task.') externalId: string,
    @OptionalArg('mustExist', () => Boolean, 'Refuses with `VERSION_CONFLICT` instead of making it.')
    mustExist: boolean | null,
    @Input(() => TaskUpsertInput) input: TaskUpsertInput,
  ) {
    return upsertTask(ctx, { guildId, externalId, mustExist }, input);
  }

  @Mutation('write', () => TaskType, 'Moves one task on its board. Needs `SET_STATE`.')
  taskMove(
    @Ctx() ctx: Context,
    @Args(() => ProjectRecordArgs) ref: ProjectRecordArgs,
    @Input(() => TaskMoveInput) input: TaskMoveInput,
  ) {
    return moveTask(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => [ID],
    'Reorders several tasks, all or none, and returns their ids. Needs `SET_STATE`.',
  )
  tasksReorder(
    @Ctx() ctx: Context,
    @Args(() => ProjectArgs) ref: ProjectArgs,
    @Input(() => TasksReorderInput) input: TasksReorderInput,
  ) {
    return reorderTasks(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => [ID],
    "Sorts each column for good, and returns the board's task ids in order. Needs `SET_STATE`.",
  )
  tasksSort(
    @Ctx() ctx: Context,
    @Args(() => ProjectArgs) ref: ProjectArgs,
    @Input(() => TasksSortInput) input: TasksSortInput,
  ) {
    return sortTasks(ctx, ref, input);
  }

  @Mutation(
    'delete',
    () => ID,
    'Deletes a task with its comments and files, and returns its id. Needs `MANAGE_TASKS`.',
  )
  taskDelete(
    @Ctx() ctx: Context,
    @Args(() => ProjectRecordArgs) ref: ProjectRecordArgs,
    @Args(() => VersionArgs) { expectedVersion }: VersionArgs,
  ) {
    return deleteTask(ctx, ref, expectedVersion);
  }
}
