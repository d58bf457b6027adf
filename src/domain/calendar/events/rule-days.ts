import { DAY, instantOf } from '../../../platform/clock';
import type { RepeatRule } from './repeat-rule';

// A rule is read as a test of days, and only the periods that a window touches are tested. The libraries count from a
// series' start instead, and search without end for a day that a rule never gives. Days are numbered from 1970.

export const dateOfDay = (day: number) => instantOf(day * DAY).slice(0, 10);
export const dayOfDate = (date: string) => Date.parse(date) / DAY;

const modulo = (value: number, by: number) => ((value % by) + by) % by;
const weekdayOf = (day: number) => modulo(day + 3, 7);
const firstDayOf = (year: number, month = 0) => Date.UTC(year, month) / DAY;
const weekOf = (day: number, weekStart = 0) => day - modulo(weekdayOf(day) - weekStart, 7);

function partsOf(day: number) {
  const date = new Date(day * DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth(), dayOfMonth: date.getUTCDate() };
}

/** A day's place among the days, or the weeks, from `first` up to `next`: from the front, and from the back. */
const placesOf = (day: number, first: number, next: number, unit = 1) => [
  Math.floor((day - first) / unit) + 1,
  -Math.ceil((next - day) / unit),
];

/** A week belongs to the year that has its fourth day. */
function weekNumbersOf(day: number, weekStart?: number) {
  const fourth = weekOf(day, weekStart) + 3;
  const { year } = partsOf(fourth);
  return placesOf(fourth, firstDayOf(year), firstDayOf(year + 1), 7);
}

function fits(rule: RepeatRule, day: number): boolean {
  const { byDay, byMonth, byMonthDay, byYearDay, byWeekNo } = rule;
  const nths = byDay?.filter(({ weekday }) => weekday === weekdayOf(day)).map(({ nth }) => nth);
  if (nths?.length === 0) return false;
  const { year, month } = partsOf(day);
  if (byMonth && !byMonth.includes(month + 1)) return false;
  const inMonth = (unit?: number) =>
    placesOf(day, firstDayOf(year, month), firstDayOf(year, month + 1), unit);
  const inYear = (unit?: number) => placesOf(day, firstDayOf(year), firstDayOf(year + 1), unit);
  const allows = (wanted: number[] | undefined, places: () => number[]) =>
    !wanted || places().some((place) => wanted.includes(place));
  return (
    allows(byMonthDay, inMonth) &&
    allows(byYearDay, inYear) &&
    allows(byWeekNo, () => weekNumbersOf(day, rule.weekStart)) &&
    allows(nths, () => [0, ...(rule.freq === 'MONTHLY' || byMonth ? inMonth(7) : inYear(7))])
  );
}

/** The rule with what it leaves to the first day: a weekly rule's weekday, a yearly one's date. */
export function spelledOut(rule: RepeatRule, first: number): RepeatRule {
  const { freq, byDay, byMonth, byMonthDay, byYearDay, byWeekNo } = rule;
  if (freq === 'DAILY' || (byDay ?? byMonthDay ?? byYearDay)) return rule;
  if (freq === 'WEEKLY' || byWeekNo) return { ...rule, byDay: [{ weekday: weekdayOf(first), nth: 0 }] };
  const { month, dayOfMonth } = partsOf(first);
  return {
    ...rule,
    byMonthDay: [dayOfMonth],
    byMonth: byMonth ?? (freq === 'YEARLY' ? [month + 1] : undefined),
  };
}

/** Numbers the days, weeks, months or years that a rule counts in. */
function periodsOf({ freq, weekStart }: RepeatRule) {
  if (freq === 'DAILY' || freq === 'WEEKLY') {
    const [length, origin] = freq === 'DAILY' ? [1, 0] : [7, weekOf(0, weekStart)];
    return {
      numberOf: (day: number) => Math.floor((day - origin) / length),
      startOf: (period: number) => origin + period * length,
    };
  }
  const months = freq === 'MONTHLY' ? 1 : 12;
  return {
    numberOf(day: number) {
      const { year, month } = partsOf(day);
      return Math.floor(((year - 1970) * 12 + month) / months);
    },
    startOf: (period: number) => firstDayOf(1970, period * months),
  };
}

/** The days from `from` to `to`, both included, of a series that began on `first`. It knows no COUNT or UNTIL. */
export function* ruleDays(given: RepeatRule, first: number, from: number, to: number): Generator<number> {
  const rule = spelledOut(given, first);
  const { interval, bySetPos } = rule;
  const { numberOf, startOf } = periodsOf(rule);
  const earliest = Math.max(first, from);
  const skipped = modulo(numberOf(first) - numberOf(earliest), interval);
  for (let period = numberOf(earliest) + skipped; startOf(period) <= to; period += interval) {
    const days: number[] = [];
    const [start, next] = [startOf(period), startOf(period + 1)];
    // Only a choice by position needs the whole period.
    const last = bySetPos ? next - 1 : Math.min(next - 1, to);
    for (let day = bySetPos ? start : Math.max(start, earliest); day <= last; day++)
      if (fits(rule, day)) days.push(day);
    const isChosen = (index: number) =>
      bySetPos?.some((at) => at === index + 1 || at === index - days.length);
    yield* days.filter((day, index) => day >= earliest && day <= to && (isChosen(index) ?? true));
  }
}

/** The rule for a series that is moved from one day to another: Mondays become Tuesdays, and the 5th the 6th. */
export function movedRule(rule: RepeatRule, from: number, to: number): RepeatRule {
  const { freq, byDay, byMonth, byMonthDay } = rule;
  if (rule.bySetPos ?? rule.byYearDay ?? rule.byWeekNo) return rule;
  const turned = (weekday: number) => modulo(weekday + to - from, 7);
  if (byDay?.every(({ nth }) => nth === 0) && !byMonthDay) {
    const weekStart =
      freq === 'WEEKLY' && rule.interval > 1 && byDay.length > 1
        ? turned(rule.weekStart ?? 0)
        : rule.weekStart;
    return { ...rule, weekStart, byDay: byDay.map(({ weekday }) => ({ weekday: turned(weekday), nth: 0 })) };
  }
  const [only, ...others] = [...(byMonthDay ?? []), ...(byDay ?? []).map(({ nth }) => nth)];
  if (!only || others.length > 0 || (freq !== 'MONTHLY' && byMonth?.length !== 1)) return rule;
  const { year, month } = partsOf(to);
  const [front = 1, back = -1] = placesOf(
    to,
    firstDayOf(year, month),
    firstDayOf(year, month + 1),
    byDay ? 7 : 1,
  );
  const place = only < 0 ? back : front;
  return {
    ...rule,
    ...(freq === 'YEARLY' && { byMonth: [month + 1] }),
    ...(byDay ? { byDay: [{ weekday: weekdayOf(to), nth: place }] } : { byMonthDay: [place] }),
  };
}
