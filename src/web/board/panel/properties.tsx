import type { ReactNode } from 'react';
import { Choice } from '../../ui/choice';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import { PRIORITIES } from '../marks';
import type { Card, TaskUpdate } from '../sync/documents';
import { moveTask, updateTask } from '../sync/edits';
import { InlineDate, InlineNumber } from './inline-inputs';
import { Assignees, Labels, Watchers } from './list-properties';

const Property = ({ name, children }: { name: string; children: ReactNode }) => (
  <div>
    <dt>{name}</dt>
    <dd>{children}</dd>
  </div>
);

interface ChoiceProps {
  name: string;
  value: string;
  options: { id: string; name: string }[];
  disabled: boolean;
  onChoose: (id: string) => void;
}

const ChoiceProperty = ({ name, ...choice }: ChoiceProps) => (
  <Property name={name}>
    <Choice inline label={name} {...choice} />
  </Property>
);

const PRIORITY_OPTIONS = Object.entries(PRIORITIES).map(([id, { name }]) => ({ id, name }));

const REPEATS = [
  { id: 'never', name: 'Never', repeatDaysInterval: null, repeatAtDayOfMonth: null },
  { id: 'days', name: 'Every few days', repeatDaysInterval: 7, repeatAtDayOfMonth: null },
  { id: 'month', name: 'Every month', repeatDaysInterval: null, repeatAtDayOfMonth: 1 },
];

export function Properties({ card }: { card: Card }) {
  const { store, project, projects, milestones, can, openTask } = useBoard();
  const disabled = !can('EDIT_TASKS');
  const set = (fields: TaskUpdate & Partial<Card>) => void updateTask(store, card.id, fields, fields);
  const repeat = card.repeatDaysInterval ? 'days' : card.repeatAtDayOfMonth ? 'month' : 'never';
  const targets = projects.filter(
    ({ id, myPermissions }) => id === project.id || myPermissions.includes('MANAGE_TASKS'),
  );

  async function moveToProject(projectId: string) {
    openTask();
    if (await updateTask(store, card.id, { projectId }, 'gone'))
      toast(`#${card.number} is now in ${projects.find(({ id }) => id === projectId)?.name}.`);
  }

  return (
    <dl className="properties">
      <ChoiceProperty
        name="Column"
        value={card.columnId}
        options={project.columns}
        disabled={!can('SET_STATE')}
        onChoose={(id) => {
          const column = project.columns.find((each) => each.id === id);
          if (column) void moveTask(store, card.id, column);
        }}
      />
      <ChoiceProperty
        name="Priority"
        value={card.priority}
        options={PRIORITY_OPTIONS}
        disabled={disabled}
        onChoose={(priority) => set({ priority: priority as Card['priority'] })}
      />
      <Property name="Assignees">
        <Assignees card={card} />
      </Property>
      <Property name="Labels">
        <Labels card={card} />
      </Property>
      <Property name="Deadline">
        <InlineDate
          label="Deadline"
          value={card.deadline}
          disabled={disabled}
          onSave={(deadline) => set({ deadline })}
        />
      </Property>
      {milestones.length > 0 && (
        <ChoiceProperty
          name="Milestone"
          value={card.milestoneId ?? ''}
          options={[{ id: '', name: 'None' }, ...milestones]}
          disabled={disabled}
          onChoose={(id) => set({ milestoneId: id || null })}
        />
      )}
      <Property name="Effort">
        <InlineNumber
          label="Effort"
          value={card.effort}
          disabled={disabled}
          onSave={(effort) => set({ effort })}
        />
      </Property>
      <Property name="Watchers">
        <Watchers card={card} />
      </Property>
      <ChoiceProperty
        name="Repeats"
        value={repeat}
        options={REPEATS}
        disabled={disabled}
        onChoose={(id) => {
          const { repeatDaysInterval, repeatAtDayOfMonth } = REPEATS.find((each) => each.id === id) ?? {};
          set({ repeatDaysInterval, repeatAtDayOfMonth });
        }}
      />
      {repeat === 'days' && (
        <Property name="Days between">
          <InlineNumber
            label="Days between"
            value={card.repeatDaysInterval}
            disabled={disabled}
            onSave={(repeatDaysInterval) => set({ repeatDaysInterval })}
          />
        </Property>
      )}
      {repeat === 'month' && (
        <Property name="Day of month">
          <InlineNumber
            label="Day of month"
            value={card.repeatAtDayOfMonth}
            disabled={disabled}
            onSave={(repeatAtDayOfMonth) => set({ repeatAtDayOfMonth })}
          />
        </Property>
      )}
      {repeat !== 'never' && (
        <Property name="Until">
          <InlineDate
            label="Repeats until"
            value={card.repeatEndDate}
            disabled={disabled}
            onSave={(repeatEndDate) => set({ repeatEndDate })}
          />
        </Property>
      )}
      {targets.length > 1 && can('MANAGE_TASKS') && (
        <ChoiceProperty
          name="Project"
          value={project.id}
          options={targets}
          disabled={false}
          onChoose={(id) => void moveToProject(id)}
        />
      )}
    </dl>
  );
}
