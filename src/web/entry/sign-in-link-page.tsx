import { useState } from 'react';
import { Link } from 'wouter';
import { read, write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { keepDraft, readDraft } from '../ui/drafts';
import { Check, Form, type FormValues } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Loaded, Notice } from '../ui/states';
import { ERRAND, type Errand, goOn } from './next-page';
import { ACCOUNT } from './sign-in-operations';

const LINK = graphql(`
  query SignInLink($token: String!) {
    signInLink(token: $token) {
      name
      email
      isRecovery
    }
    signInOptions {
      password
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
  const [errand] = useState(() => readDraft<Errand>(ERRAND));
  const hasPasswords = reading.data?.signInOptions.password;

  async function spend({ checked }: FormValues) {
    await write(SPEND, { token }, { repeatable: true });
    keepDraft(ERRAND, undefined);
    // Their profile is where they link the account that signs them in next time.
    if (!hasPasswords) return goOn('/account/profile');
    // The link is spent, so a failure here must not lead back to its button.
    const account = await read(ACCOUNT, {}).catch(() => undefined);
    const next = errand?.next ?? '/';
    const needsPassword = checked('newPassword') || account?.viewer.hasPassword === false;
    goOn(needsPassword ? `/sign-in?${new URLSearchParams({ step: 'password', next })}` : next);
  }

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
                This ends the account's old password, sign-ins and keys. You choose a new password next.
              </Notice>
            )}
            <Form submit={link.email ? 'Confirm and sign in' : 'Sign in'} onSubmit={spend}>
              {!link.email && hasPasswords && (
                <Check
                  name="newPassword"
                  label="Choose a new password next"
                  defaultChecked={errand?.forgotPassword}
                />
              )}
            </Form>
          </Sheet>
        ) : (
          <Sheet title="This link no longer works" lead="A sign-in link works once, and for a short time.">
            <Link className="button primary" href="/sign-in">
              Get a new link
            </Link>
          </Sheet>
        )
      }
    </Loaded>
  );
}
