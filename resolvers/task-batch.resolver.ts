import { GuildArgs } from '../schema/common';
import { Arg, Args, Ctx, ID, Input, Mutation, Resolver } from '../schema/decorators';
import { TaskType } from '../schema/task';
import { TaskBatchInput, TaskBatchResultType, TaskCreateItem, TaskUpdateItem } from '../schema/task-batch';
import type { Context } from '../src/domain/kernel/context';
import { batchTasks } from '../src/domain/work/tasks/batch-tasks';

@Resolver()
export class TaskBatchResolver {
  @Mutation(
    'write',
    () => TaskBatchResultType,
    'Makes, changes and deletes tasks, all or none. Each needs what it would alone, and deleting the scope `delete`.',
  )
  tasksBatch(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => TaskBatchInput) input: TaskBatchInput,
  ) {
    if (input.delete?.length) ctx.requireScope('delete');
    return batchTasks(ctx, ref, input);
  }

  @Mutation('write', () => [TaskType], 'Makes up to 500 tasks, all or none.')
  async tasksCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => [TaskCreateItem]) create: TaskCreateItem[],
  ) {
    return (await batchTasks(ctx, ref, { create })).created;
  }

  @Mutation('write', () => [TaskType], 'Changes up to 500 tasks, all or none.')
  async tasksUpdate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => [TaskUpdateItem]) update: TaskUpdateItem[],
  ) {
    return (await batchTasks(ctx, ref, { update })).updated;
  }

  @Mutation('delete', () => [ID], 'Deletes up to 500 tasks, all or none, and returns their ids.')
  async tasksDelete(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Arg('ids', () => [ID], 'The tasks.') ids: string[],
  ) {
    return (await batchTasks(ctx, ref, { delete: ids })).deleted;
  }
}
