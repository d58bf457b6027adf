import { mutation, query } from '../graphql';
import { PROJECT, route, RouteTable } from '../route';
import { Task, TASK_NAMES } from '../wire/task';
import { TaskPageFields } from '../wire/task-page';
import { named } from '../wire/types';

const TASKS = `${PROJECT}/tasks`;
const TASK = `${TASKS}/{taskId}`;

const FILTERS = ['labelId', 'statuses', 'assignedUserId', 'milestoneId', 'text'];

const order = named(['ASC', 'DESC']).in.optional().describe('Orders by creation. Board order if left out.');

export const taskRoutes = new RouteTable('Tasks', [
  route.get(TASKS, 'List tasks', {
    permission: 'VIEW_TASKS',
    cached: true,
    document: query('guild.project.tasks', TaskPageFields),
    query: ['first', 'after', 'direction', 'afterTaskId', 'bin', ...FILTERS],
    names: { direction: 'order', statuses: 'status', text: 'q' },
    reads: { order },
    variables: { orderBy: ({ fields }) => fields.order && 'CREATED' },
  }),
  route.post(TASKS, 'Create a task', {
    status: 201,
    permission: 'MANAGE_TASKS',
    example: {
      body: {
        text: 'Write the release notes',
        priority: 2,
        deadline: '2027-03-04',
        subtasks: ['Draft', 'Review'],
      },
    },
    versioned: true,
    document: mutation('taskCreate', Task),
    body: ['dependencyIds'],
    names: TASK_NAMES,
  }),
  route.put(TASKS, 'Reorder tasks on the board', {
    permission: 'SET_STATE',
    example: { body: { task_ids: ['{taskId}'], status: 1 } },
    document: mutation('tasksReorder'),
    body: ['status', 'columnId'],
    wrap: 'task_ids',
  }),
  route.post(`${TASKS}/sort`, 'Sort the board', {
    permission: 'SET_STATE',
    example: { body: { by: 'deadline', order: 'asc' } },
    document: mutation('tasksSort'),
    body: ['direction', 'status'],
    names: { direction: 'order' },
    wrap: 'task_ids',
  }),
  route.get(TASK, 'Get a task', {
    permission: 'VIEW_TASKS',
    cached: true,
    versioned: true,
    document: query('guild.project.task', Task),
  }),
  route.put(TASK, 'Update a task', {
    permission: 'EDIT_TASKS',
    example: { body: { description: 'Mention the new API.', label_ids: ['{labelId}'] } },
    versioned: true,
    document: mutation('taskUpdate', Task),
    body: ['dependencyIds', 'expectedVersion'],
    names: TASK_NAMES,
  }),
  route.delete(TASK, 'Delete a task', {
    permission: 'MANAGE_TASKS',
    versioned: true,
    document: mutation('taskDelete'),
    query: ['expectedVersion'],
  }),
]);
