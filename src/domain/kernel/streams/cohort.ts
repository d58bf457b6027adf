import { instantOf } from '../../../platform/clock';
import type { Sql } from '../../../platform/database/database';
import { cursorExpired } from '../change-cursor';
import { unauthenticated } from '../context';
import { countLiveCredentials, findLiveCredentials } from '../credentials.sql';
import type { Directory } from '../directory';
import type { Head } from '../guild-heads.sql';
import { notAMember } from '../read';
import type { Services } from '../services';
import { groupAlike, type Recipient } from './delivery';
import type { Subscriber } from './subscriber';

/**
 * Subscribers near enough in the log for one read to serve them. While they keep up it is used again, with what it
 * has worked out about them, so that a change need not wait for a walk over them all.
 */
export class Cohort {
  /** The position of the one furthest behind. */
  after: number;
  private readonly credentials: { ids: string; count: number };
  private grouped?: { directory: Directory; groups: Recipient[][] };

  /** The most up to date first, none spanning more than `span` changes. */
  static of(services: Services, subscribers: Iterable<Subscriber>, span: number): Cohort[] {
    const runs: Subscriber[][] = [];
    let floor = Infinity;
    for (const subscriber of [...subscribers].sort((a, b) => b.seq - a.seq)) {
      if (subscriber.seq < floor) {
        runs.push([]);
        floor = subscriber.seq - span;
      }
      runs.at(-1)?.push(subscriber);
    }
    return runs.map((run) => new Cohort(services, run));
  }

  private constructor(
    private readonly services: Services,
    readonly subscribers: Subscriber[],
  ) {
    this.after = subscribers.at(-1)?.seq ?? 0;
    const ids = new Set(subscribers.map(({ caller }) => caller.credentialId));
    // As one text, which is cheaper to send than a list.
    this.credentials = { ids: `{${[...ids].join()}}`, count: ids.size };
  }

  /** Those who may go on, in groups that can share an execution. The others' streams are ended. */
  async groupsAt(head: Head, directory: Directory): Promise<Recipient[][]> {
    if (this.grouped?.directory === directory && this.after >= head.prunedThrough) return this.grouped.groups;

    const userIds = this.subscribers.map(({ caller }) => caller.userId);
    const memberships = await directory.membershipsOf(this.services.db.of(directory.guild.id), userIds);
    const recipients: Recipient[] = [];
    for (const subscriber of this.subscribers) {
      const membership = memberships.get(subscriber.caller.userId);
      if (!membership) subscriber.fail(notAMember());
      else if (subscriber.epoch !== head.epoch || subscriber.seq < head.prunedThrough)
        subscriber.fail(cursorExpired());
      else recipients.push({ subscriber, ...membership });
    }
    this.grouped = { directory, groups: groupAlike(recipients) };
    return this.grouped.groups;
  }

  /** Ends the streams of those whose credential was revoked or has expired. */
  async dismissEnded(sql: Sql): Promise<void> {
    const { clock } = this.services;
    const { ids, count } = this.credentials;
    const now = instantOf(clock.now());
    const [counted] = await countLiveCredentials(sql, ids, now);
    if (counted?.count === count) return;

    const live = new Set((await findLiveCredentials(sql, ids, now)).map(({ id }) => id));
    for (const subscriber of this.subscribers) {
      if (!live.has(subscriber.caller.credentialId))
        subscriber.fail(unauthenticated('The credential has ended.'));
    }
  }
}
