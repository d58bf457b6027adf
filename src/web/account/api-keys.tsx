import { Plus } from 'lucide-react';
import { useState } from 'react';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { Button } from '../ui/button';
import { CopyField } from '../ui/copy-field';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Check, Field, Form, type FormValues, SelectField } from '../ui/form';
import { Pager } from '../ui/pager';
import { type Scope, SCOPES } from '../ui/scopes';
import { Loaded, Notice } from '../ui/states';
import { type AccountProps, List, Row, Section } from './section';

const KEYS = graphql(`
  query ApiKeys($after: String) {
    apiKeys(after: $after) {
      nodes {
        id
        name
        scopes
        guildId
        createdAt
        expiresAt
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const CREATE = graphql(`
  mutation CreateApiKey($input: ApiKeyCreateInput!) {
    apiKeyCreate(input: $input) {
      key
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteApiKey($id: ID!) {
    apiKeyDelete(id: $id)
  }
`);

const DAY_MS = 86_400_000;

function NewKey({
  viewer,
  onMade,
  close,
}: Pick<AccountProps, 'viewer'> & { onMade: () => unknown; close: () => void }) {
  const [key, setKey] = useState<string>();
  // A second try must be the same write.
  const [openedAt] = useState(() => Date.now());

  async function create({ text, optional, all, number }: FormValues) {
    const days = number('days');
    const { apiKeyCreate } = await write(CREATE, {
      input: {
        name: text('name'),
        scopes: all('scopes') as Scope[],
        guildId: optional('guildId'),
        expiresAt: days ? new Date(openedAt + days * DAY_MS).toISOString() : undefined,
      },
    }).finally(onMade);
    setKey(apiKeyCreate.key);
  }

  if (key)
    return (
      <div className="stack">
        <Notice tone="success">Copy the key now. It cannot be shown again.</Notice>
        <CopyField autoFocus label="Your new key" value={key} />
        <Button look="primary" onClick={close}>
          Done
        </Button>
      </div>
    );
  return (
    <Form submit="Create key" draft="new key" onSubmit={create} onCancel={close}>
      <Field label="Name" name="name" placeholder="What it is for" required maxLength={200} />
      <fieldset className="field">
        <legend>It may</legend>
        {Object.entries(SCOPES).map(([scope, meaning]) => (
          <Check
            key={scope}
            name="scopes"
            value={scope}
            label={meaning}
            defaultChecked={scope !== 'delete'}
          />
        ))}
      </fieldset>
      <div className="field-pair">
        <SelectField label="Workspace" name="guildId">
          <option value="">All of yours</option>
          {viewer.guilds.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
        <SelectField label="Expires" name="days">
          <option value="">Never</option>
          {[7, 30, 90, 365].map((days) => (
            <option key={days} value={days}>
              In {days} days
            </option>
          ))}
        </SelectField>
      </div>
    </Form>
  );
}

export function ApiKeys({ viewer, dates }: AccountProps) {
  const [after, setAfter] = useState<string | null>(null);
  const reading = useRead(KEYS, { after });
  return (
    <Section
      title="Your keys"
      lead="A key lets a program act as you, over REST and GraphQL."
      action={
        <DialogButton look="primary" icon={Plus} label="New key">
          {(close) => <NewKey viewer={viewer} onMade={reading.reload} close={close} />}
        </DialogButton>
      }
    >
      <Loaded of={reading}>
        {({ apiKeys }) => (
          <>
            <List empty="You have no keys.">
              {apiKeys.nodes.map(({ id, name, scopes, guildId, createdAt, expiresAt }) => (
                <Row
                  key={id}
                  name={name}
                  facts={[
                    scopes.join(', '),
                    guildId &&
                      `only ${viewer.guilds.find((guild) => guild.id === guildId)?.name ?? 'a former workspace'}`,
                    `made ${dates.day(createdAt)}`,
                    expiresAt && `expires ${dates.day(expiresAt)}`,
                  ]}
                >
                  <ConfirmButton
                    label="Revoke"
                    title={`Revoke ${name}?`}
                    confirm="Revoke key"
                    onConfirm={() => write(DELETE, { id }).then(reading.reload)}
                  >
                    Programs that use it stop working at once.
                  </ConfirmButton>
                </Row>
              ))}
            </List>
            <Pager {...{ after, setAfter }} pageInfo={apiKeys.pageInfo} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
