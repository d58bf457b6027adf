import '../admin.css';
import { Plus } from 'lucide-react';
import { graphql } from '../../../client/graphql';
import { List, Section, type WorkspaceProps } from '../../account/section';
import { useRead } from '../../api/use-read';
import { useChangeCount } from '../../live/workspace';
import { DialogButton } from '../../ui/dialog';
import { Loaded } from '../../ui/states';
import { EVERY_PERMISSION } from '../permissions/catalogue';
import { isAdministrator } from '../permissions/holdings';
import { useGrants } from '../permissions/use-grants';
import { byName, useSorted } from '../use-sorted';
import { ROLE_DETAILS, RoleForm, TeamForm } from './group-forms';
import { GroupRow } from './group-row';
import { useMemberships } from './use-memberships';

const ROLES = graphql(
  `
    query Roles($guildId: ID!) {
      signInOptions {
        providers {
          id
          name
        }
      }
      guild(id: $guildId) {
        roles {
          ...RoleDetails
        }
      }
    }
  `,
  [ROLE_DETAILS],
);

export default function GroupsSection({ guild: { id: guildId, myPermissions } }: WorkspaceProps) {
  const reading = useRead(
    ROLES,
    { guildId },
    useChangeCount(({ type }) => type.startsWith('role.')),
  );
  const teams = useSorted('teams');
  const shared = { members: useSorted('members'), memberships: useMemberships(), grants: useGrants() };
  const mayManage = myPermissions.includes('MANAGE_MEMBERS');
  const holdsEverything = EVERY_PERMISSION.every((permission) => myPermissions.includes(permission));

  return (
    <Loaded of={reading}>
      {({ guild, signInOptions }) => {
        const provider = signInOptions.providers.find(({ id }) => id === 'OIDC')?.name;
        const roleForm = { guildId, provider, holdsEverything };
        const roles = guild?.roles.toSorted(
          (a, b) => Number(b.id === guildId) - Number(a.id === guildId) || byName(a, b),
        );
        return (
          <>
            <Section
              title="Roles"
              lead="A role holds permissions for its members, and can be assigned tasks."
              action={
                mayManage && (
                  <DialogButton icon={Plus} label="New role">
                    {(close) => <RoleForm {...roleForm} close={close} />}
                  </DialogButton>
                )
              }
            >
              <List empty="There is no role.">
                {roles?.map((role) => (
                  <GroupRow
                    key={role.id}
                    {...shared}
                    group={{ ...role, kind: 'role' }}
                    facts={[
                      isAdministrator(role.platformPermissions) && 'administrator role',
                      role.followsGroup && `follows its group in ${provider ?? 'single sign-on'}`,
                    ]}
                    form={(close) => <RoleForm {...roleForm} {...{ role, close }} />}
                  />
                ))}
              </List>
            </Section>
            <Section
              title="Teams"
              lead="A team holds permissions for its members, such as the way into its projects."
              action={
                mayManage && (
                  <DialogButton icon={Plus} label="New team">
                    {(close) => <TeamForm {...{ guildId, close }} />}
                  </DialogButton>
                )
              }
            >
              <List empty="There is no team yet.">
                {teams.map((team) => (
                  <GroupRow
                    key={team.id}
                    {...shared}
                    group={{ ...team, kind: 'team' }}
                    form={(close) => <TeamForm {...{ guildId, team, close }} />}
                  />
                ))}
              </List>
            </Section>
            {shared.grants.question}
          </>
        );
      }}
    </Loaded>
  );
}
