import { generateNKeysBetween } from 'fractional-indexing';
import type { Row } from '../../../../entities/columns';
import type { Column, Project } from '../../../../entities/project';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { batchesOf } from '../../kernel/id-lists';
import { findLastPosition, findTitles, placeInColumn, relabelColumn } from './board-order.sql';
import { type Moved, recordArrivals } from './change-task';
import { type BoardColumn, placeIn, recordReordering } from './placement';

/** So that no statement meets the time-out, however full a column is. */
const AT_A_TIME = 10_000;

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

  for (const column of changed) {
    const rank = rankOf(project.columns, column);
    const relabelSome = () =>
      relabelColumn(sql, guildId, project.id, column.id, rank, column.status, now, AT_A_TIME);
    while ((await relabelSome()).length === AT_A_TIME);
  }
  for (const arrival of arrivals.values()) {
    const { column, rank } = arrival.place;
    for (const tasks of batchesOf(arrival.tasks, AT_A_TIME)) {
      const positions = generateNKeysBetween(arrival.last, null, tasks.length);
      await placeInColumn(
        sql,
        guildId,
        tasks.map(({ id }) => id),
        positions,
        column.id,
        rank,
        column.status,
        now,
      );
      await recordArrivals(tx, tasks, column);
      arrival.last = positions.at(-1);
    }
  }
  if (changed.length + arrivals.size > 0) recordReordering(tx, project);
}
