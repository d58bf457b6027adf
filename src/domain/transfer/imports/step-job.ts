import type { ImportState } from '../../../../entities/import';
import { MINUTE } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { loopTurn } from '../../../platform/loop-turns';
import { Job } from '../../kernel/background';
import type { Context } from '../../kernel/context';
import { ignoreGone } from '../../kernel/gone';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { RecordRef } from '../../kernel/refs';
import { inGuildAsSystem, inGuildOnBehalfOf } from '../../kernel/write';
import { LENT_TO_IMPORTS } from '../writer/write-step';
import { endImport, importContext } from './import-state';
import { findProgress, type Progress } from './imports.sql';

/** A job may not run for long, so after this it leaves the rest to another. */
const TURN_MS = MINUTE;

export interface ImportJob extends RecordRef {
  /** Who asked for it. */
  memberId: string;
}

/** Runs a transaction in which the import is known to be in one of the job's states. Otherwise gives `false`. */
export type InImport = (
  work: (tx: GuildTransaction, progress: Progress) => Promise<boolean>,
) => Promise<boolean>;

/**
 * A job that takes one step after another while an import is in one of some states, each in a transaction of its own.
 * `takeStep` returns whether there are more. A refusal, or the last of several faults, fails the import.
 */
export function stepJob(
  name: string,
  states: ImportState[],
  takeStep: (ctx: Context, ref: ImportJob, inImport: InImport) => Promise<boolean>,
): Job<ImportJob> {
  async function progressIn(tx: GuildTransaction, id: string): Promise<Progress | undefined> {
    const [progress] = await findProgress(tx.sql, tx.guildId, id);
    return progress?.state && states.includes(progress.state) ? progress : undefined;
  }

  const job: Job<ImportJob> = new Job<ImportJob>(
    name,
    async ({ services }, ref, { signal, isLast }) => {
      const ctx = importContext(services);
      const { guildId, id, memberId } = ref;
      const inImport: InImport = (work) =>
        inGuildOnBehalfOf(ctx, guildId, { memberId, lent: LENT_TO_IMPORTS }, async (tx) => {
          const progress = await progressIn(tx, id);
          if (!progress) return false;
          tx.require('MANAGE_PROJECTS');
          return work(tx, progress);
        });

      const end = performance.now() + TURN_MS;
      try {
        while (await takeStep(ctx, ref, inImport)) {
          signal.throwIfAborted();
          if (performance.now() > end) return await job.enqueue({ sql: services.db, services }, ref);
          await loopTurn(guildId);
        }
      } catch (error) {
        const isRefusal = error instanceof AppError && error.status < 429;
        if (!isRefusal && (!isLast || signal.aborted)) throw error;
        const why = isRefusal ? error.message : 'Something went wrong in the server.';
        await inGuildAsSystem(ctx, guildId, async (tx) => {
          const progress = await progressIn(tx, id);
          if (progress) await endImport(tx, progress, 'FAILED', why);
        }).catch(ignoreGone);
        if (!isRefusal) throw error;
      }
    },
    { maxAttempts: 5 },
  );
  return job;
}
