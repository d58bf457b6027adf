import type { IncomingMessage } from 'node:http';
import { weightReceived } from '../../platform/intake';
import { HEAP_BYTES } from '../../platform/weight';

// A socket's message, and the operation that it starts, stay in memory until that ends, which for a subscription may be
// never. This bounds them on all sockets together.

const MAX_BYTES = HEAP_BYTES / 4;
/** An operation's context, sink and promises. */
const OPERATION_BYTES = 4000;

/** Several sockets may hold the same operation, which counts once. */
const holdersOf = new Map<Held, number>();
const accounts = new Set<SocketAccount>();
let total = 0;

export interface Held {
  readonly bytes: number;
}

/** The latest message on the socket that the request opened. */
export const heldMessage = (request: IncomingMessage): Held => ({
  bytes: OPERATION_BYTES + weightReceived(request),
});

function count(held: Held, change: 1 | -1): void {
  const before = holdersOf.get(held) ?? 0;
  if (before + change === 0) holdersOf.delete(held);
  else holdersOf.set(held, before + change);
  if (before === 0 || before + change === 0) total += change * held.bytes;
}

/** What one socket holds. When there is no room the socket that holds most is closed, so that ordinary ones stay. */
export class SocketAccount {
  private bytes = 0;
  private readonly entries = new Set<{ held: Held }>();

  constructor(private readonly evict: () => void) {
    accounts.add(this);
  }

  /** Returns what lets it go. */
  hold(held: Held): () => void {
    const entry = { held };
    if (accounts.has(this)) {
      this.entries.add(entry);
      this.bytes += held.bytes;
      count(held, 1);
    }
    while (total > MAX_BYTES) {
      const largest = [...accounts].reduce((a, b) => (b.bytes > a.bytes ? b : a));
      largest.close();
      largest.evict();
    }
    return () => this.release(entry);
  }

  close(): void {
    accounts.delete(this);
    for (const entry of this.entries) this.release(entry);
  }

  private release(entry: { held: Held }): void {
    if (!this.entries.delete(entry)) return;
    this.bytes -= entry.held.bytes;
    count(entry.held, -1);
  }
}
