import { graphql } from '../../client/graphql';
import { write } from '../api/client';
import type { SignInOptions } from '../api/sign-in-options';
import { useRead } from '../api/use-read';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Form, type FormValues } from '../ui/form';
import { Loaded } from '../ui/states';
import { toast } from '../ui/toasts';
import { CurrentPassword } from './current-password';
import { type AccountProps, Row, Section } from './section';

const IDENTITIES = graphql(`
  query OwnIdentities {
    viewer {
      id
      identities {
        id
        provider
        label
        signsIn
      }
    }
  }
`);

const START_LINKING = graphql(`
  mutation StartLinking($provider: IdentityProvider!, $currentPassword: String) {
    identityLinkStart(provider: $provider, currentPassword: $currentPassword)
  }
`);

const UNLINK = graphql(`
  mutation Unlink($id: ID!) {
    identityUnlink(id: $id)
  }
`);

type Providers = SignInOptions['providers'];

function LinkButton({ provider, needsPassword }: { provider: Providers[number]; needsPassword: boolean }) {
  async function link({ optional }: FormValues) {
    const variables = { provider: provider.id, currentPassword: optional('currentPassword') };
    location.assign((await write(START_LINKING, variables, { repeatable: true })).identityLinkStart);
  }
  return (
    <DialogButton label="Link" aria-label={`Link ${provider.name}`} title={`Link ${provider.name}`}>
      {(close) => (
        <Form submit={`Continue to ${provider.name}`} onSubmit={link} onCancel={close}>
          <p className="muted">The account that you sign in to there will open this one from then on.</p>
          {provider.id === 'DISCORD' && (
            <p className="muted">
              If a command in Discord has made you a second account, nothing will open that one any more. Its
              tasks stay in the workspace.
            </p>
          )}
          {needsPassword && <CurrentPassword required />}
        </Form>
      )}
    </DialogButton>
  );
}

/** Shows nothing on a server that has never had a provider. */
export function LinkedAccounts({ viewer, providers }: AccountProps & { providers: Providers }) {
  const reading = useRead(IDENTITIES, {});
  if (providers.length === 0 && !reading.data?.viewer.identities.length) return null;

  async function unlink(id: string) {
    await write(UNLINK, { id });
    await reading.reload();
    toast('The account is unlinked.');
  }

  return (
    <Section title="Linked accounts" lead="Each one signs you in.">
      <Loaded of={reading}>
        {({ viewer: { identities } }) => (
          <ul className="list">
            {identities.map(({ id, provider, label, signsIn }) => (
              <Row
                key={id}
                name={(signsIn && providers.find((each) => each.id === provider)?.name) || label}
                facts={[signsIn ? label : 'This server no longer uses its provider']}
              >
                <ConfirmButton
                  label="Unlink"
                  aria-label={`Unlink ${label}`}
                  title={`Unlink ${label}?`}
                  confirm="Unlink"
                  onConfirm={() => unlink(id)}
                >
                  It will no longer sign you in.
                  {provider === 'DISCORD' && ' Nor will its commands in Discord act as you.'}
                </ConfirmButton>
              </Row>
            ))}
            {providers
              .filter(({ id }) => !identities.some(({ provider, signsIn }) => signsIn && provider === id))
              .map((provider) => (
                <Row key={provider.id} name={provider.name} facts={['Not linked']}>
                  <LinkButton provider={provider} needsPassword={viewer.needsCurrentPassword} />
                </Row>
              ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
