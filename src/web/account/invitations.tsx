import { Plus } from 'lucide-react';
import { useState } from 'react';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { Button } from '../ui/button';
import { CopyField } from '../ui/copy-field';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Field, Form, type FormValues } from '../ui/form';
import { Pager } from '../ui/pager';
import { Loaded, Notice } from '../ui/states';
import { List, Row, Section, type WorkspaceProps } from './section';

const INVITATIONS = graphql(`
  query Invitations($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      invitations(after: $after) {
        nodes {
          id
          email
          usesLeft
          expiresAt
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const CREATE = graphql(`
  mutation Invite($guildId: ID!, $input: InvitationCreateInput!) {
    invitationCreate(guildId: $guildId, input: $input) {
      url
    }
  }
`);

const DELETE = graphql(`
  mutation WithdrawInvitation($guildId: ID!, $id: ID!) {
    invitationDelete(guildId: $guildId, id: $id)
  }
`);

function NewInvitation({
  guildId,
  onMade,
  close,
}: {
  guildId: string;
  onMade: () => unknown;
  close: () => void;
}) {
  const [url, setUrl] = useState<string>();

  async function create({ optional, number }: FormValues) {
    const { invitationCreate } = await write(CREATE, {
      guildId,
      input: { email: optional('email'), maxUses: number('uses') },
    });
    setUrl(invitationCreate.url);
    onMade();
  }

  if (url)
    return (
      <div className="stack">
        <Notice tone="success">This link works for 7 days. It cannot be shown again.</Notice>
        <CopyField label="Invitation link" value={url} />
        <Button look="primary" onClick={close}>
          Done
        </Button>
      </div>
    );
  return (
    <Form submit="Create invitation" onSubmit={create} onCancel={close}>
      <Field
        label="Email"
        name="email"
        inputMode="email"
        autoCapitalize="none"
        hint="The invitation is mailed there. Leave it empty to pass the link on yourself."
      />
      <Field label="How many people it admits" name="uses" type="number" min={1} defaultValue={1} required />
    </Form>
  );
}

export function Invitations({ guild: { id: guildId }, dates }: WorkspaceProps) {
  const [after, setAfter] = useState<string | null>(null);
  const reading = useRead(INVITATIONS, { guildId, after });
  return (
    <Section
      title="Invitations"
      lead="Whoever opens one can join this workspace."
      action={
        <DialogButton look="primary" icon={Plus} label="Invite">
          {(close) => <NewInvitation guildId={guildId} onMade={reading.reload} close={close} />}
        </DialogButton>
      }
    >
      <Loaded of={reading}>
        {({ guild }) => (
          <>
            <List empty="No invitation is open.">
              {guild?.invitations.nodes.map(({ id, email, usesLeft, expiresAt }) => (
                <Row
                  key={id}
                  name={email ?? 'Anyone with the link'}
                  facts={[`admits ${usesLeft} more`, `expires ${dates.day(expiresAt)}`]}
                >
                  <ConfirmButton
                    label="Withdraw"
                    confirm="Withdraw invitation"
                    onConfirm={() => write(DELETE, { guildId, id }).then(reading.reload)}
                  >
                    Its link stops working. Those who have joined stay.
                  </ConfirmButton>
                </Row>
              ))}
            </List>
            <Pager {...{ after, setAfter }} pageInfo={guild?.invitations.pageInfo} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
