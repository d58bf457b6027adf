import { Ctx, FieldResolver, Float, Int, Resolver, Root } from '../schema/decorators';
import { AssigneeCountType, ColumnCountType, LabelCountType, TaskConnection } from '../schema/task';
import type { Context } from '../src/domain/kernel/context';
import { read } from '../src/domain/kernel/read';
import { columnsOf } from '../src/domain/work/projects/read-projects';
import { NO_TASKS, type TaskPage } from '../src/domain/work/tasks/read-tasks';
import { actors, rolesByIds } from './actors';
import { labels } from './loaders';

@Resolver(() => TaskConnection)
export class TaskCountsResolver {
  @FieldResolver(() => Float, "The sum of the whole list's estimates.")
  async effortSum(@Root() page: TaskPage) {
    return (await page.total()).effort;
  }

  @FieldResolver(() => Int, 'How many of the whole list are assigned to nobody, not even a role.')
  async unassignedCount(@Root() page: TaskPage) {
    return (await page.total()).unassigned;
  }

  @FieldResolver(
    () => [ColumnCountType],
    'The whole list counted by column, in board order, empty columns included.',
  )
  async countsByColumn(@Root() page: TaskPage) {
    const counts = await page.countBy('column');
    return page
      .projects()
      .flatMap(columnsOf)
      .map((column) => ({ column, ...(counts.get(column.id) ?? NO_TASKS) }));
  }

  @FieldResolver(
    () => [AssigneeCountType],
    'The whole list counted by assignee: people, then roles, each from the most.',
  )
  async countsByAssignee(@Ctx() ctx: Context, @Root() page: TaskPage) {
    const [byUser, byRole] = await Promise.all([page.countBy('assignee'), page.countBy('role')]);
    const people = await actors.many(ctx, page.guildId, [...byUser.keys()]);
    const roles = rolesByIds(await read(ctx, page.guildId), [...byRole.keys()]);
    return [
      ...people.map((assignee) => ({ assignee, ...byUser.get(assignee.id) })),
      ...roles.map((assignee) => ({ assignee, ...byRole.get(assignee.id) })),
    ];
  }

  @FieldResolver(() => [LabelCountType], 'The whole list counted by label, from the most.')
  async countsByLabel(@Ctx() ctx: Context, @Root() page: TaskPage) {
    const counts = await page.countBy('label');
    const found = await labels.many(ctx, page.guildId, [...counts.keys()]);
    return found.map((label) => ({ label, ...counts.get(label.id) }));
  }
}
