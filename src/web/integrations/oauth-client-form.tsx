import { useState } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import { write } from '../api/client';
import { Check, Field, Form, type FormValues, TextField } from '../ui/form';
import { toast } from '../ui/toasts';
import { Secret } from './secret';

export const OAUTH_CLIENT = graphql(`
  fragment OwnClient on OAuthClient {
    id
    name
    redirectUris
    requiresSecret
  }
`);

const CREATE = graphql(`
  mutation CreateOAuthClient($input: OAuthClientCreateInput!) {
    oauthClientCreate(input: $input) {
      secret
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateOAuthClient($id: ID!, $input: OAuthClientUpdateInput!) {
    oauthClientUpdate(id: $id, input: $input) {
      id
    }
  }
`);

export const CLIENT_SECRET = {
  label: 'Client secret',
  hint: 'The app sends it with its client id when it asks for tokens.',
};

interface OAuthClientFormProps {
  /** None for a new one. */
  client?: ResultOf<typeof OAUTH_CLIENT>;
  reload: () => Promise<void>;
  close: () => void;
}

export function OAuthClientForm({ client, reload, close }: OAuthClientFormProps) {
  const [secret, setSecret] = useState<string>();

  async function save({ text, checked, onlyChanged }: FormValues) {
    const input = {
      name: text('name'),
      redirectUris: text('redirectUris').split(/\s+/).filter(Boolean),
      requiresSecret: checked('requiresSecret'),
    };
    if (!client) {
      const { oauthClientCreate } = await write(CREATE, { input }).finally(reload);
      return oauthClientCreate.secret ? setSecret(oauthClientCreate.secret) : close();
    }
    const changes = onlyChanged(input);
    await write(UPDATE, { id: client.id, input: changes }).then(reload);
    if (changes.requiresSecret) toast('It now needs a secret. Make one with “New secret”.');
    close();
  }

  if (secret) return <Secret {...CLIENT_SECRET} value={secret} close={close} />;
  return (
    <Form
      submit={client ? 'Save client' : 'Create client'}
      draft={`oauth client ${client?.id ?? 'new'}`}
      onSubmit={save}
      onCancel={close}
    >
      <Field
        label="Name"
        name="name"
        defaultValue={client?.name}
        hint="People see it when they are asked for access."
        maxLength={200}
        required
      />
      <TextField
        label="Redirect addresses"
        name="redirectUris"
        defaultValue={client?.redirectUris?.join('\n')}
        placeholder="https://app.example.com/callback"
        hint="One on each line. A request must name one of them exactly."
        spellCheck={false}
        required
      />
      <div className="field">
        <Check
          name="requiresSecret"
          label="It runs on a server, and can keep a secret"
          defaultChecked={client?.requiresSecret ?? true}
        />
        <small>{client ? 'Changing this ends all of its tokens.' : 'One that cannot must use PKCE.'}</small>
      </div>
    </Form>
  );
}
