import { X } from 'lucide-react';
import { IconButton } from '../../ui/button';
import { useBoard } from '../board-context';
import { QuickAdd } from '../quick-add';
import type { Card } from '../sync/documents';
import { draftId, isDraft, updateTask } from '../sync/edits';
import { InlineText } from './inline-text';

export function Subtasks({ card: { id: taskId, subtasks } }: { card: Card }) {
  const { store, can } = useBoard();
  const mayEdit = can('EDIT_TASKS');
  if (!mayEdit && subtasks.length === 0) return null;

  const add = (text: string) =>
    updateTask(
      store,
      taskId,
      { upsertSubtasks: [{ text }] },
      { subtasks: [...subtasks, { id: draftId(), text, done: false }] },
    );
  const change = (id: string, fields: { text?: string; done?: boolean }) =>
    updateTask(
      store,
      taskId,
      { upsertSubtasks: [{ id, ...fields }] },
      { subtasks: subtasks.map((each) => (each.id === id ? { ...each, ...fields } : each)) },
    );
  const remove = (id: string) =>
    updateTask(
      store,
      taskId,
      { removeSubtaskIds: [id] },
      { subtasks: subtasks.filter((each) => each.id !== id) },
    );

  return (
    <section>
      <h3 className="row">
        Subtasks
        {subtasks.length > 0 && (
          <small>
            {subtasks.filter(({ done }) => done).length} of {subtasks.length}
          </small>
        )}
      </h3>
      <ul className="items">
        {subtasks.map(({ id, text, done }) => {
          const isLocked = !mayEdit || isDraft({ id });
          return (
            <li key={id}>
              <input
                type="checkbox"
                aria-label={text}
                checked={done}
                disabled={isLocked}
                onChange={() => void change(id, { done: !done })}
              />
              <InlineText
                label="Subtask"
                className={done ? 'ticked' : ''}
                isOneLine
                value={text}
                readOnly={isLocked}
                onSave={(typed) => change(id, { text: typed })}
              />
              {!isLocked && <IconButton icon={X} label={`Remove ${text}`} onClick={() => void remove(id)} />}
            </li>
          );
        })}
      </ul>
      {mayEdit && <QuickAdd label="Add a subtask" placeholder="Add a subtask" onAdd={add} />}
    </section>
  );
}
