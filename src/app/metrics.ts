import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Services } from '../domain/kernel/services';
import { measureStreamLag } from '../domain/kernel/streams/stream-lag.sql';
import { SECOND } from '../platform/clock';
import { measureQueue } from '../platform/jobs/queue';

interface Observation {
  method: string;
  route?: string;
  operation?: string;
  status: number;
  ms: number;
  userId?: string;
}

const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];
/** Clients choose their operations' names, so only so many get a series of their own. */
const MAX_OPERATION_NAMES = 200;

let processRegistry: Registry | undefined;

/** Watching the event loop and the collector costs a little, so it begins with the first scrape. */
function processMetrics(): Registry {
  if (!processRegistry) collectDefaultMetrics({ register: (processRegistry = new Registry()) });
  return processRegistry;
}

/** A node's Prometheus metrics. Requests are counted as they end; all else is read when it is asked for. */
export class Metrics {
  private readonly registry = new Registry();
  private readonly operationNames = new Set<string>();

  private readonly requests = new Counter({
    ...this.named('http_requests_total', 'Requests that have ended.'),
    labelNames: ['method', 'route', 'operation', 'status'],
  });
  private readonly durations = new Histogram({
    ...this.named('http_request_duration_seconds', 'From the headers of a request to the end of its answer.'),
    labelNames: ['method', 'route', 'operation'],
    buckets: BUCKETS,
  });
  private readonly pool = this.gauge('database_connections', 'Connections of the pool.', 'state');
  private readonly poolSize = this.gauge('database_connections_max', 'The size of the pool.');
  private readonly poolWaiting = this.gauge('database_waiting', 'Callers waiting for a connection.');
  private readonly jobs = this.gauge('jobs', 'Jobs in the queue, which all nodes share.', 'job', 'state');
  private readonly queueDepth = this.gauge('queue_depth', 'Jobs that are due and not yet running.');
  private readonly queueAge = this.gauge('queue_age_seconds', 'How long the oldest of those has been due.');
  private readonly subscribers = this.gauge('subscribers', 'Subscriptions open on this node.');
  private readonly lagChanges = this.gauge('stream_lag_changes', 'How far the slowest subscriber is behind.');
  private readonly lagSeconds = this.gauge('stream_lag_seconds', 'The age of the oldest undelivered change.');

  constructor(private readonly services: Services) {}

  observe({ method, route = 'other', operation, status, ms, userId }: Observation): void {
    const labels = { method, route, operation: operation ? this.bounded(operation, userId) : '' };
    this.durations.observe(labels, ms / SECOND);
    this.requests.inc({ method, route, operation: labels.operation, status });
  }

  async scrape(): Promise<{ contentType: string; text: string }> {
    this.readPool();
    await this.readQueue();
    await this.readStreams();
    const text = `${await this.registry.metrics()}\n${await processMetrics().metrics()}`;
    return { contentType: this.registry.contentType, text };
  }

  private bounded(name: string, userId?: string): string {
    if (userId && this.operationNames.size < MAX_OPERATION_NAMES) this.operationNames.add(name);
    return this.operationNames.has(name) ? name : 'other';
  }

  private readPool(): void {
    const { totalCount, idleCount, options } = this.services.db.pool;
    this.pool.set({ state: 'idle' }, idleCount);
    this.pool.set({ state: 'busy' }, totalCount - idleCount);
    this.poolSize.set(options.max);
    this.poolWaiting.set(this.services.db.waiting);
  }

  private async readQueue(): Promise<void> {
    const rows = await measureQueue(this.services.db);
    const due = rows.filter(({ state }) => state === 'due');
    this.jobs.reset();
    for (const { job, state, count } of rows) this.jobs.set({ job, state }, count);
    this.queueDepth.set(due.reduce((sum, { count }) => sum + count, 0));
    this.queueAge.set(Math.max(0, ...due.map(({ seconds }) => seconds)));
  }

  private async readStreams(): Promise<void> {
    const { db, clock, streams } = this.services;
    const [lag] = await measureStreamLag(db, JSON.stringify(streams.positions));
    this.subscribers.set(streams.subscriberCount);
    this.lagChanges.set(lag?.changes ?? 0);
    this.lagSeconds.set(lag?.since ? Math.max(0, clock.now() - Date.parse(lag.since)) / SECOND : 0);
  }

  private named(name: string, help: string) {
    return { name: `guildhall_${name}`, help, registers: [this.registry] };
  }

  private gauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ ...this.named(name, help), labelNames });
  }
}
