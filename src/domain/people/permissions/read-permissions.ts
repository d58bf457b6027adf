import type { SubjectKind } from '../../../../entities/grant';
import { Member } from '../../../../entities/member';
import { type Permission, PERMISSIONS } from '../../../../entities/permission';
import { Role } from '../../../../entities/role';
import { Team } from '../../../../entities/team';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { PermissionMatrixInput } from '../../../../schema/permission';
import { notFound, unknownReference } from '../../../platform/errors';
import type { Reader } from '../../kernel/reader';

export interface PermissionSet {
  subjectId: string;
  global: Permission[];
  projects: { projectId: string; permissions: Permission[] }[];
  platformPermissions: string;
}

const inOrder = (held: ReadonlySet<Permission>) => PERMISSIONS.filter((permission) => held.has(permission));

/** Reading about others takes `MANAGE_PERMISSIONS`: guild-wide, or in the one project that is asked about. */
function requireOverview(reader: Reader, projectId: string | undefined): void {
  if (!projectId || !reader.access.can('MANAGE_PERMISSIONS', projectId)) reader.require('MANAGE_PERMISSIONS');
}

/** Anyone can manage a project, by making a personal one. That must tell them nothing of what holds guild-wide. */
const withinOverview = (reader: Reader, set: PermissionSet): PermissionSet =>
  reader.access.can('MANAGE_PERMISSIONS') ? set : { ...set, global: [], platformPermissions: '0' };

function scopeOf(reader: Reader, projectId: string | null | undefined): string | undefined {
  if (!projectId) return undefined;
  const project = reader.directory.project(projectId);
  if (
    project &&
    (reader.access.can('VIEW_TASKS', project.id) || reader.access.can('MANAGE_PERMISSIONS', project.id))
  ) {
    return project.id;
  }
  throw unknownReference('projectId', 'a project of this guild');
}

/** Others' personal projects stay out of sight, even of those who manage permissions. */
const overseen = (reader: Reader, scope: string | undefined) => (projectId: string) =>
  projectId === (scope ?? projectId) &&
  (reader.access.can('MANAGE_PERMISSIONS', projectId) || reader.access.can('VIEW_TASKS', projectId));

function direct(
  reader: Reader,
  kind: SubjectKind,
  subjectId: string,
  scope: string | undefined,
): PermissionSet {
  const grants = reader.directory.grantsTo(kind, subjectId);
  const shown = overseen(reader, scope);
  return withinOverview(reader, {
    subjectId,
    global: grants.find(({ projectId }) => !projectId)?.permissions ?? [],
    projects: grants.flatMap(({ projectId, permissions }) =>
      projectId && shown(projectId) ? [{ projectId, permissions }] : [],
    ),
    platformPermissions:
      (kind === 'ROLE' && reader.directory.roles.get(subjectId)?.platformPermissions) || '0',
  });
}

/** What is granted to a role or a team itself. */
export function directPermissions(
  reader: Reader,
  kind: SubjectKind,
  subjectId: string,
  projectId?: string | null,
) {
  const scope = scopeOf(reader, projectId);
  requireOverview(reader, scope);
  return direct(reader, kind, subjectId, scope);
}

/** All that a member holds, by whatever road. */
export async function effectivePermissions(
  reader: Reader,
  userId: string,
  projectId?: string | null,
): Promise<PermissionSet> {
  const scope = scopeOf(reader, projectId);
  const isSelf = userId === reader.userId;
  if (!isSelf) requireOverview(reader, scope);
  const membership = (await reader.directory.membershipsOf(reader.sql, [userId])).get(userId);
  if (!membership) throw notFound('member');

  const { access, member } = membership;
  const shown = isSelf
    ? (id: string) => reader.directory.projects.has(id) && id === (scope ?? id)
    : overseen(reader, scope);
  const bitFields = [reader.guildId, ...member.roleIds].map(
    (roleId) => reader.directory.roles.get(roleId)?.platformPermissions,
  );
  const set = {
    subjectId: userId,
    global: inOrder(access.global),
    projects: [...access.byProject()]
      .filter(([id]) => shown(id))
      .map(([id, held]) => ({ projectId: id, permissions: inOrder(held) })),
    platformPermissions: String(bitFields.reduce((all, bits) => all | BigInt(bits ?? 0), 0n)),
  };
  return isSelf ? set : withinOverview(reader, set);
}

export const heldPermissions = ({ access }: Reader, projectId?: string) =>
  PERMISSIONS.filter((permission) => access.can(permission, projectId));

/** The direct grants of the subjects named; with none named, of every subject that has any. */
export async function permissionMatrix(reader: Reader, given: Unchecked<PermissionMatrixInput>) {
  const { projectId, ...named } = validateInput(PermissionMatrixInput, given);
  const scope = scopeOf(reader, projectId);
  requireOverview(reader, scope);
  const everyone = !named.userIds && !named.teamIds && !named.roleIds;

  const column = async (
    kind: SubjectKind,
    entity: typeof Member | typeof Team | typeof Role,
    field: keyof typeof named,
  ) => {
    const ids = named[field] ?? [];
    if ((await reader.byIds<Member | Team | Role>(entity, ids)).length < ids.length) {
      throw unknownReference(field, `a ${entity.name.toLowerCase()} of this guild`);
    }
    const sets = (everyone ? reader.directory.subjectsWithGrants(kind) : ids).map((id) =>
      direct(reader, kind, id, scope),
    );
    return everyone ? sets.filter(({ global, projects }) => global.length + projects.length > 0) : sets;
  };
  return {
    users: await column('USER', Member, 'userIds'),
    teams: await column('TEAM', Team, 'teamIds'),
    roles: await column('ROLE', Role, 'roleIds'),
  };
}
