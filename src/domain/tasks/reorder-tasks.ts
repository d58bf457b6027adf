import { generateNKeysBetween } from 'fractional-indexing';
import { z } from 'zod';
import { TASK_STATUSES } from '../../../entities/project';
import { Task } from '../../../entities/task';
import { invalid, unknownReference } from '../../platform/errors';
import { isUuid } from '../../platform/ids';
import { listOf, validate } from '../../platform/validation';
import type { Context } from '../kernel/context';
import type { GuildTransaction } from '../kernel/guild-transaction';
import type { ProjectRef } from '../kernel/refs';
import { uuid } from '../kernel/rules';
import { inGuild } from '../kernel/write';
import { type Card, findFirstPosition, setPositions } from '../statements/board';
import { changeTask } from './change-task';
import { inColumn, type Place, placeIn, recordReordering, settle } from './placement';

const reorderInput = z.object({
  taskIds: listOf(uuid, 10_000),
  status: z.enum(TASK_STATUSES).nullish(),
  columnId: uuid.nullish(),
});

type Slot = Pick<Card, 'id' | 'columnRank' | 'position'>;

function inOrderOf<T extends { id: string }>(ids: string[], found: T[]): T[] {
  if (found.length < ids.length) throw unknownReference('taskIds', 'tasks of the project');
  const byId = new Map(found.map((task) => [task.id, task]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** Puts the cards in the given order, within each column, in the places that they already hold. */
export async function permute(tx: GuildTransaction, cards: Slot[]) {
  // Sorting is stable, so each column keeps the given order.
  const wanted = cards.toSorted((a, b) => a.columnRank - b.columnRank);
  const places = cards.toSorted((a, b) => a.columnRank - b.columnRank || (a.position < b.position ? -1 : 1));
  await setPositions(
    tx.sql,
    tx.guildId,
    wanted.map(({ id }) => id),
    places.map(({ position }) => position),
  );
}

async function moveToTop(tx: GuildTransaction, tasks: Task[], place: Place): Promise<void> {
  const [first] = await findFirstPosition(...inColumn(tx, place));
  const positions = generateNKeysBetween(null, first?.position, tasks.length);
  for (const [index, task] of tasks.entries()) {
    settle(tx, task, place, positions[index] ?? task.position);
    changeTask(tx, task, { columnId: place.column.id, status: place.column.status });
  }
}

/** The kanban update: all of the tasks, or none. */
export const reorderTasks = (ctx: Context, ref: ProjectRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const project = tx.project(ref.projectId, 'SET_STATE');
    tx.require('VIEW_TASKS', project.id);
    const { taskIds, status, columnId } = validate(reorderInput, given);
    if (new Set(taskIds).size < taskIds.length) throw invalid('taskIds', 'must name each task once');

    const named = { projectId: project.id, id: { $in: taskIds.filter(isUuid) } };
    const target = { status: status ?? undefined, columnId: columnId ?? undefined };
    if (target.status || target.columnId !== undefined) {
      await moveToTop(tx, inOrderOf(taskIds, await tx.find(Task, named)), placeIn(project, target));
    } else {
      // A client may send its whole board after each drag, so no more is read than their places.
      const slots = await tx.select(Task, named).select(['id', 'columnRank', 'position']).execute<Slot[]>();
      await permute(tx, inOrderOf(taskIds, slots));
    }
    if (taskIds.length > 0) recordReordering(tx, project);
    return taskIds;
  });
