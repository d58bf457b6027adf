import type { Instant } from '../../../../entities/columns';
import type { Sql } from '../../../platform/database/database';
import { unauthenticated } from '../context';
import { countLiveCredentials, findLiveCredentials } from '../credentials.sql';
import { batchesOf } from '../id-lists';
import { slicesOf } from '../slices';
import type { Recipient } from './subscriber';

const MOST_RECIPIENTS = 1000;

/** Recipients whose credentials are checked together. One wave is sent to while the database checks the next. */
export class Wave {
  /** As one text, which is cheaper to send than a list. */
  private readonly credentialIds: string;
  private readonly credentialCount: number;

  static of(groups: Recipient[][]): Wave[] {
    const bounded = groups.flatMap((group) => [...batchesOf(group, MOST_RECIPIENTS)]);
    return Array.from(
      slicesOf(bounded, MOST_RECIPIENTS, ({ length }) => length),
      (some) => new Wave(some),
    );
  }

  private constructor(readonly groups: Recipient[][]) {
    const ids = new Set(groups.flat().map(({ subscriber }) => subscriber.caller.credentialId));
    this.credentialIds = `{${[...ids].join()}}`;
    this.credentialCount = ids.size;
  }

  /** Ends the streams of those whose credential was revoked or has expired. */
  async dismissEnded(sql: Sql, now: Instant): Promise<void> {
    const [counted] = await countLiveCredentials(sql, this.credentialIds, now);
    if (counted?.count === this.credentialCount) return;

    const live = new Set((await findLiveCredentials(sql, this.credentialIds, now)).map(({ id }) => id));
    for (const { subscriber } of this.groups.flat()) {
      if (!live.has(subscriber.caller.credentialId))
        subscriber.fail(unauthenticated('The credential has ended.'));
    }
  }
}
