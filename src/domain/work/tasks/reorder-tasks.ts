import { generateNKeysBetween } from 'fractional-indexing';
import { Task } from '../../../../entities/task';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { TasksReorderInput } from '../../../../schema/task-inputs';
import { invalid, unknownReference } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { ProjectRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { type Card, findFirstPosition, placeInColumn, setPositions } from './board-order.sql';
import { type Moved, MOVED_FIELDS, recordArrivals } from './change-task';
import { type BoardColumn, inColumn, placeIn, recordReordering } from './placement';

type Slot = Pick<Card, 'id' | 'columnRank' | 'position'>;

function inOrderOf<T extends { id: string }>(ids: string[], found: T[]): T[] {
  if (found.length < ids.length) throw unknownReference('taskIds', 'tasks of the project');
  const byId = new Map(found.map((task) => [task.id, task]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** Puts the cards in the given order, within each column, in the places that they already hold. Returns the ids of those that move. */
export async function permute(tx: GuildTransaction, cards: Slot[]) {
  // Sorting is stable, so each column keeps the given order.
  const wanted = cards.toSorted((a, b) => a.columnRank - b.columnRank);
  const places = cards.toSorted((a, b) => a.columnRank - b.columnRank || (a.position < b.position ? -1 : 1));
  const moves = (index: number) => wanted[index] !== places[index];
  const ids = wanted.filter((_, index) => moves(index)).map(({ id }) => id);
  const positions = places.filter((_, index) => moves(index)).map(({ position }) => position);
  await setPositions(tx.sql, tx.guildId, ids, positions, null);
  return ids;
}

async function moveToTop(tx: GuildTransaction, tasks: Moved[], place: BoardColumn): Promise<void> {
  const { column, rank } = place;
  const [first] = await findFirstPosition(...inColumn(tx, place));
  const ids = tasks.map(({ id }) => id);
  const positions = generateNKeysBetween(null, first?.position, ids.length);
  await placeInColumn(tx.sql, tx.guildId, ids, positions, column.id, rank, column.status, tx.now);
  await recordArrivals(tx, tasks, column);
}

/** The kanban update: all of the tasks, or none. */
export const reorderTasks = (
  ctx: ContextOrTransaction,
  ref: ProjectRef,
  given: Unchecked<TasksReorderInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const project = tx.project(ref.projectId, 'SET_STATE');
    tx.require('VIEW_TASKS', project.id);
    const { taskIds, ...target } = validateInput(TasksReorderInput, given);
    if (new Set(taskIds).size < taskIds.length) throw invalid('taskIds', 'must name each task once');

    const named = { projectId: project.id, id: { $in: taskIds.filter(isUuid) } };
    let movedIds = taskIds;
    if (target.status || target.columnId !== undefined) {
      const tasks = await tx
        .select(Task, named)
        .select([...MOVED_FIELDS])
        .execute<Moved[]>();
      await moveToTop(tx, inOrderOf(taskIds, tasks), placeIn(project, target));
    } else {
      // A client may send its whole board after each drag, so no more is read than their places.
      const slots = await tx.select(Task, named).select(['id', 'columnRank', 'position']).execute<Slot[]>();
      movedIds = await permute(tx, inOrderOf(taskIds, slots));
    }
    if (taskIds.length > 0) recordReordering(tx, project, movedIds);
    return taskIds;
  });
