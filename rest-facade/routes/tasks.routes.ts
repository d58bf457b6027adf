import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import {
  binOf,
  binQuery,
  clearable,
  direction,
  id,
  ids,
  limit,
  named,
  PROJECT,
  queryNumber,
  taskStatus,
} from '../wire/fields';
import { toInput } from '../wire/names';
import { ListedTask, task, TASK_NAMES, taskBody, taskPatch, toTask, WholeTask } from '../wire/task';

const TASKS = `${PROJECT}/tasks`;
const TASK = `${TASKS}/{taskId}`;

const taskIds = z.object({ task_ids: z.array(id) });

const sortField = named(['DEADLINE', 'PRIORITY', 'TEXT', 'CREATED', 'EFFORT'], (name) =>
  name === 'CREATED' ? 'creation_date' : name.toLowerCase(),
);

export const taskRoutes = new RouteTable('Tasks', [
  route({
    method: 'GET',
    path: TASKS,
    summary: 'List tasks',
    permission: 'VIEW_TASKS',
    cached: true,
    query: z.object({
      limit,
      order: direction.in.optional().describe('Orders by creation. Board order if left out.'),
      after_task_id: id.optional(),
      label_id: id.optional(),
      status: queryNumber(taskStatus.in).optional(),
      assigned_user_id: id.optional(),
      milestone_id: id.optional(),
      q: z.string().optional().describe('Words to find in the text, description or subtasks.'),
      ...binQuery,
    }),
    names: { text: 'q' },
    response: taskIds.extend({ tasks: z.array(task), has_more: z.boolean() }),
    document: graphql(
      `
        query ListTasks(
          $guildId: ID!
          $projectId: ID!
          $first: Int
          $afterTaskId: ID
          $orderBy: TaskOrder
          $direction: Direction
          $filter: TaskFilter
          $bin: BinFilter
        ) {
          guild(id: $guildId) {
            project(id: $projectId) {
              tasks(
                first: $first
                afterTaskId: $afterTaskId
                orderBy: $orderBy
                direction: $direction
                filter: $filter
                bin: $bin
              ) {
                nodes {
                  ...ListedTask
                }
                pageInfo {
                  hasNextPage
                }
              }
            }
          }
        }
      `,
      [ListedTask],
    ),
    variables: ({ path, query: { limit, order, after_task_id, in_bin, status, q, ...filter } }) => ({
      ...path,
      first: limit,
      afterTaskId: after_task_id,
      orderBy: order && ('CREATED' as const),
      direction: order,
      filter: { ...toInput(filter), statuses: status && [status], text: q },
      bin: binOf(in_bin),
    }),
    answer: ({ guild }) => {
      const page = guild?.project?.tasks;
      return (
        page && {
          task_ids: page.nodes.map((node) => node.id),
          tasks: page.nodes.map(toTask),
          has_more: page.pageInfo.hasNextPage,
        }
      );
    },
  }),
  route({
    method: 'POST',
    path: TASKS,
    summary: 'Create a task',
    status: 201,
    permission: 'MANAGE_TASKS',
    body: taskBody,
    example: {
      body: {
        text: 'Write the release notes',
        priority: 2,
        deadline: '2027-03-04',
        subtasks: ['Draft', 'Review'],
      },
    },
    names: TASK_NAMES,
    response: task,
    document: graphql(
      `
        mutation CreateTask($guildId: ID!, $projectId: ID!, $input: TaskCreateInput!) {
          taskCreate(guildId: $guildId, projectId: $projectId, input: $input) {
            ...WholeTask
          }
        }
      `,
      [WholeTask],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body, TASK_NAMES) }),
    answer: (data) => toTask(data.taskCreate),
  }),
  route({
    method: 'PUT',
    path: TASKS,
    summary: 'Reorder tasks on the board',
    permission: 'SET_STATE',
    body: z.object({ task_ids: ids(10_000), status: clearable(taskStatus.in), column_id: clearable(id) }),
    example: { body: { task_ids: ['{taskId}'], status: 1 } },
    response: taskIds,
    document: graphql(`
      mutation ReorderTasks($guildId: ID!, $projectId: ID!, $input: TasksReorderInput!) {
        task_ids: tasksReorder(guildId: $guildId, projectId: $projectId, input: $input)
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data,
  }),
  route({
    method: 'POST',
    path: `${TASKS}/sort`,
    summary: 'Sort the board',
    permission: 'SET_STATE',
    body: z.object({ by: sortField.in, order: clearable(direction.in), status: clearable(taskStatus.in) }),
    example: { body: { by: 'deadline', order: 'asc' } },
    response: taskIds,
    document: graphql(`
      mutation SortTasks($guildId: ID!, $projectId: ID!, $input: TasksSortInput!) {
        task_ids: tasksSort(guildId: $guildId, projectId: $projectId, input: $input)
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: toInput(body, { direction: 'order' }) }),
    answer: (data) => data,
  }),
  route({
    method: 'GET',
    path: TASK,
    summary: 'Get a task',
    permission: 'VIEW_TASKS',
    cached: true,
    response: task,
    document: graphql(
      `
        query GetTask($guildId: ID!, $projectId: ID!, $taskId: ID!) {
          guild(id: $guildId) {
            project(id: $projectId) {
              task(id: $taskId) {
                ...WholeTask
              }
            }
          }
        }
      `,
      [WholeTask],
    ),
    answer: ({ guild }) => guild?.project?.task && toTask(guild.project.task),
  }),
  route({
    method: 'PUT',
    path: TASK,
    summary: 'Update a task',
    permission: 'EDIT_TASKS',
    body: taskPatch,
    example: { body: { description: 'Mention the new API.', label_ids: ['{labelId}'] } },
    names: TASK_NAMES,
    response: task,
    document: graphql(
      `
        mutation UpdateTask($guildId: ID!, $projectId: ID!, $taskId: ID!, $input: TaskUpdateInput!) {
          taskUpdate(guildId: $guildId, projectId: $projectId, id: $taskId, input: $input) {
            ...WholeTask
          }
        }
      `,
      [WholeTask],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body, TASK_NAMES) }),
    answer: (data) => toTask(data.taskUpdate),
  }),
  route({
    method: 'DELETE',
    path: TASK,
    summary: 'Delete a task',
    permission: 'MANAGE_TASKS',
    document: graphql(`
      mutation DeleteTask($guildId: ID!, $projectId: ID!, $taskId: ID!) {
        taskDelete(guildId: $guildId, projectId: $projectId, id: $taskId)
      }
    `),
  }),
]);
