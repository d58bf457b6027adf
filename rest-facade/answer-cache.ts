import { LRUCache } from 'lru-cache';
import { ENTRY_BYTES, MB } from '../src/platform/weight';

/** Answers by ETag. An ETag covers all that its answer depends on, so an entry never has to be invalidated. */
export class AnswerCache {
  private readonly answers = new LRUCache<string, Buffer>({
    maxSize: 32 * MB,
    maxEntrySize: 4 * MB,
    // A short buffer is a slice of a larger one, and keeps all of it.
    sizeCalculation: (body) => body.buffer.byteLength + 2 * ENTRY_BYTES,
  });
  private readonly askedFor = new LRUCache<string, true>({ max: 10_000 });

  get(etag: string): Buffer | undefined {
    return this.answers.get(etag);
  }

  /** An answer is worth keeping from the second time that it is asked for, so one-off reads push nothing out. */
  isWorthKeeping(etag: string): boolean {
    if (this.askedFor.has(etag)) return true;
    this.askedFor.set(etag, true);
    return false;
  }

  keep(etag: string, body: Buffer): void {
    this.answers.set(etag, body);
  }
}
