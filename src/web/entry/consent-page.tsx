import { Check } from 'lucide-react';
import { write } from '../api/client';
import { RefusedError } from '../../client/errors';
import { graphql } from '../../client/graphql';
import { useAction } from '../api/use-action';
import { useRead } from '../api/use-read';
import { SignedIn, type Viewer } from '../shell/session';
import { Button } from '../ui/button';
import { SCOPES } from '../ui/scopes';
import { Sheet } from '../ui/sheet';
import { Failure, Loading, Notice } from '../ui/states';

const REQUEST = graphql(`
  query ConsentRequest($request: OAuthRequestInput!) {
    oauthRequest(request: $request) {
      client {
        name
      }
      scopes
      redirectHost
      problem
    }
  }
`);

const DECIDE = graphql(`
  mutation Consent($request: OAuthRequestInput!, $decision: OAuthDecision!) {
    oauthAuthorize(request: $request, decision: $decision)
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
  };
  const { data, error, reload } = useRead(REQUEST, { request });
  const action = useAction();
  const decide = (decision: 'APPROVE' | 'DENY') => () =>
    action.run(async () =>
      location.replace((await write(DECIDE, { request, decision }, { repeatable: true })).oauthAuthorize),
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
      <ul className="list" aria-label="What it may do">
        {scopes.map((scope) => (
          <li key={scope}>
            <Check aria-hidden />
            <span className="grow">{SCOPES[scope]}</span>
          </li>
        ))}
      </ul>
      <p className="muted">
        This holds in all of your workspaces, until you end it on your account page. You will be sent to{' '}
        <strong>{redirectHost}</strong>.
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
  return <SignedIn>{(viewer) => <Consent viewer={viewer} />}</SignedIn>;
}
