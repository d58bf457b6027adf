import { generateNKeysBetween } from 'fractional-indexing';
import { MINUTE } from '../../../platform/clock';
import { guildSweep } from '../../kernel/guild-sweep';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { findFirstPosition, setPositions } from './board-order.sql';
import { dropColumnSort, findGuildsSorting, takeSortStep } from './column-sorts.sql';
import { recordReordering } from './placement';

/** So many tasks are rewritten in about a tenth of a second, which is how long the guild's other writers wait. */
export const TASKS_A_STEP = 1000;

/** Moves a sort's last tasks to the top of their column, so tasks that are added meanwhile stay at its end. */
export async function sortSome(tx: GuildTransaction, actorId: string | null = null): Promise<boolean> {
  const { sql, guildId } = tx;
  const [step] = await takeSortStep(sql, guildId, TASKS_A_STEP, actorId);
  if (!step) return false;
  const { projectId, columnId, taskIds } = step;
  const project = tx.directory.projects.get(projectId);
  const rank = project?.columns.findIndex(({ id }) => id === columnId) ?? -1;
  const [first] = await findFirstPosition(sql, guildId, projectId, rank);
  if (first) {
    const positions = generateNKeysBetween(null, first.position, taskIds.length);
    await setPositions(sql, guildId, taskIds, positions, columnId);
    if (step.remaining > 0) return true;
  }
  await dropColumnSort(sql, guildId, projectId, columnId);
  tx.actorId = step.actorId;
  if (project) recordReordering(tx, project);
  return true;
}

/** Finishes what was interrupted. */
export const [finishSorts, finishSortsInGuild] = guildSweep('finish-sorts', {
  everyMs: MINUTE,
  findGuilds: (db) => findGuildsSorting(db),
  step: sortSome,
});
