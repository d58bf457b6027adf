import { LRUCache } from 'lru-cache';
import type { Row } from '../../../entities/columns';
import type { Grant, SubjectKind } from '../../../entities/grant';
import type { Guild } from '../../../entities/guild';
import type { Member } from '../../../entities/member';
import type { Project } from '../../../entities/project';
import type { Role } from '../../../entities/role';
import type { Sql } from '../../platform/database/database';
import { isPlatformId } from '../../platform/ids';
import { type DirectoryRows, findDirectory, findMembers, type Head } from '../statements/guild-heads';
import { Access } from './access';

/** One member, with what they may do. */
export interface Standing {
  member: Row<Member>;
  access: Access;
}

const MAX_STANDINGS = 20_000;

/** A guild's settings, projects, roles and grants at one access version. It never changes. */
export class Directory {
  readonly guild: Row<Guild>;
  /** The default project first, then by creation. */
  readonly projects: ReadonlyMap<string, Row<Project>>;
  readonly roles: ReadonlyMap<string, Row<Role>>;
  readonly size: number;
  private readonly grants = new Map<string, Row<Grant>[]>();
  private readonly standings = new Map<string, Standing>();
  /** Members with equal rights share one object, and so share executions of a subscription. */
  private readonly accesses = new Map<string, Access>();

  constructor({ guild, projects, roles, grants }: DirectoryRows) {
    [this.guild] = guild;
    this.projects = new Map(projects.map((project) => [project.id, project]));
    this.roles = new Map(roles.map((role) => [role.id, role]));
    this.size = 10 + projects.length + roles.length + grants.length;
    for (const grant of grants) {
      const key = `${grant.subjectKind} ${grant.subjectId}`;
      if (!this.grants.get(key)?.push(grant)) this.grants.set(key, [grant]);
    }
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

  accessOf(member: Row<Member>): Access {
    const access = Access.of(this, member);
    if (!this.accesses.has(access.key)) this.accesses.set(access.key, access);
    return this.accesses.get(access.key) ?? access;
  }

  knownStanding(userId: string): Standing | undefined {
    return this.standings.get(userId);
  }

  /** Those of the users who are members. A transaction passes `remember: false`, since it may yet roll back. */
  async standingsOf(
    sql: Sql,
    userIds: readonly string[],
    { remember = true } = {},
  ): Promise<Map<string, Standing>> {
    const found = new Map<string, Standing>();
    const missing: string[] = [];
    for (const userId of userIds) {
      const standing = this.standings.get(userId);
      if (standing) found.set(userId, standing);
      else if (isPlatformId(userId)) missing.push(userId);
    }
    for (const member of missing.length > 0 ? await findMembers(sql, this.guild.id, missing) : []) {
      const standing = { member, access: this.accessOf(member) };
      found.set(member.id, standing);
      if (remember && this.standings.size < MAX_STANDINGS) this.standings.set(member.id, standing);
    }
    return found;
  }
}

type Version = Pick<Head, 'epoch' | 'accessVersion'>;

/** Each guild's newest directory. An entry is used only for the very version that it was read at. */
export class Directories {
  private readonly cache = new LRUCache<string, Version & { directory: Directory }>({
    maxSize: 200_000,
    sizeCalculation: ({ directory }) => directory.size,
  });
  private readonly loading = new Map<string, Promise<Directory | undefined>>();

  constructor(private readonly db: Sql) {}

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
    const [rows] = await findDirectory(this.db, guildId);
    if (rows?.epoch !== head.epoch) return undefined;
    const directory = new Directory(rows);
    this.cache.set(guildId, { epoch: rows.epoch, accessVersion: rows.accessVersion, directory });
    return directory;
  }
}
