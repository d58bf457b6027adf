import { cursorExpired } from '../change-cursor';
import type { Directory } from '../directory';
import type { Head } from '../guild-heads.sql';
import { notAMember } from '../read';
import type { Services } from '../services';
import { groupAlike } from './delivery';
import type { Recipient, Subscriber } from './subscriber';
import { Wave } from './wave';

/**
 * Subscribers near enough in the log for one read to serve them. While they keep up it is used again, with what it
 * has worked out about them, so that a change need not wait for a walk over them all.
 */
export class Cohort {
  /** The position of the one furthest behind. */
  after: number;
  private grouped?: { directory: Directory; waves: Wave[] };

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
  }

  /** Those who may go on, in waves of groups that can share an execution. The others' streams are ended. */
  async wavesAt(head: Head, directory: Directory): Promise<Wave[]> {
    if (this.grouped?.directory === directory && this.after >= head.prunedThrough) return this.grouped.waves;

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
    this.grouped = { directory, waves: Wave.of(groupAlike(recipients)) };
    return this.grouped.waves;
  }
}
