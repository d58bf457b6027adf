import type { ResultOf } from 'gql.tada';
import { Copy, type Extent } from './copy';
import { ClosedError, type RefusedError } from './errors';
import { Follower } from './follower';
import { positionFor } from './optimistic';
import type { Unsaved } from './outbox';
import { Reader } from './reader';
import type { Document, Guild, Kind, Records, Task } from './records';
import { type Operation, request, textOf } from './request';
import { type Listener, Signals } from './signals';
import type { SocketEndpoint } from './stream';
import { type WriteOptions, Writer } from './writer';
import type { ADD_COMMENT, Base, DocumentUpdate, Intent, TaskCreate, TaskMove, TaskUpdate } from './writes';

export interface WorkspaceOptions extends SocketEndpoint, Extent, WriteOptions {
  guildId: string;
}

export type Status = 'connecting' | 'live' | 'offline' | 'ended';

export type Comment = ResultOf<typeof ADD_COMMENT>['saved'];

/** For each text that the input sets, what it is an edit of. A caller who names a version wants no merging. */
function baseOf(input: Record<string, unknown>, texts: Base): Base {
  if (input.expectedVersion != null) return {};
  return Object.fromEntries(
    Object.entries(texts).filter(([field, text]) => input[field] !== undefined && text !== undefined),
  );
}

/** In a browser, the window. */
const platform = globalThis as Partial<EventTarget>;

/** A live copy of one guild, and the way to write to it. Its maps stay the same objects; a record that changes is a new one. */
export class Workspace {
  readonly tasks: ReadonlyMap<string, Records['tasks']>;
  readonly projects: ReadonlyMap<string, Records['projects']>;
  readonly labels: ReadonlyMap<string, Records['labels']>;
  readonly milestones: ReadonlyMap<string, Records['milestones']>;
  readonly members: ReadonlyMap<string, Records['members']>;
  readonly roles: ReadonlyMap<string, Records['roles']>;
  readonly teams: ReadonlyMap<string, Records['teams']>;
  readonly coworkers: ReadonlyMap<string, Records['coworkers']>;
  readonly topics: ReadonlyMap<string, Records['topics']>;
  readonly documents: ReadonlyMap<string, Records['documents']>;
  readonly events: ReadonlyMap<string, Records['events']>;

  private readonly signals = new Signals();
  private readonly copy: Copy;
  private readonly reader: Reader;
  private readonly follower: Follower;
  private writer!: Writer;
  private knowledge?: Promise<unknown>;
  private readonly boards = new Map<string, Promise<unknown>>();

  private constructor(private readonly options: WorkspaceOptions) {
    this.copy = new Copy(options);
    this.reader = new Reader(options, options.guildId, this.signals.ended);
    this.follower = new Follower(this.copy, this.reader, this.signals, (reason) => this.end(reason));
    const { tables } = this.copy;
    this.tasks = tables.tasks.shown;
    this.projects = tables.projects.shown;
    this.labels = tables.labels.shown;
    this.milestones = tables.milestones.shown;
    this.members = tables.members.shown;
    this.roles = tables.roles.shown;
    this.teams = tables.teams.shown;
    this.coworkers = tables.coworkers.shown;
    this.topics = tables.topics.shown;
    this.documents = tables.documents.shown;
    this.events = tables.events.shown;
  }

  static async open(options: WorkspaceOptions): Promise<Workspace> {
    const workspace = new Workspace(options);
    await workspace.start().catch((error: Error) => {
      workspace.signals.end(error);
      throw error;
    });
    return workspace;
  }

  /** Its settings, the member's guild-wide permissions, and `me`. */
  get guild(): Guild {
    return this.copy.guild;
  }

  get status(): Status {
    return this.signals.ended.aborted ? 'ended' : this.follower.status;
  }

  /** Why it has ended. */
  get error(): RefusedError | ClosedError | undefined {
    return this.signals.ended.reason as RefusedError | ClosedError | undefined;
  }

  /** The writes that are not yet known to be saved, oldest first. */
  get unsaved(): readonly Unsaved[] {
    return this.writer.outbox.unsaved;
  }

  /** A number that grows whenever a record of these kinds changes, for caching what is worked out from them. */
  revisionOf(...kinds: Kind[]): number {
    return kinds.reduce((sum, kind) => sum + this.copy.tables[kind].revision, 0);
  }

  /** Calls back after anything above has changed, with the stream's changes if those were the cause. Returns what stops it. */
  onChange(listener: Listener): () => void {
    return this.signals.listen(listener);
  }

  /** Resolves once the copy holds every change that was made before the call, by anyone. */
  catchUp(): Promise<void> {
    return this.follower.catchUp();
  }

  /** Adds to `projectIds`, and resolves once the project's tasks are held. */
  async holdProject(id: string): Promise<void> {
    const project = this.copy.project(id);
    const projectId = project?.id ?? id;
    if (this.copy.projectIds && !this.copy.holdsTasksOf(project)) {
      this.copy.projectIds.add(projectId);
      this.boards.set(projectId, this.follower.readBoard(projectId));
    }
    await this.boards.get(projectId);
  }

  /** Holds one task without the rest of its project, and resolves once it is read. */
  async holdTask(id: string): Promise<void> {
    if (!this.copy.projectIds) return;
    this.copy.taskIds.add(id);
    if (!this.tasks.has(id)) await this.follower.readTask(id);
  }

  /** Takes topics and documents out of `leaveOut`, and resolves once they are held. */
  async holdDocuments(): Promise<void> {
    const wereLeftOut = (['topics', 'documents'] as const).map((kind) => this.copy.leftOut.delete(kind));
    if (wereLeftOut.includes(true)) this.knowledge = this.follower.readKnowledge();
    await this.knowledge;
  }

  /** Until it is saved, it is among `tasks` under a draft's id, which the other writes take too. */
  createTask(projectId: string, input: TaskCreate): Promise<Task> {
    const [position, afterNumber] = [positionFor(this.copy), this.writer.lastNumber];
    return this.save(undefined, { kind: 'createTask', projectId, input, position, afterNumber });
  }

  /** `base` holds the title or description that the edit began from, if that is not what the copy now shows. */
  updateTask(id: string, input: TaskUpdate, base?: Base<'text' | 'description'>): Promise<Task> {
    const task = this.tasks.get(id);
    return this.save(id, {
      kind: 'updateTask',
      input,
      base: baseOf(input, { text: task?.text, description: task?.description, ...base }),
      position: positionFor(this.copy),
      subtaskIds: input.upsertSubtasks ? (task?.subtasks.map((subtask) => subtask.id) ?? []) : [],
    });
  }

  /** Puts it beside one neighbour, or else at a column's end. */
  moveTask(id: string, input: TaskMove): Promise<Task> {
    const columnId = input.columnId ?? this.tasks.get(input.afterId ?? input.beforeId ?? id)?.columnId;
    return this.save(id, { kind: 'moveTask', input, columnId, position: positionFor(this.copy, input) });
  }

  /** For good. `updateTask(id, { inBin: true })` can be undone. */
  async deleteTask(id: string): Promise<void> {
    await this.save(id, { kind: 'deleteTask' });
  }

  addComment(taskId: string, text: string): Promise<Comment> {
    const commentCount = this.tasks.get(taskId)?.commentCount ?? 0;
    return this.save(taskId, { kind: 'addComment', input: { text }, commentCount });
  }

  /** The copy holds no content, so a change to it must come with the content that was read, as `base`. */
  async updateDocument(id: string, input: DocumentUpdate, base?: Base<'title' | 'content'>) {
    if (input.content != null && input.expectedVersion == null && base?.content === undefined)
      throw new TypeError(
        'Give the content that was edited as base.content, or its version as expectedVersion.',
      );
    const texts = baseOf(input, { title: this.documents.get(id)?.title, ...base });
    return this.save<Document & { content: string }>(id, { kind: 'updateDocument', input, base: texts });
  }

  /** Any other mutation of one field, through the outbox. It shows once the stream brings it. */
  mutate<Data, Variables>(
    mutation: Operation<Data, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Data> {
    return this.writer.write(undefined, {
      kind: 'mutate',
      query: textOf(mutation),
      variables,
    }) as Promise<Data>;
  }

  /** Any query, sent once. */
  query<Data, Variables>(query: Operation<Data, Variables>, variables: NoInfer<Variables>): Promise<Data> {
    const { ended } = this.signals;
    return request(this.options, query, variables, { signal: ended }).catch((error: unknown) => {
      throw ended.aborted ? ended.reason : error;
    });
  }

  /** Any other subscription, on the same socket. It is begun anew after a cut. Returns what stops it. */
  subscribe<Data, Variables>(
    subscription: Operation<Data, Variables>,
    variables: NoInfer<Variables>,
    onData: (data: Data) => void,
    onRefused?: (error: Error) => void,
  ): () => void {
    const payload = { query: textOf(subscription), variables: variables as Record<string, unknown> };
    return this.follower.subscriptions.add({ payload, onData: (data) => onData(data as Data), onRefused });
  }

  /** Waits for the writes that can be sent now, and then stops everything. */
  async close(): Promise<void> {
    await this.signals.until(() => !this.writer.outbox.isBusy).catch(() => undefined);
    if (!this.signals.ended.aborted) this.signals.end(new ClosedError());
  }

  private async start(): Promise<void> {
    const { copy, reader, follower, signals } = this;
    await follower.start();
    this.writer = new Writer(copy, { reader, follower, signals }, this.options, (reason) => this.end(reason));

    let { status } = follower;
    signals.listen(() => {
      if (follower.status === 'live' && status !== 'live') this.writer.outbox.wake();
      ({ status } = follower);
    });
    for (const event of ['online', 'offline'])
      platform.addEventListener?.(event, () => follower.reconnect(), { signal: signals.ended });
  }

  private async save<Saved>(recordId: string | undefined, intent: Intent): Promise<Saved> {
    return ((await this.writer.write(recordId, intent)) as { saved: Saved }).saved;
  }

  /** What the member may no longer read is no longer held. */
  private end(reason: RefusedError): void {
    if (this.signals.ended.aborted) return;
    this.copy.clear();
    this.signals.end(reason);
  }
}

/** Reads a guild, and keeps the copy current until it is closed. It rejects if that first read fails. */
export const openWorkspace = (options: WorkspaceOptions) => Workspace.open(options);
