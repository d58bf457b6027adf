import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { clearable, GUILD, id } from '../wire/fields';
import { toInput } from '../wire/names';

const ROLES = `${GUILD}/roles`;
const TEAMS = `${GUILD}/teams`;
const permission = 'MANAGE_MEMBERS';

const bitField = z
  .string()
  .describe("The chat platform's bit field in decimal. The value 8 gives every permission.");

const teamBody = z.object({ id: clearable(id), name: z.string() });
const roleBody = teamBody.extend({ platform_permissions: clearable(bitField) });

const team = z.object({ id, name: z.string() }).meta({ id: 'Team' });
const role = z.object({ id, name: z.string(), platform_permissions: bitField }).meta({ id: 'Role' });

const RoleFields = graphql(`
  fragment RoleFields on Role {
    id
    name
    platform_permissions: platformPermissions
  }
`);

export const groupRoutes = new RouteTable('Members', [
  route({
    method: 'GET',
    path: ROLES,
    summary: 'List roles',
    cached: true,
    response: z.object({ roles: z.array(role) }),
    document: graphql(
      `
        query ListRoles($guildId: ID!) {
          guild(id: $guildId) {
            roles {
              ...RoleFields
            }
          }
        }
      `,
      [RoleFields],
    ),
    answer: (data) => data.guild,
  }),
  route({
    method: 'POST',
    path: ROLES,
    summary: 'Create a role',
    permission,
    body: roleBody,
    example: { body: { name: 'Designers' } },
    response: role,
    document: graphql(
      `
        mutation CreateRole($guildId: ID!, $input: RoleCreateInput!) {
          roleCreate(guildId: $guildId, input: $input) {
            ...RoleFields
          }
        }
      `,
      [RoleFields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.roleCreate,
  }),
  route({
    method: 'PUT',
    path: `${ROLES}/{roleId}`,
    summary: 'Update a role',
    permission,
    body: roleBody.omit({ id: true }).partial({ name: true }),
    example: { body: { name: 'Design' } },
    response: role,
    document: graphql(
      `
        mutation UpdateRole($guildId: ID!, $roleId: ID!, $input: RoleUpdateInput!) {
          roleUpdate(guildId: $guildId, id: $roleId, input: $input) {
            ...RoleFields
          }
        }
      `,
      [RoleFields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.roleUpdate,
  }),
  route({
    method: 'DELETE',
    path: `${ROLES}/{roleId}`,
    summary: 'Delete a role',
    permission,
    names: { id: 'role_id' },
    document: graphql(`
      mutation DeleteRole($guildId: ID!, $roleId: ID!) {
        roleDelete(guildId: $guildId, id: $roleId)
      }
    `),
  }),
  route({
    method: 'GET',
    path: TEAMS,
    summary: 'List teams',
    cached: true,
    response: z.object({ teams: z.array(team) }),
    document: graphql(`
      query ListTeams($guildId: ID!) {
        guild(id: $guildId) {
          teams {
            id
            name
          }
        }
      }
    `),
    answer: (data) => data.guild,
  }),
  route({
    method: 'POST',
    path: TEAMS,
    summary: 'Create a team',
    permission,
    body: teamBody,
    example: { body: { name: 'Support' } },
    response: team,
    document: graphql(`
      mutation CreateTeam($guildId: ID!, $input: TeamCreateInput!) {
        teamCreate(guildId: $guildId, input: $input) {
          id
          name
        }
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: body }),
    answer: (data) => data.teamCreate,
  }),
  route({
    method: 'PUT',
    path: `${TEAMS}/{teamId}`,
    summary: 'Update a team',
    permission,
    body: z.object({ name: z.string().optional() }),
    example: { body: { name: 'Customer care' } },
    response: team,
    document: graphql(`
      mutation UpdateTeam($guildId: ID!, $teamId: ID!, $input: TeamUpdateInput!) {
        teamUpdate(guildId: $guildId, id: $teamId, input: $input) {
          id
          name
        }
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: body }),
    answer: (data) => data.teamUpdate,
  }),
  route({
    method: 'DELETE',
    path: `${TEAMS}/{teamId}`,
    summary: 'Delete a team',
    permission,
    document: graphql(`
      mutation DeleteTeam($guildId: ID!, $teamId: ID!) {
        teamDelete(guildId: $guildId, id: $teamId)
      }
    `),
  }),
]);
