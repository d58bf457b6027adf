import { LRUCache } from 'lru-cache';
import { IANAZone } from 'luxon';
import { DAY, MINUTE, SECOND } from '../../platform/clock';
import { momentShowing } from './parse-times';

const MAX_DAYS_REMEMBERED = 4000;

/** The moment at which a zone's clocks are set, and their offsets in milliseconds before and after. */
export interface ClockChange {
  at: number;
  from: number;
  to: number;
}

export const offsetIn = (zone: string, moment: number) =>
  Math.round(IANAZone.create(zone).offset(moment) * MINUTE);

/** The change between two whole seconds, which must be too close together for there to be two. */
export function changeBetween(zone: string, early: number, late: number): ClockChange {
  const [from, to] = [offsetIn(zone, early), offsetIn(zone, late)];
  while (from !== to && late - early > SECOND) {
    const middle = early + Math.floor((late - early) / 2 / SECOND) * SECOND;
    if (offsetIn(zone, middle) === from) early = middle;
    else late = middle;
  }
  return { at: late, from, to };
}

/**
 * Converts between moments and one zone's wall-clock times, which are given as if they were UTC. Asking `Intl` for an
 * offset is slow, and a year of slots asks millions of times, so each day's offsets are remembered.
 */
export class WallClock {
  private static readonly known = new LRUCache<string, WallClock>({ max: 100 });
  private readonly days = new Map<number, number | ClockChange>();

  private constructor(private readonly zone: string) {}

  static in(zone: string): WallClock {
    const clock = WallClock.known.get(zone) ?? new WallClock(zone);
    WallClock.known.set(zone, clock);
    return clock;
  }

  timeAt(moment: number): number {
    return moment + this.offsetAt(moment);
  }

  /** The local date, in days since 1970. */
  dayAt(moment: number): number {
    return Math.floor(this.timeAt(moment) / DAY);
  }

  momentOf(time: number): number {
    return momentShowing(time, this.offsetAt);
  }

  private readonly offsetAt = (moment: number): number => {
    const day = Math.floor(moment / DAY);
    const known = this.days.get(day) ?? this.learn(day);
    return typeof known === 'number' ? known : moment < known.at ? known.from : known.to;
  };

  private learn(day: number): number | ClockChange {
    const change = changeBetween(this.zone, day * DAY, (day + 1) * DAY);
    const known = change.from === change.to ? change.from : change;
    if (this.days.size >= MAX_DAYS_REMEMBERED) this.days.clear();
    this.days.set(day, known);
    return known;
  }
}
