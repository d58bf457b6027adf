import type { Instant } from '../../../entities/columns';
import type { Sql } from '../../platform/database/database';
import { Job, Sweep } from './background';
import type { Context } from './context';
import { ignoreGone } from './gone';
import type { GuildTransaction } from './guild-transaction';
import type { GuildRef } from './refs';
import { inGuildAsSystem } from './write';

/** Does a bounded amount of work, and returns whether there may be more. */
type Step = (tx: GuildTransaction) => Promise<boolean>;

/** Runs a step a transaction at a time, so that the guild's other writers get their turns. */
export async function inBatches(ctx: Context, guildId: string, step: Step, signal?: AbortSignal) {
  try {
    while (!signal?.aborted && (await inGuildAsSystem(ctx, guildId, step, { auxiliary: true })));
  } catch (error) {
    ignoreGone(error);
  }
}

interface GuildSweep {
  everyMs: number;
  findGuilds: (db: Sql, now: Instant) => Promise<GuildRef[]>;
  /** Looks again for what is due, under the guild's lock. That is why two nodes never do anything twice. */
  step: Step;
}

/** A sweep that gives each guild with something due a job of its own, so that one cannot hold up another. */
export function guildSweep(name: string, { everyMs, findGuilds, step }: GuildSweep) {
  // The next sweep is the retry.
  const job = new Job<GuildRef>(
    `${name}-in-guild`,
    (ctx, { guildId }, { signal }) => inBatches(ctx, guildId, step, signal),
    { maxAttempts: 1 },
  );
  const sweep = new Sweep(name, everyMs, async ({ services, now }) => {
    for (const { guildId } of await findGuilds(services.db, now))
      await job.enqueue({ sql: services.db, services }, { guildId }, { key: `${name} ${guildId}` });
  });
  return [sweep, job] as const;
}
