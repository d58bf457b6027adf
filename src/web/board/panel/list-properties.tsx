import type { Task } from '../../../client';
import { write } from '../../api/client';
import { graphql } from '../../../client/graphql';
import { toastFailure } from '../../live/toast-failure';
import { ifSaved } from '../../live/workspace';
import { Avatar } from '../../ui/avatar';
import { Picker } from '../../ui/picker';
import type { PopoverProps } from '../../ui/popover';
import { useBoard } from '../board-context';
import { type IdList, toggling } from '../id-lists';
import { actorOptions, known, LabelChip, labelOptions } from '../marks';

const CREATE_LABEL = graphql(`
  mutation CreateLabel($guildId: ID!, $input: LabelCreateInput!) {
    labelCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const NEW_LABEL_COLORS = ['#6366f1', '#10a37f', '#e5484d', '#e08a00', '#0ea5e9', '#c026d3', '#64748b'];

function useToggle(task: Task) {
  const { workspace } = useBoard();
  return (list: IdList, id: string, isChosen: boolean) =>
    void ifSaved(workspace.updateTask(task.id, toggling(list, id, isChosen)));
}

const NONE = <span className="muted">None</span>;

function People({ ids }: { ids: string[] }) {
  const found = known(ids, useBoard().names);
  if (found.length === 0) return NONE;
  return found.map((name, index) => (
    <span key={index} className="person">
      <Avatar name={name} />
      <span className="clip">{name}</span>
    </span>
  ));
}

type ListProps = Pick<PopoverProps, 'isOpen' | 'onOpenChange' | 'disabled'> & { task: Task };

export function Assignees({ task, ...popover }: ListProps) {
  const { workspace, actors, can } = useBoard();
  const toggle = useToggle(task);
  const chosen = [...task.assignedUserIds, ...task.assignedRoleIds];
  return (
    <Picker
      aria-label="Assignees"
      face={<People ids={chosen} />}
      {...popover}
      chosen={chosen}
      options={actorOptions(actors).map((option) => ({
        ...option,
        disabled: !can(chosen.includes(option.id) ? 'UNASSIGN_TASK' : 'ASSIGN_TASK'),
      }))}
      onToggle={(id, isChosen) =>
        toggle(workspace.roles.has(id) ? 'assignedRoleIds' : 'assignedUserIds', id, isChosen)
      }
    />
  );
}

export function Watchers({ task }: { task: Task }) {
  const { members, can } = useBoard();
  const toggle = useToggle(task);
  return (
    <Picker
      aria-label="Watchers"
      face={<People ids={task.watcherIds} />}
      disabled={!can('EDIT_TASKS')}
      chosen={task.watcherIds}
      options={actorOptions(members)}
      onToggle={(id, isChosen) => toggle('watcherIds', id, isChosen)}
    />
  );
}

export function Labels({ task, ...popover }: ListProps) {
  const { workspace, guild, labels } = useBoard();
  const toggle = useToggle(task);
  const carried = known(task.labelIds, workspace.labels);

  function create(name: string) {
    const color = NEW_LABEL_COLORS[labels.length % NEW_LABEL_COLORS.length];
    write(CREATE_LABEL, { guildId: guild.id, input: { name, color } }).then(
      ({ labelCreate }) => toggle('labelIds', labelCreate.id, true),
      toastFailure,
    );
  }

  return (
    <Picker
      aria-label="Labels"
      face={carried.length > 0 ? carried.map((label) => <LabelChip key={label.id} {...label} />) : NONE}
      {...popover}
      chosen={task.labelIds}
      options={labelOptions(labels)}
      onToggle={(id, isChosen) => toggle('labelIds', id, isChosen)}
      onCreate={guild.myPermissions.includes('MANAGE_LABELS') ? create : undefined}
    />
  );
}
