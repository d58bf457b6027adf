/** All that is kept of an outside calendar: when its owner is busy, and nothing of why. */
export interface Timetable {
  /** What happens once. */
  once: Pair[];
  series: Series[];
  /** The zones that only the feed itself defines, each as the jCal of its VTIMEZONE. */
  zones: Record<string, unknown[]>;
}

/** A start and an end, in milliseconds since 1970. */
export type Pair = [start: number, end: number];

/** Whole days by the wall clock, and then exact time. */
export interface Length {
  days: number;
  ms: number;
}

/** A wall-clock time, given as if it were UTC, with the zone whose clocks show it. */
export interface ZonedTime {
  time: number;
  zone: string;
}

export interface Series extends ZonedTime {
  /** An RRULE without its UNTIL. */
  rule: string;
  length: Length;
  /** Only the occurrences that the rule starts between these moments count, both included. */
  from?: number;
  until?: number;
  /** How far each occurrence has been moved, by an edit of "this and all following". */
  shift: number;
  /** The starts, and the local days since 1970, of occurrences that were deleted or replaced. */
  skippedStarts: number[];
  skippedDays: number[];
}

/** Why a feed cannot be used. It completes "The calendar …", and holds nothing of the address or of an event's text. */
export class FeedProblem extends Error {}

/** In order, with those that touch or overlap made one. */
export function merged(pairs: Pair[]): Pair[] {
  const result: Pair[] = [];
  for (const [start, end] of pairs.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else if (end > start) result.push([start, end]);
  }
  return result;
}

/** The parts that lie within the range. */
export const clipped = (pairs: Pair[], [from, to]: Pair) =>
  pairs
    .filter(([start, end]) => start < to && end > from)
    .map(([start, end]): Pair => [Math.max(start, from), Math.min(end, to)]);
