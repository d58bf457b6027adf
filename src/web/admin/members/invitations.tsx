import { Plus } from 'lucide-react';
import { useEffect, useState } from 'react';
import { write } from '../../api/client';
import { graphql, type ResultOf } from '../../../client/graphql';
import { SENDS_MAIL } from '../../api/sends-mail';
import { useRead } from '../../api/use-read';
import { useChangeCount } from '../../live/workspace';
import { EmailField } from '../../ui/account-fields';
import { Button, type ButtonProps } from '../../ui/button';
import { CopyField } from '../../ui/copy-field';
import { ConfirmButton, DialogButton } from '../../ui/dialog';
import { Field, Form, type FormValues } from '../../ui/form';
import { Pager } from '../../ui/pager';
import { Loaded, Notice } from '../../ui/states';
import { List, Row, Section, type WorkspaceProps } from '../../account/section';

const INVITATIONS = graphql(`
  query Invitations($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      invitations(after: $after) {
        nodes {
          id
          email
          mailState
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
      invitation {
        id
        email
        mailState
      }
    }
  }
`);

const DELETE = graphql(`
  mutation WithdrawInvitation($guildId: ID!, $id: ID!) {
    invitationDelete(guildId: $guildId, id: $id)
  }
`);

type Made = ResultOf<typeof CREATE>['invitationCreate'];

const MAIL = {
  QUEUED: { tone: 'info', fact: 'being mailed', news: (to: string) => `The mail to ${to} is being sent…` },
  SENT: { tone: 'success', fact: 'mailed', news: (to: string) => `The mail to ${to} was sent.` },
  DELAYED: {
    tone: 'danger',
    fact: 'not mailed yet',
    news: (to: string) =>
      `The mail server has not taken the mail to ${to}. It is tried again for a day. Pass the link on yourself.`,
  },
  REFUSED: {
    tone: 'danger',
    fact: 'its mail was refused',
    news: (to: string) =>
      `The mail server refused the mail to ${to}. Check the address, or pass the link on yourself.`,
  },
  NO_MAIL_SERVER: {
    tone: 'info',
    fact: 'not mailed',
    news: (to: string) =>
      `This server has no mail server, so nothing was sent to ${to}. Pass the link on yourself.`,
  },
} as const;

interface NewInvitationProps {
  guildId: string;
  /** The open invitations, which tell what becomes of the new one's mail. */
  listed: Made['invitation'][];
  onMade: () => unknown;
  close: () => void;
}

function NewInvitation({ guildId, listed, onMade, close }: NewInvitationProps) {
  const [made, setMade] = useState<Made>();
  const sendsMail = useRead(SENDS_MAIL, {}).data?.sendsMail ?? true;

  async function create({ optional, number }: FormValues) {
    const input = { email: optional('email'), maxUses: number('maxUses') };
    setMade((await write(CREATE, { guildId, input }).finally(onMade)).invitationCreate);
  }

  if (made) {
    const { email, mailState } = listed.find(({ id }) => id === made.invitation.id) ?? made.invitation;
    return (
      <div className="stack">
        {email && mailState && <Notice tone={MAIL[mailState].tone}>{MAIL[mailState].news(email)}</Notice>}
        <CopyField autoFocus label="Invitation link" value={made.url} />
        <p className="muted">This link works for 7 days. It cannot be shown again.</p>
        <Button look="primary" onClick={close}>
          Done
        </Button>
      </div>
    );
  }
  return (
    <Form submit="Create invitation" draft={`invitation ${guildId}`} onSubmit={create} onCancel={close}>
      <EmailField
        autoComplete="off"
        required={false}
        hint={
          sendsMail
            ? 'Leave it empty to pass the link on yourself.'
            : 'This server has no mail server. You get a link to pass on yourself.'
        }
      />
      <Field
        label="Number of people"
        name="maxUses"
        type="number"
        min={1}
        defaultValue={1}
        required
        hint="How many can join with the link."
      />
    </Form>
  );
}

/** One page of the open invitations, read again for as long as a mail is on its way. */
export function useInvitations(guildId: string, after: string | null) {
  const revision = useChangeCount(({ type }) => type.startsWith('invitation.'));
  const reading = useRead(INVITATIONS, { guildId, after }, revision);
  const { data, reload } = reading;
  const listed = data?.guild?.invitations.nodes ?? [];
  const states = new Set(listed.map(({ mailState }) => mailState));
  const pollMs = states.has('QUEUED') ? 700 : states.has('DELAYED') && 15_000;
  useEffect(() => {
    if (!pollMs) return;
    const timer = setTimeout(() => void reload(), pollMs);
    return () => clearTimeout(timer);
  }, [pollMs, data, reload]);
  return { reading, listed };
}

interface InviteButtonProps {
  guildId: string;
  invitations: ReturnType<typeof useInvitations>;
  look: ButtonProps['look'];
}

export const InviteButton = ({ guildId, invitations: { reading, listed }, look }: InviteButtonProps) => (
  <DialogButton look={look} icon={Plus} label="Invite">
    {(close) => <NewInvitation guildId={guildId} listed={listed} onMade={reading.reload} close={close} />}
  </DialogButton>
);

export function Invitations({ guild: { id: guildId }, dates }: WorkspaceProps) {
  const [after, setAfter] = useState<string | null>(null);
  const invitations = useInvitations(guildId, after);
  const { reading, listed } = invitations;
  return (
    <Section
      title="Invitations"
      lead="Whoever opens one can join this workspace."
      action={<InviteButton look="primary" {...{ guildId, invitations }} />}
    >
      <Loaded of={reading}>
        {({ guild }) => (
          <>
            <List empty="No invitation is open.">
              {listed.map(({ id, email, mailState, usesLeft, expiresAt }) => (
                <Row
                  key={id}
                  name={email ?? 'Anyone with the link'}
                  facts={[
                    mailState && MAIL[mailState].fact,
                    `admits ${usesLeft} more`,
                    `expires ${dates.day(expiresAt)}`,
                  ]}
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
