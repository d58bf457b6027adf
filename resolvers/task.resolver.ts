import type { GraphQLResolveInfo } from 'graphql';
import type { Task } from '../entities/task';
import { ActorType } from '../schema/common';
import { Arg, Ctx, FieldResolver, ID, Info, Resolver, Root } from '../schema/decorators';
import { LabelType } from '../schema/label';
import { MemberType } from '../schema/member';
import { MilestoneType } from '../schema/milestone';
import { ColumnType, ProjectType } from '../schema/project';
import { TaskType } from '../schema/task';
import type { Context } from '../src/domain/kernel/context';
import { read, reading } from '../src/domain/kernel/read';
import { milestonesByIds } from '../src/domain/work/milestones/milestones';
import { columnOfTask } from '../src/domain/work/projects/read-projects';
import { membersLosingSight } from '../src/domain/work/tasks/losing-sight';
import { taskIdsInSight, tasksUnder, tasksWaitingFor, taskUrl } from '../src/domain/work/tasks/read-tasks';
import { actors, rolesByIds } from './actors';
import { byId, loader, MAX_RECORDS } from './loader';
import { labels, members, tasks } from './loaders';
import { selectsOnlyIds } from './look-ahead';

const milestones = byId(milestonesByIds);
const bareTasks = byId(taskIdsInSight);
// A list that this limit cuts short is never served: with it the operation reaches too many records.
const waiting = loader(
  (reader, ids) => tasksWaitingFor(reader, ids, MAX_RECORDS + 1),
  (task) => task.blockerId,
);
const children = loader(
  (reader, ids) => tasksUnder(reader, ids, MAX_RECORDS + 1),
  (task) => task.parentId,
);

/** Loads the tasks whose ids were found, unless no more than that is selected. */
async function filledIn(ctx: Context, guildId: string, found: { id: string }[], info: GraphQLResolveInfo) {
  if (selectsOnlyIds(info)) return found;
  const rows = await Promise.all(found.map(({ id }) => tasks.one(ctx, guildId, id)));
  return rows.filter((row) => row !== null);
}

@Resolver(() => TaskType)
export class TaskResolver {
  @FieldResolver(() => String, 'The address of its page.')
  url(@Ctx() ctx: Context, @Root() task: Task) {
    return taskUrl(ctx.services.urls, task);
  }

  @FieldResolver(() => ProjectType, 'Its project.')
  project(@Ctx() ctx: Context, @Root() task: Task) {
    return reading(ctx, task.guildId, (reader) => reader.project(task.projectId));
  }

  @FieldResolver(() => ColumnType, 'Its column.')
  column(@Ctx() ctx: Context, @Root() task: Task) {
    return reading(ctx, task.guildId, (reader) => columnOfTask(reader, task));
  }

  @FieldResolver(() => MilestoneType, 'Its milestone.', { nullable: true })
  milestone(@Ctx() ctx: Context, @Root() task: Task) {
    return task.milestoneId && milestones.one(ctx, task.guildId, task.milestoneId);
  }

  @FieldResolver(() => [LabelType], 'Its labels.')
  labels(@Ctx() ctx: Context, @Root() task: Task) {
    return labels.many(ctx, task.guildId, task.labelIds);
  }

  @FieldResolver(() => [ActorType], 'The members, coworkers and roles that it is assigned to.')
  async assignees(@Ctx() ctx: Context, @Root() task: Task) {
    const people = await actors.many(ctx, task.guildId, task.assignedUserIds);
    return [...people, ...rolesByIds(await read(ctx, task.guildId), task.assignedRoleIds)];
  }

  @FieldResolver(() => [MemberType], 'The members who watch it.')
  watchers(@Ctx() ctx: Context, @Root() task: Task) {
    return members.many(ctx, task.guildId, task.watcherIds);
  }

  @FieldResolver(
    () => [MemberType],
    'Its assignees and watchers who would no longer see it in another project. Needs `MANAGE_TASKS` in both.',
    { needs: 'read' },
  )
  async membersLosingSight(
    @Ctx() ctx: Context,
    @Root() task: Task,
    @Arg('projectId', () => ID, 'The other project.') projectId: string,
  ) {
    const ids = await membersLosingSight(await read(ctx, task.guildId), task, projectId);
    return members.many(ctx, task.guildId, ids);
  }

  @FieldResolver(() => MemberType, 'Who made it; null once they have left.', { nullable: true })
  creator(@Ctx() ctx: Context, @Root() task: Task) {
    return members.one(ctx, task.guildId, task.creatorId);
  }

  @FieldResolver(() => [TaskType], 'The tasks that it waits for, as far as the caller may see them.')
  blockedBy(@Ctx() ctx: Context, @Root() task: Task, @Info() info: GraphQLResolveInfo) {
    if (task.dependencyIds.length === 0) return [];
    return (selectsOnlyIds(info) ? bareTasks : tasks).many(ctx, task.guildId, task.dependencyIds);
  }

  @FieldResolver(
    () => [TaskType],
    'The tasks outside the bin that wait for it, as far as the caller may see them.',
    { needs: 'read' },
  )
  async blocks(@Ctx() ctx: Context, @Root() task: Task, @Info() info: GraphQLResolveInfo) {
    return filledIn(ctx, task.guildId, await waiting.many(ctx, task.guildId, [task.id]), info);
  }

  @FieldResolver(() => [ID], 'The ids of `blockedBy`.')
  async dependencyIds(@Ctx() ctx: Context, @Root() task: Task) {
    return (await bareTasks.many(ctx, task.guildId, task.dependencyIds)).map(({ id }) => id);
  }

  @FieldResolver(() => TaskType, 'The task that it is part of, if the caller may see that.', {
    nullable: true,
    needs: 'read',
  })
  parent(@Ctx() ctx: Context, @Root() task: Task) {
    return task.parentId && tasks.one(ctx, task.guildId, task.parentId);
  }

  @FieldResolver(() => ID, 'The id of `parent`.', { nullable: true })
  parentId(@Ctx() ctx: Context, @Root() task: Task) {
    return task.parentId && bareTasks.one(ctx, task.guildId, task.parentId).then((parent) => parent?.id);
  }

  @FieldResolver(
    () => [TaskType],
    'The tasks outside the bin that are part of it, by number, as far as the caller may see them.',
    { needs: 'read' },
  )
  async children(@Ctx() ctx: Context, @Root() task: Task, @Info() info: GraphQLResolveInfo) {
    return filledIn(ctx, task.guildId, await children.many(ctx, task.guildId, [task.id]), info);
  }
}
