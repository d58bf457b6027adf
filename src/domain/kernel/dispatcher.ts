import type { Change } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import { SECOND } from '../../platform/clock';
import type { Transaction } from '../../platform/database/database';
import { Access } from './access';
import type { Consumer } from './background';
import {
  findChangesAfter,
  findUndispatchedGuilds,
  lockDispatchMarks,
  moveDispatchMarks,
} from './change-log.sql';
import { findHead } from './guild-heads.sql';
import { systemContext } from './read';
import { Reader } from './reader';
import type { Services } from './services';

const BATCH = 500;
/** Lets a burst of writes be dispatched in one transaction. */
const GATHER_MS = 250;
/** After a long round it gathers this many times as long, so that a busy node spends its time on requests. */
const REST = 8;
const MAX_GATHER_MS = 2 * SECOND;
const POLL_MS = 5 * SECOND;

class ConsumerFailure extends Error {
  constructor(
    readonly consumer: Consumer,
    cause: unknown,
  ) {
    super(`The consumer "${consumer.name}" failed.`, { cause });
  }
}

/** Turns recorded changes into jobs, once: a consumer's mark moves in the same transaction that queues them. */
export class Dispatcher {
  private readonly waiting = new Set<string>();
  /** By guild, the consumers that have failed there. They sit out until the next poll. */
  private readonly failed = new Map<string, Consumer[]>();
  private gathering?: NodeJS.Timeout;
  private poll?: NodeJS.Timeout;
  private working = Promise.resolve();

  constructor(
    private readonly services: Services,
    private readonly consumers: Consumer[],
  ) {
    const twin = consumers.find(
      ({ name }, index) => consumers.findIndex((other) => other.name === name) < index,
    );
    if (twin) throw new Error(`Two consumers are named ${twin.name}, and would share one mark.`);
  }

  start(): void {
    this.services.wakeUps.on('any', this.wake);
    this.poll = setInterval(() => void this.catchUp(), POLL_MS);
    void this.catchUp();
  }

  /** Dispatches everything that is outstanding in any guild. */
  catchUp(): Promise<void> {
    return this.work(async () => {
      this.failed.clear();
      return (await findUndispatchedGuilds(this.services.db)).map(({ guildId }) => guildId);
    });
  }

  /** Whether changes wait to be dispatched, apart from those that a consumer has just failed on. */
  async hasWork(): Promise<boolean> {
    return (await findUndispatchedGuilds(this.services.db)).some(({ guildId }) => !this.failed.has(guildId));
  }

  async stop(): Promise<void> {
    this.services.wakeUps.off('any', this.wake);
    clearInterval(this.poll);
    clearTimeout(this.gathering);
    this.waiting.clear();
    await this.working;
  }

  private readonly wake = (guildId: string) => {
    this.waiting.add(guildId);
    if (!this.gathering) this.gather(GATHER_MS);
  };

  private gather(ms: number): void {
    const round = async () => {
      const start = performance.now();
      await this.work(() => {
        const guildIds = [...this.waiting];
        this.waiting.clear();
        return guildIds;
      });
      const restMs = Math.min(REST * (performance.now() - start), MAX_GATHER_MS);
      this.gathering = undefined;
      if (this.waiting.size > 0) this.gather(Math.max(restMs, GATHER_MS));
    };
    this.gathering = setTimeout(() => void round(), ms);
  }

  /** One guild at a time, so that it takes one connection; a guild that fails is tried again by the poll. */
  private work(findGuilds: () => string[] | Promise<string[]>): Promise<void> {
    const warn = (err: unknown) => this.services.log.warn({ err }, 'could not dispatch changes');
    const dispatchAll = async () => {
      // A set is walked in the order of adding, so a guild with more to do goes to the back.
      const turns = new Set(await findGuilds());
      for (const guildId of turns) {
        turns.delete(guildId);
        if (await this.dispatch(guildId).catch(warn)) turns.add(guildId);
      }
    };
    return (this.working = this.working.then(dispatchAll).catch(warn));
  }

  /** Returns whether there may be more. When a consumer fails all is rolled back, and the others go again without it. */
  private async dispatch(guildId: string): Promise<boolean> {
    const { db, log } = this.services;
    const failed = this.failed.get(guildId) ?? [];
    const ready = this.consumers.filter((consumer) => !failed.includes(consumer));
    try {
      return await db.transaction((sql) => this.handOver(sql, guildId, ready));
    } catch (error) {
      if (!(error instanceof ConsumerFailure)) throw error;
      log.warn({ err: error.cause, guildId, consumer: error.consumer.name }, 'could not dispatch changes');
      this.failed.set(guildId, [...failed, error.consumer]);
      return true;
    }
  }

  /** Gives each of the consumers the next batch after its own mark. */
  private async handOver(sql: Transaction, guildId: string, consumers: Consumer[]): Promise<boolean> {
    const [stored] = await lockDispatchMarks(sql, guildId);
    const [head] = stored ? await findHead(sql, guildId) : [];
    if (!stored || !head) return false;
    const marks = new Map(
      this.consumers.map(({ name }) => [name, Math.max(stored.ahead[name] ?? 0, stored.dispatchedThrough)]),
    );
    const markOf = ({ name }: Consumer) => marks.get(name) ?? 0;
    const behind = consumers.filter((consumer) => markOf(consumer) < head.counter);
    const directory = behind.length > 0 && (await this.services.directories.within(sql, guildId, head));
    if (!directory) return false;

    const view = { head, directory, access: Access.unrestricted(directory) };
    const reader = new Reader(systemContext(this.services), sql, view);
    const batches = new Map<number, Row<Change>[]>();
    for (const consumer of behind) {
      const after = markOf(consumer);
      // No further than the head, which is what the directory is known to cover.
      const through = Math.min(after + BATCH, head.counter);
      const changes = batches.get(after) ?? (await findChangesAfter(sql, guildId, after, through - after));
      batches.set(after, changes);
      try {
        await consumer.consume(reader, changes);
        await sql.flush();
      } catch (error) {
        throw new ConsumerFailure(consumer, error);
      }
      marks.set(consumer.name, changes.at(-1)?.seq ?? through);
    }

    const least = Math.min(...marks.values());
    const ahead = Object.fromEntries([...marks].filter(([, mark]) => mark > least));
    await moveDispatchMarks(sql, guildId, least, JSON.stringify(ahead));
    return behind.some((consumer) => markOf(consumer) < head.counter);
  }
}
