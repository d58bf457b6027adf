import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const LABELS = `${GUILD}/labels`;

const Label = graphql(`
  fragment Label on Label {
    id
    name
    color
    description
  }
`);

export const labelRoutes = new RouteTable('Labels', [
  route.get(LABELS, 'List labels', {
    cached: true,
    document: query('guild.labels', Label),
  }),
  route.post(LABELS, 'Create a label', {
    permission: 'MANAGE_LABELS',
    example: { body: { name: 'bug', color: 'crimson' } },
    document: mutation('labelCreate', Label),
  }),
  route.put(`${LABELS}/{labelId}`, 'Update a label', {
    permission: 'MANAGE_LABELS',
    example: { body: { color: '#2f81f7' } },
    document: mutation('labelUpdate', Label),
  }),
  route.delete(`${LABELS}/{labelId}`, 'Delete a label', {
    permission: 'MANAGE_LABELS',
    document: mutation('labelDelete'),
  }),
]);
