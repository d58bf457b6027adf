import { Import } from '../../../../entities/import';
import { HOUR } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';
import type { Services } from '../../kernel/services';
import { requireOpen } from '../../work/tasks/placement';
import type { Work } from '../plan/steps';
import { Step } from '../writer/step';
import { writeStep } from '../writer/write-step';
import { endImport, noteStep } from './import-state';
import { dropSteps, findExpiredImports, findProgress, findStep, finishStep } from './imports.sql';
import { stepJob } from './step-job';

/** A backup holds the steps of an import that is under way, but not the bytes that wait for them. */
async function markLostFiles({ store }: Services, work: Work): Promise<void> {
  for (const part of work.kind === 'files' ? work.parts : []) {
    const bytes = await store.open(part.key);
    bytes?.destroy();
    part.isLost = !bytes;
  }
}

export const runImport = stepJob(
  'run-import',
  ['QUEUED', 'RUNNING'],
  async ({ services }, { guildId, id }, inImport) => {
    // The step is fetched before the guild is locked.
    const sql = services.db.of(guildId);
    const [{ stepsDone } = { stepsDone: 0 }] = await findProgress(sql, guildId, id);
    const [next] = await findStep(sql, guildId, id, stepsDone + 1);
    const work = next?.work ? (JSON.parse(next.work) as Work) : undefined;
    if (work) await markLostFiles(services, work);

    return inImport(async (tx, progress) => {
      // Another run of this job, which the queue took for dead, has written the step meanwhile.
      if (progress.stepsDone !== stepsDone) return true;
      if (!work) {
        await endImport(tx, progress, 'DONE');
        return false;
      }
      if (progress.projectId) requireOpen(tx.project(progress.projectId, 'MANAGE_PROJECTS'));
      const step = new Step(tx, progress);
      await writeStep(step, work);
      // The ORM would look through all that it has written again before each further statement.
      await tx.sql.flush();
      tx.em.clear();
      await finishStep(tx.sql, guildId, id, stepsDone + 1, JSON.stringify(step.effects));
      await noteStep(step, stepsDone + 1);
      return true;
    });
  },
);

const STEPS_A_STATEMENT = 50;

/** Drops an import's steps and, unless its report is to be kept, the import. */
export async function discardImport(
  { db }: Services,
  guildId: string,
  id: string,
  isKept = false,
): Promise<void> {
  const sql = db.of(guildId);
  while ((await dropSteps(sql, guildId, id, -1, STEPS_A_STATEMENT)).length > 0);
  if (isKept) await sql.em.nativeUpdate(Import, { guildId, id }, { expiresAt: null });
  else await sql.em.nativeDelete(Import, { guildId, id });
}

export const expireImports = new Sweep('expire-imports', HOUR, async ({ services, now }) => {
  for (const { guildId, id, isKept } of await findExpiredImports(services.db, now))
    await discardImport(services, guildId, id, isKept);
});
