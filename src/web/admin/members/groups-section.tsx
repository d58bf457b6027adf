import '../admin.css';
import { Plus } from 'lucide-react';
import { List, Section, type WorkspaceProps } from '../../account/section';
import { DialogButton } from '../../ui/dialog';
import { Loaded } from '../../ui/states';
import { EVERY_PERMISSION } from '../permissions/catalogue';
import { isAdministrator } from '../permissions/holdings';
import { useGrants } from '../permissions/use-grants';
import { useSorted } from '../use-sorted';
import { RoleForm, TeamForm } from './group-forms';
import { GroupRow } from './group-row';
import { useMemberships } from './use-memberships';
import { useRoles } from './use-roles';

export default function GroupsSection({ guild }: WorkspaceProps) {
  const { id: guildId, myPermissions } = guild;
  const { reading, roles, provider } = useRoles(guild);
  const teams = useSorted('teams');
  const grants = useGrants();
  const shared = { members: useSorted('members'), memberships: useMemberships(grants), grants };
  const mayManage = myPermissions.includes('MANAGE_MEMBERS');
  const holdsEverything = EVERY_PERMISSION.every((permission) => myPermissions.includes(permission));
  const roleForm = { guildId, provider, holdsEverything };

  return (
    <Loaded of={reading}>
      {() => (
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
              {roles.map((role) => (
                <GroupRow
                  key={role.id}
                  {...shared}
                  group={role}
                  facts={[isAdministrator(role.platformPermissions) && 'Administrator role']}
                  form={(close) => (
                    <RoleForm {...roleForm} {...{ role, close }} demoting={grants.warningForDemoting(role)} />
                  )}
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
          {grants.question}
        </>
      )}
    </Loaded>
  );
}
