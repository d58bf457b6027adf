import { X } from 'lucide-react';
import { isDraft, type Task, type TaskUpdate } from '../../../client';
import { taskField } from '../../live/field-drafts';
import { CONFLICT } from '../../live/hand-back';
import { ifSaved } from '../../live/workspace';
import { IconButton } from '../../ui/button';
import { keepDraft } from '../../ui/drafts';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import { QuickAdd } from '../quick-add';
import { InlineText } from './inline-text';
import { LeftBehind } from './left-behind';

type Subtask = Task['subtasks'][number];

export function Subtasks({ task: { id: taskId, subtasks } }: { task: Task }) {
  const { workspace, can } = useBoard();
  const mayEdit = can('EDIT_TASKS');
  const leftBehind = !mayEdit && <LeftBehind taskId={taskId} field="new subtask" />;
  if (!mayEdit && subtasks.length === 0) return leftBehind;

  const update = (input: TaskUpdate) => void ifSaved(workspace.updateTask(taskId, input));
  const upsert = (subtask: Partial<Subtask>) => update({ upsertSubtasks: [subtask] });

  function rename({ id, text: theirs }: Subtask, text: string, base: string) {
    if (theirs === base) return upsert({ id, text });
    keepDraft(taskField(taskId, `subtask ${id}`), {
      text,
      base: theirs,
      theirs,
      problem: `Not saved. ${CONFLICT}`,
    });
    toast(`The subtask was not saved. ${CONFLICT}`, { failed: true });
  }

  function remove({ id, text, done }: Subtask) {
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
                onSave={(typed, base) => rename(subtask, typed, base)}
              />
              {!isLocked && <IconButton icon={X} label={`Remove ${text}`} onClick={() => remove(subtask)} />}
            </li>
          );
        })}
      </ul>
      {leftBehind}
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
