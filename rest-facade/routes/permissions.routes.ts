import { z } from 'zod';
import { graphql, mutation, query, type ResultOf } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const PERMISSIONS = `${GUILD}/permissions`;
const permission = 'MANAGE_PERMISSIONS';

const target = ['userId', 'roleId', 'teamId', 'projectId'];
const example = { body: { permission: 'MANAGE_LABELS', user_id: '{userId}' } };

const held = z
  .record(z.string(), z.literal(true))
  .meta({ id: 'HeldPermissions', description: 'Held names only.' });
const grants = z.object({ globalPermissions: held, projectPermissions: z.record(z.string(), held) });
const grantsById = z.record(z.string(), grants);

const SetFields = graphql(`
  fragment SetFields on PermissionSet {
    subjectId
    global
    projects {
      projectId
      permissions
    }
    platformPermissions
  }
`);

const MatrixFields = graphql(
  `
    fragment MatrixFields on PermissionMatrix {
      users {
        ...SetFields
      }
      teams {
        ...SetFields
      }
      roles {
        ...SetFields
      }
    }
  `,
  [SetFields],
);

type PermissionSet = ResultOf<typeof SetFields>;

const toHeld = (names: string[]) => Object.fromEntries(names.map((name) => [name, true as const]));

const toGrants = ({ global, projects }: PermissionSet) => ({
  globalPermissions: toHeld(global),
  projectPermissions: Object.fromEntries(
    projects.map(({ projectId, permissions }) => [projectId, toHeld(permissions)]),
  ),
});

const bySubject = (sets: PermissionSet[]) =>
  Object.fromEntries(sets.map((set) => [set.subjectId, toGrants(set)]));

const readsSet = {
  permission,
  cached: true,
  query: ['projectId'],
  response: grants.extend({ platformPermissions: z.string() }).meta({ id: 'Permissions' }),
  answer: (set: PermissionSet) => ({ ...toGrants(set), platformPermissions: set.platformPermissions }),
};

export const permissionRoutes = new RouteTable('Permissions', [
  route.put(`${PERMISSIONS}/grant`, 'Grant a permission', {
    permission,
    example,
    document: mutation('permissionGrant'),
    body: target,
  }),
  route.put(`${PERMISSIONS}/revoke`, 'Revoke a permission', {
    permission,
    example,
    document: mutation('permissionRevoke'),
    body: target,
  }),
  route.put(`${PERMISSIONS}/preset`, 'Apply a preset', {
    permission,
    example: { body: { preset: 'manager', role_id: '{roleId}', project_id: '{projectId}' } },
    document: mutation('permissionPresetApply'),
    body: target,
  }),
  route.get(`${PERMISSIONS}/roles/{roleId}`, "Get a role's permissions", {
    ...readsSet,
    document: query('guild.role.permissions', SetFields),
  }),
  route.get(`${PERMISSIONS}/teams/{teamId}`, "Get a team's permissions", {
    ...readsSet,
    document: query('guild.team.permissions', SetFields),
  }),
  route.get(`${PERMISSIONS}/users/{userId}`, "Get a member's effective permissions", {
    ...readsSet,
    document: query('guild.memberPermissions', SetFields),
  }),
  route.post(`${PERMISSIONS}/matrix`, 'Get the permission matrix', {
    permission,
    example: { body: { user_ids: ['{userId}'], team_ids: ['{teamId}'] } },
    document: query('guild.permissionMatrix', MatrixFields),
    body: ['userIds', 'teamIds', 'roleIds', 'projectId'],
    response: z.object({ users: grantsById, teams: grantsById, roles: grantsById }),
    answer: ({ users, teams, roles }) => ({
      users: bySubject(users),
      teams: bySubject(teams),
      roles: bySubject(roles),
    }),
  }),
]);
