import { type Clock, HOUR, instantOf, SECOND } from '../../platform/clock';
import type { Sql } from '../../platform/database/database';
import { rateLimited } from '../../platform/errors';
import type { Log } from '../../platform/log';
import type { Plans } from '../../platform/plans';
import { addUsage, type Usage } from './credentials.sql';

const FLUSH_MS = SECOND;
/** Long enough for any request that read the counts before a flush to have been counted. */
const FORGET_AFTER_FLUSHES = 30;

interface Tally {
  /** The highest counts known to be in the database. */
  stored: Usage;
  unsent: Usage;
  sending?: Usage;
  idleFlushes: number;
}

const none = (hour: string): Usage => ({ hour, hourly: 0, month: hour.slice(0, 7), monthly: 0 });

/** Merges counts, leaving out those of an hour or month that has passed. */
function merge(
  hour: string,
  combine: (a: number, b: number) => number,
  ...usages: (Usage | undefined)[]
): Usage {
  const merged = none(hour);
  for (const usage of usages) {
    if (usage?.hour === merged.hour) merged.hourly = combine(merged.hourly, usage.hourly);
    if (usage?.month === merged.month) merged.monthly = combine(merged.monthly, usage.monthly);
  }
  return merged;
}

/** What is left of whichever of a credential's limits will be reached first. */
export interface Allowance {
  period: 'hour' | 'month';
  limit: number;
  remaining: number;
  resetMs: number;
}

const add = (a: number, b: number) => a + b;

/** Counts each credential's requests. A node is exact by itself, and learns of the others' within a second. */
export class UsageMeter {
  private readonly tallies = new Map<string, Tally>();
  private readonly timer = setInterval(() => void this.flush(), FLUSH_MS).unref();
  private flushing?: Promise<void>;
  private current = { start: 0, hour: '' };

  constructor(
    private readonly db: Sql,
    private readonly clock: Clock,
    private readonly plans: Plans,
    private readonly log: Log,
  ) {}

  /** Counts one request, or refuses it. `stored` is what the database held when the request was authenticated. */
  count(id: string, stored: Usage | undefined, report?: (allowance: Allowance) => void): Usage {
    const now = this.clock.now();
    const hour = this.hourAt(now);
    const tally = this.tallies.get(id) ?? { stored: none(hour), unsent: none(hour), idleFlushes: 0 };
    this.tallies.set(id, tally);
    // During a flush the row may or may not hold what is being sent.
    if (!tally.sending) tally.stored = merge(hour, Math.max, tally.stored, stored);

    const one = { ...none(hour), hourly: 1, monthly: 1 };
    const used = merge(hour, add, tally.stored, tally.sending, tally.unsent, one);
    const { period, limit, remaining, resetMs } = this.allowanceAfter(used, now);
    report?.({ period, limit, remaining: Math.max(0, remaining), resetMs });
    if (remaining < 0)
      throw rateLimited(`This credential has made its ${limit} requests for the ${period}.`, resetMs);
    tally.unsent = merge(hour, add, tally.unsent, one);
    return used;
  }

  flush(): Promise<void> {
    return (this.flushing ??= this.send().finally(() => (this.flushing = undefined)));
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.flushing;
    await this.flush();
  }

  private hourAt(now: number): string {
    const start = now - (now % HOUR);
    if (start !== this.current.start) this.current = { start, hour: instantOf(start).slice(0, 13) };
    return this.current.hour;
  }

  private allowanceAfter(used: Usage, now: number): Allowance {
    const { max_hourly_usage: hourly, max_monthly_usage: monthly } = this.plans;
    const left = { hour: hourly - used.hourly, month: monthly - used.monthly };
    if (left.month >= 0 && left.hour < left.month)
      return { period: 'hour', limit: hourly, remaining: left.hour, resetMs: HOUR - (now % HOUR) };
    const today = new Date(now);
    const nextMonth = Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1);
    return { period: 'month', limit: monthly, remaining: left.month, resetMs: nextMonth - now };
  }

  private async send(): Promise<void> {
    const batch = new Map<string, Tally>();
    for (const [id, tally] of this.tallies) {
      if (tally.unsent.monthly > 0) {
        Object.assign(tally, { sending: tally.unsent, unsent: none(tally.unsent.hour), idleFlushes: 0 });
        batch.set(id, tally);
      } else if (++tally.idleFlushes > FORGET_AFTER_FLUSHES) this.tallies.delete(id);
    }
    if (batch.size === 0) return;
    try {
      const counts = [...batch].map(([id, { sending }]) => ({ id, ...sending }));
      for (const row of await addUsage(this.db, JSON.stringify(counts))) {
        const tally = batch.get(row.credentialId);
        if (tally) tally.stored = row;
      }
    } catch (err) {
      this.log.warn({ err }, 'could not store request counts');
      for (const tally of batch.values())
        tally.unsent = merge(tally.unsent.hour, add, tally.unsent, tally.sending);
    }
    for (const tally of batch.values()) tally.sending = undefined;
  }
}
