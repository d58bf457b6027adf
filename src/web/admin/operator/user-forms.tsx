import { useState } from 'react';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import type { Viewer } from '../../shell/session';
import { EmailField } from '../../ui/account-fields';
import { Button } from '../../ui/button';
import { CopyField } from '../../ui/copy-field';
import { Check, Field, Form, type FormValues, SelectField } from '../../ui/form';
import { toast } from '../../ui/toasts';
import { SET_MEMBER } from '../members/use-memberships';
import type { User } from './users';

const CREATE = graphql(`
  mutation CreateUser($input: UserCreateInput!) {
    userCreate(input: $input) {
      id
      name
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateUser($id: ID!, $input: UserUpdateInput!) {
    userUpdate(id: $id, input: $input) {
      id
    }
  }
`);

const CREATE_LINK = graphql(`
  mutation CreateSignInLink($userId: ID!) {
    userSignInLinkCreate(userId: $userId)
  }
`);

type Named = Pick<User, 'id' | 'name'>;

interface Dialogue {
  reload: () => Promise<void>;
  close: () => void;
}

const UserFields = ({ user }: { user?: User }) => (
  <>
    <Field label="Name" name="name" defaultValue={user?.name} required maxLength={200} />
    <EmailField
      autoComplete="off"
      required={false}
      defaultValue={user?.email ?? ''}
      hint="You vouch for it, so it counts without being confirmed."
    />
    <Check
      name="isOperator"
      label="Operator"
      hint="Makes users and workspaces, and can sign in as anyone."
      defaultChecked={user?.isOperator ?? false}
    />
  </>
);

const fieldsIn = ({ text, optional, checked }: FormValues) => ({
  name: text('name'),
  email: optional('email') ?? null,
  isOperator: checked('isOperator'),
});

export function SignInLink({ user, close }: { user: Named; close: () => void }) {
  const [url, setUrl] = useState<string>();
  const create = async () =>
    setUrl((await write(CREATE_LINK, { userId: user.id }, { repeatable: true })).userSignInLinkCreate);
  const warning = (
    <p className="muted">
      Whoever opens the link is signed in as {user.name}. It works once, within the hour.
    </p>
  );
  if (!url)
    return (
      <Form submit="Create sign-in link" cancel="Not now" onSubmit={create} onCancel={close}>
        {warning}
      </Form>
    );
  return (
    <div className="stack">
      {warning}
      <CopyField autoFocus label="Sign-in link" value={url} />
      <Button look="primary" autoFocus onClick={close}>
        Done
      </Button>
    </div>
  );
}

export function NewUser({ reload, close }: Dialogue) {
  const [made, setMade] = useState<Named>();
  async function create(values: FormValues) {
    const { userCreate } = await write(CREATE, { input: fieldsIn(values) });
    await reload();
    toast(`${userCreate.name} has an account.`);
    setMade(userCreate);
  }
  if (made) return <SignInLink user={made} close={close} />;
  return (
    <Form submit="Create user" draft="new user" onSubmit={create} onCancel={close}>
      <UserFields />
    </Form>
  );
}

export function EditUser({ user, reload, close }: Dialogue & { user: User }) {
  async function save(values: FormValues) {
    const input = values.onlyChanged({ ...fieldsIn(values), disabled: values.checked('disabled') });
    await write(UPDATE, { id: user.id, input });
    await reload();
    close();
  }
  return (
    <Form submit="Save user" draft={`user ${user.id}`} onSubmit={save} onCancel={close}>
      <UserFields user={user} />
      <Check
        name="disabled"
        label="Disabled"
        hint="Their sign-ins and keys are refused. Their work stays."
        defaultChecked={user.disabled}
      />
    </Form>
  );
}

export function AddToWorkspace({
  user,
  guilds,
  close,
}: {
  user: Named;
  guilds: Viewer['guilds'];
  close: () => void;
}) {
  async function add({ text }: FormValues) {
    await write(SET_MEMBER, { guildId: text('guildId'), id: user.id, input: {} });
    toast(`${user.name} is a member there.`);
    close();
  }
  return (
    <Form submit="Add member" onSubmit={add} onCancel={close}>
      <SelectField label="Workspace" name="guildId">
        {guilds.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
    </Form>
  );
}
