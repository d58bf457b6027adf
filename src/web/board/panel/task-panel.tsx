import { SearchX, Trash2 } from 'lucide-react';
import type { Task } from '../../../client';
import { ifSaved, useLive } from '../../live/workspace';
import { useCommand } from '../../shell/commands';
import { Button, IconButton } from '../../ui/button';
import { Empty, Loading } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import type { OpenTask } from '../use-open-task';
import { AllLeftBehind } from './left-behind';
import { Panel } from './panel';
import { TaskBody } from './task-body';

/** For a task that is on no board. */
function Absent({ found }: Pick<OpenTask, 'found'>) {
  const { workspace, can } = useBoard();
  if (found === null) return <Empty icon={SearchX} title="This task was deleted, or you may not see it" />;
  const isProjectOpen = !found || workspace.projects.has(found.projectId);
  // It is still being read.
  if (!found || (!found.inBin && isProjectOpen)) return <Loading />;
  return (
    <Empty icon={Trash2} title={`#${found.number} ${found.text}`}>
      <p>{isProjectOpen ? 'This task is in the bin.' : 'This task’s project is in the bin.'}</p>
      {isProjectOpen && can('MANAGE_TASKS') && (
        <Button onClick={() => void ifSaved(workspace.updateTask(found.id, { inBin: false }))}>
          Restore
        </Button>
      )}
    </Empty>
  );
}

export function TaskPanel({ id, found }: Omit<OpenTask, 'key'>) {
  const { workspace, project, can, openTask } = useBoard();
  const task = useLive(workspace, () => workspace.tasks.get(id ?? ''));

  function moveToBin({ id, number }: Task) {
    openTask();
    const setInBin = (inBin: boolean) => ifSaved(workspace.updateTask(id, { inBin }));
    void setInBin(true).then(
      (binned) => binned && toast(`#${number} is in the bin.`, { undo: () => void setInBin(false) }),
    );
  }

  const mayBin = !!task && can('MANAGE_TASKS');
  useCommand({ name: 'Move the task to the bin', icon: Trash2, run: () => task && moveToBin(task) }, mayBin);

  return (
    <Panel
      label="Task"
      heading={task ? `${project.name} · #${task.number}` : 'Task'}
      onClose={openTask}
      actions={mayBin && <IconButton icon={Trash2} label="Move to the bin" onClick={() => moveToBin(task)} />}
    >
      {task ? (
        <TaskBody task={task} />
      ) : (
        <>
          <Absent found={found} />
          {(found === null || found?.inBin) && <AllLeftBehind taskId={id} />}
        </>
      )}
    </Panel>
  );
}
