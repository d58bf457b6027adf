import type { GraphQLResolveInfo } from 'graphql';
import type { Task } from '../entities/task';
import { ActorType, ProjectArgs, ProjectRecordArgs } from '../schema/common';
import { Args, Ctx, FieldResolver, ID, Info, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { LabelType } from '../schema/label';
import { MemberType } from '../schema/member';
import { MilestoneType } from '../schema/milestone';
import { ColumnType, ProjectType } from '../schema/project';
import { TaskType } from '../schema/task';
import {
  TaskCreateInput,
  TaskMoveInput,
  TasksReorderInput,
  TasksSortInput,
  TaskUpdateInput,
} from '../schema/task-inputs';
import type { Context } from '../src/domain/kernel/context';
import { read, reading } from '../src/domain/kernel/read';
import { milestonesByIds } from '../src/domain/work/milestones/milestones';
import { columnOfTask } from '../src/domain/work/projects/read-projects';
import { createTask } from '../src/domain/work/tasks/create-task';
import { deleteTask } from '../src/domain/work/tasks/delete-task';
import { moveTask } from '../src/domain/work/tasks/move-task';
import { taskIdsInSight, tasksWaitingFor } from '../src/domain/work/tasks/read-tasks';
import { reorderTasks } from '../src/domain/work/tasks/reorder-tasks';
import { sortTasks } from '../src/domain/work/tasks/sort-tasks';
import { updateTask } from '../src/domain/work/tasks/update-task';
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

@Resolver(() => TaskType)
export class TaskResolver {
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
    const found = await waiting.many(ctx, task.guildId, [task.id]);
    if (selectsOnlyIds(info)) return found;
    const rows = await Promise.all(found.map(({ id }) => tasks.one(ctx, task.guildId, id)));
    return rows.filter((row) => row !== null);
  }
}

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
  taskDelete(@Ctx() ctx: Context, @Args(() => ProjectRecordArgs) ref: ProjectRecordArgs) {
    return deleteTask(ctx, ref);
  }
}
