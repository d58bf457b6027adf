import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const TOPICS = `${GUILD}/topics`;
const TOPIC = `${TOPICS}/{topicId}`;

const Topic = graphql(`
  fragment Topic on Topic {
    id
    name
    projectId
    inBin
    deleteAt
  }
`);

export const topicRoutes = new RouteTable('Topics', [
  route.get(TOPICS, 'List topics', {
    cached: true,
    document: query('guild.topics', Topic),
    query: ['projectId'],
  }),
  route.post(TOPICS, 'Create a topic', {
    permission: 'MANAGE_TOPICS',
    example: { body: { name: 'Handbook', project_id: 'default' } },
    document: mutation('topicCreate', Topic),
  }),
  route.get(TOPIC, 'Get a topic', {
    permission: 'VIEW_DOCUMENTS',
    cached: true,
    document: query('guild.topic', Topic),
  }),
  route.put(TOPIC, 'Update a topic', {
    permission: 'MANAGE_TOPICS',
    example: { body: { name: 'Team handbook' } },
    document: mutation('topicUpdate', Topic),
  }),
  route.delete(TOPIC, 'Delete a topic and its documents', {
    permission: 'MANAGE_TOPICS',
    document: mutation('topicDelete'),
  }),
]);
