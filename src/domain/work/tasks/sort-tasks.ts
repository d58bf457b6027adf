import { TASK_PRIORITIES } from '../../../../entities/task';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { TasksSortInput } from '../../../../schema/task-inputs';
import type { ProjectRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { type Card, findCards } from './board-order.sql';
import { placeIn, recordReordering } from './placement';
import { permute } from './reorder-tasks';

const SORT_VALUES = {
  DEADLINE: ({ dueAt }) => (dueAt === null ? null : Date.parse(dueAt)),
  PRIORITY: ({ priority }) => TASK_PRIORITIES.indexOf(priority),
  TEXT: ({ text }) => text,
  CREATED: ({ number }) => number,
  EFFORT: ({ effort }) => effort,
} satisfies Record<TasksSortInput['by'], (card: Card) => string | number | null>;

/** Reorders each column for good. Ties keep their order and missing values go last. Returns the board's ids. */
export const sortTasks = (ctx: ContextOrTransaction, ref: ProjectRef, given: Unchecked<TasksSortInput>) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const project = tx.project(ref.projectId, 'SET_STATE');
    tx.require('VIEW_TASKS', project.id);
    const { by, direction, status, columnId } = validateInput(TasksSortInput, given);
    const only = columnId === undefined ? undefined : placeIn(project, { columnId, status });
    const isSorted = (card: Card) =>
      only ? card.columnRank === only.rank : !status || card.status === status;
    const collator = new Intl.Collator(tx.guild.language, { numeric: true, sensitivity: 'accent' });

    const compare = (a: string | number | null, b: string | number | null) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const order = typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b);
      return direction === 'DESC' ? -order : order;
    };
    const sorted = (await findCards(tx.sql, tx.guildId, project.id, null))
      .map((card) => ({ card, value: isSorted(card) ? SORT_VALUES[by](card) : null }))
      .sort((a, b) => a.card.columnRank - b.card.columnRank || compare(a.value, b.value))
      .map(({ card }) => card);

    recordReordering(tx, project, await permute(tx, sorted));
    return sorted.map(({ id }) => id);
  });
