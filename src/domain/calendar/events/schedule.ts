import type { CalendarEvent, EventException } from '../../../../entities/calendar-event';
import type { Instant } from '../../../../entities/columns';
import { DAY, instantOf } from '../../../platform/clock';
import { invalid } from '../../../platform/errors';
import { dueAtOf, readDateOrInstant } from '../../text/parse-times';
import type { Timing } from './events.sql';
import { dateOfDay } from './rule-days';
import { durationOf, FOREVER, repeats, Series } from './series';

/** How far a search through a series goes when it is saved. */
export const CENTURY = 36_525;
const DAYS_IN = { DAILY: 1, WEEKLY: 7, MONTHLY: 31, YEARLY: 366 };
const MAX_EXCEPTIONS = 500;
const MAX_EXCEPTIONS_TEXT = 200_000;

const atMostForever = (moment: number) => instantOf(Math.min(moment, Date.parse(FOREVER)));

function checkRule(event: CalendarEvent, series: Series): void {
  const { rule, firstDay } = series;
  const length = Math.min(series.length, durationOf(event)) / DAY;
  if (event.repeatIntervalDays && length > event.repeatIntervalDays)
    throw invalid('repeatIntervalDays', 'must be at least as long as the event');
  if (!event.rrule) return;
  if (event.repeatIntervalDays) throw invalid('rrule', 'cannot be given together with an interval in days');
  if (length > Math.min(DAYS_IN[rule.freq] * rule.interval, DAYS_IN.YEARLY))
    throw invalid('rrule', 'cannot repeat an event that is longer than its interval, or than a year');
  const [day] = series.days(firstDay, firstDay + CENTURY);
  if (day === undefined) throw invalid('rrule', 'gives no day within a hundred years of the start');
  if (day !== firstDay)
    throw invalid('rrule', `does not give the day of the start; its first day is ${dateOfDay(day)}`);
}

function startByCount(series: Series, count: number): Instant {
  let left = count;
  for (const day of series.days(series.firstDay, series.firstDay + CENTURY))
    if (--left === 0) return atMostForever(series.on(day).start);
  throw invalid('rrule', 'must reach its COUNT within a hundred years');
}

/** Checks that the times and the repeats fit together. Returns the moment after which no occurrence starts. */
export function lastStartOf(event: CalendarEvent): Instant | null {
  const { start, timezone, repeatUntil } = event;
  if (event.end <= start) throw invalid('end', 'must be after the start');
  if (!repeats(event)) {
    if (repeatUntil) throw invalid('repeatUntil', 'needs a repeat interval or a rule');
    return null;
  }
  const series = new Series({ ...event, lastStart: FOREVER });
  checkRule(event, series);
  const { count, until } = series.rule;
  const byUntil = (field: string, value?: string | null) => {
    // Programs write a date in 9999 for "never".
    const limit =
      value && value < '9999' ? dueAtOf(readDateOrInstant(field, value, timezone), timezone) : FOREVER;
    if (limit < start)
      throw invalid(field, field === 'rrule' ? 'cannot end before the start' : 'cannot be before the start');
    return limit;
  };
  const [own, given] = [
    count ? startByCount(series, count) : byUntil('rrule', until),
    byUntil('repeatUntil', repeatUntil),
  ];
  return own < given ? own : given;
}

/** No occurrence ends later, wherever it has been moved. */
export function lastEndOf(event: Timing): Instant {
  if (!repeats(event)) return event.end;
  const series = new Series(event);
  if (series.lastDay === Infinity) return FOREVER;
  const moved = event.exceptions.flatMap(({ times }) => (times ? Date.parse(times.end) : []));
  return atMostForever(Math.max(series.on(series.lastDay).end, ...moved));
}

/** Exceptions are read with their event, and so are kept small. */
export function requireRoomFor(exceptions: EventException[]): void {
  if (exceptions.length > MAX_EXCEPTIONS || JSON.stringify(exceptions).length > MAX_EXCEPTIONS_TEXT)
    throw invalid(
      'scope',
      'cannot be "this", since the series has too many exceptions. Split it with "following" first',
    );
}
