import { generateKeyBetween } from 'fractional-indexing';
import { write } from '../../api/client';
import type { BoardStore } from './board-store';
import { type Card, CREATE_TASK, MOVE_TASK, type TaskUpdate, UPDATE_TASK } from './documents';
import type { Column } from './load-board';

let drafts = 0;

/** Whether the service has yet to give a card or a subtask its id. */
export const isDraft = ({ id }: { id: string }) => id.startsWith('draft-');
export const draftId = () => `draft-${++drafts}`;

/** Positions sort by bytes, not by any language's rules. */
export const byPosition = (a: Card, b: Card) =>
  a.position < b.position ? -1 : Number(a.position > b.position);

/** Beside one neighbour, or else at the column's end. */
export interface DropTarget {
  afterId?: string;
  beforeId?: string;
}

function positionAt(
  cards: Iterable<Card>,
  column: Column,
  { afterId, beforeId }: DropTarget,
  movedId?: string,
) {
  const others = [...cards]
    .filter((card) => card.columnId === column.id && card.id !== movedId)
    .sort(byPosition);
  const found = others.findIndex(({ id }) => id === (afterId ?? beforeId));
  const index = found < 0 ? others.length : found + (afterId ? 1 : 0);
  const [before, after] = [others[index - 1]?.position, others[index]?.position];
  return before && before === after ? before : generateKeyBetween(before, after);
}

export function addTask(store: BoardStore, column: Column, text: string) {
  const draft: Card = {
    id: draftId(),
    number: 0,
    version: 0,
    text,
    projectId: store.ref.projectId,
    columnId: column.id,
    position: positionAt(store.snapshot().cards.values(), column, {}),
    status: column.status,
    priority: 'NORMAL',
    inBin: false,
    deadline: null,
    dueAt: null,
    effort: null,
    milestoneId: null,
    labelIds: [],
    assignedUserIds: [],
    assignedRoleIds: [],
    watcherIds: [],
    commentCount: 0,
    repeatDaysInterval: null,
    repeatAtDayOfMonth: null,
    repeatEndDate: null,
    subtasks: [],
  };
  return store.edit(
    (cards) => cards.set(draft.id, draft),
    () => write(CREATE_TASK, { ...store.ref, input: { text, columnId: column.id } }),
  );
}

const patching = (id: string, patch: Partial<Card>) => (cards: Map<string, Card>) => {
  const card = cards.get(id);
  if (card) cards.set(id, { ...card, ...patch });
};

export function moveTask(store: BoardStore, id: string, column: Column, place: DropTarget = {}) {
  const position = positionAt(store.snapshot().cards.values(), column, place, id);
  return store.edit(patching(id, { columnId: column.id, status: column.status, position }), () =>
    write(MOVE_TASK, { guildId: store.ref.guildId, id, input: { columnId: column.id, ...place } }),
  );
}

/** `expected` is what the card shows until the service answers; `'gone'` takes it off the board. */
export const updateTask = (
  store: BoardStore,
  id: string,
  input: TaskUpdate,
  expected: Partial<Card> | 'gone' = {},
) =>
  store.edit(expected === 'gone' ? (cards) => cards.delete(id) : patching(id, expected), () =>
    write(UPDATE_TASK, { guildId: store.ref.guildId, id, input }),
  );
