import { generateNKeysBetween } from 'fractional-indexing';
import type { Row } from '../../../../entities/columns';
import type { Column, Project } from '../../../../entities/project';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { findLastPosition, findTitles, placeInColumn, relabelColumn } from './board-order.sql';
import { type Moved, recordArrivals } from './change-task';
import { type BoardColumn, placeIn, recordReordering } from './placement';

/** After a project's columns have changed: tasks follow theirs, or go to the end of the first with their status. */
export async function followColumns(
  tx: GuildTransaction,
  project: Row<Project>,
  before: Column[],
): Promise<void> {
  const { sql, guildId, now } = tx;
  const rankOf = (columns: Column[], { id }: Column) => columns.findIndex((column) => column.id === id);
  const tasksIn = async (old: Column): Promise<Moved[]> =>
    (await findTitles(sql, guildId, project.id, rankOf(before, old))).map((task) => ({
      ...task,
      ...{ guildId, projectId: project.id, columnId: old.id, status: old.status },
    }));

  // Tasks are found by their column's rank, so all is read before any rank changes.
  const arrivals = new Map<string, { place: BoardColumn; last?: string; tasks: Moved[] }>();
  const changed: Column[] = [];
  for (const [oldRank, old] of before.entries()) {
    const rank = rankOf(project.columns, old);
    const kept = project.columns[rank];
    if (kept) {
      if (kept.status !== old.status) await recordArrivals(tx, await tasksIn(old), kept);
      if (kept.status !== old.status || rank !== oldRank) changed.push(kept);
      continue;
    }
    const place = placeIn(project, { status: old.status });
    const [last] = await findLastPosition(sql, guildId, project.id, rankOf(before, place.column));
    const tasks = (arrivals.get(place.column.id)?.tasks ?? []).concat(await tasksIn(old));
    arrivals.set(place.column.id, { place, last: last?.position, tasks });
  }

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
  for (const { place, last, tasks } of arrivals.values()) {
    const { column, rank } = place;
    const [ids, positions] = [tasks.map(({ id }) => id), generateNKeysBetween(last, null, tasks.length)];
    await placeInColumn(sql, guildId, ids, positions, column.id, rank, column.status, now);
    await recordArrivals(tx, tasks, column);
  }
  if (changed.length + arrivals.size > 0) recordReordering(tx, project);
}
