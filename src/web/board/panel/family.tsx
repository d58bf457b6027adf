import { Plus, X } from 'lucide-react';
import type { Task } from '../../../client';
import { taskField } from '../../live/field-drafts';
import { ifSaved, useLive } from '../../live/workspace';
import { IconButton } from '../../ui/button';
import { Popover } from '../../ui/popover';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import { StatusMark } from '../marks';
import { QuickAdd } from '../quick-add';
import type { Details } from './details';
import { type Linked, LinkedTask, OtherTasks } from './linked-task';

interface FamilyProps {
  task: Task;
  details?: Details;
}

function useSetParent() {
  const { workspace } = useBoard();
  const set = (id: string, parentId: string | null) => ifSaved(workspace.updateTask(id, { parentId }));
  const takeOut = (child: Linked, parent: Linked) =>
    void set(child.id, null).then(
      (saved) =>
        saved &&
        toast(`#${child.number} is no longer part of #${parent.number}.`, {
          undo: () => void set(child.id, parent.id),
        }),
    );
  return { set, takeOut };
}

export function Parent({ task, details }: FamilyProps) {
  const { workspace, can } = useBoard();
  const { set, takeOut } = useSetParent();
  const read = details?.parent?.id === task.parentId ? details?.parent : undefined;
  const parent = workspace.tasks.get(task.parentId ?? '') ?? read;

  if (parent)
    return (
      <ul className="items grow">
        <LinkedTask task={parent}>
          {can('EDIT_TASKS') && (
            <IconButton
              icon={X}
              label={`Take it out of #${parent.number}`}
              onClick={() => takeOut(task, parent)}
            />
          )}
        </LinkedTask>
      </ul>
    );
  return (
    <Popover
      aria-label="Parent"
      face={<span className="muted">{task.parentId ? '…' : 'None'}</span>}
      disabled={!can('EDIT_TASKS')}
    >
      {(close) => (
        <OtherTasks
          task={task}
          many={false}
          chosen={[]}
          onToggle={(id) => {
            close();
            void set(task.id, id);
          }}
        />
      )}
    </Popover>
  );
}

/** Unlike a checklist's items, children are tasks of their own, with a status and assignees. */
export function Children({ task, details }: FamilyProps) {
  const { workspace, can } = useBoard();
  const { set, takeOut } = useSetParent();
  const children = details?.children ?? [];
  const waiting = useLive(workspace, () => workspace.unsaved).flatMap(({ write }) =>
    write.kind === 'createTask' && write.input.parentId === task.id ? [write] : [],
  );
  const mayEdit = ({ projectId }: { projectId: string }) =>
    workspace.projects.get(projectId)?.myPermissions.includes('EDIT_TASKS');
  if (!can('MANAGE_TASKS') && !can('EDIT_TASKS') && children.length === 0) return null;

  return (
    <section aria-label="Children">
      <h3>
        Children{' '}
        {children.length > 0 && (
          <small>
            {children.filter(({ status }) => status === 'DONE').length} of {children.length} done
          </small>
        )}
      </h3>
      <ul className="items">
        {children.map((child) => (
          <LinkedTask key={child.id} task={child}>
            {mayEdit(child) && (
              <IconButton icon={X} label={`Take #${child.number} out`} onClick={() => takeOut(child, task)} />
            )}
          </LinkedTask>
        ))}
        {waiting.map(({ id, input }) => (
          <li key={id}>
            <StatusMark status="TODO" />
            <span className="grow clip">{input.text}</span>
            <small>Not saved yet</small>
          </li>
        ))}
      </ul>
      <div className="row add-child">
        {can('MANAGE_TASKS') && (
          <QuickAdd
            label="Add a child"
            placeholder="Add a child"
            field={taskField(task.id, 'new child')}
            onAdd={(text) => void ifSaved(workspace.createTask(task.projectId, { text, parentId: task.id }))}
          />
        )}
        {can('EDIT_TASKS') && (
          <Popover icon={Plus} className="add" face="Choose existing">
            {() => (
              <OtherTasks
                task={task}
                many
                chosen={children.map(({ id }) => id)}
                onToggle={(id, isChosen) => void set(id, isChosen ? task.id : null)}
              />
            )}
          </Popover>
        )}
      </div>
    </section>
  );
}
