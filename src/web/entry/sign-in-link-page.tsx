import { Link } from 'wouter';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { Form } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Loaded, Notice } from '../ui/states';
import { goOn, takeNext } from './next-page';

const LINK = graphql(`
  query SignInLink($token: String!) {
    signInLink(token: $token) {
      name
      email
      isRecovery
    }
  }
`);

const SPEND = graphql(`
  mutation SignInWithLink($token: String!) {
    signInWithLink(token: $token) {
      userId
    }
  }
`);

/** Mail filters open links, so only the button spends one. */
export default function SignInLinkPage({ params: { token } }: { params: { token: string } }) {
  const reading = useRead(LINK, { token });
  const spend = () => write(SPEND, { token }).then(() => goOn(takeNext()));

  return (
    <Loaded of={reading}>
      {({ signInLink: link }) =>
        link ? (
          <Sheet
            title={link.email ? 'Confirm your address' : 'Welcome to Guildhall'}
            lead={
              link.email
                ? `Use ${link.email} for the account of ${link.name}.`
                : `This link signs you in as ${link.name}.`
            }
          >
            {link.isRecovery && (
              <Notice>
                This ends the account's old password, sign-ins and keys. Set a new password afterwards.
              </Notice>
            )}
            <Form submit={link.email ? 'Confirm and sign in' : 'Sign in'} onSubmit={spend} />
          </Sheet>
        ) : (
          <Sheet title="This link no longer works" lead="A sign-in link works once, and for a short time.">
            <Link className="button primary" href="/sign-in">
              Go to sign-in
            </Link>
          </Sheet>
        )
      }
    </Loaded>
  );
}
