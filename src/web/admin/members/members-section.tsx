import { graphql, type ResultOf } from '../../../client/graphql';
import { Section, type WorkspaceProps } from '../../account/section';
import { write } from '../../api/client';
import { everyPage } from '../../api/every-page';
import { useRead } from '../../api/use-read';
import { useCalmCount } from '../../insights/use-calm-count';
import { Avatar } from '../../ui/avatar';
import { Choice } from '../../ui/choice';
import { Loaded, Notice } from '../../ui/states';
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

const MEMBERS = graphql(`
  query Members($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      limits {
        seatsAssignedByOperator
      }
      members(first: 100, after: $after) {
        nodes {
          id
          nickname
          email
          seat
          createdAt
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const readMembers = everyPage(({ guild }: ResultOf<typeof MEMBERS>) => guild?.members);

const SEATS = [
  { id: 'NONE', name: 'No seat', note: 'Cannot attach files' },
  { id: 'STARTER', name: 'Starter', note: 'Attaches files, and raises the quotas' },
  { id: 'PRO', name: 'Pro', note: 'The same, with the Pro AI allowance' },
] as const;

type Seat = (typeof SEATS)[number]['id'];

function People({ guild, viewer, dates }: WorkspaceProps) {
  const guildId = guild.id;
  const revision = useCalmCount(/^member\./);
  const reading = useRead(MEMBERS, { guildId }, revision, readMembers);
  const [members, { roles }, teams] = [useSorted('members'), useRoles(guild), useSorted('teams')];
  const grants = useGrants();
  const [memberships, seats] = [useMemberships(grants), useChoices<Seat>(reading.reload)];

  const details = new Map(reading.data?.guild?.members.nodes.map((member) => [member.id, member]));
  const people = members.flatMap((member) => {
    const more = details.get(member.id);
    return more ? { ...member, ...more } : [];
  });
  const groups = [
    ...roles.filter(({ id }) => id !== guildId),
    ...teams.map((team) => ({ ...team, kind: 'team' as const })),
  ];
  const groupNamesOf = ({ roleIds, teamIds }: (typeof people)[number]) =>
    groups.flatMap(({ kind, id, name }) => ((kind === 'role' ? roleIds : teamIds).includes(id) ? name : []));
  const mayManage = guild.myPermissions.includes('MANAGE_MEMBERS');
  const maySeat = mayManage && (viewer.isOperator || !reading.data?.guild?.limits.seatsAssignedByOperator);
  const setSeat = (id: string, seat: Seat) =>
    seats.choose(id, seat, () => write(SET_MEMBER, { guildId, id, input: { seat } }, { repeatable: true }));

  const row = (member: (typeof people)[number]) => {
    const { id, name, email, seat, createdAt } = member;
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
        <MemberActions {...{ guild, member }} reload={reading.reload} />
      </li>
    );
  };

  return (
    <Section
      title={`People in ${guild.name}`}
      lead={members.length === 1 ? '1 member' : `${members.length} members`}
    >
      {grants.reading.error !== undefined && !reading.error && (
        <Notice tone="danger">Who holds which access could not be read.</Notice>
      )}
      <Loaded of={reading}>
        {() => (
          <Findable
            label="Find a member"
            items={people}
            textOf={(member) => [member.name, member.email, ...groupNamesOf(member)].join(' ')}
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
        )}
      </Loaded>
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
