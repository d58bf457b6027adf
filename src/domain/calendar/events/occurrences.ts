import type { CalendarEvent } from '../../../../entities/calendar-event';
import type { Instant } from '../../../../entities/columns';
import { DAY, instantOf } from '../../../platform/clock';
import { dueAtOf } from '../../text/parse-times';
import type { Timing } from './events.sql';
import { WallClock } from '../../text/wall-clock';

/** From `start` up to but not including `end`, in milliseconds since 1970. */
export interface Span {
  start: number;
  end: number;
}

/** The `lastEnd` of a series that never ends. */
export const FOREVER: Instant = '9999-12-31T23:59:59.999Z';

export const durationOf = ({ start, end }: Pick<Timing, 'start' | 'end'>) =>
  Date.parse(end) - Date.parse(start);

/** A series' starts by number. They are found by arithmetic, so an old series costs no more than a new one. */
function seriesOf({ start, timezone }: Pick<Timing, 'start' | 'timezone'>, intervalDays: number) {
  const clock = WallClock.in(timezone);
  const first = Date.parse(start);
  const time = clock.timeAt(first);
  const step = intervalDays * DAY;
  const startOf = (index: number) => (index === 0 ? first : clock.momentOf(time + index * step));

  function countUpTo(moment: number): number {
    // No clock change is longer than a day, so this guess is never too high.
    let count = Math.max(0, Math.floor((moment - first - DAY) / step));
    while (startOf(count) <= moment) count++;
    return count;
  }
  return { startOf, countUpTo };
}

/** The occurrences that overlap the window. Each starts at the same wall-clock time and lasts as long as the first. */
export function occurrencesOf(event: Timing, window: Span): Span[] {
  const duration = durationOf(event);
  if (!event.repeatIntervalDays) {
    const start = Date.parse(event.start);
    return start < window.end && start + duration > window.start ? [{ start, end: start + duration }] : [];
  }
  const { startOf, countUpTo } = seriesOf(event, event.repeatIntervalDays);
  const latest = Math.min(window.end - 1, Date.parse(event.lastEnd) - duration);
  const spans: Span[] = [];
  for (let index = countUpTo(window.start - duration); ; index++) {
    const start = startOf(index);
    if (start > latest) return spans;
    spans.push({ start, end: start + duration });
  }
}

export function lastEndOf(event: CalendarEvent, guildZone: string): Instant {
  if (!event.repeatIntervalDays) return event.end;
  if (!event.repeatUntil) return FOREVER;
  const { startOf, countUpTo } = seriesOf(event, event.repeatIntervalDays);
  const lastStart = startOf(countUpTo(Date.parse(dueAtOf(event.repeatUntil, guildZone))) - 1);
  return instantOf(Math.min(lastStart + durationOf(event), Date.parse(FOREVER)));
}
