import type { Member, Permission, Project } from '../../../client';
import { EVERY_PERMISSION } from './catalogue';

export interface Subject {
  kind: 'user' | 'role' | 'team';
  id: string;
  name: string;
}

export interface Grants {
  global: readonly Permission[];
  projects: readonly { projectId: string; permissions: readonly Permission[] }[];
  platformPermissions: string;
}

export const NO_GRANTS: Grants = { global: [], projects: [], platformPermissions: '0' };

export const keyOf = ({ kind, id }: Pick<Subject, 'kind' | 'id'>) => `${kind} ${id}`;

/** In a role's bit field from a chat platform, it gives every permission. */
export const ADMINISTRATOR_BIT = 8n;

export const isAdministrator = (bitField: string) => (BigInt(bitField) & ADMINISTRATOR_BIT) !== 0n;

export interface Standing {
  guild: { id: string; ownerId: string };
  /** The project that is asked about, or none for the whole workspace. */
  project?: Project;
  members: ReadonlyMap<string, Member>;
  roles: ReadonlyMap<string, { name: string }>;
  teams: ReadonlyMap<string, { name: string }>;
  grantsOf: (subject: Subject) => Grants;
  /** What the subject itself is granted at this scope. */
  ownOf: (subject: Subject) => readonly Permission[];
}

function groupsOf({ guild, members, roles, teams }: Standing, subject: Subject): Subject[] {
  const member = subject.kind === 'user' ? members.get(subject.id) : undefined;
  const isEveryone = subject.kind === 'role' && subject.id === guild.id;
  const roleIds = [...(isEveryone ? [] : [guild.id]), ...(member?.roleIds ?? [])];
  return [
    ...roleIds.map((id): Subject => ({ kind: 'role', id, name: roles.get(id)?.name ?? 'a role' })),
    ...(member?.teamIds ?? []).map((id): Subject => ({
      kind: 'team',
      id,
      name: teams.get(id)?.name ?? 'a team',
    })),
  ];
}

/** What a subject would hold without its own grant at this scope, each with where it comes from. */
export function inheritedBy(standing: Standing, subject: Subject): Map<Permission, string> {
  const { guild, project, grantsOf, ownOf } = standing;
  const sources = new Map<Permission, string>();
  const add = (permissions: readonly Permission[], source: string) =>
    permissions.forEach((permission) => sources.has(permission) || sources.set(permission, source));

  const keeperId = project?.isPersonal ? project.creatorId : guild.ownerId;
  if (subject.kind === 'user' && subject.id === keeperId)
    add(EVERY_PERMISSION, project?.isPersonal ? 'being its creator' : 'being the owner');
  const groups = groupsOf(standing, subject);
  for (const group of groups) add(ownOf(group), group.name);
  // Nothing that is held workspace-wide reaches into a personal project.
  if (project?.isPersonal) return sources;
  for (const holder of [...groups, subject]) {
    const { global, platformPermissions } = grantsOf(holder);
    if (isAdministrator(platformPermissions))
      add(EVERY_PERMISSION, `${holder.name} being an administrator role`);
    if (project) add(global, holder === subject ? 'a workspace-wide grant' : holder.name);
  }
  return sources;
}

export const heldBy = (standing: Standing, subject: Subject) =>
  new Set([...standing.ownOf(subject), ...inheritedBy(standing, subject).keys()]);
