import { type FilterQuery, type QueryOrderMap, raw, type SelectQueryBuilder } from '@mikro-orm/postgresql';
import type { Row } from '../../../entities/columns';
import type { Guild } from '../../../entities/guild';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import type { Member } from '../../../entities/member';
import type { Permission } from '../../../entities/permission';
import type { Project } from '../../../entities/project';
import type { Sql } from '../../platform/database/database';
import { missingPermission, notFound } from '../../platform/errors';
import { isPlatformId, isUuid } from '../../platform/ids';
import type { Access } from './access';
import { audienceOf, isInAudience } from './audience';
import { changeCursor } from './change-cursor';
import type { Context } from './context';
import type { Directory } from './directory';
import type { Head } from './guild-heads.sql';
import type { Brief } from './long-text';
import { type Page, pageById, type PageRequest } from './paging';
import { type Extent, findRecords, ownsItsIds } from './records.sql';
import { briefFieldsOf } from './select-list';
import type { Services } from './services';
import { inSlices } from './slices';

export type { Extent };

export type SharedReads = <T>(key: string, fetch: (sql: Sql) => Promise<T>) => Promise<T>;

const IDS_A_STATEMENT = 500;
/** A shared read is kept until all who might use it have finished. */
const MOST_IDS_SHARED = 100;

/** The state of a guild that a reader or a transaction starts from. */
export interface View {
  head: Head;
  directory: Directory;
  access: Access;
  /** Absent when the service itself acts, which sees everything. */
  member?: Row<Member>;
  /** Lets readers of one moment, whatever their rights, fetch the same records once. Each still judges them itself. */
  sharedReads?: SharedReads;
}

/** An id of the wrong form names nothing, and must not reach a typed column. */
export const couldBeIdOf = (entity: RecordClass<Identified>) => (ownsItsIds(entity) ? isUuid : isPlatformId);

/** Reads one guild as one member sees it. Every query made here is limited to the guild and to what they may see. */
export class Reader {
  readonly guildId: string;
  readonly services: Services;

  constructor(
    readonly ctx: Context,
    readonly sql: Sql,
    private readonly start: View,
  ) {
    this.guildId = start.directory.guild.id;
    this.services = ctx.services;
  }

  protected get view(): View {
    return this.start;
  }

  get directory(): Directory {
    return this.view.directory;
  }

  get access(): Access {
    return this.view.access;
  }

  get guild(): Row<Guild> {
    return this.directory.guild;
  }

  get head(): Head {
    return this.start.head;
  }

  get cursor(): string {
    return changeCursor(this.head.epoch, this.head.counter);
  }

  get member(): Row<Member> {
    this.ctx.personal = true;
    if (!this.view.member) throw new Error('The service itself is not a member.');
    return this.view.member;
  }

  get userId(): string {
    return this.member.id;
  }

  /** The zone in which the caller's times without an offset are meant. */
  get zone(): string {
    return (this.guild.userTimezones && this.view.member && this.member.timezone) || this.guild.timezone;
  }

  require(permission: Permission, projectId?: string | null): void {
    this.access.require(permission, projectId);
  }

  /** The project that a path names, if the caller holds the permission in it. */
  project(id: string, permission: Permission = 'VIEW_TASKS'): Row<Project> {
    const project = this.directory.project(id);
    if (!project) throw notFound('project');
    // The caller has named it, so its id is no news to them.
    if (!this.access.can(permission, project.id)) throw missingPermission(permission, project.id);
    this.require(permission, project.id);
    return project;
  }

  /** The query that every read of records starts from. Run it with `execute()`, which returns plain rows. */
  select<T extends Identified>(
    entity: RecordClass<T>,
    where: FilterQuery<NoInfer<T>> = {},
  ): SelectQueryBuilder<T> {
    return this.query(entity, { $and: [this.visible(entity), where] });
  }

  all<T extends Identified>(
    entity: RecordClass<T>,
    where?: FilterQuery<NoInfer<T>>,
    orderBy = { id: 'asc' } as QueryOrderMap<NoInfer<T>>,
  ): Promise<Row<T>[]> {
    return this.select(entity, where).orderBy(orderBy).execute<Row<T>[]>();
  }

  /** Like `all`, by id and without long text. */
  allBriefs<T extends Identified>(entity: RecordClass<T>): Promise<Brief<T>[]> {
    return this.selectBriefs(entity, {}).orderBy({ id: 'asc' }).execute<Brief<T>[]>();
  }

  /** Those of the ids that exist and that the caller may see, whole. For many of a kind with long text, use `briefs`. */
  byIds<T extends Identified>(entity: RecordClass<T>, ids: readonly string[]): Promise<Row<T>[]> {
    return this.records(entity, ids, 'whole');
  }

  /** Like `byIds`, without long text. */
  briefs<T extends Identified>(entity: RecordClass<T>, ids: readonly string[]): Promise<Brief<T>[]> {
    return this.records(entity, ids, 'brief');
  }

  /** Like `byIds`, with only their ids. */
  inSight(entity: RecordClass<Identified>, ids: readonly string[]): Promise<{ id: string }[]> {
    return this.records(entity, ids, 'bare');
  }

  /** A record asked for by id: `null` if the guild has none, a refusal if the caller lacks a permission to see it. */
  async lookUp<T extends Identified>(
    entity: RecordClass<T>,
    id: string,
    extent: Extent = 'whole',
  ): Promise<Brief<T> | null> {
    if (!couldBeIdOf(entity)(id)) return null;
    const [row] = await findRecords(this.sql, entity, this.guildId, [id], extent);
    return row && this.admits(entity, row) ? row : null;
  }

  /** Records that are seen through a parent. The caller must have read the parents that `where` names. */
  children<T extends Identified>(
    entity: RecordClass<T>,
    where: FilterQuery<NoInfer<T>>,
  ): SelectQueryBuilder<T> {
    return this.query(entity, where);
  }

  page<T extends Identified>(
    entity: RecordClass<T>,
    where: FilterQuery<NoInfer<T>>,
    request: PageRequest,
  ): Promise<Page<Brief<T>>> {
    return pageById<T, Brief<T>>(() => this.selectBriefs(entity, where), couldBeIdOf(entity), request);
  }

  /** How many the guild has, seen or not: for quotas. */
  countAll<T extends Identified>(
    entity: RecordClass<T>,
    where: FilterQuery<NoInfer<T>> = {},
  ): Promise<number> {
    return this.query(entity, where).getCount();
  }

  sees(entity: RecordClass<Identified>, record: object): boolean {
    const { visibility } = entity;
    if (visibility.to === 'users') {
      return (
        !this.view.member || isInAudience(audienceOf(visibility, record), this.access.tokens, this.userId)
      );
    }
    return audienceOf(visibility, record).some((token) => this.access.tokens.has(token));
  }

  /** Whether a record asked for by id is there for the caller. Throws if all that they lack is a permission. */
  admits(entity: RecordClass<Identified>, record: object, permission?: Permission): boolean {
    const { visibility } = entity;
    const projectId =
      visibility.to === 'holders' && visibility.in ? (record as Record<string, string>)[visibility.in] : null;
    if (projectId && !this.directory.projects.has(projectId)) return false;
    if (permission) this.require(permission, projectId);
    if (visibility.to === 'holders') this.require(visibility.of, projectId);
    return this.sees(entity, record);
  }

  private async records<T extends Identified>(
    entity: RecordClass<T>,
    ids: readonly string[],
    extent: Extent,
  ) {
    const { sharedReads } = this.view;
    const rows = await inSlices([...new Set(ids)].filter(couldBeIdOf(entity)), IDS_A_STATEMENT, (slice) => {
      const find = (sql: Sql) => findRecords(sql, entity, this.guildId, slice, extent);
      return sharedReads && slice.length <= MOST_IDS_SHARED
        ? sharedReads(`${entity.name} ${extent} ${slice.join()}`, find)
        : find(this.sql);
    });
    return rows.filter((row) => this.sees(entity, row));
  }

  private selectBriefs<T extends Identified>(entity: RecordClass<T>, where: FilterQuery<NoInfer<T>>) {
    const query = this.select(entity, where);
    const fields = briefFieldsOf(entity, `"${query.alias}"`);
    return query.select(
      fields.map(({ name, expression }) => (expression ? raw(`${expression} as "${name}"`) : name)),
    );
  }

  private query<T extends Identified>(entity: RecordClass<T>, where: unknown): SelectQueryBuilder<T> {
    return this.sql.em
      .createQueryBuilder<T>(entity)
      .select('*')
      .where({ $and: [{ guildId: this.guildId }, where] } as FilterQuery<T>);
  }

  private visible({ visibility, name }: RecordClass<Identified>): object {
    switch (visibility.to) {
      case 'members':
        return {};
      case 'holders': {
        const global = this.access.can(visibility.of);
        if (!visibility.in) return global ? {} : { id: { $in: [] } };
        const inProjects = { [visibility.in]: { $in: this.access.projectsWith(visibility.of) } };
        return global && this.isNullable(name, visibility.in)
          ? { $or: [inProjects, { [visibility.in]: null }] }
          : inProjects;
      }
      case 'users': {
        if (!this.view.member) return {};
        const isList = (property: string) => property.endsWith('Ids');
        return {
          $or: visibility.in.map((key) => ({
            [key]: isList(key) ? { $contains: [this.userId] } : this.userId,
          })),
        };
      }
      case 'parent':
        throw new Error(`${name} is read through its parent: use children().`);
    }
  }

  private isNullable(entityName: string, property: string): boolean {
    return !!this.sql.em.getMetadata().get(entityName).properties[property]?.nullable;
  }
}
