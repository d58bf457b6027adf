import { Grant } from '../../../entities/grant';
import { Guild } from '../../../entities/guild';
import { Member } from '../../../entities/member';
import { Project } from '../../../entities/project';
import { Role } from '../../../entities/role';
import { Team } from '../../../entities/team';
import { Access } from './access';
import { Directory } from './directory';
import type { View } from './reader';

/** The entities that a transaction has changed in its guild's directory, and what became of each. */
export type DirectoryEdits = Map<{ id: string }, 'saved' | 'deleted'>;

/** The rows with the edited entities of one class in their places, and the new ones at the end. */
function edited<T extends { id: string }>(rows: T[], entity: new () => T, edits: DirectoryEdits): T[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  for (const [record, fate] of edits) {
    if (!(record instanceof entity)) continue;
    if (fate === 'deleted') byId.delete(record.id);
    else byId.set(record.id, { ...record });
  }
  return [...byId.values()];
}

/** The members, roles and teams that are gone, each as a grant names it. */
function deletedSubjects(edits: DirectoryEdits): Set<string> {
  const kinds = Object.entries({ USER: Member, ROLE: Role, TEAM: Team });
  const deleted = [...edits.keys()].filter((record) => edits.get(record) === 'deleted');
  return new Set(
    deleted.flatMap((record) =>
      kinds.flatMap(([kind, entity]) => (record instanceof entity ? `${kind} ${record.id}` : [])),
    ),
  );
}

/**
 * A guild as a transaction has left it so far. The writer keeps the grants that they came with, so that no step can
 * give them the right to the next.
 */
export function editedView(view: View, edits: DirectoryEdits): View {
  const { rows } = view.directory;
  const deleted = deletedSubjects(edits);
  const directory = new Directory({
    ...rows,
    guild: edited(rows.guild, Guild, edits) as [Guild],
    projects: edited(rows.projects, Project, edits),
    roles: edited(rows.roles, Role, edits),
    grants: edited(rows.grants, Grant, edits).filter(
      (grant) => grant.permissions.length > 0 && !deleted.has(`${grant.subjectKind} ${grant.subjectId}`),
    ),
  });
  if (!view.member) return { ...view, directory, access: Access.unrestricted(directory) };
  const [member = view.member] = edited([view.member], Member, edits).filter(
    ({ id }) => id === view.member?.id,
  );
  return { ...view, directory, member, access: view.access.over(directory, member.id) };
}
