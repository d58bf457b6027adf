import { type Permission, PERMISSIONS, VIEW_PERMISSIONS } from '../../../entities/permission';
import type { Role } from '../../../entities/role';
import { missingPermission } from '../../platform/errors';
import { digest } from '../../platform/secrets';
import { EVERY_MEMBER, holdersOf } from './audience';
import type { Directory } from './directory';

const ADMINISTRATOR_BIT = 8n;

export const isAdministrator = (role: Pick<Role, 'platformPermissions'> | undefined) =>
  (BigInt(role?.platformPermissions ?? 0) & ADMINISTRATOR_BIT) !== 0n;

const fingerprint = (held: ReadonlySet<Permission>) =>
  PERMISSIONS.map((name) => Number(held.has(name))).join('');

/** What is granted to one user, role or team, or comes with being the owner or a personal project's creator. */
export interface Holding {
  /** Unique in its directory. */
  name: string;
  global: readonly Permission[];
  byProject: Map<string, readonly Permission[]>;
}

export const EVERYTHING: Holding = { name: 'everything', global: PERMISSIONS, byProject: new Map() };

/**
 * What someone may do in a guild: a pure function of its directory. It does not know who they are. Making one and
 * asking it about a project take no longer for there being many projects.
 */
export class Access {
  readonly global: ReadonlySet<Permission>;
  private readonly projectIds = new Map<Permission, string[]>();
  private audiences?: ReadonlySet<string>;
  private knownKey?: string;

  constructor(
    private readonly directory: Directory,
    private readonly holdings: Holding[],
  ) {
    this.global = new Set(holdings.flatMap(({ global }) => global));
  }

  /** For the service's own work, personal projects included. */
  static unrestricted(directory: Directory): Access {
    return new Access(directory, [EVERYTHING, directory.personalProjects]);
  }

  /** The same grants over a later directory. Only what comes with personal projects is taken from there. */
  over(later: Directory, userId: string): Access {
    const grants = this.holdings.filter((holding) => holding !== this.directory.ownProjectsOf(userId));
    const own = later.ownProjectsOf(userId);
    return new Access(later, own ? [...grants, own] : grants);
  }

  with(more: Holding): Access {
    return new Access(this.directory, [...this.holdings, more]);
  }

  /** Equal for equal rights. */
  get key(): string {
    if (this.knownKey) return this.knownKey;
    const projects = [...this.byProject()].map(([id, held]) => id + fingerprint(held)).sort();
    return (this.knownKey = digest(fingerprint(this.global) + projects.join()));
  }

  /** What is held in single projects, beside what is held guild-wide. */
  byProject(): Map<string, Set<Permission>> {
    const merged = new Map<string, Set<Permission>>();
    for (const [id, held] of this.holdings.flatMap(({ byProject }) => [...byProject]))
      merged.set(id, new Set([...(merged.get(id) ?? []), ...held]));
    return merged;
  }

  can(permission: Permission, projectId?: string | null): boolean {
    if (!projectId) return this.global.has(permission);
    const project = this.directory.projects.get(projectId);
    if (!project) return false;
    return (
      (!project.isPersonal && this.global.has(permission)) ||
      this.holdings.some(({ byProject }) => byProject.get(projectId)?.includes(permission))
    );
  }

  /** A refusal gives the project's id only to someone who knows of the project. */
  require(permission: Permission, projectId?: string | null): void {
    if (this.can(permission, projectId)) return;
    const refusal = missingPermission(permission, projectId);
    if (
      projectId &&
      !this.can('VIEW_TASKS', projectId) &&
      !this.holdings.some(({ byProject }) => byProject.has(projectId))
    )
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
