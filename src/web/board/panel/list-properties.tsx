import { write } from '../../api/client';
import { messageOf } from '../../api/failures';
import { graphql } from '../../../client/graphql';
import { Avatar } from '../../ui/avatar';
import { Picker, toggled } from '../../ui/picker';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import { actorOptions, known, LabelChip, labelOptions } from '../marks';
import type { Card } from '../sync/documents';
import { updateTask } from '../sync/edits';

const CREATE_LABEL = graphql(`
  mutation CreateLabel($guildId: ID!, $input: LabelCreateInput!) {
    labelCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const NEW_LABEL_COLORS = ['#6366f1', '#10a37f', '#e5484d', '#e08a00', '#0ea5e9', '#c026d3', '#64748b'];

const LIST_INPUTS = {
  assignedUserIds: ['addAssignedUserIds', 'removeAssignedUserIds'],
  assignedRoleIds: ['addAssignedRoleIds', 'removeAssignedRoleIds'],
  labelIds: ['addLabelIds', 'removeLabelIds'],
  watcherIds: ['addWatcherIds', 'removeWatcherIds'],
} as const;

/** Adds or removes one id rather than sending the list, so that two people's edits both count. */
function useToggle(card: Card) {
  const { store } = useBoard();
  return (list: keyof typeof LIST_INPUTS, id: string, isChosen: boolean) => {
    const [add, remove] = LIST_INPUTS[list];
    void updateTask(
      store,
      card.id,
      { [isChosen ? add : remove]: [id] },
      { [list]: toggled(card[list], id, isChosen) },
    );
  };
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

export function Assignees({ card }: { card: Card }) {
  const { guild, actors, can } = useBoard();
  const toggle = useToggle(card);
  const chosen = [...card.assignedUserIds, ...card.assignedRoleIds];
  return (
    <Picker
      aria-label="Assignees"
      face={<People ids={chosen} />}
      disabled={!can('ASSIGN_TASK') && !can('UNASSIGN_TASK')}
      chosen={chosen}
      options={actorOptions(actors).map((option) => ({
        ...option,
        disabled: !can(chosen.includes(option.id) ? 'UNASSIGN_TASK' : 'ASSIGN_TASK'),
      }))}
      onToggle={(id, isChosen) =>
        toggle(
          guild.roles.some((role) => role.id === id) ? 'assignedRoleIds' : 'assignedUserIds',
          id,
          isChosen,
        )
      }
    />
  );
}

export function Watchers({ card }: { card: Card }) {
  const { members, can } = useBoard();
  const toggle = useToggle(card);
  return (
    <Picker
      aria-label="Watchers"
      face={<People ids={card.watcherIds} />}
      disabled={!can('EDIT_TASKS')}
      chosen={card.watcherIds}
      options={actorOptions(members)}
      onToggle={(id, isChosen) => toggle('watcherIds', id, isChosen)}
    />
  );
}

export function Labels({ card }: { card: Card }) {
  const { guild, labels, can } = useBoard();
  const toggle = useToggle(card);
  const carried = known(card.labelIds, labels);

  function create(name: string) {
    const color = NEW_LABEL_COLORS[labels.size % NEW_LABEL_COLORS.length];
    write(CREATE_LABEL, { guildId: guild.id, input: { name, color } }).then(
      ({ labelCreate }) => toggle('labelIds', labelCreate.id, true),
      (error: unknown) => toast(`Not saved. ${messageOf(error)}`, { failed: true }),
    );
  }

  return (
    <Picker
      aria-label="Labels"
      face={carried.length > 0 ? carried.map((label) => <LabelChip key={label.id} {...label} />) : NONE}
      disabled={!can('EDIT_TASKS')}
      chosen={card.labelIds}
      options={labelOptions(guild.labels)}
      onToggle={(id, isChosen) => toggle('labelIds', id, isChosen)}
      onCreate={guild.myPermissions.includes('MANAGE_LABELS') ? create : undefined}
    />
  );
}
