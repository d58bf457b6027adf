import { LRUCache } from 'lru-cache';
import type { Row } from '../../../../entities/columns';
import type { OutsideCalendar } from '../../../../entities/outside-calendar';
import type { BusyRangeArgs } from '../../../../schema/outside-calendar';
import { DAY, HOUR, instantOf } from '../../../platform/clock';
import { invalid } from '../../../platform/errors';
import { ENTRY_BYTES, MB } from '../../../platform/weight';
import type { Reader } from '../../kernel/reader';
import { dueAtOf, isPlainDate, readDateOrInstant, readInstant } from '../../text/parse-times';
import { spend } from '../events/budget';
import { workOnFeed } from './in-thread';
import { type CopyRef, findCopiesOf, findCopy } from './outside.sql';
import { clipped, FeedProblem, type Pair } from './timetable';

/** A leap year and its last day, across a clock change. */
const MAX_RANGE = 367 * DAY + HOUR;

/** What one read costs before its entries, which bounds how many threads one operation can start. */
const READ_COST = 5000;

const PAIR_BYTES = 100;

/** By the hash of the times, so that nothing in it is ever out of date. */
const known = new LRUCache<string, Pair[]>({
  maxSize: 32 * MB,
  sizeCalculation: ({ length }) => (length + 1) * PAIR_BYTES,
});

const YEAR = 365 * DAY;

/** A range that was not worked out in advance is widened, so that those near it need no thread of their own. */
const widened = ([from, to]: Pair): Pair => [Math.floor(from / YEAR) * YEAR, Math.ceil(to / YEAR) * YEAR];

/** One calendar's busy times within a range, merged. */
export async function busyTimesIn({ sql }: Reader, copy: CopyRef, range: Pair): Promise<Pair[]> {
  const [from, to] = [instantOf(range[0]), instantOf(range[1])];
  const keyOf = (hash: string, covers: boolean) => (covers ? hash : `${hash} ${widened(range).join()}`);
  const cached = known.get(keyOf(copy.timesHash, copy.busyFrom <= from && copy.busyTo >= to));
  if (cached) return clipped(cached, range);

  const [found] = await findCopy(sql, copy.guildId, copy.id, from, to);
  if (!found) return [];
  const { busy } = found.covers
    ? { busy: found.json }
    : await workOnFeed(copy.guildId, { source: { timetable: found.json }, range: widened(range) }).catch(
        (error: unknown) => {
          if (!(error instanceof FeedProblem)) throw error;
          throw invalid('start', 'is in a year for which an outside calendar cannot be worked out');
        },
      );
  const pairs = JSON.parse(busy) as Pair[];
  known.set(keyOf(found.timesHash, found.covers), pairs);
  return clipped(pairs, range);
}

export async function readBusyTimes(reader: Reader, calendar: Row<OutsideCalendar>, asked: BusyRangeArgs) {
  const from = Date.parse(readInstant('start', asked.start, reader.zone));
  const end = readDateOrInstant('end', asked.end, reader.zone);
  const to = Date.parse(dueAtOf(end, reader.zone)) + Number(isPlainDate(end));
  if (to <= from) throw invalid('end', 'must be after start');
  if (to - from > MAX_RANGE) throw invalid('end', 'must be within a year of start');
  spend(reader.ctx, READ_COST, 'end');

  const copy = (await findCopiesOf(reader.sql, [calendar.ownerId])).find(({ id }) => id === calendar.id);
  const pairs = copy ? await busyTimesIn(reader, copy, [from, to]) : [];
  spend(reader.ctx, pairs.length, 'end');
  await reader.ctx.memory?.take(pairs.length * ENTRY_BYTES);
  return pairs.map(([start, end]) => ({ start: instantOf(start), end: instantOf(end) }));
}
