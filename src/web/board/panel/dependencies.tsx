import { Plus, X } from 'lucide-react';
import type { Task } from '../../../client';
import { ifSaved } from '../../live/workspace';
import { IconButton } from '../../ui/button';
import { Popover } from '../../ui/popover';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import type { Details } from './details';
import { type Linked, LinkedTask, OtherTasks } from './linked-task';

export function Dependencies({ task, details }: { task: Task; details?: Details }) {
  const { workspace, can } = useBoard();
  const blockers = task.dependencyIds.flatMap(
    (id): Linked | [] => workspace.tasks.get(id) ?? details?.blockedBy.find((other) => other.id === id) ?? [],
  );

  const toggle = (id: string, isChosen: boolean) =>
    void ifSaved(
      workspace.updateTask(task.id, { [isChosen ? 'addDependencyIds' : 'removeDependencyIds']: [id] }),
    );

  function stopWaiting({ id, number }: Linked) {
    toggle(id, false);
    toast(`#${task.number} no longer waits for #${number}.`, { undo: () => toggle(id, true) });
  }

  return (
    <>
      {(can('EDIT_TASKS') || blockers.length > 0) && (
        <section>
          <h3>Waits for</h3>
          <ul className="items">
            {blockers.map((other) => (
              <LinkedTask key={other.id} task={other}>
                {can('EDIT_TASKS') && (
                  <IconButton
                    icon={X}
                    label={`Stop waiting for #${other.number}`}
                    onClick={() => stopWaiting(other)}
                  />
                )}
              </LinkedTask>
            ))}
          </ul>
          {can('EDIT_TASKS') && (
            <Popover icon={Plus} className="add" face="Add a task to wait for">
              {() => <OtherTasks task={task} many chosen={task.dependencyIds} onToggle={toggle} />}
            </Popover>
          )}
        </section>
      )}
      {!!details?.blocks.length && (
        <section>
          <h3>Holds up</h3>
          <ul className="items">
            {details.blocks.map((other) => (
              <LinkedTask key={other.id} task={other} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
