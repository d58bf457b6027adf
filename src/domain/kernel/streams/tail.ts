import { instantOf, MINUTE } from '../../../platform/clock';
import { findNews } from '../../statements/change-log';
import { findEndedCredentials } from '../../statements/credentials';
import { cursorExpired } from '../change-cursor';
import { unauthenticated } from '../context';
import { notAMember } from '../read';
import type { Services } from '../services';
import { deliver, type Recipient } from './delivery';
import type { Subscriber } from './subscriber';

const BATCH = 100;
/** A subscriber that takes nothing for this long, or while this many changes pass, is closed. It can resume. */
const MAX_STALL_MS = MINUTE;
const MAX_STALL_CHANGES = 1000;

/** Follows one guild's log for all of this node's subscribers to it. */
export class Tail {
  readonly subscribers = new Set<Subscriber>();
  private following = false;
  private wokenAgain = false;

  constructor(
    private readonly services: Services,
    private readonly guildId: string,
  ) {}

  readonly wake = (): void => {
    this.wokenAgain = true;
    if (!this.following) void this.follow();
  };

  private async follow(): Promise<void> {
    this.following = true;
    try {
      while (this.wokenAgain && this.subscribers.size > 0) {
        this.wokenAgain = false;
        for (const cohort of this.cohorts()) await this.advance(cohort);
      }
    } catch (err) {
      // Nothing is lost: the next poll carries on from where each subscriber stands.
      this.services.log.warn({ err, guildId: this.guildId }, 'could not read changes for subscribers');
    }
    this.following = false;
  }

  /** Subscribers that one read can serve, the most up to date first: those who catch up delay them by one batch. */
  private cohorts(): Subscriber[][] {
    const cohorts: Subscriber[][] = [];
    let floor = Infinity;
    for (const subscriber of [...this.subscribers].sort((a, b) => b.seq - a.seq)) {
      if (subscriber.seq < floor) {
        cohorts.push([]);
        floor = subscriber.seq - BATCH / 2;
      }
      cohorts.at(-1)?.push(subscriber);
    }
    return cohorts;
  }

  private async advance(cohort: Subscriber[]): Promise<void> {
    const { db, directories } = this.services;
    const after = cohort.at(-1)?.seq ?? 0;
    const limit = cohort.every(({ sink }) => sink.isCongested()) ? 0 : BATCH;
    const [news] = await findNews(db, this.guildId, after, limit);
    const directory = news && (await directories.at(this.guildId, news));
    if (!news || !directory) return cohort.forEach((subscriber) => subscriber.fail(notAMember()));

    const standings = await directory.standingsOf(
      db,
      cohort.map(({ caller }) => caller.userId),
    );
    const recipients: Recipient[] = [];
    for (const subscriber of cohort) {
      const standing = standings.get(subscriber.caller.userId);
      if (!standing) subscriber.fail(notAMember());
      else if (subscriber.epoch !== news.epoch || subscriber.seq < news.prunedThrough)
        subscriber.fail(cursorExpired());
      else if (!subscriber.sink.isCongested()) recipients.push({ subscriber, ...standing });
    }

    // Asked after the changes were read, and answered before any is sent; they are rendered meanwhile.
    const cleared = this.dismissEnded(cohort);
    const batch = { head: news, directory, changes: news.changes, cleared };
    await deliver(this.services, batch, recipients);
    for (const subscriber of cohort) this.watch(subscriber, news.counter);
  }

  private async dismissEnded(cohort: Subscriber[]): Promise<void> {
    const { db, clock } = this.services;
    const ids = cohort.map(({ caller }) => caller.credentialId).join();
    const ended = new Set((await findEndedCredentials(db, ids, instantOf(clock.now()))).map(({ id }) => id));
    if (ended.size === 0) return;
    for (const subscriber of cohort) {
      if (ended.has(subscriber.caller.credentialId))
        subscriber.fail(unauthenticated('The credential has ended.'));
    }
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
