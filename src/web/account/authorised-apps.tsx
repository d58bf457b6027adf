import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { CopyField } from '../ui/copy-field';
import { ConfirmButton } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { type AccountProps, List, Row, Section } from './section';

const GRANTS = graphql(`
  query AuthorisedApps {
    oauthIssuer
    oauthGrants {
      client {
        id
        name
        selfRegistered
        publisher
      }
      scopes
      guildIds
      createdAt
    }
    viewer {
      guilds {
        id
        name
      }
    }
  }
`);

const REVOKE = graphql(`
  mutation RevokeApp($clientId: ID!) {
    oauthAccessRevoke(clientId: $clientId)
  }
`);

function reachOf(guildIds: string[] | null, guilds: { id: string; name: string }[]): string {
  const nameOf = (guildId: string) =>
    guilds.find(({ id }) => id === guildId)?.name ?? 'a workspace that you have left';
  return guildIds ? `only in ${guildIds.map(nameOf).join(', ')}` : 'in all workspaces';
}

export function AuthorisedApps({ dates }: AccountProps) {
  const reading = useRead(GRANTS, {});
  return (
    <>
      <Section title="Authorised apps" lead="You have allowed these to use your account.">
        <Loaded of={reading}>
          {({ oauthGrants, viewer }) => (
            <List empty="You have authorised no app.">
              {oauthGrants.map(({ client, scopes, guildIds, createdAt }) => (
                <Row
                  key={client.id + createdAt}
                  name={client.name}
                  facts={[
                    client.selfRegistered && 'unverified',
                    client.publisher,
                    scopes.join(', '),
                    reachOf(guildIds, viewer.guilds),
                    `since ${dates.day(createdAt)}`,
                  ]}
                >
                  <ConfirmButton
                    label="Revoke"
                    title={`Revoke the access of ${client.name}?`}
                    confirm="Revoke access"
                    onConfirm={() => write(REVOKE, { clientId: client.id }).then(reading.reload)}
                  >
                    It stops working at once, and must ask you again.
                  </ConfirmButton>
                </Row>
              ))}
            </List>
          )}
        </Loaded>
      </Section>
      {reading.data && (
        <Section
          title="Connect an assistant"
          lead="Add this address to an AI assistant as an MCP server. It will send you here to allow it."
        >
          <CopyField label="MCP server address" value={`${reading.data.oauthIssuer}/mcp`} />
        </Section>
      )}
    </>
  );
}
