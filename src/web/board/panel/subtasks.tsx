import { X } from 'lucide-react';
import { isDraft, type Task, type TaskUpdate } from '../../../client';
import { taskField } from '../../live/field-drafts';
import { ifSaved } from '../../live/workspace';
import { IconButton } from '../../ui/button';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import { QuickAdd } from '../quick-add';
import { InlineText } from './inline-text';

export function Subtasks({ task: { id: taskId, subtasks } }: { task: Task }) {
  const { workspace, can } = useBoard();
  const mayEdit = can('EDIT_TASKS');
  if (!mayEdit && subtasks.length === 0) return null;

  const update = (input: TaskUpdate) => void ifSaved(workspace.updateTask(taskId, input));
  const upsert = (subtask: Partial<Task['subtasks'][number]>) => update({ upsertSubtasks: [subtask] });

  function remove({ id, text, done }: Task['subtasks'][number]) {
    update({ removeSubtaskIds: [id] });
    toast(`Removed “${text}”.`, { undo: () => upsert({ text, done }) });
  }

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
        {subtasks.map((subtask) => {
          const { id, text, done } = subtask;
          const isLocked = !mayEdit || isDraft(subtask);
          return (
            <li key={id}>
              <label className="tick-box">
                <input
                  type="checkbox"
                  aria-label={text}
                  checked={done}
                  disabled={isLocked}
                  onChange={() => upsert({ id, done: !done })}
                />
              </label>
              <InlineText
                label="Subtask"
                field={taskField(taskId, `subtask ${id}`)}
                className={done ? 'ticked' : ''}
                value={text}
                readOnly={isLocked}
                onSave={(typed) => upsert({ id, text: typed })}
              />
              {!isLocked && <IconButton icon={X} label={`Remove ${text}`} onClick={() => remove(subtask)} />}
            </li>
          );
        })}
      </ul>
      {mayEdit && (
        <QuickAdd
          label="Add a subtask"
          placeholder="Add a subtask"
          field={taskField(taskId, 'new subtask')}
          onAdd={(text) => upsert({ text })}
        />
      )}
    </section>
  );
}
