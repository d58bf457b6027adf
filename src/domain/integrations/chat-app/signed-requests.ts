import type { Instant } from '../../../../entities/columns';
import { MINUTE, SECOND } from '../../../platform/clock';
import { invalid } from '../../../platform/errors';

const MAX_SKEW_MS = 5 * MINUTE;

/** Whether a signature's time, in seconds since 1970, is near enough to now that it is no replay. */
export const isRecent = (timestamp: string, now: Instant) =>
  /^\d+$/.test(timestamp) && Math.abs(Number(timestamp) * SECOND - Date.parse(now)) <= MAX_SKEW_MS;

export function parseBody(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw invalid('body', 'must be valid JSON');
  }
}
