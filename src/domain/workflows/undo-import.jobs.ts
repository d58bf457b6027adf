import { endImport, noteStep } from '../transfer/imports/import-state';
import { findStep } from '../transfer/imports/imports.sql';
import { stepJob } from '../transfer/imports/step-job';
import { type Effect, Step } from '../transfer/writer/step';
import { undoEffects } from './undo-effects';

/** Goes back through an import's steps, from the last that was written. */
export const undoImportSteps = stepJob('undo-import', ['UNDOING'], (_ctx, { guildId, id }, inImport) =>
  inImport(async (tx, progress) => {
    const { stepsDone } = progress;
    const [last] = await findStep(tx.sql, guildId, id, stepsDone);
    const step = new Step(tx, progress);
    await undoEffects(step, JSON.parse(last?.undo ?? '[]') as Effect[]);
    await noteStep(step, stepsDone - 1);
    if (stepsDone <= 0) await endImport(tx, progress, 'UNDONE');
    return stepsDone > 0;
  }),
);
