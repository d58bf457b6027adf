import type { DurationsType } from '../../../../schema/insights';
import { HOUR, SECOND } from '../../../platform/clock';

/** Between two values it lies in proportion, as with SQL's `percentile_cont`. */
function percentile(sorted: Int32Array, share: number): number {
  const place = share * (sorted.length - 1);
  const [below = 0, above = below] = sorted.subarray(Math.floor(place), Math.floor(place) + 2);
  return below + (above - below) * (place % 1);
}

/** Sums up runs of durations as the facts store them. */
export function durationsIn(runs: Buffer[]): DurationsType {
  const bytes = Buffer.concat(runs);
  const seconds = new Int32Array(bytes.length / 4);
  for (let index = 0; index < seconds.length; index++) seconds[index] = bytes.readInt32BE(4 * index);
  if (seconds.length === 0) return { count: 0 };
  seconds.sort();
  const hoursAt = (share: number) => (percentile(seconds, share) * SECOND) / HOUR;
  return { count: seconds.length, medianHours: hoursAt(0.5), p85Hours: hoursAt(0.85) };
}
