import { generateNKeysBetween } from 'fractional-indexing';
import type { Row } from '../../../../entities/columns';
import type { Column, Project } from '../../../../entities/project';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { findCards, findLastPosition, placeInColumn, relabelColumn } from './board-order.sql';
import { type BoardColumn, placeIn, recordReordering } from './placement';

/** After a project's columns have changed: tasks follow theirs, or go to the end of the first with their status. */
export async function followColumns(
  tx: GuildTransaction,
  project: Row<Project>,
  before: Column[],
): Promise<void> {
  const { sql, guildId, now } = tx;
  const rankOf = (columns: Column[], { id }: Column) => columns.findIndex((column) => column.id === id);

  // Tasks are found by their column's rank, so all is read before any rank changes.
  const arrivals = new Map<string, { place: BoardColumn; last?: string; ids: string[] }>();
  for (const [oldRank, old] of before.entries()) {
    if (rankOf(project.columns, old) >= 0) continue;
    const place = placeIn(project, { status: old.status });
    const [last] = await findLastPosition(sql, guildId, project.id, rankOf(before, place.column));
    const cards = await findCards(sql, guildId, project.id, oldRank);
    const ids = (arrivals.get(place.column.id)?.ids ?? []).concat(cards.map(({ id }) => id));
    arrivals.set(place.column.id, { place, last: last?.position, ids });
  }

  const changed = project.columns.filter((column, rank) => {
    const oldRank = rankOf(before, column);
    return oldRank >= 0 && (oldRank !== rank || before[oldRank]?.status !== column.status);
  });
  for (const column of changed)
    await relabelColumn(
      sql,
      guildId,
      project.id,
      column.id,
      rankOf(project.columns, column),
      column.status,
      now,
    );

  for (const {
    place: { column, rank },
    last,
    ids,
  } of arrivals.values()) {
    const positions = generateNKeysBetween(last, null, ids.length);
    await placeInColumn(
      sql,
      guildId,
      ids,
      positions,
      column.id,
      rank,
      column.status,
      now,
      column.status === 'DONE',
    );
  }
  if (changed.length + arrivals.size > 0) recordReordering(tx, project);
}
