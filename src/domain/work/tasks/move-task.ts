import { generateKeyBetween } from 'fractional-indexing';
import type { Row } from '../../../../entities/columns';
import { Task } from '../../../../entities/task';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { TaskMoveInput } from '../../../../schema/task-inputs';
import { invalid, unknownReference } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { ProjectRecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, quicklyInGuild } from '../../kernel/write';
import { findPositionAfter, findPositionBefore } from './board-order.sql';
import { changeTask } from './change-task';
import { type BoardColumn, inColumn, placeIn, positionAtEnd, putInColumn, respace } from './placement';

/** A key grows by a character for every six moves into one gap, and an index entry has a size limit. */
const MAX_KEY_LENGTH = 200;

async function neighbourOf(tx: GuildTransaction, task: Task, id: string, field: string): Promise<Row<Task>> {
  const [neighbour] = await tx.byIds(Task, [id]);
  if (neighbour?.projectId !== task.projectId || id === task.id)
    throw unknownReference(field, 'another task of the project');
  return neighbour;
}

async function positionBeside(
  tx: GuildTransaction,
  place: BoardColumn,
  { position }: Row<Task>,
  after: boolean,
) {
  const [other] = await (after ? findPositionAfter : findPositionBefore)(...inColumn(tx, place), position);
  return after
    ? generateKeyBetween(position, other?.position)
    : generateKeyBetween(other?.position, position);
}

/** Puts one task straight after or before another, or at the end of a column. */
export const moveTask = (ctx: ContextOrTransaction, ref: ProjectRecordRef, given: Unchecked<TaskMoveInput>) =>
  quicklyInGuild(ctx, ref.guildId, async (tx) => {
    const task = await tx.getInProject(Task, ref, 'SET_STATE');
    const { columnId, afterId, beforeId } = validateInput(TaskMoveInput, given);
    if (afterId && beforeId) throw invalid('beforeId', 'cannot be given together with afterId');

    const neighbourId = afterId ?? beforeId;
    const neighbour = neighbourId
      ? await neighbourOf(tx, task, neighbourId, afterId ? 'afterId' : 'beforeId')
      : undefined;
    if (neighbour && columnId && neighbour.columnId !== columnId)
      throw invalid('columnId', "must be the neighbour's column");
    const place = placeIn(tx.project(task.projectId), {
      columnId: neighbour?.columnId ?? columnId ?? task.columnId,
    });

    putInColumn(
      tx,
      task,
      place,
      await (neighbour ? positionBeside(tx, place, neighbour, !!afterId) : positionAtEnd(tx, place)),
    );
    if (!changeTask(tx, task, { columnId: place.column.id, status: place.column.status }))
      tx.record('task.updated', task);
    if (task.position.length <= MAX_KEY_LENGTH) return task;

    await respace(tx, place);
    return (await tx.lookUp(Task, task.id)) ?? task;
  });
