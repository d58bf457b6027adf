import { Shield, UsersRound } from 'lucide-react';
import type { Member } from '../../../client';
import { Picker } from '../../ui/picker';
import type { Group, Memberships } from './use-memberships';

const MOST_CHIPS = 3;

interface GroupsPickerProps {
  member: Member;
  groups: Group[];
  memberships: Memberships;
  mayManage: boolean;
}

/** A member's roles and teams. */
export function GroupsPicker({ member, groups, memberships, mayManage }: GroupsPickerProps) {
  const options = groups.map((group) => ({
    group,
    id: `${group.kind} ${group.id}`,
    name: group.name,
    note: group.follows,
    disabled: group.isCopy,
    mark: group.kind === 'role' ? <Shield aria-hidden /> : <UsersRound aria-hidden />,
  }));
  const joined = options.filter(({ group }) => memberships.isIn(member, group));
  const chips = joined.slice(0, mayManage ? MOST_CHIPS : undefined).map(({ id, name, mark }) => (
    <span key={id} className="chip">
      {mark}
      <span className="clip">{name}</span>
    </span>
  ));
  if (!mayManage || options.length === 0) return <span className="chips">{chips}</span>;

  function toggle(id: string, isIn: boolean) {
    const group = options.find((option) => option.id === id)?.group;
    if (group) memberships.set(member.id, group, isIn);
  }
  return (
    <Picker
      className="chips"
      aria-label={`Roles and teams of ${member.name}`}
      options={options}
      chosen={joined.map(({ id }) => id)}
      onToggle={toggle}
      face={
        <>
          {chips}
          {joined.length > MOST_CHIPS && <small>+{joined.length - MOST_CHIPS}</small>}
          {joined.length === 0 && <small>Add to a role or team</small>}
        </>
      }
    />
  );
}
