import type { GraphQLResolveInfo } from 'graphql';
import type { TaskListArgs } from '../schema/task-filter';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { listTasks, type TaskScope } from '../src/domain/work/tasks/read-tasks';
import { spending } from './loader';
import { pageWanted } from './look-ahead';

/** Each list is a statement of its own, which counts as this many records. */
const LIST_COST = 20;

export const taskList = (
  ctx: Context,
  guildId: string,
  scope: TaskScope,
  args: TaskListArgs,
  info: GraphQLResolveInfo,
) =>
  spending(ctx, LIST_COST, () =>
    reading(ctx, guildId, (reader) => listTasks(reader, scope, args, pageWanted(info))),
  );
