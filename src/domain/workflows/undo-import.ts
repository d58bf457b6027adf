import { Import } from '../../../entities/import';
import { AppError, notFound } from '../../platform/errors';
import type { Context } from '../kernel/context';
import type { RecordRef } from '../kernel/refs';
import { inGuild } from '../kernel/write';
import { lookUpImport, undoableUntil } from '../transfer/imports/read-imports';
import { undoImportSteps } from './undo-import.jobs';

/** Stops an import if it is under way, and has a job take back what it has written. */
export const undoImport = (ctx: Context, { guildId, id }: RecordRef) =>
  inGuild(ctx, guildId, async (tx) => {
    const found = await lookUpImport(tx, id);
    if (!found) throw notFound('import');
    if (found.state === 'UNDOING' || found.state === 'UNDONE') return found;
    if ((undoableUntil(found) ?? '') <= tx.now) {
      const why = found.dryRun ? 'A dry run has changed nothing.' : 'It ended more than 30 days ago.';
      throw new AppError('INVALID_TRANSITION', `This import cannot be undone. ${why}`);
    }
    const patch = { state: 'UNDOING', error: null, finishedAt: null } as const;
    await tx.em.nativeUpdate(Import, { guildId, id: found.id }, patch);
    await undoImportSteps.enqueue(tx, { guildId, id: found.id, memberId: tx.userId });
    return { ...found, ...patch };
  });
