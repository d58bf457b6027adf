import { DateTime } from 'luxon';
import type { Guild } from '../../../client';
import { WEEKDAYS } from '../../ui/weekdays';
import { isoOf } from '../days';

export const ZOOMS = [
  { id: 'weeks', name: 'Weeks', unit: 'week', count: 6, format: 'd MMM' },
  { id: 'months', name: 'Months', unit: 'month', count: 6, format: 'MMM yyyy' },
] as const;

type Zoom = (typeof ZOOMS)[number];

const dayNumber = (date: DateTime) => date.diff(DateTime.fromMillis(0), 'days').days;

/** The days in sight: from one week or month before the one that holds `day`. */
export function periodAround(
  day: number,
  { unit, count, format }: Zoom,
  weekStartDay: Guild['weekStartDay'],
) {
  const date = DateTime.fromISO(isoOf(day), { zone: 'utc', locale: 'en' });
  const intoWeek = (date.weekday + 6 - WEEKDAYS.indexOf(weekStartDay)) % 7;
  const own = unit === 'week' ? date.minus({ days: intoWeek }) : date.startOf('month');
  const at = (units: number) => own.plus({ [unit]: units });
  const [first, end] = [dayNumber(at(-1)), dayNumber(at(count - 1))];
  const days = end - first;

  return {
    first,
    last: end - 1,
    days,
    ticks: Array.from({ length: count }, (_, index) => at(index - 1)).map((tick) => ({
      day: dayNumber(tick),
      name: tick.toFormat(format),
    })),
    name: `${at(-1).toFormat('d MMM yyyy')} – ${at(count - 1)
      .minus({ days: 1 })
      .toFormat('d MMM yyyy')}`,
    /** The day to look at next, a step earlier or later. */
    stepped: (by: 1 | -1) => dayNumber(at((by * count) / 2)),
    /** How far from the left a day begins. */
    leftOf: (each: number) => `${((each - first) / days) * 100}%`,
    widthOf: (length: number) => `${(length / days) * 100}%`,
  };
}

export type Period = ReturnType<typeof periodAround>;
