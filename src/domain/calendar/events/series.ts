import type { Instant } from '../../../../entities/columns';
import { DAY, HOUR } from '../../../platform/clock';
import { WallClock } from '../../text/wall-clock';
import type { Timing } from './events.sql';
import { parseRule, type RepeatRule } from './repeat-rule';
import { ruleDays } from './rule-days';

/** From `start` up to but not including `end`, in milliseconds since 1970. */
export interface Span {
  start: number;
  end: number;
}

/** The `lastStart` and `lastEnd` of a series that never ends. */
export const FOREVER: Instant = '9999-12-31T23:59:59.999Z';

/** From this length on, an event is thought of by when it ends, and not by how long it takes. */
const LONG = 12 * HOUR;

export const spanOf = ({ start, end }: Pick<Timing, 'start' | 'end'>): Span => ({
  start: Date.parse(start),
  end: Date.parse(end),
});

export const durationOf = ({ start, end }: Pick<Timing, 'start' | 'end'>) =>
  Date.parse(end) - Date.parse(start);

export const repeats = ({ rrule, repeatIntervalDays }: Pick<Timing, 'rrule' | 'repeatIntervalDays'>) =>
  Boolean(rrule ?? repeatIntervalDays);

/** A repeating event before its exceptions. It happens once a day at most, so a local day names an occurrence. */
export class Series {
  readonly clock: WallClock;
  readonly rule: RepeatRule;
  readonly firstDay: number;
  /** Infinite if it never ends. */
  readonly lastDay: number;
  /** Since midnight, by the clock. */
  readonly time: number;
  readonly length: number;
  private readonly first: Span;
  private readonly endsByClock: boolean;

  constructor(event: Timing) {
    const { rrule, repeatIntervalDays, allDay, lastStart, lastEnd } = event;
    const clock = (this.clock = WallClock.in(event.timezone));
    const { start, end } = (this.first = spanOf(event));
    this.rule = rrule ? parseRule(rrule) : { freq: 'DAILY', interval: repeatIntervalDays ?? 1 };
    this.firstDay = clock.dayAt(start);
    // Some zones skip midnight, and their day then begins at one.
    this.time = allDay ? 0 : clock.timeAt(start) - this.firstDay * DAY;
    const byClock = allDay
      ? (clock.dayAt(end) - this.firstDay) * DAY
      : clock.timeAt(end) - clock.timeAt(start);
    // The first release stored no `lastStart`, and gave each occurrence the first one's length.
    this.endsByClock = Boolean(lastStart) && byClock >= LONG;
    this.length = this.endsByClock ? byClock : end - start;

    const latest = lastStart ? Date.parse(lastStart) : Date.parse(lastEnd) - (end - start);
    const day = (lastStart ?? lastEnd) === FOREVER ? Infinity : clock.dayAt(latest);
    this.lastDay = day < Infinity && this.on(day).start > latest ? day - 1 : day;
  }

  /** When it would take place on a day. */
  on(day: number): Span {
    if (day === this.firstDay) return this.first;
    const time = day * DAY + this.time;
    const start = this.clock.momentOf(time);
    return { start, end: this.endsByClock ? this.clock.momentOf(time + this.length) : start + this.length };
  }

  /** Its days from one to another, both included. The time that this takes depends on their distance alone. */
  days(from: number, to: number): Generator<number> {
    return ruleDays(this.rule, this.firstDay, from, Math.min(to, this.lastDay));
  }

  has(day: number): boolean {
    return !this.days(day, day).next().done;
  }

  /** The days on which an occurrence might overlap the window. No clock is a day away from UTC. */
  daysNear({ start, end }: Span): Generator<number> {
    return this.days(Math.floor((start - this.length) / DAY) - 2, Math.floor(end / DAY) + 1);
  }
}
