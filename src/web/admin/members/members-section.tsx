import type { Member } from '../../../client';
import { graphql, type ResultOf } from '../../../client/graphql';
import { Section, type WorkspaceProps } from '../../account/section';
import { write } from '../../api/client';
import { everyPage } from '../../api/every-page';
import { messageOf } from '../../api/failures';
import { useRead } from '../../api/use-read';
import { useCalmCount } from '../../insights/use-calm-count';
import { catchUp } from '../../live/catch-up';
import { useWorkspace } from '../../live/workspace';
import { Avatar } from '../../ui/avatar';
import { Choice } from '../../ui/choice';
import { counted } from '../../ui/counted';
import { Notice } from '../../ui/states';
import { Findable } from '../findable';
import { PresetChoice } from '../permissions/preset-choice';
import { useGrants } from '../permissions/use-grants';
import { useChoices } from '../use-choices';
import { useSorted } from '../use-sorted';
import { GroupsPicker } from './groups-picker';
import { Invitations } from './invitations';
import { MemberActions } from './member-actions';
import { SET_MEMBER, useMemberships } from './use-memberships';
import { useRoles } from './use-roles';

/** What the live copy lacks. The list does not wait for it, since it takes a request for each hundred members. */
const ADDRESSES = graphql(`
  query MemberAddresses($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      limits {
        seatsAssignedByOperator
      }
      members(after: $after) {
        nodes {
          id
          email
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const readAddresses = everyPage(({ guild }: ResultOf<typeof ADDRESSES>) => guild?.members);

const SEATS = [
  { id: 'NONE', name: 'No seat', note: 'Cannot attach files' },
  { id: 'STARTER', name: 'Starter', note: 'Attaches files, and raises the quotas' },
  { id: 'PRO', name: 'Pro', note: 'The same, with the Pro AI allowance' },
] as const;

type Seat = Member['seat'];

function People({ guild, viewer, dates }: WorkspaceProps) {
  const guildId = guild.id;
  const mayManage = guild.myPermissions.includes('MANAGE_MEMBERS');
  const reading = useRead(ADDRESSES, { guildId }, useCalmCount(/^member\.created$/), readAddresses);
  const [members, { roles }, teams] = [useSorted('members'), useRoles(guild), useSorted('teams')];
  const [grants, workspace] = [useGrants(), useWorkspace()];
  const reload = () => catchUp(workspace);
  const [memberships, seats] = [useMemberships(grants), useChoices<Seat>(reload)];

  const more = reading.data?.guild;
  const addresses = new Map(more?.members.nodes.map(({ id, email }) => [id, email]));
  const groups = [
    ...roles.filter(({ id }) => id !== guildId),
    ...teams.map((team) => ({ ...team, kind: 'team' as const })),
  ];
  const groupNamesOf = ({ roleIds, teamIds }: Member) =>
    groups.flatMap(({ kind, id, name }) => ((kind === 'role' ? roleIds : teamIds).includes(id) ? name : []));
  const maySeat = mayManage && (viewer.isOperator || more?.limits.seatsAssignedByOperator === false);
  const setSeat = (id: string, seat: Seat) =>
    seats.choose(id, seat, () => write(SET_MEMBER, { guildId, id, input: { seat } }, { repeatable: true }));

  const row = (member: Member) => {
    const { id, name, seat, createdAt } = member;
    const email = addresses.get(id);
    const isOwner = id === guild.ownerId;
    return (
      <li key={id}>
        <div className="who">
          <Avatar name={name} />
          <div className="grow">
            <strong>{name}</strong> {id === viewer.id && <small>you</small>}
            <small>
              {email}
              <span className={email ? 'wide-only' : undefined}>
                {email && ' · '}
                <time dateTime={createdAt}>joined {dates.day(createdAt)}</time>
              </span>
            </small>
          </div>
        </div>
        <div className="groups">
          <GroupsPicker {...{ member, groups, memberships, mayManage }} />
        </div>
        <div className="cell">
          <Choice
            className="bare"
            label={`Seat of ${name}`}
            disabled={!maySeat}
            options={isOwner ? SEATS.slice(1) : SEATS}
            value={seats.shown(id, seat)}
            onChoose={(chosen) => setSeat(id, chosen)}
          />
        </div>
        <div className="cell">
          {isOwner ? (
            <span className="chip">Owner</span>
          ) : (
            grants.areOpen && <PresetChoice grants={grants} subject={{ kind: 'user', id, name }} />
          )}
        </div>
        <MemberActions {...{ guild, member }} reload={reload} />
      </li>
    );
  };

  return (
    <Section title={`People in ${guild.name}`} lead={counted(members.length, 'member')}>
      {grants.reading.error !== undefined && !reading.error && (
        <Notice tone="danger">Who holds which access could not be read.</Notice>
      )}
      {reading.error !== undefined && (
        <Notice tone="danger">The addresses could not be read. {messageOf(reading.error)}</Notice>
      )}
      <Findable
        label="Find a member"
        items={members}
        textOf={(member) => [member.name, addresses.get(member.id), ...groupNamesOf(member)].join(' ')}
        empty="Nobody is here."
      >
        {(shown) => (
          <ul className="list people">
            <li className="headings" aria-hidden>
              <span className="who">Name</span>
              <span className="groups">Roles and teams</span>
              <span className="cell">Seat</span>
              <span className="cell">{grants.areOpen && 'Access'}</span>
              <span className="no-menu" />
            </li>
            {shown.map(row)}
          </ul>
        )}
      </Findable>
      {grants.question}
    </Section>
  );
}

export default function MembersSection(props: WorkspaceProps) {
  return (
    <>
      {props.guild.myPermissions.includes('MANAGE_MEMBERS') && <Invitations {...props} />}
      <People {...props} />
    </>
  );
}
