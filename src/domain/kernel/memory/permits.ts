import { HEAP_BYTES, MB } from '../../../platform/weight';

/** What an operation with a permit may hold without asking. Past that it needs the `ReadBudget`. */
export const PERMIT_BYTES = 1.5 * MB;

export const PERMITS_A_PARTY = Math.max(16, Math.floor(HEAP_BYTES / 12 / PERMIT_BYTES));
/** Past these, only a party that has next to none gets one, up to twice as many. */
const PERMITS_IN_ALL = 2 * PERMITS_A_PARTY;
const NEXT_TO_NONE = 2;

/**
 * Bounds how many operations read at once. Thousands of small ones would otherwise each hold their rows while they
 * wait for their next statement. One that waits for a permit has read nothing yet.
 */
export class Permits {
  private readonly taken = new Map<string, number>();
  private total = 0;
  /** In the order of the parties' turns. */
  private readonly waiting = new Map<string, Set<() => void>>();

  /** Takes a permit if one is free. */
  take(party: string): boolean {
    const own = this.taken.get(party) ?? 0;
    if (own >= PERMITS_A_PARTY || this.total >= (own < NEXT_TO_NONE ? 2 : 1) * PERMITS_IN_ALL) return false;
    this.taken.set(party, own + 1);
    this.total++;
    return true;
  }

  /** Calls back with a permit taken. Returns what leaves the line. */
  enqueue(party: string, admitted: () => void): () => void {
    this.waiting.set(party, (this.waiting.get(party) ?? new Set()).add(admitted));
    return () => this.dequeue(party, admitted);
  }

  release(party: string): void {
    const left = (this.taken.get(party) ?? 0) - 1;
    if (left > 0) this.taken.set(party, left);
    else this.taken.delete(party);
    this.total--;

    for (const [next, line] of this.waiting) {
      const [admitted] = line;
      if (!admitted || !this.take(next)) continue;
      this.waiting.delete(next);
      this.waiting.set(next, line);
      this.dequeue(next, admitted);
      return admitted();
    }
  }

  private dequeue(party: string, admitted: () => void): void {
    const line = this.waiting.get(party);
    if (line?.delete(admitted) && line.size === 0) this.waiting.delete(party);
  }
}
