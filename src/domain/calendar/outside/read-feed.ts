import { createHash } from 'node:crypto';
import { DateTime } from 'luxon';
import type { OutsideCopy } from '../../../../entities/outside-calendar';
import { instantOf } from '../../../platform/clock';
import { KeyedLimit } from '../../../platform/keyed-limit';
import { download } from '../../../platform/outgoing-http';
import { digest } from '../../../platform/secrets';
import { MB } from '../../../platform/weight';
import type { Reader } from '../../kernel/reader';
import { workOnFeed } from './in-thread';
import { FeedProblem, type Pair } from './timetable';

const MAX_FEED_BYTES = 20 * MB;

/** It bounds the memory that one guild's downloads hold. */
export const READS_A_GUILD = 4;
const reads = new KeyedLimit(READS_A_GUILD);

/** Covers every booking page, and stays the same for a month, so that an unchanged feed gives an unchanged copy. */
function rangeAround(now: string): Pair {
  const from = DateTime.fromISO(now, { zone: 'UTC' }).startOf('month').minus({ months: 3 });
  return [from.toMillis(), from.plus({ years: 2 }).toMillis()];
}

interface Feed {
  url: string;
  ownersZone: string;
  /** That of the copy in hand. */
  sourceHash?: string;
}

export interface FeedReading {
  timesHash: string;
  copy: Omit<OutsideCopy, 'guildId' | 'calendarId'>;
}

/** Fetches a feed and makes a copy of it, unless the one in hand was made from the same. Throws a `FeedProblem`. */
export const readFeed = ({ guildId, services, ctx }: Reader, { url, ownersZone, ...known }: Feed) =>
  reads.run(guildId, async (): Promise<FeedReading | undefined> => {
    const bytes = await download(new URL(url), services.settings.WEBHOOK_ALLOWED_HOSTS, MAX_FEED_BYTES);
    if ('problem' in bytes) throw new FeedProblem(bytes.problem);
    const range = rangeAround(ctx.now);
    const sourceHash = createHash('sha256').update(`${ownersZone} ${range[0]} `).update(bytes).digest('hex');
    if (sourceHash === known.sourceHash) return undefined;

    const { timetable, busy } = await workOnFeed(guildId, { source: { bytes, ownersZone }, range });
    const [busyFrom, busyTo] = [instantOf(range[0]), instantOf(range[1])];
    return {
      timesHash: digest(busyFrom + timetable),
      copy: { url, sourceHash, timetable, busy, busyFrom, busyTo },
    };
  });
