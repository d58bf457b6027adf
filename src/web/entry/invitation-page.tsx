import { useRef } from 'react';
import { Link } from 'wouter';
import { write } from '../api/client';
import { codeOf, UnansweredError } from '../api/failures';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { signInHref } from '../api/session-check';
import { SIGN_IN_OPTIONS } from '../api/sign-in-options';
import { EmailField, NewPasswordField } from '../ui/account-fields';
import { Field, Form, type FormValues } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Loaded } from '../ui/states';
import { goOn } from './next-page';
import { ProviderLinks } from './provider-links';
import { ACCOUNT, signIn } from './sign-in-operations';

const INVITATION = graphql(`
  query Invitation($token: String!) {
    invitation(token: $token) {
      guildId
      guildName
      inviterName
      email
    }
  }
`);

const ACCEPT = graphql(`
  mutation AcceptInvitation($token: String!) {
    invitationAccept(token: $token) {
      guildId
    }
  }
`);

const SIGN_UP = graphql(`
  mutation SignUp($token: String!, $input: SignUpInput!) {
    invitationSignUp(token: $token, input: $input) {
      guildId
    }
  }
`);

function Join({ token, guildId, email }: { token: string; guildId: string; email: string | null }) {
  const session = useRead(ACCOUNT, {});
  const ways = useRead(SIGN_IN_OPTIONS, {});
  const wasUnanswered = useRef(false);
  const enter = () => goOn(`/?guild=${encodeURIComponent(guildId)}`);

  async function signUp({ text }: FormValues) {
    const input = { name: text('name'), email: text('email'), password: text('password') };
    try {
      await write(SIGN_UP, { token, input });
    } catch (error) {
      const isRetry = wasUnanswered.current;
      wasUnanswered.current ||= error instanceof UnansweredError;
      if (!isRetry || error instanceof UnansweredError) throw error;
      // The first try may have made the account, and its cookie was lost with its answer.
      await signIn(input.email, input.password).catch(() => Promise.reject(error as Error));
    }
    enter();
  }

  if (codeOf(session.error) !== 'UNAUTHENTICATED')
    return (
      <Loaded of={session}>
        {({ viewer }) => (
          <>
            <Form submit="Join the workspace" onSubmit={() => write(ACCEPT, { token }).then(enter)}>
              <p>
                You are signed in as <strong>{viewer.name}</strong>.
              </p>
            </Form>
            <Link className="button quiet" href={signInHref()}>
              Use another account
            </Link>
          </>
        )}
      </Loaded>
    );
  return (
    <Loaded of={ways}>
      {({ signInOptions: options }) => (
        <>
          <ProviderLinks options={options} errand={{ invitation: token }} />
          {options.password && (
            <>
              <Form submit="Create an account and join" draft={`sign-up ${guildId}`} onSubmit={signUp}>
                <Field label="Name" name="name" autoComplete="name" required maxLength={200} />
                <EmailField autoComplete="username" defaultValue={email ?? ''} />
                <NewPasswordField label="Password" />
              </Form>
              <Link className="button quiet" href={signInHref()}>
                I already have an account
              </Link>
            </>
          )}
        </>
      )}
    </Loaded>
  );
}

export default function InvitationPage({ params: { token } }: { params: { token: string } }) {
  const reading = useRead(INVITATION, { token });
  return (
    <Loaded of={reading}>
      {({ invitation }) =>
        invitation ? (
          <Sheet title={`Join ${invitation.guildName}`} lead={`${invitation.inviterName} has invited you.`}>
            <Join token={token} {...invitation} />
          </Sheet>
        ) : (
          <Sheet
            title="This invitation no longer works"
            lead="It was used, was withdrawn or has expired. If you have used it yourself, go on and sign in. Otherwise ask for a new one."
          >
            <Link className="button plain" href="/">
              Go to Guildhall
            </Link>
          </Sheet>
        )
      }
    </Loaded>
  );
}
