import { SECOND } from '../../../platform/clock';
import type { Services } from '../services';
import type { Subscriber } from './subscriber';
import { Tail } from './tail';

/** Covers lost wake-ups, and ends the streams of credentials that expired while nothing happened. */
const POLL_MS = 3 * SECOND;

/** This node's subscriptions, by guild. */
export class Streams {
  private readonly tails = new Map<string, Tail>();
  private poll?: NodeJS.Timeout;

  constructor(private readonly services: () => Services) {}

  get subscriberCount(): number {
    return [...this.tails.values()].reduce((sum, tail) => sum + tail.subscribers.size, 0);
  }

  /** For each followed guild, the last change that its slowest subscriber has had. */
  get positions(): { guildId: string; seq: number }[] {
    return [...this.tails].map(([guildId, { subscribers }]) => ({
      guildId,
      seq: [...subscribers].reduce((least, { seq }) => Math.min(least, seq), Infinity),
    }));
  }

  start(): void {
    const { wakeUps } = this.services();
    wakeUps.on('any', (guildId) => this.tails.get(guildId)?.wake());
    wakeUps.on('missed', this.wakeAll);
    this.poll = setInterval(this.wakeAll, POLL_MS);
  }

  stop(): void {
    clearInterval(this.poll);
  }

  readonly wakeAll = (): void => {
    for (const tail of this.tails.values()) tail.wake();
  };

  /** Feeds the sink until the client stops listening. Rejects with the reason if the stream has to end. */
  follow(guildId: string, start: Omit<Subscriber, 'fail'>): Promise<void> {
    const { signal } = start.sink;
    if (signal.aborted) return Promise.resolve();
    const tail = this.tails.get(guildId) ?? new Tail(this.services(), guildId);
    this.tails.set(guildId, tail);

    return new Promise((resolve, reject) => {
      const end = (error?: Error) => {
        subscriber.ended = true;
        if (tail.remove(subscriber)) this.tails.delete(guildId);
        if (error) reject(error);
        else resolve();
      };
      // With the spread first, Node 20 gives each subscriber a shape of its own, which slows every walk over them.
      const subscriber: Subscriber = { fail: end, ...start };
      signal.addEventListener('abort', () => end(), { once: true });
      tail.add(subscriber);
    });
  }
}
