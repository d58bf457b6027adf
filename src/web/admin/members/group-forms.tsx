import { useState } from 'react';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { Confirmation } from '../../ui/dialog';
import { Check, Field, Form, type FormValues } from '../../ui/form';
import { ADMINISTRATOR_BIT, isAdministrator } from '../permissions/holdings';
import type { Warning } from '../permissions/warnings';
import type { Group } from './use-memberships';
import type { RoleDetails } from './use-roles';

const CREATE_ROLE = graphql(`
  mutation CreateRole($guildId: ID!, $input: RoleCreateInput!) {
    roleCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const UPDATE_ROLE = graphql(`
  mutation UpdateRole($guildId: ID!, $id: ID!, $input: RoleUpdateInput!) {
    roleUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

const DELETE_ROLE = graphql(`
  mutation DeleteRole($guildId: ID!, $id: ID!) {
    roleDelete(guildId: $guildId, id: $id)
  }
`);

const CREATE_TEAM = graphql(`
  mutation CreateTeam($guildId: ID!, $name: String!) {
    teamCreate(guildId: $guildId, input: { name: $name }) {
      id
    }
  }
`);

const RENAME_TEAM = graphql(`
  mutation RenameTeam($guildId: ID!, $id: ID!, $name: String!) {
    teamUpdate(guildId: $guildId, id: $id, input: { name: $name }) {
      id
    }
  }
`);

const DELETE_TEAM = graphql(`
  mutation DeleteTeam($guildId: ID!, $id: ID!) {
    teamDelete(guildId: $guildId, id: $id)
  }
`);

interface FormProps {
  guildId: string;
  close: () => void;
}

interface RoleFormProps extends FormProps {
  role?: RoleDetails;
  /** The OpenID provider's name, if one is set up. */
  provider?: string;
  holdsEverything: boolean;
  /** What the member would lose if it were no administrator role. */
  demoting?: Warning;
}

export function RoleForm({ guildId, role, provider, holdsEverything, demoting, close }: RoleFormProps) {
  const [isWarned, setWarned] = useState(false);
  const bitField = role?.platformPermissions ?? '0';

  async function save({ text, checked, onlyChanged }: FormValues) {
    if (demoting && !checked('platformPermissions') && !checked('givesUp')) {
      setWarned(true);
      throw new Error(demoting.text);
    }
    // The other bits are the chat platform's, and stay.
    const others = BigInt(bitField) & ~ADMINISTRATOR_BIT;
    const input = {
      name: text('name'),
      followsGroup: checked('followsGroup'),
      platformPermissions: String(checked('platformPermissions') ? others | ADMINISTRATOR_BIT : others),
    };
    if (role) await write(UPDATE_ROLE, { guildId, id: role.id, input: onlyChanged(input) });
    else await write(CREATE_ROLE, { guildId, input });
    close();
  }

  return (
    <Form
      submit={role ? 'Save role' : 'Create role'}
      draft={`role ${guildId} ${role?.id ?? 'new'}`}
      onSubmit={save}
      onCancel={close}
    >
      <Field label="Name" name="name" defaultValue={role?.name} required maxLength={200} />
      {(provider ?? role?.followsGroup) && (
        <Check
          name="followsGroup"
          label={`Follows the group of the same name in ${provider ?? 'single sign-on'}`}
          hint="Each sign-in there gives the role to those in the group, and takes it from others."
          defaultChecked={role?.followsGroup ?? false}
        />
      )}
      {holdsEverything && (
        <Check
          name="platformPermissions"
          label="Administrator role"
          hint="Its members hold every permission, outside personal projects."
          defaultChecked={isAdministrator(bitField)}
        />
      )}
      {isWarned && <Check name="givesUp" label="Give up my own access" />}
    </Form>
  );
}

export function TeamForm({ guildId, team, close }: FormProps & { team?: { id: string; name: string } }) {
  async function save({ text }: FormValues) {
    const name = text('name');
    if (team) await write(RENAME_TEAM, { guildId, id: team.id, name });
    else await write(CREATE_TEAM, { guildId, name });
    close();
  }
  return (
    <Form
      submit={team ? 'Save team' : 'Create team'}
      draft={`team ${guildId} ${team?.id ?? 'new'}`}
      onSubmit={save}
      onCancel={close}
    >
      <Field label="Name" name="name" defaultValue={team?.name} required maxLength={200} />
    </Form>
  );
}

export const DeleteGroup = ({
  guildId,
  group: { kind, id },
  leaving,
  close,
}: FormProps & { group: Group; leaving?: Warning }) => (
  <Confirmation
    confirm={`Delete ${kind}`}
    close={close}
    onConfirm={() =>
      kind === 'role' ? write(DELETE_ROLE, { guildId, id }) : write(DELETE_TEAM, { guildId, id })
    }
  >
    Its members stay, and lose what they held through it.
    {kind === 'role' && ' It is taken off the tasks that it is assigned to.'}
    {leaving && <strong> You are one of them. {leaving.text}</strong>}
  </Confirmation>
);
