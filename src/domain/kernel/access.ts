import type { Row } from '../../../entities/columns';
import type { Member } from '../../../entities/member';
import { type Permission, PERMISSIONS, VIEW_PERMISSIONS } from '../../../entities/permission';
import type { Role } from '../../../entities/role';
import { missingPermission } from '../../platform/errors';
import { digest } from '../../platform/secrets';
import { EVERY_MEMBER, holdersOf } from './audience';
import type { Directory } from './directory';

const ADMINISTRATOR_BIT = 8n;
const EVERYTHING: ReadonlySet<Permission> = new Set(PERMISSIONS);

export const isAdministrator = (role: Pick<Role, 'platformPermissions'> | undefined) =>
  (BigInt(role?.platformPermissions ?? 0) & ADMINISTRATOR_BIT) !== 0n;

const fingerprint = (held: ReadonlySet<Permission>) =>
  PERMISSIONS.map((name) => Number(held.has(name))).join('');

/** What someone may do in a guild: a pure function of its directory. It does not know who they are. */
export class Access {
  /** Equal for equal rights. */
  readonly key: string;
  private readonly projectIds = new Map<Permission, string[]>();
  private audiences?: ReadonlySet<string>;

  private constructor(
    private readonly directory: Directory,
    readonly global: ReadonlySet<Permission>,
    readonly byProject: ReadonlyMap<string, ReadonlySet<Permission>>,
  ) {
    const projects = [...byProject].map(([id, held]) => id + fingerprint(held)).sort();
    this.key = digest(fingerprint(global) + projects.join());
  }

  static of(directory: Directory, member: Row<Member>): Access {
    const { guild } = directory;
    const roleIds = [guild.id, ...member.roleIds];
    const grants = [
      ...directory.grantsTo('USER', member.id),
      ...roleIds.flatMap((id) => directory.grantsTo('ROLE', id)),
      ...member.teamIds.flatMap((id) => directory.grantsTo('TEAM', id)),
    ];
    const holdsAll =
      member.id === guild.ownerId || roleIds.some((id) => isAdministrator(directory.roles.get(id)));

    const global = new Set(holdsAll ? PERMISSIONS : []);
    const byProject = new Map<string, ReadonlySet<Permission>>();
    for (const { projectId, permissions } of grants) {
      if (projectId) byProject.set(projectId, new Set([...(byProject.get(projectId) ?? []), ...permissions]));
      else for (const permission of permissions) global.add(permission);
    }
    for (const project of directory.projects.values()) {
      if (project.isPersonal && project.creatorId === member.id) byProject.set(project.id, EVERYTHING);
    }
    return new Access(directory, global, byProject);
  }

  /** For the service's own work, personal projects included. */
  static unrestricted(directory: Directory): Access {
    const personal = [...directory.projects.values()].filter((project) => project.isPersonal);
    return new Access(directory, EVERYTHING, new Map(personal.map(({ id }) => [id, EVERYTHING])));
  }

  can(permission: Permission, projectId?: string | null): boolean {
    if (!projectId) return this.global.has(permission);
    const project = this.directory.projects.get(projectId);
    if (!project) return false;
    return (
      (!project.isPersonal && this.global.has(permission)) || !!this.byProject.get(projectId)?.has(permission)
    );
  }

  /** A refusal gives the project's id only to someone who knows of the project. */
  require(permission: Permission, projectId?: string | null): void {
    if (this.can(permission, projectId)) return;
    const refusal = missingPermission(permission, projectId);
    if (projectId && !this.can('VIEW_TASKS', projectId) && !this.byProject.has(projectId))
      delete refusal.facts.projectId;
    throw refusal;
  }

  projectsWith(permission: Permission): string[] {
    const ids =
      this.projectIds.get(permission) ??
      [...this.directory.projects.keys()].filter((id) => this.can(permission, id));
    this.projectIds.set(permission, ids);
    return ids;
  }

  /** The audiences that these rights belong to. */
  get tokens(): ReadonlySet<string> {
    return (this.audiences ??= new Set([
      EVERY_MEMBER,
      ...VIEW_PERMISSIONS.flatMap((permission) => [
        ...(this.can(permission) ? [holdersOf(permission)] : []),
        ...this.projectsWith(permission).map((projectId) => holdersOf(permission, projectId)),
      ]),
    ]));
  }
}
