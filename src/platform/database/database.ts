import { AsyncLocalStorage } from 'node:async_hooks';
import type { EntityManager, MikroORM } from '@mikro-orm/postgresql';
import type { Pool, PoolClient, QueryConfig, QueryResult } from 'pg';
import type { Log } from '../log';
import type { Settings } from '../settings';
import { type EmbeddedServer, startEmbedded } from './embedded';
import { createOrm } from './orm';
import { connectToServer, createPool } from './pool';

/** Somewhere to run statements: the pool, or one transaction. */
export interface Sql {
  send(query: string | QueryConfig): Promise<QueryResult>;
  /** For building queries and, in a transaction, for writing entities. */
  readonly em: EntityManager;
}

export class Transaction implements Sql {
  open = true;
  readonly onCommit: (() => void)[] = [];
  private manager?: EntityManager;

  constructor(
    private readonly database: Database,
    // Not named `client`: the query builder would take that for one of its own.
    private readonly connection: PoolClient,
  ) {}

  send(query: string | QueryConfig): Promise<QueryResult> {
    if (!this.open) throw new Error('This transaction has ended.');
    this.database.statementsSent++;
    return this.connection.query(query);
  }

  get em(): EntityManager {
    if (!this.manager) {
      this.manager = this.database.em.fork({ disableContextResolution: true });
      this.manager.setTransactionContext(this);
    }
    return this.manager;
  }

  async flush(): Promise<void> {
    await this.manager?.flush();
  }
}

const currentTransaction = new AsyncLocalStorage<Transaction>();

/** It would hang the embedded database at once, and a real pool under load. */
function refuseSecondConnection(): void {
  if (currentTransaction.getStore()?.open)
    throw new Error('A second connection was asked for inside a transaction.');
}

export class Database implements Sql {
  statementsSent = 0;
  readonly orm: MikroORM;
  readonly em: EntityManager;

  private constructor(
    readonly pool: Pool,
    readonly embedded?: EmbeddedServer,
  ) {
    this.orm = createOrm(this);
    this.em = this.orm.em.fork({ disableContextResolution: true });
  }

  static async open(settings: Settings, log: Log): Promise<Database> {
    const { DATABASE_URL: connectionString, DATABASE_POOL_SIZE: max } = settings;
    if (connectionString) return new Database(await connectToServer({ connectionString, max }, log));
    const embedded = await startEmbedded(settings.DATA_DIR);
    return new Database(createPool(embedded.connection, log), embedded);
  }

  async send(query: string | QueryConfig): Promise<QueryResult> {
    refuseSecondConnection();
    this.statementsSent++;
    // `pool.query` would throw the connection away after any error, prepared statements and all.
    const client = await this.pool.connect();
    try {
      return await client.query(query);
    } finally {
      client.release();
    }
  }

  /** Runs `work`, flushes the entities that it changed, and commits; or rolls everything back. */
  async transaction<T>(work: (transaction: Transaction) => Promise<T>, begin = 'begin'): Promise<T> {
    refuseSecondConnection();
    const client = await this.pool.connect();
    const transaction = new Transaction(this, client);
    let broken = false;
    let result: T;
    try {
      await transaction.send(begin);
      result = await currentTransaction.run(transaction, work, transaction);
      await transaction.flush();
      await transaction.send('commit');
    } catch (error) {
      transaction.open = false;
      await client.query('rollback').catch(() => (broken = true));
      throw error;
    } finally {
      transaction.open = false;
      client.release(broken);
    }
    for (const callback of transaction.onCommit) callback();
    return result;
  }

  async close(): Promise<void> {
    await this.pool.end();
    await this.embedded?.close();
  }
}
