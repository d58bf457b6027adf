import { LRUCache } from 'lru-cache';
import { IANAZone } from 'luxon';
import { DAY, MINUTE } from '../../../platform/clock';
import { fromWallClock } from '../../text/parse-times';

const MAX_DAYS_REMEMBERED = 4000;

/**
 * Converts between moments and one zone's wall-clock times, which are given as if they were UTC. Asking `Intl` for an
 * offset is slow, and a year of slots asks thousands of times, so each day's offset is remembered.
 */
export class WallClock {
  private static readonly known = new LRUCache<string, WallClock>({ max: 100 });
  private readonly offsets = new Map<number, number>();

  private constructor(private readonly zone: string) {}

  static in(zone: string): WallClock {
    const clock = WallClock.known.get(zone) ?? new WallClock(zone);
    WallClock.known.set(zone, clock);
    return clock;
  }

  timeAt(moment: number): number {
    return moment + (this.steadyOffset(moment) ?? this.offsetAt(moment));
  }

  /** The local date, in days since 1970. */
  dayAt(moment: number): number {
    return Math.floor(this.timeAt(moment) / DAY);
  }

  momentOf(time: number): number {
    const offset = this.steadyOffset(time);
    return offset === undefined ? fromWallClock(time, this.zone) : time - offset;
  }

  /** The offset, unless the clocks change within a day or two. */
  private steadyOffset(around: number): number | undefined {
    const day = Math.floor(around / DAY);
    const before = this.offsetOn(day - 1);
    return before === this.offsetOn(day + 2) ? before : undefined;
  }

  private offsetOn(day: number): number {
    let offset = this.offsets.get(day);
    if (offset === undefined) {
      if (this.offsets.size >= MAX_DAYS_REMEMBERED) this.offsets.clear();
      this.offsets.set(day, (offset = this.offsetAt(day * DAY)));
    }
    return offset;
  }

  private offsetAt(moment: number): number {
    return Math.round(IANAZone.create(this.zone).offset(moment) * MINUTE);
  }
}
