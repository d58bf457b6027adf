import { graphql, mutation, query } from '../graphql';
import { describeAs, flatten, reshape } from '../reshape';
import { GUILD, route, RouteTable } from '../route';
import { ListedTask, Task, TASK_NAMES } from '../wire/task';
import { TASK_FILTERS, taskListQuery, TaskPageFields } from '../wire/task-page';
import { named } from '../wire/types';

// Tasks wherever they are, for programs that keep another system in step.

const TASKS = `${GUILD}/tasks`;
const EXTERNAL = `${TASKS}/external/{externalId}`;

const orderBy = named(['CREATED', 'UPDATED', 'COMPLETED', 'DEADLINE', 'PRIORITY', 'BOARD'])
  .in.optional()
  .transform((given) => given ?? 'CREATED')
  .describe('By creation if left out, which no change to a task disturbs.');

const UpsertFields = graphql(
  `
    fragment UpsertFields on TaskUpsertResult {
      created
      task {
        ...Task
      }
    }
  `,
  [Task],
);

flatten(UpsertFields, 'task');
reshape(UpsertFields, { created: null });
describeAs(UpsertFields, Task);

const TaskBatch = graphql(
  `
    fragment TaskBatch on TaskBatchResult {
      created {
        ...ListedTask
      }
      updated {
        ...ListedTask
      }
      deleted
    }
  `,
  [ListedTask],
);

export const guildTaskRoutes = new RouteTable('Tasks', [
  route.get(TASKS, "List all of a guild's tasks", {
    example: { query: { order_by: 'updated', updated_from: '2027-01-01T00:00:00Z' } },
    document: query('guild.tasks', TaskPageFields),
    query: ['first', 'after', 'orderBy', 'direction', 'bin', ...TASK_FILTERS],
    ...taskListQuery,
    reads: { order_by: orderBy },
  }),
  route.get(`${TASKS}/{idOrNumber}`, 'Get a task by id or number', {
    permission: 'VIEW_TASKS',
    cached: true,
    versioned: true,
    document: query('guild.taskByIdOrNumber', Task),
  }),
  route.get(EXTERNAL, 'Get a task by external id', {
    permission: 'VIEW_TASKS',
    cached: true,
    versioned: true,
    document: query('guild.taskByExternalId', Task),
  }),
  route.put(EXTERNAL, 'Update or create a task by external id', {
    permission: 'EDIT_TASKS',
    example: { body: { text: 'Printer on floor 2 is jammed', priority: 2 } },
    versioned: true,
    document: mutation('taskUpsert', UpsertFields),
    body: ['dependencyIds', 'expectedVersion'],
    names: TASK_NAMES,
    variables: { mustExist: ({ request }) => request.headers['if-match'] !== undefined },
    created: ({ created }) => created,
  }),
  route.post(`${TASKS}/batch`, 'Create, update and delete tasks at once', {
    permission: 'MANAGE_TASKS',
    example: {
      body: {
        create: [{ project_id: 'default', text: 'Order toner' }],
        update: [{ id: '{taskId}', priority: 3 }],
      },
    },
    document: mutation('tasksBatch', TaskBatch),
    body: ['create', 'update', 'delete'],
    names: TASK_NAMES,
  }),
]);
