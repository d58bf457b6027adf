import { MINUTE } from '../../../platform/clock';
import { findNews } from '../change-log.sql';
import { notAMember } from '../read';
import type { Services } from '../services';
import { Cohort } from './cohort';
import { deliver } from './delivery';
import type { Subscriber } from './subscriber';

const BATCH = 100;
/** A subscriber that takes nothing for this long, or while this many changes pass, is closed. It can resume. */
const MAX_STALL_MS = MINUTE;
const MAX_STALL_CHANGES = 1000;

/** Follows one guild's log for all of this node's subscribers to it. */
export class Tail {
  readonly subscribers = new Set<Subscriber>();
  /** Kept while there is just one, until someone comes, goes or falls behind. */
  private cohorts?: Cohort[];
  private following = false;
  private wokenAgain = false;

  constructor(
    private readonly services: Services,
    private readonly guildId: string,
  ) {}

  add(subscriber: Subscriber): void {
    this.subscribers.add(subscriber);
    this.cohorts = undefined;
    this.wake();
  }

  /** Returns whether that was the last one. */
  remove(subscriber: Subscriber): boolean {
    this.cohorts = undefined;
    return this.subscribers.delete(subscriber) && this.subscribers.size === 0;
  }

  readonly wake = (): void => {
    this.wokenAgain = true;
    if (!this.following) void this.follow();
  };

  private async follow(): Promise<void> {
    this.following = true;
    try {
      while (this.wokenAgain && this.subscribers.size > 0) {
        this.wokenAgain = false;
        // Those who catch up come last, and so delay the others by one batch.
        const cohorts = (this.cohorts ??= Cohort.of(this.services, this.subscribers, BATCH / 2));
        if (cohorts.length > 1) this.cohorts = undefined;
        for (const cohort of cohorts) await this.advance(cohort);
      }
    } catch (err) {
      // Nothing is lost: the next poll carries on from where each subscriber stands.
      this.services.log.warn({ err, guildId: this.guildId }, 'could not read changes for subscribers');
    }
    this.following = false;
  }

  private async advance(cohort: Cohort): Promise<void> {
    const { db, directories } = this.services;
    const sql = db.of(this.guildId);
    const { subscribers } = cohort;
    const limit = subscribers.every(({ sink }) => sink.isCongested()) ? 0 : BATCH;
    const [news] = await findNews(sql, this.guildId, cohort.after, limit);
    const directory = news && (await directories.at(this.guildId, news));
    if (!news || !directory) return subscribers.forEach((subscriber) => subscriber.fail(notAMember()));

    const waves = await cohort.wavesAt(news, directory);
    await deliver(this.services, { head: news, directory, changes: news.changes }, waves);

    for (const subscriber of subscribers) this.watch(subscriber, news.counter);
    if (subscribers.every(({ seq }) => seq >= news.counter)) cohort.after = news.counter;
    else this.cohorts = undefined;
  }

  /** Keeps a subscriber moving if it is behind, and closes it if it has stopped reading. */
  private watch(subscriber: Subscriber, counter: number): void {
    const { sink, stalled } = subscriber;
    if (!this.subscribers.has(subscriber)) return;
    if (!sink.isCongested()) {
      this.wokenAgain ||= subscriber.seq < counter;
    } else if (!stalled) {
      subscriber.stalled = { since: this.services.clock.now(), counter };
      sink.onDrain(() => {
        subscriber.stalled = undefined;
        this.wake();
      });
    } else if (
      this.services.clock.now() - stalled.since > MAX_STALL_MS ||
      counter - stalled.counter > MAX_STALL_CHANGES
    ) {
      sink.drop();
    }
  }
}
