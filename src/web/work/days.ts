import type { Dates } from '../ui/dates';

// Days are counted from 1970-01-01, so that thousands of tasks are compared without a calendar.

const DAY_MS = 86_400_000;

export const isoOf = (day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10);

const known = new Map<string, string>();

/** The day of a plain date, or of a moment in the member's zone. */
export function dayOf(value: string, dates: Dates): number {
  if (!value.includes('T')) return Date.parse(value) / DAY_MS;
  const key = `${dates.zone} ${value}`;
  const iso = known.get(key) ?? dates.isoDay(value);
  known.set(key, iso);
  return Date.parse(iso) / DAY_MS;
}

export const todayIn = (dates: Dates) =>
  Date.parse(dates.isoDay(new Date(Date.now()).toISOString())) / DAY_MS;
