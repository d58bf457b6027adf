import { LRUCache } from 'lru-cache';
import { ENTRY_BYTES, MB } from '../src/platform/weight';

interface Kept {
  etag: string;
  body: Buffer;
}

/** Answers under a hash of all that they depend on, so an entry never has to be invalidated. */
export class AnswerCache {
  private readonly answers = new LRUCache<string, Kept>({
    maxSize: 32 * MB,
    maxEntrySize: 4 * MB,
    // A short buffer is a slice of a larger one, and keeps all of it.
    sizeCalculation: ({ body }) => body.buffer.byteLength + 3 * ENTRY_BYTES,
  });
  private readonly askedFor = new LRUCache<string, true>({ max: 10_000 });

  get(hash: string): Kept | undefined {
    return this.answers.get(hash);
  }

  /** An answer is worth keeping from the second time that it is asked for, so one-off reads push nothing out. */
  isWorthKeeping(hash: string): boolean {
    if (this.askedFor.has(hash)) return true;
    this.askedFor.set(hash, true);
    return false;
  }

  keep(hash: string, answer: Kept): void {
    this.answers.set(hash, answer);
  }
}
