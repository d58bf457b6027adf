import { later } from '../../platform/clock';
import { rateLimited } from '../../platform/errors';
import { digest } from '../../platform/secrets';
import type { Context } from './context';
import { countAttempt } from './rate-limit.sql';

export interface RateLimit {
  /** What is counted, in the plural: "sign-in attempts". */
  what: string;
  max: number;
  windowMs: number;
}

/**
 * Counts an attempt by or at `subject` across all nodes. Call it outside a transaction, so that failures count.
 * Returns how many there have been in this window.
 */
export async function rateLimit(
  ctx: Context,
  { what, max, windowMs }: RateLimit,
  subject: string,
): Promise<number> {
  const { now } = ctx;
  const [window] = await countAttempt(
    ctx.services.db,
    digest(`${what} ${subject}`),
    now,
    later(now, windowMs),
  );
  if (window && window.attempts > max) {
    throw rateLimited(`Too many ${what}. Try again later.`, Date.parse(window.expiresAt) - Date.parse(now));
  }
  return window?.attempts ?? 1;
}
