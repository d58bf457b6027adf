import { LRUCache } from 'lru-cache';
import { SECOND } from '../clock';
import { rateLimited } from '../errors';

const MAX_WAITING = 20_000;
/** However many wait in all, a party may have this many waiting. */
const ALWAYS_ADMITTED = 100;
/** A turn of this length is worth keeping waiting for a moment. */
const SLOW_MS = 5;
/** Many statements of this length at once would take the database's processors from everyone else. */
const HEAVY_MS = 50;

export const tooBusy = () =>
  rateLimited(
    'Too much work is waiting for the database. Send fewer requests at once, and fewer counts or searches in each.',
    2 * SECOND,
  );

interface Waiter {
  deadline: number;
  resolve: () => void;
  reject: (error: Error) => void;
}

/** Whoever shares the connections with others: a guild, say. */
export class Party {
  holding = 0;
  /** The time for which it has held connections, on the scale of `Turns.clock`. */
  usedMs = 0;
  wasSlow = false;
  wasHeavy = false;
  readonly waiters: Waiter[] = [];
}

/**
 * Shares out a pool's connections. The next goes to the party that holds the fewest, and then to the one that has used
 * them for the least time. A fifth are kept for parties that hold none, so a newcomer seldom waits at all.
 * A party whose statements are heavy gets only a third.
 */
export class Turns {
  waiting = 0;
  private free: number;
  private readonly reserved: number;
  private readonly mostIfHeavy: number;
  private readonly parties = new LRUCache<string, Party>({ max: 10_000 });
  private readonly queued = new Set<Party>();
  /** The used time of the party served last. One that was idle starts from here, so it cannot save time up. */
  private clock = 0;
  private isPausing = false;

  constructor(size: number) {
    this.free = size;
    this.reserved = Math.min(size - 1, Math.ceil(size / 5));
    this.mostIfHeavy = Math.max(1, Math.floor(size / 3));
  }

  party(name: string): Party {
    let party = this.parties.get(name);
    if (!party) this.parties.set(name, (party = new Party()));
    return party;
  }

  /** Returns a promise only if the party has to wait. */
  take(party: Party, maxWaitMs: number): Promise<void> | undefined {
    if (party.waiters.length === 0) {
      party.usedMs = Math.max(party.usedMs, this.clock);
      if (!this.isPausing && this.mayTake(party)) return void this.grant(party);
    }
    // Its own waiters count twice, so that one party can fill only half of the room.
    const { length } = party.waiters;
    if (length >= ALWAYS_ADMITTED && this.waiting + length >= MAX_WAITING) throw tooBusy();
    this.waiting++;
    this.queued.add(party);
    const deadline = performance.now() + maxWaitMs;
    return new Promise((resolve, reject) => party.waiters.push({ deadline, resolve, reject }));
  }

  giveBack(party: Party, heldMs: number): void {
    this.free++;
    party.holding--;
    party.usedMs += heldMs;
    party.wasSlow = heldMs > SLOW_MS;
    party.wasHeavy = heldMs > HEAVY_MS;
    if (this.waiting === 0 || this.isPausing) return;
    if (party.wasSlow || !this.next()?.wasSlow) return this.serve();
    // A request's next statement follows at once. Without this pause, each would wait for a slow one of another party.
    this.isPausing = true;
    setImmediate(() => this.serve());
  }

  private mayTake({ holding, wasHeavy }: Party): boolean {
    if (wasHeavy && holding >= this.mostIfHeavy) return false;
    return this.free > (holding > 0 ? this.reserved : 0);
  }

  private grant(party: Party): void {
    this.free--;
    party.holding++;
    this.clock = Math.max(this.clock, party.usedMs);
  }

  private next(): Party | undefined {
    let best: Party | undefined;
    for (const party of this.queued)
      if (this.mayTake(party) && (!best || (party.holding - best.holding || party.usedMs - best.usedMs) < 0))
        best = party;
    return best;
  }

  private serve(): void {
    this.isPausing = false;
    for (let party = this.next(); party; party = this.next()) {
      const waiter = party.waiters.shift() as Waiter;
      this.waiting--;
      if (party.waiters.length === 0) this.queued.delete(party);
      if (performance.now() > waiter.deadline) {
        waiter.reject(tooBusy());
      } else {
        this.grant(party);
        waiter.resolve();
      }
    }
  }
}
