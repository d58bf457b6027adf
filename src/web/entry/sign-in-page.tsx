import { useEffect, useState } from 'react';
import { write } from '../api/client';
import { lastUser, setTabUser } from '../api/tab-user';
import { graphql } from '../../client/graphql';
import { useQueryParam } from '../shell/use-query-param';
import { Button } from '../ui/button';
import { Field, Form, type FormValues } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Notice } from '../ui/states';
import { goOn, rememberNext } from './next-page';

const SIGN_IN = graphql(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      userId
    }
  }
`);

const REQUEST_LINK = graphql(`
  mutation RequestSignInLink($email: String!) {
    signInLinkRequest(email: $email)
  }
`);

export default function SignInPage() {
  const next = useQueryParam('next');
  const [byLink, setByLink] = useState(false);
  const [sentTo, setSentTo] = useState<string>();
  const [hasEnded] = useState(() => lastUser() !== undefined);
  useEffect(() => setTabUser(undefined), []);

  async function submit(values: FormValues) {
    const email = values.text('email');
    if (byLink) {
      await write(REQUEST_LINK, { email });
      rememberNext(next);
      return setSentTo(email);
    }
    await write(SIGN_IN, { input: { email, password: values.text('password') } }, { repeatable: true });
    goOn(next);
  }

  if (sentTo)
    return (
      <Sheet title="Check your mail">
        <Notice tone="success">
          If {sentTo} has an account, a link is on its way. It works once, within the hour.
        </Notice>
        <Button onClick={() => setSentTo(undefined)}>Back</Button>
      </Sheet>
    );
  return (
    <Sheet title="Sign in to Guildhall">
      {hasEnded && <Notice>Your sign-in has ended. Sign in again to go on where you were.</Notice>}
      <Form submit={byLink ? 'Send the link' : 'Sign in'} onSubmit={submit}>
        <Field
          label="Email"
          name="email"
          inputMode="email"
          autoComplete="username"
          autoCapitalize="none"
          required
          autoFocus
        />
        {!byLink && (
          <Field label="Password" name="password" type="password" autoComplete="current-password" required />
        )}
      </Form>
      <Button look="quiet" onClick={() => setByLink(!byLink)}>
        {byLink ? 'Use a password instead' : 'Email me a sign-in link instead'}
      </Button>
    </Sheet>
  );
}
