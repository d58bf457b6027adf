import { CalendarDays, ChevronsUp, Columns3, Tag, UserRound } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { Task, TaskUpdate } from '../../../client';
import { taskField } from '../../live/field-drafts';
import { toastFailure } from '../../live/toast-failure';
import { ifSaved } from '../../live/workspace';
import { type Command, useCommand } from '../../shell/commands';
import { Choice } from '../../ui/choice';
import { datesOf } from '../../ui/dates';
import { useBoard } from '../board-context';
import { columnOptions, PRIORITY_OPTIONS } from '../marks';
import { muteTask } from '../mute';
import type { Details } from './details';
import { Parent } from './family';
import { InlineDate, InlineNumber } from './inline-inputs';
import { Assignees, Labels, Watchers } from './list-properties';
import { ProjectChoice } from './project-choice';

const Property = ({ name, children }: { name: string; children: ReactNode }) => (
  <div>
    <dt>{name}</dt>
    <dd>{children}</dd>
  </div>
);

/** Props for a list that a command opens too. */
function useOpenedBy(command: Omit<Command, 'run'>, isOffered: boolean) {
  const [isOpen, onOpenChange] = useState(false);
  useCommand({ ...command, run: () => onOpenChange(true) }, isOffered);
  return { isOpen, onOpenChange, disabled: !isOffered };
}

const REPEATS = [
  { id: 'never', name: 'Never' },
  { id: 'days', name: 'Every few days' },
  { id: 'month', name: 'Every month' },
] as const;

const NOTIFYING = [
  { id: 'on', name: 'On' },
  { id: 'muted', name: 'Muted' },
] as const;

export function Properties({ task, details }: { task: Task; details?: Details }) {
  const { workspace, guild, project, projects, milestones, can } = useBoard();
  const mayEdit = can('EDIT_TASKS');
  const disabled = !mayEdit;
  const set = (input: TaskUpdate) => void ifSaved(workspace.updateTask(task.id, input));
  const typed = <Name extends keyof Task & keyof TaskUpdate>(name: Name) => ({
    field: taskField(task.id, name),
    value: task[name],
    disabled,
    onSave: (value: Task[Name]) => set({ [name]: value }),
  });

  const lists = {
    column: useOpenedBy({ name: 'Change the column', key: 's', icon: Columns3 }, can('SET_STATE')),
    priority: useOpenedBy({ name: 'Change the priority', key: 'p', icon: ChevronsUp }, mayEdit),
    assignees: useOpenedBy(
      { name: 'Change the assignees', key: 'a', icon: UserRound },
      can('ASSIGN_TASK') || can('UNASSIGN_TASK'),
    ),
    labels: useOpenedBy({ name: 'Change the labels', key: 'l', icon: Tag }, mayEdit),
  };
  const deadlineId = useId();
  const focusDeadline = () => document.getElementById(deadlineId)?.focus();
  useCommand({ name: 'Change the deadline', key: 'd', icon: CalendarDays, run: focusDeadline }, mayEdit);

  const repeat = task.repeatDaysInterval ? 'days' : task.repeatAtDayOfMonth ? 'month' : 'never';
  function chooseRepeat(id: typeof repeat) {
    // Repeats fall on the guild's days, whatever the member's own zone.
    const day = datesOf({ ...guild, me: { timezone: null } }).isoDay(
      task.deadline ?? new Date(Date.now()).toISOString(),
    );
    set({
      repeatDaysInterval: id === 'days' ? 7 : null,
      repeatAtDayOfMonth: id === 'month' ? Number(day.slice(-2)) : null,
    });
  }

  const targets = projects.filter(({ myPermissions }) => myPermissions.includes('MANAGE_TASKS'));
  return (
    <dl className="properties">
      <Property name="Column">
        <Choice
          inline
          label="Column"
          value={task.columnId}
          options={columnOptions(project)}
          {...lists.column}
          onChoose={(columnId) => void ifSaved(workspace.moveTask(task.id, { columnId }))}
        />
      </Property>
      <Property name="Priority">
        <Choice
          inline
          label="Priority"
          value={task.priority}
          options={PRIORITY_OPTIONS}
          {...lists.priority}
          onChoose={(priority) => set({ priority })}
        />
      </Property>
      <Property name="Assignees">
        <Assignees task={task} {...lists.assignees} />
      </Property>
      <Property name="Labels">
        <Labels task={task} {...lists.labels} />
      </Property>
      <Property name="Starts">
        <InlineDate label="Starts" {...typed('startDate')} />
      </Property>
      <Property name="Deadline">
        <InlineDate id={deadlineId} label="Deadline" {...typed('deadline')} />
      </Property>
      {milestones.length > 0 && (
        <Property name="Milestone">
          <Choice
            inline
            label="Milestone"
            value={task.milestoneId ?? ''}
            options={[{ id: '', name: 'None' }, ...milestones]}
            disabled={disabled}
            onChoose={(id) => set({ milestoneId: id || null })}
          />
        </Property>
      )}
      <Property name="Parent">
        <Parent task={task} details={details} />
      </Property>
      <Property name="Effort">
        <InlineNumber label="Effort" {...typed('effort')} />
      </Property>
      <Property name="Watchers">
        <Watchers task={task} />
      </Property>
      <Property name="Notifications">
        <Choice
          inline
          label="Notifications"
          title="A muted task tells you only when you are mentioned or assigned"
          placeholder="…"
          value={details && (details.muted ? 'muted' : 'on')}
          options={NOTIFYING}
          onChoose={(id) => void muteTask(guild.id, task.id, id === 'muted').catch(toastFailure)}
        />
      </Property>
      <Property name="Repeats">
        <Choice
          inline
          label="Repeats"
          value={repeat}
          options={REPEATS}
          disabled={disabled}
          onChoose={chooseRepeat}
        />
      </Property>
      {repeat === 'days' && (
        <Property name="Days between">
          <InlineNumber whole label="Days between" {...typed('repeatDaysInterval')} />
        </Property>
      )}
      {repeat === 'month' && (
        <Property name="Day of month">
          <InlineNumber whole label="Day of month" {...typed('repeatAtDayOfMonth')} />
        </Property>
      )}
      {repeat !== 'never' && (
        <Property name="Until">
          <InlineDate label="Repeats until" {...typed('repeatEndDate')} />
        </Property>
      )}
      {targets.length > 1 && can('MANAGE_TASKS') && (
        <Property name="Project">
          <ProjectChoice task={task} targets={targets} />
        </Property>
      )}
    </dl>
  );
}
