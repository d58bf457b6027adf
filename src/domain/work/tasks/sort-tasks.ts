import type { Row } from '../../../../entities/columns';
import type { Project } from '../../../../entities/project';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { TasksSortInput } from '../../../../schema/task-inputs';
import type { Context } from '../../kernel/context';
import { inBatches } from '../../kernel/guild-sweep';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { ProjectRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { type Card, findCards } from './board-order.sql';
import { sortSome, TASKS_A_STEP } from './column-sorts.jobs';
import { dropColumnSort, saveColumnSort } from './column-sorts.sql';
import { placeIn, recordReordering } from './placement';
import { permute } from './reorder-tasks';

function comparing(language: string, { direction }: TasksSortInput) {
  const collator = new Intl.Collator(language, { numeric: true, sensitivity: 'accent' });
  return ({ value: a }: Card, { value: b }: Card) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b);
    return direction === 'DESC' ? -order : order;
  };
}

/** Gives the columns their order at once if few tasks move. Otherwise it only stores the order, for `sortSome`. */
async function sortBoard(tx: GuildTransaction, project: Row<Project>, input: TasksSortInput) {
  const { sql, guildId } = tx;
  const { status, columnId } = input;
  const only = columnId === undefined ? undefined : placeIn(project, { columnId, status }).column;
  const compare = comparing(tx.guild.language, input);
  const board: Card[][] = [];
  const unsorted = new Map<string, Card[]>();
  let moving = 0;
  for (const [rank, column] of project.columns.entries()) {
    const cards = await findCards(sql, guildId, project.id, rank, input.by);
    const isWanted = only ? column === only : !status || column.status === status;
    const sorted = isWanted ? cards.toSorted(compare) : cards;
    const moved = sorted.filter((card, index) => card !== cards[index]).length;
    // An earlier sort that is still under way gives way to this one. What it has moved is yet to be announced.
    if (isWanted && (await dropColumnSort(sql, guildId, project.id, column.id)).length > 0)
      recordReordering(tx, project);
    if (moved > 0) unsorted.set(column.id, sorted);
    moving += moved;
    board.push(sorted);
  }

  const idsOf = (cards: Card[]) => cards.map(({ id }) => id);
  if (moving <= TASKS_A_STEP) recordReordering(tx, project, await permute(tx, [...unsorted.values()].flat()));
  else
    for (const [id, cards] of unsorted)
      await saveColumnSort(sql, guildId, project.id, id, idsOf(cards), tx.actorId);
  return idsOf(board.flat());
}

/** Reorders each column for good. Ties keep their order and missing values go last. Returns the board's ids. */
export async function sortTasks(ctx: Context, ref: ProjectRef, given: Unchecked<TasksSortInput>) {
  const ids = await inGuild(ctx, ref.guildId, (tx) => {
    const project = tx.project(ref.projectId, 'SET_STATE');
    tx.require('VIEW_TASKS', project.id);
    return sortBoard(tx, project, validateInput(TasksSortInput, given));
  });
  if (ids.length > TASKS_A_STEP) await inBatches(ctx, ref.guildId, (tx) => sortSome(tx, ctx.caller.userId));
  return ids;
}
