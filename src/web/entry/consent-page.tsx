import { Check } from 'lucide-react';
import { useState } from 'react';
import { write } from '../api/client';
import { RefusedError } from '../../client/errors';
import { graphql } from '../../client/graphql';
import { useAction } from '../api/use-action';
import { useRead } from '../api/use-read';
import { SignedIn, type Viewer } from '../shell/session';
import { Button } from '../ui/button';
import { SelectField } from '../ui/form';
import { SCOPES } from '../ui/scopes';
import { Sheet } from '../ui/sheet';
import { Failure, Loading, Notice } from '../ui/states';

const REQUEST = graphql(`
  query ConsentRequest($request: OAuthRequestInput!) {
    oauthRequest(request: $request) {
      client {
        id
        name
        selfRegistered
        publisher
      }
      scopes
      redirectHost
      problem
    }
    oauthGrants {
      client {
        id
      }
    }
  }
`);

const DECIDE = graphql(`
  mutation Consent($request: OAuthRequestInput!, $decision: OAuthDecision!, $guildId: ID) {
    oauthAuthorize(request: $request, decision: $decision, guildId: $guildId)
  }
`);

const Flaw = ({ children }: { children: string }) => (
  <>
    <Notice tone="danger">
      The app that sent you here is not set up correctly. Nothing was shared with it.
    </Notice>
    <small>For its developer: {children}</small>
  </>
);

/** Anyone can give an app any name. Only a document's host, and the host that gets the answer, cannot be made up. */
const Unverified = ({ publisher }: { publisher: string | null }) => (
  <Notice>
    <strong>This app is unverified.</strong>{' '}
    {publisher ? (
      <>
        Its name comes from <strong>{publisher}</strong>.
      </>
    ) : (
      'It registered itself, and chose its own name.'
    )}{' '}
    Allow it only if you have just asked it to connect.
  </Notice>
);

function Consent({ viewer }: { viewer: Viewer }) {
  const query = new URLSearchParams(location.search);
  const request = {
    clientId: query.get('client_id') ?? '',
    redirectUri: query.get('redirect_uri') ?? '',
    scope: query.get('scope') ?? '',
    state: query.get('state'),
    responseType: query.get('response_type'),
    codeChallenge: query.get('code_challenge'),
    codeChallengeMethod: query.get('code_challenge_method'),
    resource: query.get('resource'),
  };
  const [guildId, setGuildId] = useState(
    viewer.guilds.find(({ id }) => id === query.get('guild_id'))?.id ?? null,
  );
  const { data, error, reload } = useRead(REQUEST, { request });
  const action = useAction();
  const decide = (decision: 'APPROVE' | 'DENY') => () =>
    action.run(async () =>
      location.replace(
        (await write(DECIDE, { request, decision, guildId }, { repeatable: true })).oauthAuthorize,
      ),
    );

  // An unknown app or return address is never redirected to.
  if (error instanceof RefusedError && error.code === 'VALIDATION_FAILED')
    return (
      <Sheet title="This request cannot be approved">
        <Flaw>{error.message}</Flaw>
      </Sheet>
    );
  if (!data) return error ? <Failure error={error} retry={reload} /> : <Loading />;

  const { client, scopes, redirectHost, problem } = data.oauthRequest;
  const failure = action.error && <Notice tone="danger">{action.error}</Notice>;
  if (problem)
    return (
      <Sheet
        title="This request cannot be approved"
        lead={`It came from ${client.name}, at ${redirectHost}.`}
      >
        <Flaw>{problem}</Flaw>
        {failure}
        <Button onClick={decide('DENY')}>Back to the app</Button>
      </Sheet>
    );
  return (
    <Sheet title={`Allow ${client.name} to use your account?`} lead={`You are signed in as ${viewer.name}.`}>
      {client.selfRegistered && <Unverified publisher={client.publisher} />}
      <ul className="list" aria-label="What it may do">
        {scopes.map((scope) => (
          <li key={scope}>
            <Check aria-hidden />
            <span className="grow">{SCOPES[scope]}</span>
          </li>
        ))}
      </ul>
      <SelectField
        label="Where"
        name="guildId"
        value={guildId ?? ''}
        onChange={({ target }) => setGuildId(target.value || null)}
      >
        <option value="">All of your workspaces, now and later</option>
        {viewer.guilds.map(({ id, name }) => (
          <option key={id} value={id}>
            Only {name}
          </option>
        ))}
      </SelectField>
      {data.oauthGrants.some((grant) => grant.client.id === client.id) && (
        <Notice tone="warning">
          You have allowed this app before, and it keeps that access whatever you choose here. To give it
          less, first revoke it under Apps, in your settings.
        </Notice>
      )}
      <p className="muted">
        This holds until you end it on your account page. You will be sent to <strong>{redirectHost}</strong>.
      </p>
      {failure}
      <div className="form-actions">
        <Button onClick={decide('DENY')}>Deny</Button>
        <Button look="primary" busy={action.busy} onClick={decide('APPROVE')}>
          Allow
        </Button>
      </div>
    </Sheet>
  );
}

export default function ConsentPage() {
  return <SignedIn>{({ viewer }) => <Consent viewer={viewer} />}</SignedIn>;
}
