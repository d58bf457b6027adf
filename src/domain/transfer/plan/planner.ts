import { once } from 'node:events';
import path from 'node:path';
import type { Worker } from 'node:worker_threads';
import { MINUTE, SECOND } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { KeyedQueue } from '../../../platform/keyed-queue';
import { isPastBounds, startThread } from '../../../platform/threads';
import { MB } from '../../../platform/weight';
import type { Matches } from './cut-into-steps';
import type { Piece, PlanOptions } from './plan-import';
import type { Answer, Question } from './plan-thread';
import type { Summary } from './summary';

// Files are read in a thread, with bounds on time and memory, so that no request waits for that.

const MAX_MS = 5 * MINUTE;
const LIMITS = { maxOldGenerationSizeMb: 3072 };
const SMALL_BYTES = MB;
/** A thread takes half a second to start, and whoever corrects a mapping sends the same file several times. */
const KEPT_MS = 15 * SECOND;

export class Planner {
  private readonly thread: Worker = startThread(path.join(__dirname, 'plan-thread'), null, LIMITS);
  isSound = true;

  constructor() {
    this.thread.on('error', () => (this.isSound = false));
  }

  /** The bytes are handed over, and cannot be used afterwards. */
  read(bytes: Uint8Array<ArrayBuffer>, options: PlanOptions): Promise<Summary> {
    return this.ask({ ask: 'summary', bytes, options }, [bytes.buffer]);
  }

  /** Of the file that was read last, as are its `pieces`. */
  mostAssignees(matches: Matches): Promise<number> {
    return this.ask({ ask: 'most assignees', matches });
  }

  async *pieces(matches: Matches): AsyncGenerator<Piece> {
    let piece = await this.ask<Piece | undefined>({ ask: 'first piece', matches });
    for (; piece; piece = await this.ask({ ask: 'next piece' })) yield piece;
  }

  async stop(): Promise<void> {
    await this.thread.terminate();
  }

  private async ask<T>(question: Question, transfer?: ArrayBuffer[]): Promise<T> {
    this.thread.postMessage(question, transfer);
    const [answer] = (await once(this.thread, 'message', { signal: AbortSignal.timeout(MAX_MS) })
      .catch((error: unknown) => {
        this.isSound = false;
        if (!isPastBounds(error)) throw error;
        throw new AppError('PAYLOAD_TOO_LARGE', 'The file takes too much time or memory to read. Split it.');
      })
      .finally(() => this.thread.unref())) as [Answer];
    if ('value' in answer) return answer.value as T;
    throw new AppError(answer.refusal.code, answer.refusal.message, answer.refusal.facts);
  }
}

const guilds = new KeyedQueue();
const lanes = new KeyedQueue();
let kept: { planner: Planner; timer: NodeJS.Timeout } | undefined;

function takeKept(): Planner | undefined {
  const planner = kept?.planner;
  clearTimeout(kept?.timer);
  kept = undefined;
  return planner;
}

/**
 * Lends a planner for a file of so many bytes. A node reads one small and one large file at a time, which bounds its
 * memory, and a guild has one place in those lines.
 */
export function withPlanner<T>(guildId: string, size: number, work: (planner: Planner) => Promise<T>) {
  const isSmall = size <= SMALL_BYTES;
  async function lend(): Promise<T> {
    const planner = (isSmall && takeKept()) || new Planner();
    try {
      return await work(planner);
    } finally {
      if (isSmall && planner.isSound)
        kept = { planner, timer: setTimeout(() => void takeKept()?.stop(), KEPT_MS).unref() };
      else await planner.stop();
    }
  }
  return guilds.run(guildId, () => lanes.run(isSmall ? 'small' : 'large', lend));
}
