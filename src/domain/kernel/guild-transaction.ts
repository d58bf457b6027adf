import type { EntityManager, FilterQuery } from '@mikro-orm/postgresql';
import type { Change } from '../../../entities/change';
import { type ChangeType, meaningOf, type RecordOf } from '../../../entities/change-catalogue';
import type { Instant, Row } from '../../../entities/columns';
import { Guild } from '../../../entities/guild';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import type { PermissionCheck } from '../../../entities/idempotency-key';
import type { Permission } from '../../../entities/permission';
import type { Project } from '../../../entities/project';
import type { Transaction } from '../../platform/database/database';
import { notFound, unknownReference } from '../../platform/errors';
import { newId } from '../../platform/ids';
import { addLabels } from './change-labels';
import type { Context } from './context';
import { apply, type Patch } from './diff';
import { type DirectoryEdits, editedView } from './edited-view';
import type { Head } from './guild-heads.sql';
import type { GuildLock, NewEntry } from './guild-lock';
import { type ChangeFacts, entriesFor, toldOf } from './log-entries';
import { couldBeIdOf, Reader, type View } from './reader';
import type { ProjectRecordRef } from './refs';
import { longFieldsOf } from './select-list';

const nameOf = (entity: { name: string }) => entity.name.replace(/\B[A-Z]/g, ' $&').toLowerCase();

/**
 * A command's hold on one guild. Nobody else writes there until it ends. Once a change is recorded, every later read
 * of the transaction sees it, in SQL and in the directory, so that rules can be called one after another.
 */
export class GuildTransaction extends Reader {
  readonly now: Instant;
  readonly checks: PermissionCheck[] = [];
  private readonly entries: NewEntry[] = [];
  /** New records that are not yet recorded, and so may be incomplete. */
  private readonly drafts = new Set<object>();
  private readonly directoryEdits: DirectoryEdits = new Map();
  private editedView?: View;
  private lastTaskNumber: number;

  constructor(
    ctx: Context,
    override readonly sql: Transaction,
    private readonly lock: GuildLock,
    view: Omit<View, 'head'>,
    /** To whom the changes are credited: nobody, when the service acts by itself. */
    public actorId: string | null,
  ) {
    super(ctx, sql, { head: lock.head, ...view });
    this.now = ctx.now;
    this.lastTaskNumber = lock.head.lastTaskNumber;
  }

  protected override get view(): View {
    if (this.directoryEdits.size === 0) return super.view;
    return (this.editedView ??= editedView(super.view, this.directoryEdits));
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

  /** Like `find`, for many at once: their long text is not loaded, and must be left alone. */
  findBriefs<T extends Identified>(
    entity: RecordClass<T>,
    where: FilterQuery<NoInfer<T>>,
    limit?: number,
  ): Promise<T[]> {
    const filter = { $and: [{ guildId: this.guildId }, where] } as FilterQuery<T>;
    return this.em.find<T>(entity, filter, { limit, exclude: longFieldsOf(entity) as never[] });
  }

  guildEntity(): Promise<Guild> {
    return this.em.findOneOrFail(Guild, this.guildId);
  }

  /** Checks the records that an input field names. An unknown, a hidden and a foreign id are refused alike. */
  async references(entity: RecordClass<Identified>, ids: string[], field: string): Promise<void> {
    const seen = await this.inSight(entity, ids);
    if (seen.length < new Set(ids).size) throw unknownReference(field, `a ${nameOf(entity)} of this guild`);
  }

  /** The project that an input field names, which must be one where the caller holds `seenWith`. */
  projectReference(id: string, field = 'projectId', seenWith: Permission = 'VIEW_TASKS'): Row<Project> {
    const project = this.directory.project(id);
    if (!project || !this.access.can(seenWith, project.id))
      throw unknownReference(field, 'a project of this guild');
    return project;
  }

  /** A new record of this guild, written once it is recorded. Fields left out keep the class's defaults. */
  create<T extends Identified>(entity: RecordClass<T>, data: Patch<NoInfer<T>>): T {
    const record = Object.assign(new entity(), { guildId: this.guildId, id: newId() });
    for (const [field, value] of Object.entries(data))
      if (value !== undefined) Reflect.set(record, field, value);
    this.drafts.add(record);
    return record;
  }

  /** Applies a patch and, if that changed anything, records it. */
  update<Type extends ChangeType>(
    type: Type,
    record: RecordOf<Type>,
    patch: Patch<RecordOf<Type>>,
    facts?: ChangeFacts,
  ): RecordOf<Type> {
    const before = toldOf(record, facts);
    const fields = apply(record, patch);
    const audience = [...new Set([...before, ...toldOf(record, facts)])];
    if (fields.length > 0) this.record(type, record, { ...facts, fields, audience });
    return record;
  }

  /** Records the deletion, and deletes. Returns the id. */
  remove<Type extends ChangeType>(type: Type, record: RecordOf<Type>, facts?: ChangeFacts): string {
    this.record(type, record, facts);
    this.em.remove(record);
    return record.id;
  }

  /** Adds an entry to the log, for those who may see the record or could before it moved. */
  record<Type extends ChangeType>(type: Type, record: RecordOf<Type>, facts: ChangeFacts = {}): void {
    const { actorId, now: at } = this;
    const { source } = this.ctx;
    const appName = actorId && this.ctx.appName;
    const command = this.head.counter + 1;
    for (const entry of entriesFor(type, record, facts)) {
      const seq = command + this.entries.length;
      this.entries.push(Object.assign(entry, { seq, command, actorId, source, appName, at }));
    }
    if (this.drafts.delete(record)) this.em.persist(record);
    this.sql.flushBeforeNextStatement();

    const { directory, action } = meaningOf({ type });
    if (!directory) return;
    this.directoryEdits.set(record, action === 'deleted' ? 'deleted' : 'saved');
    this.editedView = undefined;
  }

  /** The number of the guild's latest change, its own included. */
  get counter(): number {
    return this.head.counter + this.entries.length;
  }

  /** What it has added to a task's history so far, newest first. */
  historyOf(taskId: string): Row<Change>[] {
    const { guildId } = this;
    return this.entries.flatMap((entry) => (entry.taskId === taskId ? { guildId, ...entry } : [])).reverse();
  }

  nextTaskNumber(): number {
    return ++this.lastTaskNumber;
  }

  /** Lets the next task have a number that it had elsewhere, unless the guild is past that. */
  skipToTaskNumber(number: number): void {
    this.lastTaskNumber = Math.max(this.lastTaskNumber, number - 1);
  }

  /** Runs a rule whose refusal need not end the transaction. A rule records last, so it leaves only a draft. */
  async attempt<T>(rule: () => Promise<T>): Promise<T> {
    const { lastTaskNumber } = this;
    try {
      return await rule();
    } catch (error) {
      this.drafts.clear();
      this.lastTaskNumber = lastTaskNumber;
      throw error;
    }
  }

  /** Hands the log its entries, and returns the head that they lead to. The entities go out with the next statement. */
  async finish(): Promise<Head> {
    for (const draft of this.drafts) this.em.persist(draft);
    this.sql.flushBeforeNextStatement();
    const { counter, entries, lastTaskNumber, lock } = this;
    if (entries.length === 0) return lock.head;

    const fields = entries.flatMap((entry) => entry.fields);
    await addLabels(this, fields, [super.view.directory, this.directory]);
    const { epoch, prunedThrough } = this.head;
    const accessVersion = this.head.accessVersion + Number(this.directoryEdits.size > 0);
    lock.append(entries, { epoch, counter, accessVersion, prunedThrough, lastTaskNumber });
    return lock.head;
  }
}
