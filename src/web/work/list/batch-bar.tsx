import {
  CalendarDays,
  ChevronsUp,
  CircleDot,
  Ellipsis,
  Milestone,
  SquareCheck,
  Tag,
  Trash2,
  UserRound,
  X,
} from 'lucide-react';
import { useRef, useState } from 'react';
import type { Permission, TaskUpdate } from '../../../client';
import { type IdList, toggling } from '../../board/id-lists';
import {
  actorOptions,
  columnOptions,
  labelOptions,
  PRIORITY_OPTIONS,
  STATUS_OPTIONS,
} from '../../board/marks';
import { useDirectory } from '../../live/directory';
import { useCommand } from '../../shell/commands';
import { IconButton } from '../../ui/button';
import { counted } from '../../ui/counted';
import { DayPicker } from '../../ui/day-picker';
import { Dialog } from '../../ui/dialog';
import { Form } from '../../ui/form';
import { Menu } from '../../ui/menu';
import type { Row } from '../followed-tasks';
import { BatchField } from './batch-field';
import { deleteTasks, type Edit, editTasks } from './batches';
import type { Selection } from './use-selection';

type Single = 'status' | 'columnId' | 'priority' | 'milestoneId' | 'deadline';
type Listed = IdList & keyof Row;

/** Offers what the member may do to every selected task. While a task is open, the keys are its own. */
export function BatchBar({ selection, hasKeys }: { selection: Selection; hasKeys: boolean }) {
  const { workspace, guild, actors, labels, milestones } = useDirectory();
  const { chosen: tasks, clear, selectAll } = selection;
  const projects = [...new Set(tasks.map(({ projectId }) => projectId))].map((id) =>
    workspace.projects.get(id),
  );
  const project = projects.length === 1 ? projects[0] : undefined;
  const can = (permission: Permission) => projects.every((each) => each?.myPermissions.includes(permission));
  const [doomed, setDoomed] = useState<Row[]>();
  useCommand({ name: 'Clear the selection', icon: X, key: 'Escape', run: clear }, hasKeys);

  // Edits go in the order in which they were made.
  const queue = useRef(Promise.resolve());
  const [waiting, setWaiting] = useState(0);
  function edit(change: Edit) {
    setWaiting((count) => count + 1);
    queue.current = queue.current
      .then(() => editTasks(guild.id, change))
      .finally(() => setWaiting((count) => count - 1));
  }

  function set(field: Single, value: string | null) {
    // A status may have several columns, so it is the column that is put back.
    const restored = field === 'status' ? 'columnId' : field;
    const input = { [field]: value } as TaskUpdate;
    edit({
      tasks,
      input,
      reverse: (task) => ({ [restored]: task[restored] }),
    });
  }
  const single = (field: Single) => ({
    chosen: tasks.every((task) => task[field] === tasks[0]?.[field]) ? [tasks[0]?.[field] ?? ''] : [],
    onToggle: (id: string) => set(field, id || null),
  });

  const onAll = (list: Listed) =>
    tasks[0]?.[list].filter((id) => tasks.every((task) => task[list].includes(id))) ?? [];
  function toggle(list: Listed, id: string, isChosen: boolean) {
    edit({
      tasks,
      input: toggling(list, id, isChosen),
      reverse: (task) => toggling(list, id, task[list].includes(id)),
    });
  }

  const assigned = [...onAll('assignedUserIds'), ...onAll('assignedRoleIds')];
  const ownMilestones = milestones.filter(({ projectId }) => projectId === project?.id);
  const moveToBin = () =>
    edit({ tasks, input: { inBin: true }, reverse: () => ({ inBin: false }), outcome: 'Binned' });
  return (
    <div className="batch-bar" role="group" aria-label="Selection">
      <span role="status">{waiting > 0 ? 'Saving…' : `${tasks.length.toLocaleString('en')} selected`}</span>
      <IconButton icon={X} label="Clear the selection" onClick={clear} />
      {can('SET_STATE') && (
        <BatchField
          name="Status"
          icon={CircleDot}
          shortcut={hasKeys && 's'}
          options={project ? columnOptions(project) : STATUS_OPTIONS}
          {...single(project ? 'columnId' : 'status')}
        />
      )}
      {(can('ASSIGN_TASK') || can('UNASSIGN_TASK')) && (
        <BatchField
          many
          name="Assignees"
          icon={UserRound}
          shortcut={hasKeys && 'a'}
          chosen={assigned}
          options={actorOptions(actors).map((option) => ({
            ...option,
            disabled: !can(assigned.includes(option.id) ? 'UNASSIGN_TASK' : 'ASSIGN_TASK'),
          }))}
          onToggle={(id, isChosen) =>
            toggle(workspace.roles.has(id) ? 'assignedRoleIds' : 'assignedUserIds', id, isChosen)
          }
        />
      )}
      {can('EDIT_TASKS') && (
        <>
          <BatchField
            name="Priority"
            icon={ChevronsUp}
            shortcut={hasKeys && 'p'}
            options={PRIORITY_OPTIONS}
            {...single('priority')}
          />
          <BatchField
            many
            name="Labels"
            icon={Tag}
            shortcut={hasKeys && 'l'}
            options={labelOptions(labels)}
            chosen={onAll('labelIds')}
            onToggle={(id, isChosen) => toggle('labelIds', id, isChosen)}
          />
          {ownMilestones.length > 0 && (
            <BatchField
              name="Milestone"
              icon={Milestone}
              options={[{ id: '', name: 'None' }, ...ownMilestones]}
              {...single('milestoneId')}
            />
          )}
          <DayPicker label="Deadline" value={null} onPick={(day) => set('deadline', day)} />
        </>
      )}
      <Menu
        className="icon-only"
        icon={Ellipsis}
        aria-label="More"
        items={[
          { name: 'Select all', icon: SquareCheck, onAction: selectAll },
          can('EDIT_TASKS') &&
            tasks.some(({ deadline }) => deadline) && {
              name: 'Remove the deadline',
              icon: CalendarDays,
              onAction: () => set('deadline', null),
            },
          can('MANAGE_TASKS') && { name: 'Move to the bin', icon: Trash2, onAction: moveToBin },
          can('MANAGE_TASKS') && {
            name: 'Delete for good…',
            icon: X,
            danger: true,
            onAction: () => setDoomed(tasks),
          },
        ]}
      />
      {doomed && (
        <Dialog
          title={`Delete ${counted(doomed.length, 'task')} for good?`}
          onClose={() => setDoomed(undefined)}
        >
          <Form
            submit="Delete"
            look="danger"
            cancel="Go back"
            onCancel={() => setDoomed(undefined)}
            onSubmit={() => {
              // A second try leaves out those that have gone by now.
              const left = new Set(tasks.map(({ id }) => id));
              return deleteTasks(
                guild.id,
                doomed.filter(({ id }) => left.has(id)),
              ).then(clear);
            }}
          >
            <p className="muted">Their comments and files go with them. This cannot be undone.</p>
          </Form>
        </Dialog>
      )}
    </div>
  );
}
