import { RRuleTemporal } from 'rrule-temporal';
import { DAY, instantOf } from '../../../platform/clock';
import { FeedZones } from './feed-zones';
import { clipped, FeedProblem, merged, type Pair, type Series, type Timetable } from './timetable';

const MAX_OCCURRENCES = 100_000;

const tooMany = () =>
  new FeedProblem(`has more than ${MAX_OCCURRENCES.toLocaleString('en')} busy times in two years`);

/** The wall-clock starts that a rule gives. It is run in UTC, since its zone may be one that only the feed defines. */
function timesOf({ time, rule }: Series, [from, to]: Pair): number[] {
  const recurrence = new RRuleTemporal({
    rruleString: `DTSTART:${instantOf(time).replace(/[-:]|\.000/g, '')}\n${rule}`,
    includeDtstart: true,
    maxIterations: MAX_OCCURRENCES,
    maxCandidateEvaluations: MAX_OCCURRENCES,
  });
  try {
    return recurrence.between(new Date(from), new Date(to), true).map((start) => start.epochMilliseconds);
  } catch {
    throw new FeedProblem('has an event that repeats too often');
  }
}

function* occurrencesOf(series: Series, [from, to]: Pair, zones: FeedZones): Generator<Pair> {
  const { zone, length, shift, from: first = -Infinity, until: last = Infinity } = series;
  // No wall clock is more than a day from UTC.
  const earliest = Math.max(first, from - shift - length.days * DAY - length.ms) - DAY;
  const latest = Math.min(last, to - shift) + DAY;
  if (earliest > latest || series.time > latest) return;
  const [starts, days] = [new Set(series.skippedStarts), new Set(series.skippedDays)];
  for (const time of timesOf(series, [Math.max(earliest, series.time), latest])) {
    const start = zones.momentOf({ time, zone });
    if (start < first || start > last || starts.has(start) || days.has(Math.floor(time / DAY))) continue;
    yield zones.spanOf({ time: time + shift, zone }, length);
  }
}

/** The busy times within a range, merged. Rules can take long, so this is for a thread. */
export function expandTimetable(timetable: Timetable, range: Pair): Pair[] {
  const zones = new FeedZones(timetable.zones);
  const busy = clipped(timetable.once, range);
  for (const series of timetable.series) {
    for (const span of occurrencesOf(series, range, zones)) busy.push(span);
    if (busy.length > MAX_OCCURRENCES) break;
  }
  if (busy.length > MAX_OCCURRENCES) throw tooMany();
  return merged(clipped(busy, range));
}
