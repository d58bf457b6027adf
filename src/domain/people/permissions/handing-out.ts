import type { SubjectKind } from '../../../../entities/grant';
import { type Permission, PERMISSIONS } from '../../../../entities/permission';
import { AppError } from '../../../platform/errors';
import { isAdministrator } from '../../kernel/access';
import type { GuildTransaction } from '../../kernel/guild-transaction';

// Nobody hands out or takes away what they do not hold, by whatever road.

export function requireEverything(tx: GuildTransaction): void {
  for (const permission of PERMISSIONS) tx.require(permission);
}

/** This refuses even the owner, who would make nothing of the usual words. */
const sharedInPerson = (kind: SubjectKind, permission: Permission) =>
  new AppError(
    'MISSING_PERMISSION',
    `Someone's personal project is shared with this ${kind.toLowerCase()}. Ask another manager to add you, so that nobody lets themselves in.`,
    { permission },
  );

/**
 * Requires all that a role, a team or a user's own grants carry. A share in someone's personal project counts only
 * against `joining` a group oneself: otherwise any member could make a group or a person impossible to manage.
 */
export function requireAllOf(
  tx: GuildTransaction,
  kind: SubjectKind,
  id: string,
  action: 'giving' | 'joining' | 'taking',
): void {
  if (kind === 'ROLE' && isAdministrator(tx.directory.roles.get(id))) requireEverything(tx);
  for (const { projectId, permissions } of tx.directory.grantsTo(kind, id)) {
    const project = projectId ? tx.directory.projects.get(projectId) : undefined;
    if (projectId && (!project || (project.isPersonal && action !== 'joining'))) continue;
    const lacking = project?.isPersonal && permissions.find((held) => !tx.access.can(held, projectId));
    if (lacking) throw sharedInPerson(kind, lacking);
    for (const permission of permissions) tx.require(permission, projectId);
  }
}
