import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { computed, reshape } from '../reshape';
import { GUILD, route, RouteTable } from '../route';
import { snakeCase } from '../wire/names';
import { TaskPageFields } from '../wire/task-page';
import { taskPriority, taskStatus } from '../wire/types';

const VIEWS = `${GUILD}/views`;
const VIEW = `${VIEWS}/{viewId}`;

const SavedView = graphql(`
  fragment SavedView on SavedView {
    id
    name
    projectId
    shared
    filter
    orderBy
    order: direction
    layout
    groupBy
    creatorId
    createdAt
  }
`);

const SPELLINGS: Record<string, (value: never) => unknown> = {
  and: spellFilter,
  or: spellFilter,
  not: spellFilter,
  statuses: taskStatus.of,
  priorities: taskPriority.of,
};

/** A filter as a request would send it. */
function spellFilter(filter: object): Record<string, unknown> {
  const fields = Object.entries(filter).map(([field, value]: [string, unknown]) => {
    const spell = (each: unknown) => SPELLINGS[field]?.(each as never) ?? each;
    return [snakeCase(field), Array.isArray(value) ? value.map(spell) : spell(value)] as const;
  });
  return Object.fromEntries(fields);
}

reshape(SavedView, {
  filter: computed(z.record(z.string(), z.unknown()), ({ filter }) => spellFilter(filter as object)),
});

export const viewRoutes = new RouteTable('Saved views', [
  route.get(VIEWS, 'List saved views', {
    cached: true,
    document: query('guild.savedViews', SavedView),
    query: ['projectId'],
    wrap: 'views',
  }),
  route.post(VIEWS, 'Save a view', {
    status: 201,
    permission: 'EDIT_TASKS',
    example: {
      body: {
        name: 'On fire',
        project_id: 'default',
        shared: true,
        filter: { or: [{ priorities: [3] }, { overdue: true }] },
      },
    },
    document: mutation('savedViewCreate', SavedView),
  }),
  route.get(VIEW, 'Get a saved view', { cached: true, document: query('guild.savedView', SavedView) }),
  route.get(`${VIEW}/tasks`, "List a saved view's tasks", {
    document: query('guild.savedView.tasks', TaskPageFields),
    query: ['first', 'after'],
  }),
  route.put(VIEW, 'Update a saved view', {
    example: { body: { layout: 'list', order_by: 'deadline' } },
    document: mutation('savedViewUpdate', SavedView),
  }),
  route.delete(VIEW, 'Delete a saved view', { document: mutation('savedViewDelete') }),
]);
