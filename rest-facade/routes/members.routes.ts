import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const MEMBER = `${GUILD}/members/{userId}`;

const Member = graphql(`
  fragment Member on Member {
    user_id: id
    name
    email
    roleIds
    teamIds
    seat
    bookable
    timezone
    language
  }
`);

export const memberRoutes = new RouteTable('Members', [
  route.get(`${GUILD}/members`, 'List members', {
    document: query('guild.members', Member),
  }),
  route.get(MEMBER, 'Get a member', {
    document: query('guild.member', Member),
  }),
  route.put(MEMBER, 'Add or update a member', {
    permission: 'MANAGE_MEMBERS',
    example: { body: { role_ids: ['{roleId}'] } },
    document: mutation('memberSet', Member),
  }),
  route.delete(MEMBER, 'Remove a member', {
    permission: 'MANAGE_MEMBERS',
    document: mutation('memberRemove'),
  }),
]);
