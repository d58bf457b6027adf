import type { DurationsType } from '../../../../schema/insights';
import { HOUR, SECOND } from '../../../platform/clock';

/** Four hours; one, two and four days; one, two and four weeks. */
const BAND_HOURS = [4, 24, 48, 96, 168, 336, 672];

/** Between two values it lies in proportion, as with SQL's `percentile_cont`. */
function percentile(sorted: Int32Array, share: number): number {
  const place = share * (sorted.length - 1);
  const [below = 0, above = below] = sorted.subarray(Math.floor(place), Math.floor(place) + 2);
  return below + (above - below) * (place % 1);
}

function bandsOf(sorted: Int32Array): DurationsType['bands'] {
  let end = 0;
  return [...BAND_HOURS, undefined].map((upToHours) => {
    const start = end;
    const longest = ((upToHours ?? Infinity) * HOUR) / SECOND;
    while (end < sorted.length && (sorted[end] ?? 0) <= longest) end++;
    return { upToHours, count: end - start };
  });
}

/** Sums up runs of durations as the facts store them. */
export function durationsIn(runs: Buffer[]): DurationsType {
  const bytes = Buffer.concat(runs);
  const seconds = new Int32Array(bytes.length / 4);
  for (let index = 0; index < seconds.length; index++) seconds[index] = bytes.readInt32BE(4 * index);
  const bands = bandsOf(seconds.sort());
  if (seconds.length === 0) return { count: 0, bands };
  const hoursAt = (share: number) => (percentile(seconds, share) * SECOND) / HOUR;
  return { count: seconds.length, bands, medianHours: hoursAt(0.5), p85Hours: hoursAt(0.85) };
}
