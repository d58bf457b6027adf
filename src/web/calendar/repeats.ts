import type { DateTime } from 'luxon';
import type { Series } from './operations';

export const DAY_NAMES = { MO: 'Mon', TU: 'Tue', WE: 'Wed', TH: 'Thu', FR: 'Fri', SA: 'Sat', SU: 'Sun' };
const DAYS = Object.keys(DAY_NAMES);

export const PATTERNS = {
  never: 'Does not repeat',
  daily: 'Daily',
  weekly: 'Weekly',
  monthly: 'Monthly, on the same date',
  nth: 'Monthly, on the same weekday',
  last: 'Monthly, on the last such weekday',
  yearly: 'Yearly',
  custom: 'By a rule of my own',
};

/** A rule as the form has it. One that its fields cannot express is `custom`. */
export interface Repeat {
  pattern: string;
  interval: number;
  weekdays: string[];
  count: number | null;
  rule: string;
}

const SHAPES = Object.entries({
  daily: /^FREQ=DAILY$/,
  weekly: /^FREQ=WEEKLY(;BYDAY=[A-Z,]+)?$/,
  monthly: /^FREQ=MONTHLY$/,
  nth: /^FREQ=MONTHLY;BYDAY=\d[A-Z]{2}$/,
  last: /^FREQ=MONTHLY;BYDAY=-1[A-Z]{2}$/,
  yearly: /^FREQ=YEARLY$/,
});

export function repeatOf(series?: Series): Repeat {
  const rule =
    series?.rrule ?? (series?.repeatIntervalDays ? `FREQ=DAILY;INTERVAL=${series.repeatIntervalDays}` : '');
  const part = (name: string) => new RegExp(`\\b${name}=([^;]+)`).exec(rule)?.[1];
  const shape = rule.replace(/;(INTERVAL|COUNT)=\d+/g, '');
  const pattern = rule ? (SHAPES.find(([, form]) => form.test(shape))?.[0] ?? 'custom') : 'never';
  return {
    pattern,
    interval: Number(part('INTERVAL') ?? 1),
    weekdays: (pattern === 'weekly' && part('BYDAY')?.split(',')) || [],
    count: Number(part('COUNT')) || null,
    rule,
  };
}

const weekdayOf = (day: DateTime) => DAYS[day.weekday - 1] ?? '';

/** A series starts on one of its days. This is how many days after `day` the first of them comes. */
export function daysToFirst({ pattern, weekdays }: Repeat, day: DateTime): number {
  if (pattern === 'last') return 7 * Math.floor(((day.daysInMonth ?? 0) - day.day) / 7);
  if (pattern !== 'weekly' || weekdays.length === 0) return 0;
  return DAYS.findIndex((_, days) => weekdays.includes(weekdayOf(day.plus({ days }))));
}

export function ruleOf({ pattern, interval, weekdays, count, rule }: Repeat, first: DateTime): string | null {
  if (pattern === 'never') return null;
  if (pattern === 'custom') return rule;
  const nth = { nth: Math.ceil(first.day / 7), last: -1 }[pattern];
  const days = nth ? `${nth}${weekdayOf(first)}` : pattern === 'weekly' && weekdays.join();
  return [
    `FREQ=${nth ? 'MONTHLY' : pattern.toUpperCase()}`,
    interval > 1 && `INTERVAL=${interval}`,
    days && `BYDAY=${days}`,
    count && `COUNT=${count}`,
  ]
    .filter(Boolean)
    .join(';');
}

const PLACES = ['last', 'first', 'second', 'third', 'fourth', 'fifth'];

export function describeRepeat(series: Series): string {
  const { pattern, interval, weekdays, count, rule } = repeatOf(series);
  if (pattern === 'custom') return `Repeats by ${rule}`;
  const unit = { daily: 'day', weekly: 'week', yearly: 'year' }[pattern] ?? 'month';
  const nameOf = (day: string) => DAY_NAMES[day as keyof typeof DAY_NAMES];
  const [, nth, weekday = ''] = /BYDAY=(-?\d)(..)/.exec(rule) ?? [];
  const days = nth
    ? `the ${PLACES[Math.max(0, Number(nth))]} ${nameOf(weekday)}`
    : weekdays.map(nameOf).join(', ');
  const times = count && !series.repeatUntil ? `, ${count} times` : '';
  return `Every ${interval > 1 ? `${interval} ${unit}s` : unit}${days && ` on ${days}`}${times}`;
}
