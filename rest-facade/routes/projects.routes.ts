import { graphql, mutation, query } from '../graphql';
import { GUILD, PROJECT, route, RouteTable } from '../route';

const Project = graphql(`
  fragment Project on Project {
    id
    name
    isDefault
    isPersonal
    creatorId
    manager: managerId
    loggingWebhookUrl
    columns {
      id
      name
      status
    }
    inBin
    deleted_at: deleteAt
  }
`);

export const projectRoutes = new RouteTable('Projects', [
  route.get(`${GUILD}/projects`, 'List projects', {
    cached: true,
    document: query('guild.projects', Project),
  }),
  route.post(`${GUILD}/projects`, 'Create a project', {
    permission: 'MANAGE_PROJECTS',
    example: { body: { name: 'Website', is_personal: false, columns: ['Ideas', 'Doing', 'Review', 'Live'] } },
    document: mutation('projectCreate', Project),
    required: ['is_personal'],
  }),
  route.get(PROJECT, 'Get a project', {
    permission: 'VIEW_TASKS',
    cached: true,
    document: query('guild.project', Project),
  }),
  route.put(PROJECT, 'Update a project', {
    permission: 'MANAGE_PROJECTS',
    example: { body: { name: 'New website' } },
    document: mutation('projectUpdate', Project),
  }),
  route.delete(PROJECT, 'Delete a project', {
    permission: 'MANAGE_PROJECTS',
    document: mutation('projectDelete'),
  }),
]);
