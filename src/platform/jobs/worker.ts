import { setTimeout as pause } from 'node:timers/promises';
import { runMigrations, type Task } from 'graphile-worker';
import type { QueryConfig, QueryResult } from 'pg';
import { MINUTE, SECOND } from '../clock';
import type { Database } from '../database/database';
import { isOutage } from '../database/pool';
import type { Log } from '../log';
import { type Lane, laneOpener, logger } from './lanes';
import { handBack, releaseLocksOlderThan, renewLocks } from './locks';
import { hasDueJob, LANES_BY_FLAG } from './queue';
import { forgetEndedJobs, trackJobs } from './tracking';

export interface Attempt {
  /** From 1. */
  number: number;
  isLast: boolean;
  /** Aborted when the job has run too long or the node is stopping. */
  signal: AbortSignal;
}

export type JobHandler = (payload: unknown, attempt: Attempt) => Promise<void>;

const MAX_LANES = 32;
const POLL_MS = SECOND;
const JOB_TIMEOUT_MS = 10 * MINUTE;
const RENEW_LOCKS_MS = 5 * SECOND;
/** A living worker renews its locks, so one that is this old belongs to a dead process. */
const STALE_LOCK_MS = 30 * SECOND;

export async function migrateJobs(database: Database): Promise<void> {
  await runMigrations({ pgPool: database.pool, logger });
  await trackJobs(database);
}

/**
 * Runs graphile-worker's jobs in lanes, each of which works until the queue is empty. The library's long-running
 * mode would keep the embedded database's only connection for LISTEN; lanes work the same in both modes.
 */
export class Worker {
  private readonly lanes = new Set<Lane>();
  /** Their flags, by id. */
  private readonly jobsInHand = new Map<string, string[]>();
  private readonly openLane: () => Lane;
  private timers: NodeJS.Timeout[] = [];
  private running = false;
  private wokenAgain = false;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    handlers: Map<string, JobHandler>,
  ) {
    this.openLane = laneOpener({
      taskList: Object.fromEntries([...handlers].map(([name, handler]) => [name, this.task(name, handler)])),
      send: (query) => this.send(query),
      forbiddenFlags: () => this.fullFlags(),
    });
  }

  async start(): Promise<void> {
    // Nothing else can be working on an embedded database, so every lock there is a leftover.
    await releaseLocksOlderThan(this.database, this.database.embedded ? 0 : STALE_LOCK_MS).catch(this.warn);
    this.running = true;
    const every = (ms: number, work: () => Promise<void>) =>
      setInterval(() => void work().catch(this.warn), ms);
    this.timers = [
      every(POLL_MS, async () => {
        if (await hasDueJob(this.database)) this.wake();
      }),
      every(RENEW_LOCKS_MS, async () => {
        if (this.jobsInHand.size > 0) await renewLocks(this.database, [...this.jobsInHand.keys()]);
        await releaseLocksOlderThan(this.database, STALE_LOCK_MS);
        await forgetEndedJobs(this.database);
      }),
    ];
    this.wake();
  }

  /** Opens a lane unless one is free already, so that a slow job never holds up the next. */
  wake(): void {
    if (!this.running) return;
    this.wokenAgain = this.lanes.size > this.jobsInHand.size || this.lanes.size >= MAX_LANES;
    if (this.wokenAgain) return;
    const opened = this.openLane();
    const lane: Lane = {
      ended: opened.ended.catch(this.warn).then(() => {
        this.lanes.delete(lane);
        if (this.wokenAgain) this.wake();
      }),
      close: () => opened.close().catch(this.warn),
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

  /** An outage is waited out, which keeps a job that has finished from being run again. */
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
        if (abortSignal.aborted) await handBack(this.database, job);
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
