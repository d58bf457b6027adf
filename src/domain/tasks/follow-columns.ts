import { generateNKeysBetween } from 'fractional-indexing';
import type { Row } from '../../../entities/columns';
import type { Column, Project } from '../../../entities/project';
import type { GuildTransaction } from '../kernel/guild-transaction';
import { findCards, findLastPosition, relabelColumn, setPositions } from '../statements/board';
import { inColumn, placeIn, recordReordering } from './placement';

/** After a project's columns have changed: tasks follow theirs, or go to the end of the first with their status. */
export async function followColumns(
  tx: GuildTransaction,
  project: Row<Project>,
  before: Column[],
): Promise<void> {
  const relabel = (oldId: string, { id, status }: Column, rank: number) =>
    relabelColumn(tx.sql, tx.guildId, project.id, oldId, id, rank, status, tx.now);

  const removed: Column[] = [];
  let moved = false;
  for (const [oldRank, old] of before.entries()) {
    const rank = project.columns.findIndex(({ id }) => id === old.id);
    const column = project.columns[rank];
    if (rank === oldRank && column?.status === old.status) continue;
    // A removed column waits at a rank of its own below zero, until the others have taken theirs.
    await relabel(old.id, column ?? old, column ? rank : -removed.push(old));
    moved = true;
  }

  for (const [index, old] of removed.entries()) {
    const place = placeIn(project, { status: old.status });
    const ids = (await findCards(tx.sql, tx.guildId, project.id, -1 - index)).map(({ id }) => id);
    const [last] = await findLastPosition(...inColumn(tx, place));
    await setPositions(tx.sql, tx.guildId, ids, generateNKeysBetween(last?.position, null, ids.length));
    await relabel(old.id, place.column, place.rank);
  }
  if (moved) recordReordering(tx, project);
}
