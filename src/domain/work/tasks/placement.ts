import { generateKeyBetween, generateNKeysBetween } from 'fractional-indexing';
import type { Row } from '../../../../entities/columns';
import type { Column, Project, TaskStatus } from '../../../../entities/project';
import type { Task } from '../../../../entities/task';
import { AppError, invalid, unknownReference } from '../../../platform/errors';
import { holdersOf } from '../../kernel/audience';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { findLastPosition, findTitles, setPositions } from './board-order.sql';

/** A column, and where it stands. */
export interface BoardColumn {
  project: Row<Project>;
  column: Column;
  rank: number;
}

/** The column that an id names, or else the first that has the status. */
export function placeIn(
  project: Row<Project>,
  wanted: { columnId?: string; status?: TaskStatus },
): BoardColumn {
  const { columnId, status } = wanted;
  const rank = project.columns.findIndex((column) =>
    columnId === undefined ? column.status === (status ?? 'TODO') : column.id === columnId,
  );
  const column = project.columns[rank];
  if (!column) throw unknownReference('columnId', 'a column of the project');
  if (status && column.status !== status)
    throw invalid('status', 'must be the status of the column, or be left out');
  return { project, column, rank };
}

export const inColumn = (tx: GuildTransaction, { project, rank }: BoardColumn) =>
  [tx.sql, tx.guildId, project.id, rank] as const;

export async function positionAtEnd(tx: GuildTransaction, place: BoardColumn): Promise<string> {
  const [last] = await findLastPosition(...inColumn(tx, place));
  return generateKeyBetween(last?.position, null);
}

/** The fields that follow from where a task stands, which its history does not repeat. */
export function putInColumn(
  tx: GuildTransaction,
  task: Task,
  { column, rank }: BoardColumn,
  position: string,
): void {
  task.columnRank = rank;
  task.position = position;
  if (column.status === 'IN_PROGRESS') task.startedAt ??= tx.now;
  task.completedAt = column.status === 'DONE' ? (task.completedAt ?? tx.now) : null;
}

/** Gives a column short keys again, in the same order. */
export async function respace(tx: GuildTransaction, place: BoardColumn): Promise<void> {
  const ids = (await findTitles(...inColumn(tx, place))).map(({ id }) => id);
  await setPositions(tx.sql, tx.guildId, ids, generateNKeysBetween(null, null, ids.length), null);
  recordReordering(tx, place.project, ids);
}

const MOST_NAMED = 100;

/** It names the tasks that have moved if they are few, so that a live board need not be read again. */
export function recordReordering(tx: GuildTransaction, project: Row<Project>, movedIds?: string[]): void {
  const fields = movedIds && movedIds.length <= MOST_NAMED ? [{ field: 'taskIds', to: movedIds }] : [];
  tx.record('project.reordered', project, { fields, audience: [holdersOf('VIEW_TASKS', project.id)] });
}

export function requireOpen(project: Row<Project>): void {
  if (project.inBin) throw new AppError('PROJECT_IN_BIN', 'The project is in the bin. Restore it first.');
}
