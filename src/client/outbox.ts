import { RefusedError, UnreachableError } from './errors';
import { Retries } from './retries';
import type { Signals } from './signals';
import type { StoredWrites } from './stored-writes';
import type { Write } from './writes';

/** A write as the outbox lists it. */
export interface Unsaved {
  write: Write;
  /** It has failed, or has taken so long that others have gone ahead of it. */
  isLate: boolean;
  /** It is in the storage, and so outlives a reload. */
  isKept: boolean;
}

interface Entry extends Unsaved {
  /** The drafts that it names. */
  draftIds: string[];
  /** How the request that is under way is doing. */
  request?: 'new' | 'slow';
  /** A write that was found in the storage has nobody waiting for it. */
  promise?: { resolve(data: unknown): void; reject(error: unknown): void };
}

export interface Courier {
  /** Calls `keep` each time before it sends a request that it has not sent before. */
  send(write: Write, keep: () => void): Promise<unknown>;
  onSaved(write: Write, data: unknown): void;
  onRefused(write: Write, error: RefusedError): void;
  /** The writes that are listed for a record have changed. */
  onListChange(recordId: string): void;
  /** The id under which the stream has brought a draft whose answer is still to come. */
  arrivedAs(draftId: string): string | undefined;
}

const SLOW_MS = 2000;

const DRAFT_IDS = /draft-[\da-f-]{36}/g;

/** Sends writes in the order in which they were made, each until it is answered. One that hangs holds up only its own record. */
export class Outbox {
  private readonly entries = new Set<Entry>();
  private readonly byRecord = new Map<string, Entry[]>();
  private readonly retries = new Retries();
  private isPaused = false;
  private listed?: readonly Unsaved[];

  constructor(
    private readonly courier: Courier,
    private readonly stored: StoredWrites,
    private readonly signals: Signals,
  ) {
    signals.ended.addEventListener('abort', () => {
      for (const { promise } of this.entries) promise?.reject(signals.ended.reason);
      this.wake();
    });
  }

  /** The same list until something in it changes. */
  get unsaved(): readonly Unsaved[] {
    return (this.listed ??= [...this.entries].map(({ write, isLate, isKept }) => ({
      write,
      isLate,
      isKept,
    })));
  }

  /** Whether waiting a moment will see a write answered. */
  get isBusy(): boolean {
    return this.entries.size > 0 && !this.isPaused;
  }

  writesTo(recordId: string): Write[] {
    return this.byRecord.get(recordId)?.map(({ write }) => write) ?? [];
  }

  /** Takes up the writes that an earlier client left. */
  restore(): void {
    for (const write of this.stored.all()) this.list({ write, isLate: false, isKept: true });
    this.changed();
  }

  add(write: Write): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.signals.ended.throwIfAborted();
      this.list({
        write,
        isLate: this.isPaused,
        isKept: this.stored.set(write),
        promise: { resolve, reject },
      });
      this.changed();
    });
  }

  /** Gives the writes that name a draft the id that it has got. */
  rename(draftId: string, id: string): void {
    for (const entry of this.entries) {
      if (!entry.draftIds.includes(draftId)) continue;
      entry.write = JSON.parse(JSON.stringify(entry.write).replaceAll(draftId, id)) as Write;
      if (entry.promise ?? this.stored.get(entry.write.id)) this.stored.set(entry.write);
    }
    this.byRecord.set(id, [...(this.byRecord.get(draftId) ?? []), ...(this.byRecord.get(id) ?? [])]);
    this.byRecord.delete(draftId);
    for (const recordId of [draftId, id]) this.courier.onListChange(recordId);
  }

  wake(): void {
    this.retries.wake();
  }

  private list(given: Omit<Entry, 'draftIds'>): void {
    const entry = { ...given, draftIds: JSON.stringify(given.write).match(DRAFT_IDS) ?? [] };
    const { recordId } = entry.write;
    this.entries.add(entry);
    this.byRecord.set(recordId, [...(this.byRecord.get(recordId) ?? []), entry]);
    this.courier.onListChange(recordId);
  }

  private unlist(entry: Entry): void {
    const { id, recordId } = entry.write;
    const others = this.byRecord.get(recordId)?.filter((other) => other !== entry) ?? [];
    if (others.length > 0) this.byRecord.set(recordId, others);
    else this.byRecord.delete(recordId);
    this.entries.delete(entry);
    this.stored.delete(id);
    this.courier.onListChange(recordId);
  }

  private changed(): void {
    this.listed = undefined;
    this.sendNext();
    this.signals.publish();
  }

  private sendNext(): void {
    if (this.isPaused || this.signals.ended.aborted) return;
    const heldUp = new Set<string>();
    for (const entry of this.entries) {
      if (entry.request === 'new') return;
      const json = heldUp.size > 0 ? JSON.stringify(entry.write) : '';
      if (!entry.request && ![...heldUp].some((id) => json.includes(id))) return void this.send(entry);
      const { recordId } = entry.write;
      heldUp.add(recordId).add(this.courier.arrivedAs(recordId) ?? recordId);
    }
  }

  private async send(entry: Entry): Promise<void> {
    entry.request = 'new';
    const timer = setTimeout(() => {
      Object.assign(entry, { request: 'slow', isLate: true });
      this.changed();
    }, SLOW_MS);
    // Another tab may have got further with a write that was found in the storage.
    const write = entry.promise ? entry.write : this.stored.get(entry.write.id);
    try {
      const data = await (write && this.courier.send((entry.write = write), () => this.stored.set(write)));
      this.unlist(entry);
      if (write) this.courier.onSaved(write, data);
      entry.promise?.resolve(data);
    } catch (error) {
      if (this.signals.ended.aborted) return;
      if (error instanceof UnreachableError) return void this.pause(error);
      this.unlist(entry);
      if (error instanceof RefusedError) this.courier.onRefused(entry.write, error);
      entry.promise?.reject(error);
    } finally {
      clearTimeout(timer);
      entry.request = undefined;
    }
    this.retries.succeeded();
    this.changed();
  }

  /** All wait together, so that they leave in their order when the connection is back. */
  private async pause(error: UnreachableError): Promise<void> {
    if (this.isPaused) return;
    this.isPaused = true;
    for (const entry of this.entries) entry.isLate = true;
    this.changed();
    await this.retries.pause(error);
    this.isPaused = false;
    this.changed();
  }
}
