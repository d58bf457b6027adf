import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const ROLES = `${GUILD}/roles`;
const TEAMS = `${GUILD}/teams`;
const permission = 'MANAGE_MEMBERS';

const Role = graphql(`
  fragment Role on Role {
    id
    name
    platformPermissions
    followsGroup
  }
`);

const Team = graphql(`
  fragment Team on Team {
    id
    name
  }
`);

export const groupRoutes = new RouteTable('Members', [
  route.get(ROLES, 'List roles', {
    cached: true,
    document: query('guild.roles', Role),
  }),
  route.post(ROLES, 'Create a role', {
    permission,
    example: { body: { name: 'Designers' } },
    document: mutation('roleCreate', Role),
  }),
  route.put(`${ROLES}/{roleId}`, 'Update a role', {
    permission,
    example: { body: { name: 'Design' } },
    document: mutation('roleUpdate', Role),
  }),
  route.delete(`${ROLES}/{roleId}`, 'Delete a role', {
    permission,
    document: mutation('roleDelete'),
    names: { id: 'role_id' },
  }),
  route.get(TEAMS, 'List teams', {
    cached: true,
    document: query('guild.teams', Team),
  }),
  route.post(TEAMS, 'Create a team', {
    permission,
    example: { body: { name: 'Support' } },
    document: mutation('teamCreate', Team),
  }),
  route.put(`${TEAMS}/{teamId}`, 'Update a team', {
    permission,
    example: { body: { name: 'Customer care' } },
    document: mutation('teamUpdate', Team),
  }),
  route.delete(`${TEAMS}/{teamId}`, 'Delete a team', {
    permission,
    document: mutation('teamDelete'),
  }),
]);
