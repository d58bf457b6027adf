import { codeOf, messageOf } from '../../api/failures';
import { toast } from '../../ui/toasts';
import { followChanges } from './change-stream';
import type { Card, Change } from './documents';
import { type BoardRef, type Frame, loadCards, loadFrame } from './load-board';

export interface BoardState {
  frame?: Frame;
  /** The service's cards, with the edits that it has not yet answered laid over them. */
  cards: ReadonlyMap<string, Card>;
  connection: 'connecting' | 'live' | 'lost';
  /** Why there is no board to show. */
  error?: unknown;
  /** Rises with each change to any task. */
  revision: number;
}

/** How an edit is expected to turn out. */
type OptimisticEdit = (cards: Map<string, Card>) => void;

const FINAL = new Set(['UNAUTHENTICATED', 'NOT_A_MEMBER']);
/** Rights decide what is seen, and the guild's zone when plain dates fall due. */
const CHANGES_ALL = new Set(['access.changed', 'guild.updated']);
const CHANGES_FRAME = /^(project|label|milestone|member|role|coworker)\./;
const MAX_RETRY_MS = 5000;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * One board, kept equal to the service's. Loads, edits and changes from the stream take turns in one queue, so an
 * answer never overwrites something newer.
 */
export class BoardStore {
  private state: BoardState = { cards: new Map(), connection: 'connecting', revision: 0 };
  private confirmed = new Map<string, Card>();
  private readonly revisions = new Map<string, number>();
  private readonly optimisticEdits = new Set<OptimisticEdit>();
  private readonly listeners = new Set<() => void>();
  private queue: Promise<unknown> = Promise.resolve();
  private arrived: Change[] = [];
  /** Where the stream resumes. Without one the board is read anew. */
  private cursor?: string;
  private loadedAt = 0;

  constructor(readonly ref: BoardRef) {}

  snapshot = () => this.state;

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Rises with each change to one task, its comments or its files. */
  revisionOf = (id: string) => Math.max(this.revisions.get(id) ?? 0, this.loadedAt);

  /** Loads the board and follows it until the signal, through any number of lost connections. */
  async run(signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted;) {
      try {
        this.cursor ??= await this.inTurn(() => this.load());
        if (signal.aborted) return;
        await followChanges(this.ref.guildId, this.cursor, signal, {
          onOpen: () => this.publish({ connection: 'live' }),
          onChange: (change) => {
            failures = 0;
            return this.receive(change);
          },
        });
        this.cursor = undefined;
      } catch (error) {
        const code = codeOf(error) ?? '';
        if (FINAL.has(code)) return this.publish({ error, frame: undefined });
        if (code === 'CURSOR_EXPIRED') this.cursor = undefined;
        this.publish({ connection: 'lost', error: this.state.frame ? undefined : error });
        // The jitter keeps every open board from returning at the same moment after a restart.
        await pause(Math.min(MAX_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
      }
    }
  }

  /** Shows the edit at once, and takes it back with a message if the service refuses. Resolves with whether it agreed. */
  edit(optimisticEdit: OptimisticEdit, send: () => Promise<{ task: Card }>): Promise<boolean> {
    this.optimisticEdits.add(optimisticEdit);
    this.publish();
    return this.inTurn(async () => {
      try {
        this.confirm((await send()).task);
        return true;
      } catch (error) {
        toast(`Not saved. ${messageOf(error)}`, { failed: true });
        return false;
      } finally {
        this.optimisticEdits.delete(optimisticEdit);
        this.publish();
      }
    });
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(step);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async load(): Promise<string> {
    const frame = await loadFrame(this.ref);
    const cards = frame.project ? await loadCards(this.ref) : [];
    this.confirmed = new Map(cards.map((card) => [card.id, card]));
    this.loadedAt = this.state.revision + 1;
    this.publish({ frame, error: undefined, revision: this.loadedAt });
    return frame.guild.cursor;
  }

  /** Returns true if the board must be read anew. */
  private receive(change: Change): boolean {
    const isThisProject = change.entityId === this.state.frame?.project?.id;
    if (!this.cursor || CHANGES_ALL.has(change.type) || (change.type.startsWith('project.') && isThisProject))
      return true;
    this.cursor = change.cursor;
    // Changes that come in a burst, as after a lost connection, are drawn together.
    if (this.arrived.push(change) === 1) void this.inTurn(() => pause(16).then(() => this.applyArrived()));
    return false;
  }

  private async applyArrived(): Promise<void> {
    const changes = this.arrived.splice(0);
    const revision = this.state.revision + 1;
    for (const { type, entityId, task } of changes) {
      if (task) this.confirm(task);
      else if (type.startsWith('task.')) this.confirmed.delete(entityId);
      this.revisions.set(task?.id ?? entityId, revision);
    }
    this.publish({ revision });
    if (!changes.some(({ type }) => CHANGES_FRAME.test(type))) return;
    try {
      this.publish({ frame: await loadFrame(this.ref) });
    } catch {
      // The board is then read anew, at the next change or when the connection returns.
      this.cursor = undefined;
    }
  }

  private confirm(card: Card): void {
    if (card.version < (this.confirmed.get(card.id)?.version ?? 0)) return;
    if (card.inBin || card.projectId !== this.state.frame?.project?.id) this.confirmed.delete(card.id);
    else this.confirmed.set(card.id, card);
  }

  private publish(changes: Partial<BoardState> = {}): void {
    const cards = new Map(this.confirmed);
    for (const optimisticEdit of this.optimisticEdits) optimisticEdit(cards);
    this.state = { ...this.state, ...changes, cards };
    for (const listener of this.listeners) listener();
  }
}
