import { KeyedQueue } from '../keyed-queue';
import type { Database, Transaction } from './database';

/** With several groups in a queue, this process answers one while the database works on the next. */
const MOST_IN_A_COMMIT = 8;

type Write<T> = (sql: Transaction) => Promise<T>;

interface Group {
  writes: Write<unknown>[];
  outcomes: Promise<PromiseSettledResult<unknown>[]>;
}

/** Where a guild's writers wait their turn, so that a busy guild holds one connection and not the pool. */
export class WriteQueue extends KeyedQueue {
  /** By guild, the group at the end of its queue, until that begins. */
  private readonly gathering = new Map<string, Group>();

  constructor(private readonly db: Database) {
    super();
  }

  override run<T>(guildId: string, work: () => Promise<T>): Promise<T> {
    this.gathering.delete(guildId);
    return super.run(guildId, work);
  }

  alone<T>(guildId: string, write: Write<T>): Promise<T> {
    // A share apart from the guild's reads, since all of its other writers wait for this one.
    return this.run(guildId, () => this.db.transaction(write, { party: `writes ${guildId}` }));
  }

  /** Shares a commit with the writes that wait next to it. It still succeeds or fails by itself, and is answered last. */
  async together<T>(guildId: string, write: Write<T>): Promise<T> {
    const waiting = this.gathering.get(guildId);
    const group = waiting && waiting.writes.length < MOST_IN_A_COMMIT ? waiting : this.newGroup(guildId);
    const place = group.writes.push(write) - 1;
    const outcome = (await group.outcomes)[place] as PromiseSettledResult<T>;
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  private newGroup(guildId: string): Group {
    const writes: Group['writes'] = [];
    const outcomes = this.alone(guildId, (sql) => {
      if (this.gathering.get(guildId)?.writes === writes) this.gathering.delete(guildId);
      return sql.inParts(writes);
    }).finally(() => this.gathering.get(guildId)?.writes === writes && this.gathering.delete(guildId));
    const group = { writes, outcomes };
    this.gathering.set(guildId, group);
    return group;
  }
}
