import { MINUTE } from '../../../platform/clock';
import type { Context } from '../../kernel/context';
import { guildSweep, inBatches } from '../../kernel/guild-sweep';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { findGuildsWithPendingPassages, indexPendingPassage, joinPassages } from './search.sql';

// A document that would take seconds to index is left by its trigger as pending passages, for a transaction each.

/** The trigger defers nothing this short. */
const ALWAYS_QUICK = 50_000;

async function step({ sql, guildId }: GuildTransaction): Promise<boolean> {
  const [document] = await indexPendingPassage(sql, guildId);
  if (document) await joinPassages(sql, guildId, document.id);
  return document !== undefined;
}

/** After the commit, so that the writer finds the document at once and nobody else has waited for that. */
export async function finishIndexing(ctx: Context, document: { guildId: string; content: string }) {
  if (document.content.length > ALWAYS_QUICK) await inBatches(ctx, document.guildId, step);
}

/** Finishes what was interrupted. */
export const [indexPassages, indexPassagesInGuild] = guildSweep('index-passages', {
  everyMs: MINUTE,
  findGuilds: (db) => findGuildsWithPendingPassages(db),
  step,
});
