import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { isDraft, type Task } from '../../../client';
import { ifSaved, useRecords } from '../../live/workspace';
import { taskHref } from '../../shell/addresses';
import { IconButton } from '../../ui/button';
import { Picker } from '../../ui/picker';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import { StatusMark } from '../marks';
import type { Details } from './details';

type Linked = Details['blocks'][number];

const LinkedTask = ({ task, children }: { task: Linked; children?: ReactNode }) => (
  <li>
    <StatusMark status={task.status} />
    <Link className="grow clip" href={taskHref(useBoard().guild.id, task.number)}>
      <span className="muted">#{task.number}</span> {task.text}
    </Link>
    {task.inBin && <span className="chip">In the bin</span>}
    {children}
  </li>
);

export function Dependencies({ task, details }: { task: Task; details?: Details }) {
  const { workspace, can } = useBoard();
  const held = useRecords('tasks');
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
            <Picker
              icon={Plus}
              className="add"
              face="Add a task to wait for"
              chosen={task.dependencyIds}
              options={held
                .filter(
                  (other) => other.projectId === task.projectId && other.id !== task.id && !isDraft(other),
                )
                .map(({ id, number, text }) => ({ id, name: `#${number} ${text}` }))}
              onToggle={toggle}
            />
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
