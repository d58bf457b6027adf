import { EventEmitter } from 'node:events';
import { Logger, runTaskListOnce, type TaskList, type WorkerEvents, type WorkerPool } from 'graphile-worker';
import type { PoolClient, QueryConfig, QueryResult } from 'pg';

// The one place that relies on more than graphile-worker's manual promises. A run is given a stand-in for its
// connection, which holds because the library calls nothing but `query`, and opens no transaction. With a real one,
// a lane would keep the embedded database's only connection, and an outage would lose the record of a job's end.

/** Failures are logged by the worker, with our serializer; the library's own lines would repeat them. */
export const logger = new Logger(() => () => undefined);

/** Runs one job after another until none is due. */
export interface Lane {
  /** Every statement of the lane has been answered by then. */
  ended: Promise<void>;
  /** Takes no further job. */
  close(): Promise<void>;
}

interface LaneOptions {
  taskList: TaskList;
  /** It must not reject: the library records a job's end without awaiting it. */
  send: (query: QueryConfig) => Promise<Pick<QueryResult, 'rows'>>;
  forbiddenFlags: () => string[] | null;
}

/** Returns a function that opens a lane. */
export function laneOpener({ taskList, send, forbiddenFlags }: LaneOptions): () => Lane {
  const events: WorkerEvents = new EventEmitter();
  // One object for all lanes, since the library caches by its identity.
  const options = { logger, events, forbiddenFlags, noHandleSignals: true };
  const onStarted = new WeakMap<WorkerPool, () => void>();
  events.on('worker:getJob:start', ({ worker }) => onStarted.get(worker.workerPool)?.());

  return () => {
    const underWay = new Set<Promise<unknown>>();
    const query = (text: string | QueryConfig, values?: unknown[]) => {
      const sent = send(typeof text === 'string' ? { text, values } : text);
      underWay.add(sent);
      return sent.finally(() => underWay.delete(sent));
    };
    const pool = runTaskListOnce(options, taskList, { query } as PoolClient);
    const started = new Promise<void>((resolve) => onStarted.set(pool, resolve));
    return {
      ended: pool.promise.finally(() => Promise.all(underWay)),
      // Shut down before it has asked for its first job, a run throws and never ends.
      close: () => started.then(() => pool.gracefulShutdown()),
    };
  };
}
