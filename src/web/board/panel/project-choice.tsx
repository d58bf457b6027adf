import { useState } from 'react';
import type { Project, Task } from '../../../client';
import { graphql } from '../../../client/graphql';
import { useRead } from '../../api/use-read';
import { ifSaved } from '../../live/workspace';
import { Choice } from '../../ui/choice';
import { Dialog } from '../../ui/dialog';
import { Form } from '../../ui/form';
import { Loaded, Notice } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';

const LOSING_SIGHT = graphql(`
  query MembersLosingSight($guildId: ID!, $id: ID!, $projectId: ID!) {
    guild(id: $guildId) {
      task(id: $id) {
        membersLosingSight(projectId: $projectId) {
          name
        }
      }
    }
  }
`);

const listOf = (members: { name: string }[]) =>
  new Intl.ListFormat('en').format(members.map(({ name }) => name));

function MoveDialog({ task, target, close }: { task: Task; target: Project; close: () => void }) {
  const { workspace, guild, openTask } = useBoard();
  const reading = useRead(
    LOSING_SIGHT,
    { guildId: guild.id, id: task.id, projectId: target.id },
    task.version,
  );

  function move() {
    openTask();
    const { id, number, projectId, columnId, milestoneId } = task;
    const undo = () => void ifSaved(workspace.updateTask(id, { projectId, columnId, milestoneId }));
    void ifSaved(workspace.updateTask(id, { projectId: target.id })).then(
      (moved) => moved && toast(`#${number} is now in ${target.name}.`, { undo }),
    );
  }

  return (
    <Dialog title={`Move #${task.number} to ${target.name}?`} onClose={close}>
      <Loaded of={reading}>
        {({ guild: found }) => {
          const losing = found?.task?.membersLosingSight ?? [];
          return (
            <Form submit="Move task" onSubmit={move} onCancel={close}>
              <p className="muted">
                {target.isPersonal
                  ? 'That is a personal project, so only those with whom it is shared will see the task.'
                  : 'Everyone in that project will see the task.'}
                {task.milestoneId && ' It leaves its milestone.'}
              </p>
              {losing.length > 0 && (
                <Notice tone="danger">
                  {listOf(losing)} will no longer see it, though assigned to it or watching it.
                </Notice>
              )}
            </Form>
          );
        }}
      </Loaded>
    </Dialog>
  );
}

/** A move changes who sees a task, so it is asked about first. */
export function ProjectChoice({ task, targets }: { task: Task; targets: Project[] }) {
  const [targetId, setTargetId] = useState<string>();
  const target = targets.find(({ id }) => id === targetId && id !== task.projectId);
  return (
    <>
      <Choice inline label="Project" value={task.projectId} options={targets} onChoose={setTargetId} />
      {target && <MoveDialog task={task} target={target} close={() => setTargetId(undefined)} />}
    </>
  );
}
