import type { Subtask } from '../../../../entities/task';
import { MAX_SUBTASKS, type TaskUpdateInput } from '../../../../schema/task-inputs';
import { invalid, unknownReference } from '../../../platform/errors';
import { newId } from '../../../platform/ids';

type Edits = Pick<TaskUpdateInput, 'subtasks' | 'upsertSubtasks' | 'removeSubtaskIds'>;

/** A subtask is recognised by its id, else by its text, and then keeps its id and its tick. */
function replace(current: Subtask[], wanted: NonNullable<Edits['subtasks']>): Subtask[] {
  const unclaimed = new Map(current.map((subtask) => [subtask.id, subtask]));
  const claim = (subtask: Subtask | undefined) =>
    subtask && unclaimed.delete(subtask.id) ? subtask : undefined;
  const byId = wanted.map(({ id }) => claim(unclaimed.get(id ?? '')));
  return wanted.map(({ text, done }, index) => {
    if (text === undefined) throw invalid(`subtasks.${index}.text`, 'is required');
    const known = byId[index] ?? claim([...unclaimed.values()].find((subtask) => subtask.text === text));
    return { id: known?.id ?? newId(), text, done: done ?? known?.done ?? false };
  });
}

export function editSubtasks(
  current: Subtask[],
  { subtasks, upsertSubtasks, removeSubtaskIds }: Edits,
): Subtask[] {
  if (subtasks === undefined && !upsertSubtasks && !removeSubtaskIds) return current;
  const base = subtasks === undefined ? current : replace(current, subtasks ?? []);
  const next = new Map(base.map((subtask) => [subtask.id, subtask]));
  for (const [index, { id, text, done }] of (upsertSubtasks ?? []).entries()) {
    const known = id ? next.get(id) : { id: newId(), text, done: false };
    if (!known) throw unknownReference(`upsertSubtasks.${index}.id`, 'a subtask of this task');
    const newText = text ?? known.text;
    if (newText === undefined) throw invalid(`upsertSubtasks.${index}.text`, 'is required for a new subtask');
    next.set(known.id, { id: known.id, text: newText, done: done ?? known.done });
  }
  for (const id of removeSubtaskIds ?? []) next.delete(id);
  if (next.size > MAX_SUBTASKS) throw invalid('subtasks', `must have at most ${MAX_SUBTASKS} items`);
  return [...next.values()];
}
