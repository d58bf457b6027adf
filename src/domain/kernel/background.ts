import type { Change } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import { Transaction } from '../../platform/database/database';
import { addJob, addJobs, type JobOptions } from '../../platform/jobs/queue';
import type { Attempt } from '../../platform/jobs/worker';
import type { Context } from './context';
import { batchesOf } from './id-lists';
import type { Reader } from './reader';

// The three kinds of background work. Each joins in by being exported from a `*.jobs.ts` file under `src/domain`.

type Queue = Pick<Reader, 'sql' | 'services'>;

function wakeWorker({ sql, services }: Queue): void {
  const wake = () => services.worker.wake();
  if (sql instanceof Transaction) sql.onCommit.push(wake);
  else wake();
}

/** Work that is queued with a commit and retried until it succeeds, so it must bear being run twice. */
export class Job<P> {
  constructor(
    readonly name: string,
    readonly run: (ctx: Context, payload: P, attempt: Attempt) => Promise<void>,
    private readonly defaults: JobOptions = {},
  ) {}

  /** In a transaction, the job exists only if that commits. A guild's job carries `guildId` in its payload. */
  async enqueue(queue: Queue, payload: P, options?: JobOptions): Promise<void> {
    await addJob(queue.sql, this.name, payload, { ...this.defaults, ...options });
    wakeWorker(queue);
  }

  /** Like `enqueue` for each payload in turn, but a thousand to a statement. */
  async enqueueAll(queue: Queue, payloads: P[]): Promise<void> {
    for (const some of batchesOf(payloads, 1000)) await addJobs(queue.sql, this.name, some, this.defaults);
    if (payloads.length > 0) wakeWorker(queue);
  }
}

/** Finds whatever is due by the clock and deals with it. It may run on two nodes at once, or after a long pause. */
export class Sweep {
  constructor(
    readonly name: string,
    readonly everyMs: number,
    readonly run: (ctx: Context) => Promise<void>,
  ) {}
}

/**
 * Is handed every change of every guild exactly once, in order, inside the dispatcher's transaction. It may read and
 * queue jobs there, and must do nothing slow. Its mark in each guild's log is stored under its name.
 */
export class Consumer {
  constructor(
    readonly name: string,
    readonly consume: (reader: Reader, changes: Row<Change>[]) => Promise<void>,
  ) {}
}
