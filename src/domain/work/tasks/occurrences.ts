import { DateTime } from 'luxon';
import type { Instant } from '../../../../entities/columns';
import type { Task } from '../../../../entities/task';
import { instantOf } from '../../../platform/clock';
import { type DateOrInstant, dueAtOf, fromWallClock, isPlainDate } from '../../text/parse-times';

type Series = Pick<
  Task,
  'repeatDaysInterval' | 'repeatAtDayOfMonth' | 'repeatEndDate' | 'repeatsFrom' | 'deadline' | 'createdAt'
>;

const LAST_YEAR = 9998;

/** What clocks in the zone show, as if it were UTC, where adding days never shifts the time. */
const wallClockOf = (value: DateOrInstant, zone: string) =>
  DateTime.fromISO(value, { zone: isPlainDate(value) ? 'utc' : zone }).setZone('utc', {
    keepLocalTime: true,
  });

function dayOfMonth(month: DateTime, day: number): DateTime {
  return month.set({ day: Math.min(day, month.endOf('month').day) });
}

/**
 * The task's first occurrence that falls due after the instant, or null if it repeats no further. Each is counted
 * from the start of the series, so a short month or a skipped hour does not shift the later ones.
 */
export function occurrenceAfter(task: Series, after: Instant, zone: string): DateOrInstant | null {
  const { repeatDaysInterval: days, repeatAtDayOfMonth: day, repeatEndDate } = task;
  const origin = task.repeatsFrom ?? task.deadline ?? task.createdAt;
  const start = wallClockOf(origin, zone);
  const nth = days
    ? (count: number) => start.plus({ days: count * days })
    : day && ((count: number) => dayOfMonth(start.plus({ months: count }), day));
  if (!nth) return null;

  // Starts just short of the answer, however long ago the series began.
  const elapsed = wallClockOf(after, zone).diff(start, days ? 'days' : 'months');
  const passed = Math.floor(days ? elapsed.days / days : elapsed.months);
  for (let count = Math.max(passed - 1, days ? 1 : 0); ; count++) {
    const wallClock = nth(count);
    if (wallClock.year > LAST_YEAR) return null;
    const occurrence = isPlainDate(origin)
      ? instantOf(wallClock.toMillis()).slice(0, 10)
      : instantOf(fromWallClock(wallClock.toMillis(), zone));
    const dueAt = dueAtOf(occurrence, zone);
    if (dueAt > after) return repeatEndDate && dueAt > dueAtOf(repeatEndDate, zone) ? null : occurrence;
  }
}

/** When the current occurrence passes, provided that another follows it. Without a deadline it is the next one. */
export function repeatTimeOf(task: Series, now: Instant, zone: string): Instant | null {
  if (!task.repeatDaysInterval && !task.repeatAtDayOfMonth) return null;
  const current = task.deadline ?? occurrenceAfter(task, now, zone);
  const passesAt = current && dueAtOf(current, zone);
  return passesAt && occurrenceAfter(task, passesAt, zone) ? passesAt : null;
}
