import { Import, type ImportState } from '../../../../entities/import';
import { DAY, later } from '../../../platform/clock';
import { holdersOf, theUser } from '../../kernel/audience';
import { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { Services } from '../../kernel/services';
import type { Step } from '../writer/step';
import { shortened } from '../plan/summary';
import { noteProgress, type Progress } from './imports.sql';

export const UNDOABLE_MS = 30 * DAY;

/** Whatever is written under it has the source `IMPORT`. */
export const importContext = (services: Services) =>
  new Context(services, { address: 'system', source: 'IMPORT' });

/** Logs an event of an import for those who see what it writes, and so for their webhooks. */
export function recordImport(
  tx: GuildTransaction,
  event: 'created' | 'finished' | 'failed' | 'undone',
  of: Progress,
): void {
  const projectId = of.projectId && tx.directory.projects.has(of.projectId) ? of.projectId : null;
  const viewers = projectId || !of.isPrivate ? [holdersOf('VIEW_TASKS', projectId)] : [];
  tx.record(`import.${event}`, Object.assign(new Import(), of), {
    audience: [theUser(of.creatorId), ...viewers],
  });
}

const EVENTS = { DONE: 'finished', FAILED: 'failed', UNDONE: 'undone' } as const satisfies {
  [S in ImportState]?: string;
};

export async function endImport(
  tx: GuildTransaction,
  of: Progress,
  state: keyof typeof EVENTS,
  error: string | null = null,
) {
  const expiresAt = later(tx.now, state === 'UNDONE' ? 0 : UNDOABLE_MS);
  await tx.em.nativeUpdate(
    Import,
    { guildId: tx.guildId, id: of.id },
    { state, error, finishedAt: tx.now, expiresAt },
  );
  recordImport(tx, EVENTS[state], of);
}

export function noteStep({ tx, of, tally, problems }: Step, stepsDone: number) {
  const { processed, tasksCreated, tasksUpdated } = tally;
  const told = JSON.stringify(problems.map(shortened));
  return noteProgress(tx.sql, tx.guildId, of.id, stepsDone, processed, tasksCreated, tasksUpdated, told);
}
