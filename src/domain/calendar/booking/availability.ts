import type { BookingLink, OpenHours } from '../../../../entities/booking-link';
import { WEEKDAYS } from '../../../../entities/guild';
import { DAY, MINUTE } from '../../../platform/clock';
import type { Span } from '../events/occurrences';
import { WallClock } from '../events/wall-clock';

export type Rules = Pick<
  BookingLink,
  | 'timezone'
  | 'availability'
  | 'slotDurationMinutes'
  | 'slotStepMinutes'
  | 'bufferMinutes'
  | 'minimumNoticeMinutes'
  | 'maxAdvanceDays'
  | 'maxPerDay'
>;

export interface Commitments {
  /** In the order in which they are given bookings. */
  hosts: { id: string; busy: Span[] }[];
  /** When the link's own bookings start, for its limit per day. */
  bookedStarts: number[];
}

export interface Slot extends Span {
  hostId: string;
}

export const stepMinutesOf = (rules: Rules) => rules.slotStepMinutes ?? rules.slotDurationMinutes;

/** Open hours in milliseconds after midnight. */
function spanOf(hours: OpenHours): Span {
  const [start = 0, end = 0] = [hours.start, hours.end].map((time) => Date.parse(`1970-01-01T${time}Z`));
  return { start, end: end > start ? end : end + DAY };
}

/** About how many starts the rules give in a day, before anyone is busy. */
export const startsPerDay = (rules: Rules) =>
  rules.availability.map(spanOf).reduce((sum, { start, end }) => sum + end - start, 0) /
  (WEEKDAYS.length * stepMinutesOf(rules) * MINUTE);

/** Day 0, the first of 1970, was a Thursday. */
const weekdayOf = (day: number) => WEEKDAYS.at((day + 3) % 7);

/** Each stretch of open hours opens and closes by the wall clock, and is stepped through in real time. */
function startsWithin(rules: Rules, clock: WallClock, window: Span): number[] {
  const duration = rules.slotDurationMinutes * MINUTE;
  const step = stepMinutesOf(rules) * MINUTE;
  const stretches = rules.availability.map((hours) => ({ weekday: hours.weekday, ...spanOf(hours) }));
  const starts = new Set<number>();
  // Earlier days' hours can run past midnight, and clocks can go back over it.
  for (let day = clock.dayAt(window.start) - 2; day <= clock.dayAt(window.end) + 1; day++) {
    for (const stretch of stretches.filter(({ weekday }) => weekday === weekdayOf(day))) {
      const closes = clock.momentOf(day * DAY + stretch.end);
      for (let start = clock.momentOf(day * DAY + stretch.start); start + duration <= closes; start += step) {
        if (start >= window.start && start < window.end) starts.add(start);
      }
    }
  }
  return [...starts].sort((a, b) => a - b);
}

/** Tells whether a span is clear of all busy times. Spans must be asked about in order, so each is passed once. */
function freedomFrom(busy: Span[]): (start: number, end: number) => boolean {
  const ahead = busy.toSorted((a, b) => b.start - a.start);
  let busyUntil = -Infinity;
  return (start, end) => {
    for (let next = ahead.at(-1); next && next.start < end; next = ahead.at(-1)) {
      busyUntil = Math.max(busyUntil, next.end);
      ahead.pop();
    }
    return busyUntil <= start;
  };
}

/**
 * The slots that start in the window, in order, each with the first host who is free for it. The booking page shows
 * what this returns and a request is checked against it, so what is offered is what can be booked.
 */
export function availableSlots(rules: Rules, commitments: Commitments, now: number, window: Span): Slot[] {
  const clock = WallClock.in(rules.timezone);
  const buffer = rules.bufferMinutes * MINUTE;
  const hosts = commitments.hosts.map(({ id, busy }) => ({ id, isFree: freedomFrom(busy) }));
  const booked = new Map<number, number>();
  for (const start of commitments.bookedStarts) {
    const day = clock.dayAt(start);
    booked.set(day, (booked.get(day) ?? 0) + 1);
  }

  const bookable = {
    start: Math.max(window.start, now + rules.minimumNoticeMinutes * MINUTE),
    end: Math.min(window.end, now + rules.maxAdvanceDays * DAY),
  };
  return startsWithin(rules, clock, bookable).flatMap((start) => {
    if (rules.maxPerDay && (booked.get(clock.dayAt(start)) ?? 0) >= rules.maxPerDay) return [];
    const end = start + rules.slotDurationMinutes * MINUTE;
    const host = hosts.find(({ isFree }) => isFree(start - buffer, end + buffer));
    return host ? [{ start, end, hostId: host.id }] : [];
  });
}
