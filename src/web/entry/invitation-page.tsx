import { Link } from 'wouter';
import { write } from '../api/client';
import { codeOf } from '../api/failures';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { signInHref } from '../api/session-check';
import { VIEWER } from '../shell/session';
import { Field, Form, type FormValues } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Loaded } from '../ui/states';
import { goOn } from './next-page';

const INVITATION = graphql(`
  query Invitation($token: String!) {
    invitation(token: $token) {
      guildName
      inviterName
      email
    }
  }
`);

const ACCEPT = graphql(`
  mutation AcceptInvitation($token: String!) {
    joined: invitationAccept(token: $token) {
      guildId
    }
  }
`);

const SIGN_UP = graphql(`
  mutation SignUp($token: String!, $input: SignUpInput!) {
    joined: invitationSignUp(token: $token, input: $input) {
      guildId
    }
  }
`);

const enter = ({ joined }: { joined: { guildId: string } }) =>
  goOn(`/?guild=${encodeURIComponent(joined.guildId)}`);

function Join({ token, email }: { token: string; email: string | null }) {
  const session = useRead(VIEWER, {});

  function signUp({ text }: FormValues) {
    const input = { name: text('name'), email: text('email'), password: text('password') };
    return write(SIGN_UP, { token, input }).then(enter);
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
    <>
      <Form submit="Create an account and join" onSubmit={signUp}>
        <Field label="Name" name="name" autoComplete="name" required maxLength={200} />
        <Field
          label="Email"
          name="email"
          inputMode="email"
          autoComplete="username"
          autoCapitalize="none"
          defaultValue={email ?? ''}
          required
        />
        <Field
          label="Password"
          name="password"
          type="password"
          autoComplete="new-password"
          required
          minLength={8}
          hint="At least 8 characters."
        />
      </Form>
      <Link className="button quiet" href={signInHref()}>
        I already have an account
      </Link>
    </>
  );
}

export default function InvitationPage({ params: { token } }: { params: { token: string } }) {
  const reading = useRead(INVITATION, { token });
  return (
    <Loaded of={reading}>
      {({ invitation }) =>
        invitation ? (
          <Sheet title={`Join ${invitation.guildName}`} lead={`${invitation.inviterName} has invited you.`}>
            <Join token={token} email={invitation.email} />
          </Sheet>
        ) : (
          <Sheet
            title="This invitation no longer works"
            lead="It was used, was withdrawn or has expired. Ask for a new one."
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
