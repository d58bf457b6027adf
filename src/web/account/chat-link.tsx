import { useState } from 'react';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useAction } from '../api/use-action';
import { useRead } from '../api/use-read';
import { Button } from '../ui/button';
import { CopyField } from '../ui/copy-field';
import { Loaded, Notice } from '../ui/states';
import { Section, type WorkspaceProps } from './section';

const CHAT = graphql(`
  query ChatLink($guildId: ID!) {
    guild(id: $guildId) {
      chatApp {
        linkedUserId
      }
    }
  }
`);

const CREATE_CODE = graphql(`
  mutation CreateChatCode($guildId: ID!) {
    chatLinkCodeCreate(guildId: $guildId) {
      code
      expiresAt
    }
  }
`);

const UNLINK = graphql(`
  mutation UnlinkChat($guildId: ID!) {
    chatLinkDelete(guildId: $guildId)
  }
`);

export function ChatLink({ guild: { id: guildId }, dates }: WorkspaceProps) {
  const reading = useRead(CHAT, { guildId });
  const [made, setMade] = useState<{ code: string; expiresAt: string }>();
  const { run, error } = useAction();
  const unlink = () =>
    write(UNLINK, { guildId })
      .then(reading.reload)
      .then(() => setMade(undefined));
  const makeCode = async () =>
    setMade((await write(CREATE_CODE, { guildId }, { repeatable: true })).chatLinkCodeCreate);

  return (
    <Section
      title="Your chat account"
      lead="Once it is linked, its commands act as you, and notices reach you there."
    >
      {error && <Notice tone="danger">{error}</Notice>}
      <Loaded of={reading}>
        {({ guild }) =>
          guild?.chatApp.linkedUserId ? (
            <div className="row">
              <p className="grow">Linked to {guild.chatApp.linkedUserId}.</p>
              <Button onClick={() => run(unlink)}>Unlink</Button>
            </div>
          ) : made ? (
            <>
              <p>Send this command to the app before {dates.full(made.expiresAt)}.</p>
              <CopyField label="Command" value={`link ${made.code}`} />
            </>
          ) : (
            <div>
              <Button look="primary" onClick={() => run(makeCode)}>
                Get a link code
              </Button>
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
