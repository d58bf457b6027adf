import type { EntityManager, FilterQuery } from '@mikro-orm/postgresql';
import type { Change, FieldChange } from '../../../entities/change';
import type { Instant, Row } from '../../../entities/columns';
import { Guild } from '../../../entities/guild';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import type { PermissionCheck } from '../../../entities/idempotency-key';
import type { Permission } from '../../../entities/permission';
import type { Project } from '../../../entities/project';
import type { Transaction } from '../../platform/database/database';
import { notFound, unknownReference } from '../../platform/errors';
import { newId } from '../../platform/ids';
import { audienceOf, EVERY_MEMBER } from './audience';
import { appendChanges } from './change-log.sql';
import type { Context } from './context';
import { apply, type Patch } from './diff';
import type { Head, LockedHead } from './guild-heads.sql';
import { couldBeIdOf, Reader, type View } from './reader';
import type { ProjectRecordRef } from './refs';

export type ChangeType = `${string}.${string}`;

export interface ChangeFacts {
  fields?: FieldChange[];
  /** For a record that has no name of its own. */
  title?: string;
  /** The record that it is seen through, for a comment or an attachment. */
  parent?: Identified;
  /** Instead of those who may see the record. */
  audience?: string[];
  /** Puts the entry in this task's history. */
  taskId?: string;
}

/** Changes to these kinds make every cached directory of the guild obsolete. */
const DIRECTORY_CHANGE = /^(guild|member|role|team|access|project)\.(?!reordered)/;
/** Where a record stands, as against what it says. */
const PLACE_FIELD = /^(projectId|columnId|status|milestoneId|topicId|inBin|deleteAt)$/;
const TITLE_FIELD = /^(title|name|text)$/;
const MAX_TITLE = 200;

const nameOf = (entity: { name: string }) => entity.name.replace(/\B[A-Z]/g, ' $&').toLowerCase();

function titleOf(record: object): string | null {
  const { text, title, name } = record as Record<string, string | undefined>;
  return (title ?? name ?? text)?.slice(0, MAX_TITLE).toWellFormed() ?? null;
}

/** A command's hold on one guild. Nobody else writes there until it ends. */
export class GuildTransaction extends Reader {
  readonly now: Instant;
  readonly checks: PermissionCheck[] = [];
  private readonly entries: Omit<Row<Change>, 'guildId'>[] = [];
  private lastTaskNumber: number;

  constructor(
    ctx: Context,
    override readonly sql: Transaction,
    view: View & { head: LockedHead },
    /** To whom the changes are credited: nobody, when the service acts by itself. */
    readonly actorId: string | null,
  ) {
    super(ctx, sql, view);
    this.now = ctx.now;
    this.lastTaskNumber = view.head.lastTaskNumber;
  }

  get em(): EntityManager {
    return this.sql.em;
  }

  /** Also remembers the check, so that an idempotent replay can be put through it again. */
  override require(permission: Permission, projectId?: string | null): void {
    super.require(permission, projectId);
    if (!this.checks.some(([name, id]) => name === permission && id === (projectId ?? null))) {
      this.checks.push([permission, projectId ?? null]);
    }
  }

  /** The entity that a path names, if the caller may see it and holds `permission` where it lives. */
  async get<T extends Identified>(
    entity: RecordClass<T>,
    id: string,
    permission?: Permission,
    within = {},
  ): Promise<T> {
    const [record] = couldBeIdOf(entity)(id)
      ? await this.find(entity, { ...within, id } as FilterQuery<T>)
      : [];
    if (!record || !this.admits(entity, record, permission)) throw notFound(nameOf(entity));
    return record;
  }

  /** Like `get`, for a path that may also name the record's project. */
  async getInProject<T extends Identified & { projectId: string }>(
    entity: RecordClass<T>,
    { id, projectId }: ProjectRecordRef,
    permission?: Permission,
  ): Promise<T> {
    const within = projectId == null ? {} : { projectId: this.project(projectId, permission).id };
    return this.get(entity, id, permission, within);
  }

  /** The guild's entities that match, whether or not the caller may see them. */
  find<T extends Identified>(entity: RecordClass<T>, where: FilterQuery<NoInfer<T>>): Promise<T[]> {
    return this.em.find<T>(entity, { $and: [{ guildId: this.guildId }, where] } as FilterQuery<T>);
  }

  guildEntity(): Promise<Guild> {
    return this.em.findOneOrFail(Guild, this.guildId);
  }

  /** The records that an input field names. An unknown, a hidden and a foreign id are refused alike. */
  async references<T extends Identified>(
    entity: RecordClass<T>,
    ids: string[],
    field: string,
  ): Promise<Row<T>[]> {
    const rows = await this.byIds(entity, ids);
    if (rows.length < new Set(ids).size) throw unknownReference(field, `a ${nameOf(entity)} of this guild`);
    return rows;
  }

  /** The project that an input field names, which must be one where the caller holds `seenWith`. */
  projectReference(id: string, field = 'projectId', seenWith: Permission = 'VIEW_TASKS'): Row<Project> {
    const project = this.directory.project(id);
    if (!project || !this.access.can(seenWith, project.id))
      throw unknownReference(field, 'a project of this guild');
    return project;
  }

  /** A new record of this guild, written when the command ends. Fields left out keep the class's defaults. */
  create<T extends Identified>(entity: RecordClass<T>, data: Patch<NoInfer<T>>): T {
    const record = Object.assign(new entity(), { guildId: this.guildId, id: newId() });
    for (const [field, value] of Object.entries(data))
      if (value !== undefined) Reflect.set(record, field, value);
    this.em.persist(record);
    return record;
  }

  /** Applies a patch and, if that changed anything, records it. */
  update<T extends Identified>(type: ChangeType, record: T, patch: Patch<T>, facts?: ChangeFacts): T {
    const before = this.audienceOf(record, facts);
    const fields = apply(record, patch);
    const audience = [...new Set([...before, ...this.audienceOf(record, facts)])];
    if (fields.length > 0) this.record(type, record, { ...facts, fields, audience });
    return record;
  }

  /** Records the deletion, and deletes. Returns the id. */
  remove(type: ChangeType, record: Identified, facts?: ChangeFacts): string {
    this.record(type, record, facts);
    this.em.remove(record);
    return record.id;
  }

  /** Adds an entry to the log, for those who may see the record or could before it moved. */
  record(type: ChangeType, record: Identified | Guild, facts: ChangeFacts = {}): void {
    const { fields = [], parent = record } = facts;
    const left = fields.find(({ field }) => field === 'projectId')?.from as string | undefined;
    const edits = left ? fields.filter(({ field }) => !PLACE_FIELD.test(field)) : [];
    if (edits.length > 0) {
      // Those whose project it leaves learn that it left, and not what it became.
      const renaming = edits.find(({ field }) => TITLE_FIELD.test(field));
      const title = renaming ? ((renaming.from as string | undefined) ?? '') : facts.title;
      this.record(type, record, {
        ...facts,
        title,
        fields: fields.filter((field) => !edits.includes(field)),
      });
      return this.record(type, record, { ...facts, fields: edits, audience: undefined });
    }
    const audience = [
      this.audienceOf(record, facts),
      left ? this.audienceOf(record, facts, { projectId: left }) : [],
    ];
    this.entries.push({
      seq: this.head.counter + this.entries.length + 1,
      type,
      entityId: record.id,
      title: facts.title ?? titleOf(parent),
      projectId: type.startsWith('project.')
        ? record.id
        : ((parent as { projectId?: string }).projectId ?? null),
      previousProjectId: left ?? null,
      taskId: facts.taskId ?? null,
      actorId: this.actorId,
      at: this.now,
      fields,
      audience: [...new Set(audience.flat())],
    });
  }

  /** Tells every member that what they may see or do could have changed. */
  recordAccessChange(): void {
    this.record('access.changed', { guildId: this.guildId, id: this.guildId }, { audience: [EVERY_MEMBER] });
  }

  nextTaskNumber(): number {
    return ++this.lastTaskNumber;
  }

  /** Writes the entities and the log, and returns the head that the commit will leave. */
  async finish(): Promise<Head> {
    await this.sql.flush();
    const { epoch, prunedThrough } = this.head;
    const counter = this.head.counter + this.entries.length;
    const accessVersion =
      this.head.accessVersion + Number(this.entries.some(({ type }) => DIRECTORY_CHANGE.test(type)));
    if (this.entries.length > 0) {
      await appendChanges(
        this.sql,
        this.guildId,
        counter,
        accessVersion,
        this.lastTaskNumber,
        JSON.stringify(this.entries),
      );
      this.sql.onCommit.push(() => this.services.wakeUps.announce(this.guildId));
    }
    return { epoch, counter, accessVersion, prunedThrough };
  }

  private audienceOf(record: object, facts: ChangeFacts = {}, asIf?: object): string[] {
    if (facts.audience) return facts.audience;
    const subject = facts.parent ?? record;
    if (subject instanceof Guild) return [EVERY_MEMBER];
    return audienceOf(
      (subject.constructor as RecordClass<Identified>).visibility,
      asIf ? { ...subject, ...asIf } : subject,
    );
  }
}
