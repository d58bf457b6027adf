import { applyChanges } from './apply-changes';
import type { Copy } from './copy';
import { endsWorkspace, RefusedError } from './errors';
import { type Landing, readRecords, readWorkspace } from './read-stale';
import type { Reader } from './reader';
import { Retries } from './retries';
import type { Signals } from './signals';
import { Stale } from './stale';
import { type Change, followChanges } from './stream';
import { Subscriptions } from './subscriptions';

/** Changes that come in a burst are applied together. */
const BURST_MS = 8;
/** How long `catchUp` waits for a change before asking again. It may have gone out of sight meanwhile. */
const ASK_AGAIN_MS = 1000;

/** Keeps a copy current: it applies the stream, and reads what the stream leaves open. Neither waits for the other. */
export class Follower {
  private socket: 'connecting' | 'open' | 'lost' = 'connecting';
  private isReadFailing = false;
  private cursor?: string;
  private arrived: Change[] = [];
  private stale = new Stale();
  private beingRead?: Stale;
  /** The changes applied since the read that is under way began. */
  private sinceRead?: Change[];
  readonly subscriptions = new Subscriptions();
  private connection?: AbortController;
  private readonly retries = { stream: new Retries(), read: new Retries() };

  constructor(
    private readonly copy: Copy,
    private readonly reader: Reader,
    private readonly signals: Signals,
    private readonly onEnd: (reason: RefusedError) => void,
  ) {
    signals.ended.addEventListener('abort', () => this.reconnect());
  }

  get status() {
    if (this.socket === 'lost' || this.isReadFailing) return 'offline';
    return this.socket === 'open' ? 'live' : 'connecting';
  }

  /** Reads everything, with no second try, and then follows. */
  async start(): Promise<void> {
    await this.read(Object.assign(new Stale(), { everything: true }));
    void this.keepFollowing();
  }

  /** Drops the socket and ends every pause, as when the network has come or gone. */
  reconnect(): void {
    this.connection?.abort();
    this.retries.stream.wake();
    this.retries.read.wake();
  }

  /** Reads one more project's tasks. */
  readBoard(projectId: string): Promise<unknown> {
    this.stale.boards.add(projectId);
    void this.keepReading();
    return this.untilRead();
  }

  /** Reads one more task. */
  readTask(id: string): Promise<unknown> {
    this.stale.taskIds.add(id);
    void this.keepReading();
    return this.untilRead();
  }

  /** Reads the topics and the documents. */
  readKnowledge(): Promise<unknown> {
    this.stale.knowledge = true;
    void this.keepReading();
    return this.untilRead();
  }

  /** Resolves once the copy holds every change that was made before the call. */
  async catchUp(): Promise<void> {
    const { signals } = this;
    const applied = new Set<string>();
    const stop = signals.listen((changes) => changes.forEach(({ cursor }) => applied.add(cursor)));
    try {
      for (let isThere = false; !isThere;) {
        await signals.until(() => this.cursor !== undefined && this.status !== 'offline');
        // An empty cursor is never applied, so a failure leads to another try.
        const newest = await this.reader.newestChange(this.cursor ?? '').catch(() => '');
        isThere = await signals.until(() => newest === undefined || applied.has(newest), ASK_AGAIN_MS);
      }
    } finally {
      stop();
    }
    this.applyArrived();
    await this.untilRead();
  }

  private untilRead(): Promise<unknown> {
    const last = this.stale.isEmpty ? this.beingRead : this.stale;
    return this.signals.until(() => last?.isRead ?? true);
  }

  private async keepFollowing(): Promise<void> {
    const { reader, signals, retries } = this;
    while (await signals.until(() => this.cursor !== undefined).catch(() => false)) {
      this.connection = new AbortController();
      const from = { guildId: reader.guildId, after: this.cursor ?? '' };
      const outcome = await followChanges(reader.endpoint, from, this.connection.signal, {
        onOpen: (socket) => {
          this.subscriptions.moveTo(socket);
          if (this.socket === 'lost') retries.stream.succeeded();
          this.socket = 'open';
          retries.read.wake();
          signals.publish();
        },
        onChange: (change) => this.receive(change),
      }).catch((error: unknown) => error);
      this.subscriptions.moveTo(undefined);
      if (signals.ended.aborted) return;

      const code = outcome instanceof RefusedError ? outcome.code : undefined;
      if (outcome === 'incomplete' || code === 'CURSOR_EXPIRED') {
        this.cursor = undefined;
        this.stale.everything = true;
        // Any other refusal is put to a request, which has a fresh token if the socket's had expired.
      } else if (code) this.stale.workspace = true;
      this.socket = code || outcome === 'incomplete' ? 'connecting' : 'lost';
      this.applyArrived();
      await retries.stream.pause(outcome);
    }
  }

  private receive(change: Change): void {
    this.retries.stream.succeeded();
    this.cursor = change.cursor;
    if (this.arrived.push(change) === 1) setTimeout(() => this.applyArrived(), BURST_MS);
  }

  private applyArrived(): void {
    if (this.signals.ended.aborted) return;
    const changes = this.arrived.splice(0);
    applyChanges(changes, this.copy, this.stale);
    for (const change of changes) this.sinceRead?.push(change);
    this.signals.publish(changes);
    void this.keepReading();
  }

  private async keepReading(): Promise<void> {
    if (this.beingRead) return;
    while (!this.signals.ended.aborted && (this.beingRead || !this.stale.isEmpty)) {
      if (!this.beingRead) [this.beingRead, this.stale] = [this.stale, new Stale()];
      try {
        await this.read(this.beingRead);
        this.beingRead.isRead = true;
        this.beingRead = undefined;
        this.isReadFailing = false;
        this.retries.read.succeeded();
        this.signals.publish();
      } catch (error) {
        if (this.signals.ended.aborted) return;
        if (endsWorkspace(error)) return this.onEnd(error);
        this.isReadFailing = true;
        this.signals.publish();
        await this.retries.read.pause(error);
      }
    }
  }

  private async read(stale: Stale): Promise<void> {
    const { reader, copy } = this;
    // Only a read of everything may start the stream anew, since that skips changes.
    const onCursor = (cursor: string) => stale.everything && (this.cursor ??= cursor);
    if (stale.everything || stale.workspace) await this.land(readWorkspace(reader, copy, onCursor));
    await this.land(readRecords(reader, copy, stale));
  }

  /** A read may be older than changes that came while it ran, so those are applied again on top of it. */
  private async land(reading: Promise<Landing>): Promise<void> {
    const meanwhile = (this.sinceRead = []);
    const landing = await reading.finally(() => (this.sinceRead = undefined));
    this.signals.ended.throwIfAborted();
    landing();
    applyChanges(meanwhile, this.copy, this.stale);
    this.signals.publish();
  }
}
