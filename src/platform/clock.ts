export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
}

export const systemClock: Clock = { now: () => Date.now() };

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const instantOf = (ms: number) => new Date(ms).toISOString();

export const later = (instant: string, ms: number) => instantOf(Date.parse(instant) + ms);
