import './integrations.css';
import { Plus } from 'lucide-react';
import { graphql } from '../../client/graphql';
import { List, Row, Section } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { CopyField } from '../ui/copy-field';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { CLIENT_SECRET, OAUTH_CLIENT, OAuthClientForm } from './oauth-client-form';
import { NewSecret } from './secret';

const CLIENTS = graphql(
  `
    query OAuthClients {
      oauthIssuer
      oauthClients {
        ...OwnClient
      }
    }
  `,
  [OAUTH_CLIENT],
);

const ROTATE = graphql(`
  mutation RotateOAuthClientSecret($id: ID!) {
    oauthClientSecretRotate(id: $id) {
      secret
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteOAuthClient($id: ID!) {
    oauthClientDelete(id: $id)
  }
`);

export default function OAuthClients() {
  const reading = useRead(CLIENTS, {});
  const { reload } = reading;
  return (
    <Section
      title="Your OAuth clients"
      lead="Register an app that you build, so that people can let it act for them. It is yours, not a workspace’s."
      action={
        <DialogButton look="primary" icon={Plus} label="New client">
          {(close) => <OAuthClientForm {...{ reload, close }} />}
        </DialogButton>
      }
    >
      <Loaded of={reading}>
        {({ oauthClients, oauthIssuer }) => (
          <>
            <List empty="You have registered no apps.">
              {oauthClients.map((client) => {
                const { id, name, requiresSecret, redirectUris } = client;
                return (
                  <Row
                    key={id}
                    name={name}
                    facts={[requiresSecret ? 'Confidential' : 'Public', redirectUris?.join(', ')]}
                  >
                    <div className="row">
                      <DialogButton label="Edit" title={`Edit ${name}`}>
                        {(close) => <OAuthClientForm {...{ client, reload, close }} />}
                      </DialogButton>
                      {requiresSecret && (
                        <DialogButton label="New secret">
                          {(close) => (
                            <NewSecret
                              {...CLIENT_SECRET}
                              submit="Replace the secret"
                              warning="The present secret and all of the app’s tokens stop working at once."
                              make={async () => (await write(ROTATE, { id })).oauthClientSecretRotate.secret}
                              close={close}
                            />
                          )}
                        </DialogButton>
                      )}
                      <ConfirmButton
                        label="Delete"
                        title={`Delete ${name}?`}
                        confirm="Delete client"
                        onConfirm={() => write(DELETE, { id }).then(reload)}
                      >
                        It loses its access for everyone who uses it.
                      </ConfirmButton>
                    </div>
                    <div className="field whole-line">
                      <small>Client id</small>
                      <CopyField label="Client id" value={id} />
                    </div>
                  </Row>
                );
              })}
            </List>
            <div className="field">
              <span>Issuer</span>
              <CopyField label="Issuer" value={oauthIssuer} />
              <small>An OAuth library finds the endpoints from it.</small>
            </div>
          </>
        )}
      </Loaded>
    </Section>
  );
}
