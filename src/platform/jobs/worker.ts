import { setTimeout as pause } from 'node:timers/promises';
import { Logger, runMigrations, runTaskListOnce, type Task, type TaskList } from 'graphile-worker';
import type { PoolClient, QueryConfig, QueryResult } from 'pg';
import { MINUTE, SECOND } from '../clock';
import type { Database } from '../database/database';
import { isOutage } from '../database/pool';
import type { Log } from '../log';
import { giveAttemptBack, hasDueJob, LANES_BY_FLAG, releaseJobsLockedLongerThan, renewLocks } from './queue';

export interface Attempt {
  /** From 1. */
  number: number;
  isLast: boolean;
  /** Aborted when the job has run too long or the node is stopping. */
  signal: AbortSignal;
}

export type JobHandler = (payload: unknown, attempt: Attempt) => Promise<void>;

interface Lane {
  ended: Promise<void>;
  /** Takes no further job. */
  close(): Promise<void>;
}

const MAX_LANES = 32;
const POLL_MS = SECOND;
const JOB_TIMEOUT_MS = 10 * MINUTE;
const RENEW_LOCKS_MS = 5 * SECOND;
/** A living worker renews its locks, so one that is this old belongs to a dead process. */
const STALE_LOCK_MS = 30 * SECOND;

/** Failures are logged here, with our serializer; the library's own lines would repeat them. */
const logger = new Logger(() => () => undefined);

export const migrateJobs = (database: Database) => runMigrations({ pgPool: database.pool, logger });

/**
 * Runs graphile-worker's jobs in lanes, each of which works until the queue is empty. The library's long-running
 * mode would keep the embedded database's only connection for LISTEN; lanes work the same in both modes.
 */
export class Worker {
  // The library caches by this object's identity, and would leak with a new one for each lane.
  private readonly options = {
    logger,
    noHandleSignals: true,
    forbiddenFlags: () => this.fullFlags(),
  };
  private readonly lanes = new Set<Lane>();
  /** Their flags, by id. */
  private readonly jobsInHand = new Map<string, string[]>();
  private readonly taskList: TaskList;
  private timers: NodeJS.Timeout[] = [];
  private running = false;
  private wokenAgain = false;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    handlers: Map<string, JobHandler>,
  ) {
    this.taskList = Object.fromEntries(
      [...handlers].map(([name, handler]) => [name, this.task(name, handler)]),
    );
  }

  async start(): Promise<void> {
    // Nothing else can be working on an embedded database, so every lock there is a leftover.
    await releaseJobsLockedLongerThan(this.database, this.database.embedded ? 0 : STALE_LOCK_MS);
    this.running = true;
    const every = (ms: number, work: () => Promise<void>) =>
      setInterval(() => void work().catch(this.warn), ms);
    this.timers = [
      every(POLL_MS, async () => {
        if (await hasDueJob(this.database)) this.wake();
      }),
      every(RENEW_LOCKS_MS, async () => {
        if (this.jobsInHand.size > 0) await renewLocks(this.database, [...this.jobsInHand.keys()]);
        await releaseJobsLockedLongerThan(this.database, STALE_LOCK_MS);
      }),
    ];
    this.wake();
  }

  /** Opens a lane unless one is free already, so that a slow job never holds up the next. */
  wake(): void {
    if (!this.running) return;
    this.wokenAgain = this.lanes.size > this.jobsInHand.size || this.lanes.size >= MAX_LANES;
    if (this.wokenAgain) return;
    let statements = 0;
    let onStarted: () => void;
    const started = new Promise<void>((resolve) => (onStarted = resolve));
    const underWay = new Set<Promise<unknown>>();
    // The library sends single statements only, so the pool can stand in for a connection.
    const query = (text: string | QueryConfig, values?: unknown[]) => {
      if (++statements === 2) onStarted();
      const sent = this.send(typeof text === 'string' ? { text, values } : text);
      underWay.add(sent);
      return sent.finally(() => underWay.delete(sent));
    };
    const pool = runTaskListOnce(this.options, this.taskList, { query } as PoolClient);
    const lane: Lane = {
      ended: pool.promise.catch(this.warn).then(async () => {
        await Promise.all(underWay);
        this.lanes.delete(lane);
        if (this.wokenAgain) this.wake();
      }),
      // Its second statement asks for the first job. Shut down before that, it throws and never ends.
      close: () => started.then(() => pool.gracefulShutdown()).catch(this.warn),
    };
    this.lanes.add(lane);
  }

  /** Resolves once no job is due, or running on this node. */
  async drain(): Promise<void> {
    for (;;) {
      await this.lanesEnded();
      if (await hasDueJob(this.database)) this.wake();
      if (this.lanes.size === 0) return;
    }
  }

  async stop(): Promise<void> {
    this.running = false;
    this.timers.forEach(clearInterval);
    for (const lane of this.lanes) void lane.close();
    await this.lanesEnded();
  }

  /**
   * The library records a job's end without awaiting it, so a rejection here would end the process. An outage is
   * waited out instead, which also keeps a job that has finished from being run again.
   */
  private async send(query: QueryConfig): Promise<Pick<QueryResult, 'rows'>> {
    for (;;) {
      try {
        return await this.database.send(query);
      } catch (err) {
        if (!isOutage(err) || !this.running) {
          this.warn(err);
          return { rows: [] };
        }
        await pause(POLL_MS);
      }
    }
  }

  private fullFlags(): string[] | null {
    const held = [...this.jobsInHand.values()].flat();
    const full = Object.entries(LANES_BY_FLAG).flatMap(([flag, most]) =>
      held.filter((each) => each === flag).length >= most ? [flag] : [],
    );
    return full.length > 0 ? full : null;
  }

  private lanesEnded(): Promise<unknown> {
    return Promise.all([...this.lanes].map(({ ended }) => ended));
  }

  private readonly warn = (err: unknown) => this.log.warn({ err }, 'the job queue is away');

  private task(name: string, handler: JobHandler): Task {
    return async (payload, { job, abortSignal }) => {
      this.jobsInHand.set(job.id, Object.keys(job.flags ?? {}));
      this.wake();
      const ending = new AbortController();
      const { signal } = ending;
      const timer = setTimeout(() => ending.abort(new Error('The job ran too long.')), JOB_TIMEOUT_MS);
      // The library gives this signal five seconds after it was told to stop.
      const interrupt = () => ending.abort(new Error('The node is stopping.'));
      abortSignal.addEventListener('abort', interrupt);
      const cutShort = new Promise<never>((_, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason as Error));
      });
      const attempt = { number: job.attempts, isLast: job.attempts >= job.max_attempts, signal };
      try {
        await Promise.race([handler(payload, attempt), cutShort]);
        this.log.debug({ job: name, attempt: attempt.number }, 'job done');
      } catch (err) {
        this.log.warn({ err, job: name, attempt: attempt.number }, 'job failed');
        if (abortSignal.aborted) await giveAttemptBack(this.database, job.id);
        // A job that has used its attempts is dropped, rather than kept with its payload for ever.
        if (abortSignal.aborted || !attempt.isLast) throw err;
      } finally {
        clearTimeout(timer);
        abortSignal.removeEventListener('abort', interrupt);
        this.jobsInHand.delete(job.id);
      }
    };
  }
}
