import type { ReactNode } from 'react';
import { isDraft, type Task } from '../../../client';
import { useHeldProject } from '../../live/use-held-project';
import { useRecords } from '../../live/workspace';
import { OptionList, type OptionListProps } from '../../ui/option-list';
import { Loading } from '../../ui/states';
import { useBoard } from '../board-context';
import { StatusMark } from '../marks';
import { TaskLink } from '../task-link';
import type { Details } from './details';

export type Linked = Details['blocks'][number];

export function LinkedTask({ task, children }: { task: Linked; children?: ReactNode }) {
  const { openTask } = useBoard();
  return (
    <li>
      <StatusMark status={task.status} />
      <TaskLink className="grow clip" number={task.number} onOpen={openTask}>
        <span className="muted">#{task.number}</span> {task.text}
      </TaskLink>
      {task.inBin && <span className="chip">In the bin</span>}
      {children}
    </li>
  );
}

/** The other tasks of a task's project, to choose from. Away from the board they are read only now. */
export function OtherTasks({
  task,
  ...list
}: Omit<OptionListProps, 'options'> & { task: Task; many: boolean }) {
  const held = useRecords('tasks');
  if (!useHeldProject(task.projectId)) return <Loading />;
  const options = held
    .filter((other) => other.projectId === task.projectId && other.id !== task.id && !isDraft(other))
    .map(({ id, number, text }) => ({ id, name: `#${number} ${text}` }));
  return <OptionList options={options} {...list} />;
}
