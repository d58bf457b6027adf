import type { Pool, PoolClient } from 'pg';
import { READ_ONLY } from './pool';
import { Turns } from './turns';

export interface TimeLimits {
  /** For a turn at a connection. */
  waitMs: number;
  /** For each statement; 0 is none. */
  statementMs: number;
}

/** Lends the pool's connections in fair turns, each under its borrower's time limits. */
export class SharedPool {
  readonly turns: Turns;
  private readonly timeouts = new WeakMap<PoolClient, number>();
  private readonly broken = new WeakSet<PoolClient>();
  /** Once a server has been read-only, only the connections that were found writable since then are kept. */
  private writable?: WeakSet<PoolClient>;

  constructor(
    private readonly pool: Pool,
    /** The embedded database keeps its one connection, and has no timer with which to stop a statement. */
    private readonly isServer: boolean,
  ) {
    this.turns = new Turns(pool.options.max);
  }

  async lend<T>(partyName: string, limits: TimeLimits, use: (client: PoolClient) => Promise<T>): Promise<T> {
    const party = this.turns.party(partyName);
    const turn = this.turns.take(party, limits.waitMs);
    if (turn) await turn;
    const start = performance.now();
    let client: PoolClient | undefined;
    try {
      // `pool.query` would throw the connection away after any error, prepared statements and all.
      client = await this.pool.connect();
      if (this.isServer && this.timeouts.get(client) !== limits.statementMs) await this.limit(client, limits);
      if (this.isInDoubt(client)) await this.examine(client);
      return await use(client);
    } catch (error) {
      this.noteFailure(error);
      throw error;
    } finally {
      client?.release(this.broken.has(client) || this.isInDoubt(client));
      this.turns.giveBack(party, performance.now() - start);
    }
  }

  discard(client: PoolClient): void {
    this.broken.add(client);
  }

  /** After a failover the open connections lead to the old primary for good. Only new ones find the new. */
  noteFailure(error: unknown): void {
    if (!this.isServer || (error as { code?: unknown } | undefined)?.code !== READ_ONLY) return;
    this.writable = new WeakSet();
    for (let idle = this.pool.idleCount; idle > 0; idle--)
      this.pool.connect().then(
        (client) => client.release(true),
        () => undefined,
      );
  }

  private isInDoubt(client: PoolClient): boolean {
    return this.writable?.has(client) === false;
  }

  private async examine(client: PoolClient): Promise<void> {
    const { rowCount } = await client.query(`select where current_setting('transaction_read_only') = 'off'`);
    if (rowCount) this.writable?.add(client);
  }

  private async limit(client: PoolClient, { statementMs }: TimeLimits): Promise<void> {
    await client.query(`set statement_timeout = ${statementMs}`);
    this.timeouts.set(client, statementMs);
  }
}
