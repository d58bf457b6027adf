import type { EntityManager } from '@mikro-orm/postgresql';
import type { QueryConfig, QueryResult } from 'pg';
import type { Database, Sql } from '../../../platform/database/database';
import { weightOf } from '../../../platform/weight';
import type { MemoryAccount } from './memory-account';
import { PERMIT_BYTES } from './permits';

/** With no more than this under way, an operation that is refused has not already asked for the rest. */
const STATEMENTS_AT_ONCE = 4;

/** Charges what an operation's statements return to its account, whichever way they were written. */
export class MeteredSql implements Sql {
  private underWay = 0;
  private readonly queue: (() => void)[] = [];
  private manager?: EntityManager;

  constructor(
    private readonly db: Database,
    private readonly guildId: string,
    private readonly account: MemoryAccount,
  ) {}

  async send(query: string | QueryConfig): Promise<QueryResult> {
    if (++this.underWay > STATEMENTS_AT_ONCE) await new Promise<void>((resolve) => this.queue.push(resolve));
    try {
      const asking = this.account.takePermit();
      if (asking) await asking;
      let result: QueryResult | undefined = await this.db.send(query, this.guildId);
      const bytes = weightOf(result.rows);
      const waiting = this.account.take(bytes);
      if (!waiting) return result;
      // Those who wait must not hold what they wait for, so it is read again.
      if (bytes > PERMIT_BYTES && result.command === 'SELECT') result = undefined;
      await waiting;
      return result ?? (await this.db.send(query, this.guildId));
    } finally {
      this.underWay--;
      this.queue.shift()?.();
    }
  }

  get em(): EntityManager {
    return (this.manager ??= this.db.managerOn(this));
  }
}
