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
import { TaskConnection, TaskType } from '../schema/task';
import { TaskListArgs } from '../schema/task-filter';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import type { BoardColumn } from '../src/domain/work/projects/read-projects';
import { keyNamed, lookUpTask } from '../src/domain/work/tasks/read-tasks';
import { extentWanted, latestWanted } from './look-ahead';
import { taskList } from './task-list';

const wanted = (info: GraphQLResolveInfo) => ({ latest: latestWanted(info), extent: extentWanted(info) });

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
    return taskList(ctx, guild.id, {}, args, info);
  }

  @FieldResolver(() => TaskType, 'One task.', { nullable: true })
  task(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('id', () => ID, 'The task.') id: string,
    @Info() info: GraphQLResolveInfo,
  ) {
    return reading(ctx, guild.id, (reader) => lookUpTask(reader, { id }, wanted(info)));
  }

  @FieldResolver(() => TaskType, 'The task with a number.', { nullable: true })
  taskByNumber(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('number', () => Int, 'Its number.') number: number,
    @Info() info: GraphQLResolveInfo,
  ) {
    return reading(ctx, guild.id, (reader) => lookUpTask(reader, { number }, wanted(info)));
  }

  @FieldResolver(() => TaskType, 'One task, however it is named.', { nullable: true })
  taskByIdOrNumber(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('idOrNumber', () => String, "The task's id, or its number with or without `#`.") name: string,
    @Info() info: GraphQLResolveInfo,
  ) {
    return reading(ctx, guild.id, (reader) => lookUpTask(reader, keyNamed(name), wanted(info)));
  }

  @FieldResolver(() => TaskType, 'The task that another system knows by an id of its own.', {
    nullable: true,
  })
  taskByExternalId(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('externalId', () => String, 'What the other system calls it.') externalId: string,
    @Info() info: GraphQLResolveInfo,
  ) {
    return reading(ctx, guild.id, (reader) => lookUpTask(reader, { externalId }, wanted(info)));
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
    return taskList(ctx, project.guildId, { projectId: project.id }, args, info);
  }

  @FieldResolver(() => TaskType, 'One of its tasks.', { nullable: true, needs: 'read' })
  task(
    @Ctx() ctx: Context,
    @Root() project: Project,
    @Arg('id', () => ID, 'The task.') id: string,
    @Info() info: GraphQLResolveInfo,
  ) {
    const options = { projectId: project.id, ...wanted(info) };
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
    return taskList(ctx, column.guildId, { projectId: column.projectId, columnId: column.id }, args, info);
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
    return taskList(ctx, label.guildId, { labelId: label.id }, args, info);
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
    return taskList(
      ctx,
      milestone.guildId,
      { projectId: milestone.projectId, milestoneId: milestone.id },
      args,
      info,
    );
  }
}
