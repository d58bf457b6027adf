import { AsyncLocalStorage } from 'node:async_hooks';
import type { EntityManager, MikroORM } from '@mikro-orm/postgresql';
import { LRUCache } from 'lru-cache';
import type { Pool, PoolClient, QueryConfig, QueryResult } from 'pg';
import type { Log } from '../log';
import type { Settings } from '../settings';
import { type EmbeddedServer, startEmbedded } from './embedded/server';
import { createOrm } from './orm';
import { createPool } from './pool';
import { Readiness } from './readiness';
import { connectToServer } from './server';
import { SharedPool, type TimeLimits } from './shared-pool';
import { WatchedPool } from './watched-pool';

/** Somewhere to run statements: the pool, or one transaction. */
export interface Sql {
  send(query: string | QueryConfig): Promise<QueryResult>;
  /** For building queries and, in a transaction, for writing entities. */
  readonly em: EntityManager;
}

export class Transaction implements Sql {
  open = true;
  readonly beforeCommit: (() => unknown)[] = [];
  readonly onCommit: (() => void)[] = [];
  private manager?: EntityManager;
  private isFlushDue = false;
  private flushing?: Promise<void>;

  constructor(
    private readonly database: Database,
    // Not named `client`: the query builder would take that for one of its own.
    private readonly connection: PoolClient,
  ) {}

  send(query: string | QueryConfig): Promise<QueryResult> {
    if (!this.open) throw new Error('This transaction has ended.');
    if ((this.isFlushDue || this.flushing) && currentTransaction.getStore() !== FLUSHING)
      return (this.flushing ?? this.flush()).then(() => this.send(query));
    this.database.statementsSent++;
    return this.connection.query(query);
  }

  get em(): EntityManager {
    return (this.manager ??= this.database.managerOn(this));
  }

  /** Has the changed entities written before the next statement, so that it sees them. */
  flushBeforeNextStatement(): void {
    this.isFlushDue = true;
  }

  async flush(): Promise<void> {
    while (this.flushing) await this.flushing;
    const { manager } = this;
    this.isFlushDue = false;
    if (!manager) return;
    this.flushing = currentTransaction.run(FLUSHING, () => manager.flush());
    await this.flushing.finally(() => (this.flushing = undefined));
  }
}

const currentTransaction = new AsyncLocalStorage<{ open: boolean }>();

/** Stands for the transaction while its entities are written: those statements must not wait for themselves. */
const FLUSHING = { open: true };

export const isInTransaction = () => currentTransaction.getStore()?.open ?? false;

/** It would hang the embedded database at once, and a real pool under load. */
function refuseSecondConnection(): void {
  if (isInTransaction()) throw new Error('A second connection was asked for inside a transaction.');
}

/** Stands where a transaction would, so that requests pay for one context and not for two. */
const BACKGROUND = { open: false };
const UNLIMITED: TimeLimits = { waitMs: Infinity, statementMs: 0 };

/** Runs work that no caller waits for, such as a job, a migration or a backup, without time limits. */
export const inBackground = <T>(work: () => Promise<T>) => currentTransaction.run(BACKGROUND, work);

/** The pool as one party uses it. */
class Share implements Sql {
  private manager?: EntityManager;

  constructor(
    private readonly database: Database,
    private readonly party: string,
  ) {}

  send(query: string | QueryConfig): Promise<QueryResult> {
    return this.database.send(query, this.party);
  }

  get em(): EntityManager {
    return (this.manager ??= this.database.managerOn(this));
  }
}

export class Database implements Sql {
  statementsSent = 0;
  readonly orm: MikroORM;
  readonly em: EntityManager;
  private readonly shared: SharedPool;
  private readonly shares = new LRUCache<string, Share>({ max: 1000 });
  private readonly readiness?: Readiness;
  private readonly limits: Record<'ofGuilds' | 'ofOthers', TimeLimits>;

  private constructor(
    { DATABASE_WAIT_MS: waitMs, STATEMENT_TIMEOUT_MS: statementMs }: Settings,
    readonly pool: Pool,
    readonly embedded?: EmbeddedServer,
  ) {
    this.orm = createOrm(this);
    this.em = this.orm.em.fork({ disableContextResolution: true });
    this.shared = new SharedPool(pool, !embedded);
    this.readiness = embedded ? undefined : new Readiness(pool);
    // The job queue is among the others, and must not lose the record of a job's end.
    this.limits = { ofGuilds: { waitMs, statementMs }, ofOthers: { waitMs: Infinity, statementMs } };
  }

  static async open(settings: Settings, log: Log): Promise<Database> {
    const { DATABASE_URL: url, DATABASE_POOL_SIZE: size } = settings;
    if (url) return new Database(settings, await connectToServer(url, size, log));
    const embedded = await startEmbedded(settings.DATA_DIR, log);
    return new Database(settings, createPool(embedded.connection, log), embedded);
  }

  get waiting(): number {
    return this.shared.turns.waiting + this.pool.waitingCount;
  }

  /** Where a guild's statements go, to wait in its share of the pool. Those that name no party share one. */
  of(party: string): Sql {
    let share = this.shares.get(party);
    if (!share) this.shares.set(party, (share = new Share(this, party)));
    return share;
  }

  /** An entity manager whose statements go to `sql`. */
  managerOn(sql: Sql): EntityManager {
    const manager = this.em.fork({ disableContextResolution: true });
    manager.setTransactionContext(sql);
    return manager;
  }

  send(query: string | QueryConfig, party?: string): Promise<QueryResult> {
    this.statementsSent++;
    return this.lend(party, (client) => client.query(query));
  }

  /** Runs `work`, flushes the entities that it changed, and commits; or rolls everything back. */
  async transaction<T>(
    work: (transaction: Transaction) => Promise<T>,
    { begin = 'begin', party }: { begin?: string; party?: string } = {},
  ): Promise<T> {
    const [result, { onCommit }] = await this.lend(party, async (client) => {
      const transaction = new Transaction(this, client);
      try {
        await transaction.send(begin);
        const result = await currentTransaction.run(transaction, work, transaction);
        await transaction.flush();
        for (const step of transaction.beforeCommit) await step();
        await transaction.send('commit');
        return [result, transaction] as const;
      } catch (error) {
        transaction.open = false;
        await client.query('rollback').catch(() => this.shared.discard(client));
        throw error;
      } finally {
        transaction.open = false;
      }
    });
    for (const callback of onCommit) callback();
    return result;
  }

  /** Throws unless the database can serve. It waits for nobody's work: an embedded one that is at work is alive. */
  async checkReady(): Promise<void> {
    try {
      if (this.pool instanceof WatchedPool) this.pool.requireAnswering();
      if (this.readiness) await this.readiness.check();
      else if (this.pool.idleCount === this.pool.totalCount) await this.send('select 1', 'readiness check');
    } catch (error) {
      this.shared.noteFailure(error);
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.end(), this.readiness?.close()]);
    await this.embedded?.close();
  }

  private lend<T>(party: string | undefined, use: (client: PoolClient) => Promise<T>): Promise<T> {
    refuseSecondConnection();
    return currentTransaction.getStore() === BACKGROUND
      ? this.shared.lend(party ?? 'background work', UNLIMITED, use)
      : this.shared.lend(party ?? 'no guild', party ? this.limits.ofGuilds : this.limits.ofOthers, use);
  }
}
