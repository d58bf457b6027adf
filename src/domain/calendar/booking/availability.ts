import type { BookingLink, Hours } from '../../../../entities/booking-link';
import { WEEKDAYS } from '../../../../entities/guild';
import { DAY, MINUTE } from '../../../platform/clock';
import type { Span } from '../events/occurrences';
import { WallClock } from '../../text/wall-clock';

export type Rules = Pick<
  BookingLink,
  | 'timezone'
  | 'availability'
  | 'dateOverrides'
  | 'slotDurationMinutes'
  | 'slotStepMinutes'
  | 'bufferMinutes'
  | 'minimumNoticeMinutes'
  | 'maxAdvanceDays'
  | 'maxPerDay'
>;

export interface Slot extends Span {
  hostId: string;
}

export const stepMinutesOf = (rules: Rules) => rules.slotStepMinutes ?? rules.slotDurationMinutes;

/** Open hours in milliseconds after midnight. Whoever ends them at 23:59 means midnight. */
function spanOf(hours: Hours): Span {
  const [start = 0, end = 0] = [hours.start, hours.end].map((time) => Date.parse(`1970-01-01T${time}Z`));
  return { start, end: (end > start ? end : end + DAY) + (hours.end === '23:59' ? MINUTE : 0) };
}

const lengthOf = (hours: Hours[]) => hours.map(spanOf).reduce((sum, { start, end }) => sum + end - start, 0);

/** About how many starts the rules give in so many days, before anyone is busy. Overrides count at their worst. */
export function startsIn(rules: Rules, days: number): number {
  const overrides = rules.dateOverrides.map(({ hours }) => lengthOf(hours)).sort((a, b) => b - a);
  const weekly = (days * lengthOf(rules.availability)) / WEEKDAYS.length;
  return overrides.slice(0, days).reduce((sum, ms) => sum + ms, weekly) / (stepMinutesOf(rules) * MINUTE);
}

/** Day 0, the first of 1970, was a Thursday. */
const weekdayOf = (day: number) => WEEKDAYS.at((day + 3) % 7);

/** Each stretch of open hours opens and closes by the wall clock, and is stepped through in real time. */
function startsWithin(rules: Rules, clock: WallClock, window: Span): number[] {
  const duration = rules.slotDurationMinutes * MINUTE;
  const step = stepMinutesOf(rules) * MINUTE;
  const stretches = rules.availability.map((hours) => ({ weekday: hours.weekday, ...spanOf(hours) }));
  const overrides = new Map(rules.dateOverrides.map(({ date, hours }) => [Date.parse(date) / DAY, hours]));
  const starts = new Set<number>();
  // Earlier days' hours can run past midnight, and clocks can go back over it.
  for (let day = clock.dayAt(window.start) - 2; day <= clock.dayAt(window.end) + 1; day++) {
    const ofTheDay =
      overrides.get(day)?.map(spanOf) ?? stretches.filter(({ weekday }) => weekday === weekdayOf(day));
    for (const stretch of ofTheDay) {
      // An override speaks for the whole of its date, so the evening before does not run on into it.
      const closes = clock.momentOf(
        day * DAY + (overrides.has(day + 1) ? Math.min(stretch.end, DAY) : stretch.end),
      );
      for (let start = clock.momentOf(day * DAY + stretch.start); start + duration <= closes; start += step) {
        if (start >= window.start && start < window.end) starts.add(start);
      }
    }
  }
  return [...starts].sort((a, b) => a - b);
}

/** How many of the sorted numbers are below a limit. */
function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Finds the slots that start in a window, each with the first host who is free for it. The booking page shows what
 * this finds and a request is checked against it, so what is offered is what can be booked.
 *
 * Hosts are taken one at a time: `markBusy` for each of their busy times, and then `giveRestTo`. No busy time is kept.
 */
export class SlotSearch {
  /** The starts that have no host yet, in order. */
  private open: number[];
  /** At each of those, how many of this host's busy times begin to matter, less those that cease to. */
  private clashes: Int32Array;
  private readonly found: Slot[] = [];
  private readonly duration: number;
  private readonly buffer: number;

  /** `bookedStarts` are those of the link's own bookings, for its limit per day. */
  constructor(rules: Rules, bookedStarts: number[], now: number, window: Span) {
    const clock = WallClock.in(rules.timezone);
    const booked = new Map<number, number>();
    for (const start of bookedStarts) {
      const day = clock.dayAt(start);
      booked.set(day, (booked.get(day) ?? 0) + 1);
    }
    const bookable = {
      start: Math.max(window.start, now + rules.minimumNoticeMinutes * MINUTE),
      end: Math.min(window.end, now + rules.maxAdvanceDays * DAY),
    };
    this.open = startsWithin(rules, clock, bookable).filter(
      (start) => !rules.maxPerDay || (booked.get(clock.dayAt(start)) ?? 0) < rules.maxPerDay,
    );
    this.clashes = new Int32Array(this.open.length + 1);
    this.duration = rules.slotDurationMinutes * MINUTE;
    this.buffer = rules.bufferMinutes * MINUTE;
  }

  get needsHosts(): boolean {
    return this.open.length > 0;
  }

  /** In order. */
  get slots(): Slot[] {
    return this.found.sort((a, b) => a.start - b.start);
  }

  markBusy({ start, end }: Span): void {
    const { open, clashes } = this;
    const first = countBelow(open, start - this.duration - this.buffer + 1);
    const past = countBelow(open, end + this.buffer);
    clashes[first] = (clashes[first] ?? 0) + 1;
    clashes[past] = (clashes[past] ?? 0) - 1;
  }

  giveRestTo(hostId: string): void {
    let busy = 0;
    this.open = this.open.filter((start, index) => {
      busy += this.clashes[index] ?? 0;
      if (busy === 0) this.found.push({ start, end: start + this.duration, hostId });
      return busy > 0;
    });
    this.clashes = new Int32Array(this.open.length + 1);
  }
}
