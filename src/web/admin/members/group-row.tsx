import { Pencil, RefreshCw, Shield, Trash2, UserRoundPlus, UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Member } from '../../../client';
import { Row } from '../../account/section';
import { actorOptions } from '../../board/marks';
import { useRecords } from '../../live/workspace';
import { counted } from '../../ui/counted';
import { Picker } from '../../ui/picker';
import { PresetChoice } from '../permissions/preset-choice';
import type { LiveGrants } from '../permissions/use-grants';
import { RowMenu } from '../row-menu';
import { DeleteGroup } from './group-forms';
import type { Group, Memberships } from './use-memberships';

const MOST_NAMED = 4;

interface GroupRowProps {
  group: Group;
  facts?: unknown[];
  members: Member[];
  memberships: Memberships;
  grants: LiveGrants;
  form: (close: () => void) => ReactNode;
}

/** A role or a team. */
export function GroupRow({ group, facts = [], members, memberships, grants, form }: GroupRowProps) {
  const { kind, id, name } = group;
  const guildId = grants.standing.guild.id;
  const isEveryone = kind === 'role' && id === guildId;
  const mayChange = grants.mine.includes('MANAGE_MEMBERS') && !isEveryone && !group.isCopy;
  const inside = members.filter((member) => memberships.isIn(member, group));
  const named = inside
    .slice(0, MOST_NAMED)
    .map((member) => member.name)
    .join(', ');
  const who =
    inside.length > MOST_NAMED ? `${named} and ${inside.length - MOST_NAMED} more` : named || 'Nobody yet';

  const sharedIds = grants.standing.grantsOf(group).projects.map(({ projectId }) => projectId);
  const opened = useRecords('projects').filter(
    (project) => project.isPersonal && sharedIds.includes(project.id),
  );
  const Icon = kind === 'role' ? Shield : UsersRound;

  return (
    <Row
      mark={<Icon aria-hidden className="muted" />}
      name={name}
      facts={[isEveryone ? 'Every member' : who, ...facts]}
    >
      <div className="row wrap group-controls">
        {group.follows && (
          <span className="chip">
            <RefreshCw aria-hidden />
            <span className="clip">{group.follows}</span>
          </span>
        )}
        {opened.map((project) => (
          <span key={project.id} className="chip warning">
            <span className="clip">Opens the personal project “{project.name}”</span>
          </span>
        ))}
        {mayChange && (
          <Picker
            className="muted"
            icon={UserRoundPlus}
            aria-label={`Members of ${name}`}
            face={inside.length > 0 ? counted(inside.length, 'member') : 'Add members'}
            options={actorOptions(members)}
            chosen={inside.map((member) => member.id)}
            onToggle={(memberId, isIn) => memberships.set(memberId, group, isIn)}
          />
        )}
        {grants.areOpen && (
          <div className="cell">
            <PresetChoice grants={grants} subject={group} />
          </div>
        )}
      </div>
      <RowMenu
        name={name}
        actions={[
          mayChange && { name: 'Edit', icon: Pencil, dialog: { title: `Edit ${name}`, content: form } },
          mayChange && {
            name: 'Delete',
            icon: Trash2,
            danger: true,
            dialog: {
              title: `Delete ${name}?`,
              content: (close) => (
                <DeleteGroup {...{ guildId, group, close }} leaving={grants.warningForLeaving(group)} />
              ),
            },
          },
        ]}
      />
    </Row>
  );
}
