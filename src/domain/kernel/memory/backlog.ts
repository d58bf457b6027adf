import { SECOND } from '../../../platform/clock';
import { rateLimited } from '../../../platform/errors';
import { HEAP_BYTES, MB } from '../../../platform/weight';

const MAX_BYTES = Math.min(0.3 * HEAP_BYTES, 160 * MB);
/** A party may hold this much of what the others leave free, so there is always room for one more. */
const SHARE = 0.6;
const SMALL_BYTES = 64 * 1024;

/** The memory held by requests that have arrived and are not yet done, whatever they wait for, by whose they are. */
export class Backlog {
  private readonly held = new Map<string, number>();
  private total = 0;

  add(party: string, bytes: number): void {
    const own = this.held.get(party) ?? 0;
    const fits =
      own === 0
        ? bytes <= SMALL_BYTES || this.total < MAX_BYTES
        : own + bytes <= SHARE * (MAX_BYTES - this.total + own);
    if (!fits)
      throw rateLimited(
        'Too many requests are waiting. Wait for their answers, and send fewer or smaller ones at once.',
        2 * SECOND,
      );
    this.held.set(party, own + bytes);
    this.total += bytes;
  }

  remove(party: string, bytes: number): void {
    const left = (this.held.get(party) ?? 0) - bytes;
    if (left > 0) this.held.set(party, left);
    else this.held.delete(party);
    this.total -= bytes;
  }
}
