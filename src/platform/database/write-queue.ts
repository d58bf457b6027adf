import { KeyedQueue } from '../keyed-queue';
import type { Database, Transaction } from './database';
import { isOutage } from './pool';
import { tooBusy } from './turns';

/** With several groups in a queue, this process answers one while the database works on the next. */
const MOST_IN_A_COMMIT = 10;

interface Write<T = unknown> {
  run: (sql: Transaction) => Promise<T>;
  /** On the scale of `performance.now()`. If its turn comes later, it is refused. */
  deadline: number;
}

type Outcome = PromiseSettledResult<unknown>;

interface Group {
  writes: Write[];
  outcomes: Promise<Outcome[]>;
}

const isLate = ({ deadline }: Write) => performance.now() > deadline;

/** Foreign keys are checked at the commit. It is the one failure there after which surely nothing was stored. */
const breaksConstraint = (error: unknown) => /^23...$/.test(String((error as { code?: unknown }).code));

/** Where a guild's writers wait their turn, so that a busy guild holds one connection and not the pool. */
export class WriteQueue extends KeyedQueue {
  /** By guild, the group at the end of its queue, until its turn comes. */
  private readonly gathering = new Map<string, Group>();

  constructor(private readonly db: Database) {
    super();
  }

  override run<T>(guildId: string, work: () => Promise<T>): Promise<T> {
    this.gathering.delete(guildId);
    return super.run(guildId, work);
  }

  alone<T>(guildId: string, write: Write<T>): Promise<T> {
    return this.run(guildId, () => this.commit(guildId, write));
  }

  /** Shares a commit with the writes that wait next to it. It may be rolled back and run again, if one of them fails. */
  async together<T>(guildId: string, write: Write<T>): Promise<T> {
    const waiting = this.gathering.get(guildId);
    const group = waiting && waiting.writes.length < MOST_IN_A_COMMIT ? waiting : this.newGroup(guildId);
    const place = group.writes.push(write) - 1;
    const outcome = (await group.outcomes)[place] as PromiseSettledResult<T>;
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  private newGroup(guildId: string): Group {
    const writes: Write[] = [];
    const outcomes = this.run(guildId, async () => {
      // An idle queue starts this at once, before the first write has joined.
      await Promise.resolve();
      if (this.gathering.get(guildId) === group) this.gathering.delete(guildId);
      const canShare = writes.length > 1 && !writes.some(isLate);
      return (canShare && (await this.commitAll(guildId, writes))) || this.commitEach(guildId, writes);
    });
    const group: Group = { writes, outcomes };
    this.gathering.set(guildId, group);
    return group;
  }

  /** Returns nothing if one has failed and all were rolled back. Throws if they may have been stored, or cannot be. */
  private async commitAll(guildId: string, writes: Write[]): Promise<Outcome[] | undefined> {
    let isCommitting = false;
    const run = async (sql: Transaction) => {
      const outcomes: Outcome[] = [];
      for (const write of writes) outcomes.push({ status: 'fulfilled', value: await write.run(sql) });
      sql.beforeCommit.push(() => (isCommitting = true));
      return outcomes;
    };
    return this.commit(guildId, { run, deadline: Infinity }).catch((error: Error) =>
      (isCommitting ? breaksConstraint(error) : !isOutage(error)) ? undefined : Promise.reject(error),
    );
  }

  private async commitEach(guildId: string, writes: Write[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const write of writes) outcomes.push(...(await Promise.allSettled([this.commit(guildId, write)])));
    return outcomes;
  }

  private commit<T>(guildId: string, write: Write<T>): Promise<T> {
    if (isLate(write)) return Promise.reject(tooBusy());
    // A share apart from the guild's reads, since all of its other writers wait for this one.
    return this.db.transaction(write.run, { party: `writes ${guildId}` });
  }
}
