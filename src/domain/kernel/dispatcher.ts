import { SECOND } from '../../platform/clock';
import { Access } from './access';
import type { Consumer } from './background';
import {
  findChangesAfter,
  findUndispatchedGuilds,
  lockDispatchMark,
  moveDispatchMark,
} from './change-log.sql';
import { findHead } from './guild-heads.sql';
import { systemContext } from './read';
import { Reader } from './reader';
import type { Services } from './services';

const BATCH = 500;
/** Lets a burst of writes be dispatched in one transaction. */
const GATHER_MS = 250;
const POLL_MS = 5 * SECOND;

/** Turns recorded changes into jobs, once: a guild's mark moves in the same transaction that queues them. */
export class Dispatcher {
  private readonly waiting = new Set<string>();
  private gathering?: NodeJS.Timeout;
  private poll?: NodeJS.Timeout;
  private working = Promise.resolve();

  constructor(
    private readonly services: Services,
    private readonly consumers: Consumer[],
  ) {}

  start(): void {
    this.services.wakeUps.on('any', this.wake);
    this.poll = setInterval(() => void this.catchUp(), POLL_MS);
    void this.catchUp();
  }

  /** Dispatches everything that is outstanding in any guild. */
  catchUp(): Promise<void> {
    return this.work(async () =>
      (await findUndispatchedGuilds(this.services.db)).map(({ guildId }) => guildId),
    );
  }

  async stop(): Promise<void> {
    this.services.wakeUps.off('any', this.wake);
    clearInterval(this.poll);
    clearTimeout(this.gathering);
    await this.working;
  }

  private readonly wake = (guildId: string) => {
    this.waiting.add(guildId);
    this.gathering ??= setTimeout(() => {
      void this.work(() => {
        const guildIds = [...this.waiting];
        this.waiting.clear();
        this.gathering = undefined;
        return guildIds;
      });
    }, GATHER_MS);
  };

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

  /** Returns whether there may be more. */
  private dispatch(guildId: string): Promise<boolean> {
    const { db, directories } = this.services;
    return db.transaction(async (sql) => {
      const [mark] = await lockDispatchMark(sql, guildId);
      const changes = mark ? await findChangesAfter(sql, guildId, mark.dispatchedThrough, BATCH) : [];
      const last = changes.at(-1);
      const [head] = last ? await findHead(sql, guildId) : [];
      const directory = head && (await directories.within(sql, guildId, head));
      if (!last || !head || !directory) return false;

      const view = { head, directory, access: Access.unrestricted(directory) };
      const reader = new Reader(systemContext(this.services), sql, view);
      for (const consumer of this.consumers) await consumer.consume(reader, changes);
      await moveDispatchMark(sql, guildId, last.seq);
      return changes.length === BATCH;
    });
  }
}
