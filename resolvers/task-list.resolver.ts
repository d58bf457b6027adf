import type { GraphQLResolveInfo } from 'graphql';
import type { Guild } from '../entities/guild';
import type { Label } from '../entities/label';
import type { Milestone } from '../entities/milestone';
import type { Project } from '../entities/project';
import { Arg, Args, Ctx, FieldResolver, ID, Info, Int, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { LabelType } from '../schema/label';
import { MilestoneType } from '../schema/milestone';
import { ColumnType, ProjectType } from '../schema/project';
import {
  AssigneeCountType,
  ColumnCountType,
  LabelCountType,
  TaskConnection,
  TaskListArgs,
  TaskType,
} from '../schema/task';
import type { Context } from '../src/domain/kernel/context';
import { read, reading } from '../src/domain/kernel/read';
import { type BoardColumn, columnsOf } from '../src/domain/work/projects/read-projects';
import { listTasks, lookUpTask, type TaskPage, type TaskScope } from '../src/domain/work/tasks/read-tasks';
import { actors, rolesByIds } from './actors';
import { spending } from './loader';
import { labels } from './loaders';
import { extentWanted, latestWanted } from './look-ahead';

/** Each list is a statement of its own, which counts as this many records. */
const LIST_COST = 20;

const list = (
  ctx: Context,
  guildId: string,
  scope: TaskScope,
  args: TaskListArgs,
  info: GraphQLResolveInfo,
) =>
  spending(ctx, LIST_COST, () =>
    reading(ctx, guildId, (reader) => listTasks(reader, scope, args, latestWanted(info))),
  );

const TasksField = (description: string) =>
  FieldResolver(() => TaskConnection, description, { needs: 'read' });

@Resolver(() => GuildType)
export class GuildTasksResolver {
  @TasksField('The tasks of every project that the caller may see.')
  tasks(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Args(() => TaskListArgs) args: TaskListArgs,
    @Info() info: GraphQLResolveInfo,
  ) {
    return list(ctx, guild.id, {}, args, info);
  }

  @FieldResolver(() => TaskType, 'One task.', { nullable: true })
  task(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('id', () => ID, 'The task.') id: string,
    @Info() info: GraphQLResolveInfo,
  ) {
    return reading(ctx, guild.id, (reader) =>
      lookUpTask(reader, { id }, { latest: latestWanted(info), extent: extentWanted(info) }),
    );
  }

  @FieldResolver(() => TaskType, 'The task with a number.', { nullable: true })
  taskByNumber(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('number', () => Int, 'Its number.') number: number,
    @Info() info: GraphQLResolveInfo,
  ) {
    return reading(ctx, guild.id, (reader) => lookUpTask(reader, { number }, { extent: extentWanted(info) }));
  }
}

@Resolver(() => ProjectType)
export class ProjectTasksResolver {
  @TasksField('Its tasks.')
  tasks(
    @Ctx() ctx: Context,
    @Root() project: Project,
    @Args(() => TaskListArgs) args: TaskListArgs,
    @Info() info: GraphQLResolveInfo,
  ) {
    return list(ctx, project.guildId, { projectId: project.id }, args, info);
  }

  @FieldResolver(() => TaskType, 'One of its tasks.', { nullable: true, needs: 'read' })
  task(
    @Ctx() ctx: Context,
    @Root() project: Project,
    @Arg('id', () => ID, 'The task.') id: string,
    @Info() info: GraphQLResolveInfo,
  ) {
    const options = { projectId: project.id, latest: latestWanted(info), extent: extentWanted(info) };
    return reading(ctx, project.guildId, (reader) => lookUpTask(reader, { id }, options));
  }
}

@Resolver(() => ColumnType)
export class ColumnTasksResolver {
  @TasksField('Its tasks.')
  tasks(
    @Ctx() ctx: Context,
    @Root() column: BoardColumn,
    @Args(() => TaskListArgs) args: TaskListArgs,
    @Info() info: GraphQLResolveInfo,
  ) {
    return list(ctx, column.guildId, { projectId: column.projectId, columnId: column.id }, args, info);
  }
}

@Resolver(() => LabelType)
export class LabelTasksResolver {
  @TasksField('The tasks that carry it and that the caller may see.')
  tasks(
    @Ctx() ctx: Context,
    @Root() label: Label,
    @Args(() => TaskListArgs) args: TaskListArgs,
    @Info() info: GraphQLResolveInfo,
  ) {
    return list(ctx, label.guildId, { labelId: label.id }, args, info);
  }
}

@Resolver(() => MilestoneType)
export class MilestoneTasksResolver {
  @TasksField('Its tasks.')
  tasks(
    @Ctx() ctx: Context,
    @Root() milestone: Milestone,
    @Args(() => TaskListArgs) args: TaskListArgs,
    @Info() info: GraphQLResolveInfo,
  ) {
    return list(
      ctx,
      milestone.guildId,
      { projectId: milestone.projectId, milestoneId: milestone.id },
      args,
      info,
    );
  }
}

@Resolver(() => TaskConnection)
export class TaskCountsResolver {
  @FieldResolver(
    () => [ColumnCountType],
    'The whole list counted by column, in board order, empty columns included.',
  )
  async countsByColumn(@Root() page: TaskPage) {
    const counts = await page.countBy('column');
    return page
      .projects()
      .flatMap(columnsOf)
      .map((column) => ({ column, count: counts.get(column.id) ?? 0 }));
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
      ...people.map((assignee) => ({ assignee, count: byUser.get(assignee.id) })),
      ...roles.map((assignee) => ({ assignee, count: byRole.get(assignee.id) })),
    ];
  }

  @FieldResolver(() => [LabelCountType], 'The whole list counted by label, from the most.')
  async countsByLabel(@Ctx() ctx: Context, @Root() page: TaskPage) {
    const counts = await page.countBy('label');
    const found = await labels.many(ctx, page.guildId, [...counts.keys()]);
    return found.map((label) => ({ label, count: counts.get(label.id) }));
  }
}
