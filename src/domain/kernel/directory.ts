import { LRUCache } from 'lru-cache';
import type { Row } from '../../../entities/columns';
import type { Grant, SubjectKind } from '../../../entities/grant';
import type { Guild } from '../../../entities/guild';
import type { Member } from '../../../entities/member';
import { PERMISSIONS } from '../../../entities/permission';
import type { Project } from '../../../entities/project';
import type { Role } from '../../../entities/role';
import { type Database, type Sql, Transaction } from '../../platform/database/database';
import { isPlatformId } from '../../platform/ids';
import { ENTRY_BYTES, HEAP_BYTES, weightOf } from '../../platform/weight';
import { Access, EVERYTHING, type Holding, isAdministrator } from './access';
import { type DirectoryRows, findDirectory, findMembers, findNames, type Head } from './guild-heads.sql';

/** One member, with what they may do. */
export interface Membership {
  member: Row<Member>;
  readonly access: Access;
}

const MAX_CACHED_BYTES = Math.floor(HEAP_BYTES / 10);
/** What one directory may remember of its members. Past that it starts again. */
const MAX_REMEMBERED_BYTES = MAX_CACHED_BYTES / 2;
/** Rights that are asked about come to hold a list of projects, and tokens for each. */
const ACCESS_BYTES = { fixed: 2000, perProject: 400 };

/** A guild's settings, projects, roles and grants at one access version. It never changes. */
export class Directory {
  readonly guild: Row<Guild>;
  /** The default project first, then by creation. */
  readonly projects: ReadonlyMap<string, Row<Project>>;
  readonly roles: ReadonlyMap<string, Row<Role>>;
  /** Called when it has come to hold more. */
  onGrowth?: () => void;
  private rememberedBytes = 0;
  private rowBytes?: number;
  readonly personalProjects: Holding = { name: 'personal projects', global: [], byProject: new Map() };
  private readonly holdings = new Map<string, Holding>();
  private readonly grants = new Map<string, Row<Grant>[]>();
  private readonly memberships = new Map<string, Membership>();
  private readonly names = new Map<string, string>();
  /** Members with equal rights share one object. It is found under their holdings' names, and under its key. */
  private readonly accesses = new Map<string, Access>();

  constructor(readonly rows: DirectoryRows) {
    const { guild, projects, roles, grants } = rows;
    [this.guild] = guild;
    this.projects = new Map(projects.map((project) => [project.id, project]));
    this.roles = new Map(roles.map((role) => [role.id, role]));
    for (const grant of grants) {
      const key = `${grant.subjectKind} ${grant.subjectId}`;
      if (!this.grants.get(key)?.push(grant)) this.grants.set(key, [grant]);
      if (grant.projectId) this.holding(key).byProject.set(grant.projectId, grant.permissions);
      else this.holding(key).global = grant.permissions;
    }
    for (const { id, creatorId } of projects.filter(({ isPersonal }) => isPersonal)) {
      this.holding(`CREATOR ${creatorId}`).byProject.set(id, PERMISSIONS);
      this.personalProjects.byProject.set(id, PERMISSIONS);
    }
  }

  /** What it holds. Its rows are also in its maps. */
  get bytes(): number {
    const { projects, roles, grants } = this.rows;
    this.rowBytes ??=
      weightOf(this.rows) + ENTRY_BYTES * (10 + projects.length + roles.length + 2 * grants.length);
    return this.rowBytes + this.rememberedBytes;
  }

  /** Takes the word `default` as well as an id. */
  project(id: string): Row<Project> | undefined {
    return id === 'default' ? this.projects.values().next().value : this.projects.get(id.toLowerCase());
  }

  grantsTo(kind: SubjectKind, id: string): readonly Row<Grant>[] {
    return this.grants.get(`${kind} ${id}`) ?? [];
  }

  subjectsWithGrants(kind: SubjectKind): string[] {
    return [...this.grants.values()].flatMap(([grant]) =>
      grant?.subjectKind === kind ? [grant.subjectId] : [],
    );
  }

  ownProjectsOf(userId: string): Holding | undefined {
    return this.holdings.get(`CREATOR ${userId}`);
  }

  /** For a question or two about each of many members. Nothing is kept. */
  accessOf(member: Row<Member>): Access {
    return new Access(this, this.holdingsOf(member));
  }

  knownMembership(userId: string): Membership | undefined {
    return this.memberships.get(userId);
  }

  /** Those of the users who are members. A transaction passes `remember: false`, since it may yet roll back. */
  async membershipsOf(
    sql: Sql,
    userIds: readonly string[],
    { remember = true } = {},
  ): Promise<Map<string, Membership>> {
    const found = new Map<string, Membership>();
    const missing: string[] = [];
    for (const userId of userIds) {
      const membership = this.memberships.get(userId);
      if (membership) found.set(userId, membership);
      else if (isPlatformId(userId)) missing.push(userId);
    }
    for (const member of missing.length > 0 ? await findMembers(sql, this.guild.id, missing) : []) {
      const membership = this.membershipOf(member);
      found.set(member.id, membership);
      if (!remember || this.memberships.has(member.id)) continue;
      this.makeRoomFor(weightOf(member) + 2 * ENTRY_BYTES);
      this.memberships.set(member.id, membership);
    }
    return found;
  }

  knownName(id: string): string | undefined {
    return this.names.get(id);
  }

  /** What the guild calls those of the users and coworkers that it knows or knew. */
  async namesOf(sql: Sql, ids: readonly string[]): Promise<Map<string, string>> {
    const found = new Map(
      ids.flatMap((id) => (this.names.has(id) ? [[id, this.names.get(id) as string]] : [])),
    );
    const missing = [...new Set(ids)].filter((id) => !found.has(id));
    for (const { id, name } of missing.length > 0 ? await findNames(sql, this.guild.id, missing) : []) {
      if (name === null) continue;
      found.set(id, name);
      if (sql instanceof Transaction) continue;
      this.makeRoomFor(weightOf([id, name]) + ENTRY_BYTES);
      this.names.set(id, name);
    }
    return found;
  }

  /** Their rights are worked out only when asked for: most members are read just to be shown. */
  private membershipOf(member: Row<Member>): Membership {
    let known: Access | undefined;
    const find = () => (known ??= this.sharedAccessOf(member));
    return {
      member,
      get access() {
        return find();
      },
    };
  }

  private sharedAccessOf(member: Row<Member>): Access {
    const holdings = this.holdingsOf(member);
    const names = holdings.map(({ name }) => name).join();
    const found = this.accesses.get(names) ?? new Access(this, holdings);
    const access = this.accesses.get(found.key) ?? found;
    if (!this.accesses.has(names)) this.makeRoomFor(weightOf(names) + ENTRY_BYTES);
    if (!this.accesses.has(access.key))
      this.makeRoomFor(ACCESS_BYTES.fixed + ACCESS_BYTES.perProject * this.projects.size);
    this.accesses.set(names, access).set(access.key, access);
    return access;
  }

  private makeRoomFor(bytes: number): void {
    if ((this.rememberedBytes += bytes) > MAX_REMEMBERED_BYTES) {
      this.memberships.clear();
      this.accesses.clear();
      this.names.clear();
      this.rememberedBytes = bytes;
    }
    this.onGrowth?.();
  }

  private holding(name: string): Holding {
    const holding = this.holdings.get(name) ?? { name, global: [], byProject: new Map() };
    this.holdings.set(name, holding);
    return holding;
  }

  private holdingsOf({ id, roleIds, teamIds }: Row<Member>): Holding[] {
    const roles = [this.guild.id, ...roleIds];
    const holdsAll = id === this.guild.ownerId || roles.some((role) => isAdministrator(this.roles.get(role)));
    const names = [
      `USER ${id}`,
      ...roles.map((role) => `ROLE ${role}`),
      ...teamIds.map((team) => `TEAM ${team}`),
      `CREATOR ${id}`,
    ];
    return [...(holdsAll ? [EVERYTHING] : []), ...names.flatMap((name) => this.holdings.get(name) ?? [])];
  }
}

type Version = Pick<Head, 'epoch' | 'accessVersion'>;

/** Each guild's newest directory. An entry is used only for the very version that it was read at. */
export class Directories {
  private readonly cache = new LRUCache<string, Version & { directory: Directory }>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ directory }) => directory.bytes,
  });
  private readonly loading = new Map<string, Promise<Directory | undefined>>();

  constructor(private readonly db: Database) {}

  cached(guildId: string, head: Version): Directory | undefined {
    const entry = this.cache.get(guildId);
    return entry?.epoch === head.epoch && entry.accessVersion === head.accessVersion
      ? entry.directory
      : undefined;
  }

  /** The directory as of `head` or later; none if the guild is gone. */
  async at(guildId: string, head: Version): Promise<Directory | undefined> {
    const key = `${guildId} ${head.epoch} ${head.accessVersion}`;
    const known = this.cached(guildId, head) ?? this.loading.get(key);
    if (known) return known;
    const loading = this.load(guildId, head).finally(() => this.loading.delete(key));
    this.loading.set(key, loading);
    return loading;
  }

  /** For a transaction, which has one connection and whose reads must not be cached. */
  async within(sql: Sql, guildId: string, head: Version): Promise<Directory | undefined> {
    const cached = this.cached(guildId, head);
    if (cached) return cached;
    const [rows] = await findDirectory(sql, guildId);
    return rows && new Directory(rows);
  }

  private async load(guildId: string, head: Version): Promise<Directory | undefined> {
    const [rows] = await findDirectory(this.db.of(guildId), guildId);
    if (rows?.epoch !== head.epoch) return undefined;
    const directory = new Directory(rows);
    // An entry is weighed only as it is set.
    const keep = () =>
      this.cache.set(guildId, { epoch: rows.epoch, accessVersion: rows.accessVersion, directory });
    directory.onGrowth = () => this.cache.peek(guildId)?.directory === directory && keep();
    keep();
    return directory;
  }
}
