import { z } from 'zod';
import { graphql, type ResultOf } from '../graphql';
import { route, RouteTable } from '../route';
import { clearable, GUILD, id, ids, named } from '../wire/fields';
import { toInput } from '../wire/names';

const PERMISSIONS = `${GUILD}/permissions`;
const permission = 'MANAGE_PERMISSIONS';

const permissionName = named(
  // prettier-ignore
  [
    'VIEW_TASKS', 'VIEW_DOCUMENTS', 'VIEW_FILES',
    'MANAGE_TASKS', 'EDIT_TASKS', 'SET_STATE', 'ASSIGN_TASK', 'UNASSIGN_TASK', 'COMMENT_TASKS', 'MANAGE_DOCUMENTS',
    'MANAGE_FILES', 'CREATE_EVENTS', 'MANAGE_BOOKING_LINKS', 'CREATE_PERSONAL_PROJECTS',
    'MANAGE_PROJECTS', 'MANAGE_MILESTONES', 'MANAGE_LABELS', 'MANAGE_TOPICS', 'MANAGE_TICKETS', 'VIEW_WORKSPACE_HEALTH',
    'MANAGE_PAGES', 'MANAGE_MEMBERS', 'MANAGE_PERMISSIONS', 'MANAGE_SETTINGS',
  ],
  (name) => name,
);

const target = z.object({
  user_id: clearable(id),
  role_id: clearable(id),
  team_id: clearable(id),
  project_id: clearable(id),
});
const permissionBody = target.extend({ permission: permissionName.in });
const example = { body: { permission: 'MANAGE_LABELS', user_id: '{userId}' } };

const held = z
  .record(z.string(), z.literal(true))
  .meta({ id: 'HeldPermissions', description: 'Held names only.' });
const grants = z.object({ globalPermissions: held, projectPermissions: z.record(z.string(), held) });
const permissionSet = grants.extend({ platformPermissions: z.string() }).meta({ id: 'Permissions' });
const grantsById = z.record(z.string(), grants);
const query = z.object({ project_id: id.optional().describe('Keeps this project alone.') });

const Fields = graphql(`
  fragment PermissionFields on PermissionSet {
    subjectId
    global
    projects {
      projectId
      permissions
    }
    platformPermissions
  }
`);

type Node = ResultOf<typeof Fields>;

const toHeld = (names: string[]) => Object.fromEntries(names.map((name) => [name, true as const]));

const toGrants = ({ global, projects }: Node) => ({
  globalPermissions: toHeld(global),
  projectPermissions: Object.fromEntries(
    projects.map(({ projectId, permissions }) => [projectId, toHeld(permissions)]),
  ),
});

const toSet = (node: Node | undefined) =>
  node && { ...toGrants(node), platformPermissions: node.platformPermissions };

const bySubject = (nodes: Node[]) =>
  Object.fromEntries(nodes.map((node) => [node.subjectId, toGrants(node)]));

export const permissionRoutes = new RouteTable('Permissions', [
  route({
    method: 'PUT',
    path: `${PERMISSIONS}/grant`,
    summary: 'Grant a permission',
    permission,
    body: permissionBody,
    example,
    document: graphql(`
      mutation Grant($guildId: ID!, $input: PermissionInput!) {
        permissionGrant(guildId: $guildId, input: $input)
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
  }),
  route({
    method: 'PUT',
    path: `${PERMISSIONS}/revoke`,
    summary: 'Revoke a permission',
    permission,
    body: permissionBody,
    example,
    document: graphql(`
      mutation Revoke($guildId: ID!, $input: PermissionInput!) {
        permissionRevoke(guildId: $guildId, input: $input)
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
  }),
  route({
    method: 'PUT',
    path: `${PERMISSIONS}/preset`,
    summary: 'Apply a preset',
    permission,
    body: target.extend({ preset: named(['NONE', 'VIEWER', 'MEMBER', 'MANAGER', 'ADMIN']).in }),
    example: { body: { preset: 'manager', role_id: '{roleId}', project_id: '{projectId}' } },
    document: graphql(`
      mutation ApplyPreset($guildId: ID!, $input: PresetInput!) {
        permissionPresetApply(guildId: $guildId, input: $input)
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
  }),
  route({
    method: 'GET',
    path: `${PERMISSIONS}/roles/{roleId}`,
    summary: "Get a role's permissions",
    permission,
    cached: true,
    query,
    response: permissionSet,
    document: graphql(
      `
        query RolePermissions($guildId: ID!, $roleId: ID!, $projectId: ID) {
          guild(id: $guildId) {
            role(id: $roleId) {
              permissions(projectId: $projectId) {
                ...PermissionFields
              }
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, query }) => ({ ...path, ...toInput(query) }),
    answer: ({ guild }) => toSet(guild?.role?.permissions),
  }),
  route({
    method: 'GET',
    path: `${PERMISSIONS}/teams/{teamId}`,
    summary: "Get a team's permissions",
    permission,
    cached: true,
    query,
    response: permissionSet,
    document: graphql(
      `
        query TeamPermissions($guildId: ID!, $teamId: ID!, $projectId: ID) {
          guild(id: $guildId) {
            team(id: $teamId) {
              permissions(projectId: $projectId) {
                ...PermissionFields
              }
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, query }) => ({ ...path, ...toInput(query) }),
    answer: ({ guild }) => toSet(guild?.team?.permissions),
  }),
  route({
    method: 'GET',
    path: `${PERMISSIONS}/users/{userId}`,
    summary: "Get a member's effective permissions",
    permission,
    cached: true,
    query,
    response: permissionSet,
    document: graphql(
      `
        query MemberPermissions($guildId: ID!, $userId: ID!, $projectId: ID) {
          guild(id: $guildId) {
            memberPermissions(userId: $userId, projectId: $projectId) {
              ...PermissionFields
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, query }) => ({ ...path, ...toInput(query) }),
    answer: ({ guild }) => toSet(guild?.memberPermissions),
  }),
  route({
    method: 'POST',
    path: `${PERMISSIONS}/matrix`,
    summary: 'Get the permission matrix',
    permission,
    body: z.object({
      user_ids: clearable(ids()),
      team_ids: clearable(ids()),
      role_ids: clearable(ids()),
      project_id: clearable(id),
    }),
    example: { body: { user_ids: ['{userId}'], team_ids: ['{teamId}'] } },
    response: z.object({ users: grantsById, teams: grantsById, roles: grantsById }),
    document: graphql(
      `
        query PermissionMatrix($guildId: ID!, $input: PermissionMatrixInput!) {
          guild(id: $guildId) {
            permissionMatrix(input: $input) {
              users {
                ...PermissionFields
              }
              teams {
                ...PermissionFields
              }
              roles {
                ...PermissionFields
              }
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: ({ guild }) => {
      const matrix = guild?.permissionMatrix;
      return (
        matrix && {
          users: bySubject(matrix.users),
          teams: bySubject(matrix.teams),
          roles: bySubject(matrix.roles),
        }
      );
    },
  }),
]);
