import { useEffect, useState } from 'react';
import { graphql } from '../../client/graphql';
import { read, write } from '../api/client';
import { SENDS_MAIL } from '../api/sends-mail';
import { SIGN_IN_OPTIONS, type SignInOptions } from '../api/sign-in-options';
import { whoIsSignedIn } from '../api/session-check';
import { lastUser, setTabUser } from '../api/tab-user';
import { useRead } from '../api/use-read';
import { useQueryParam } from '../shell/use-query-param';
import { EmailField } from '../ui/account-fields';
import { Button } from '../ui/button';
import { keepDraft } from '../ui/drafts';
import { Field, Form, type FormValues } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Loaded, Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { ChoosePassword } from './choose-password';
import { ERRAND, type Errand, goOn } from './next-page';
import { ProviderLinks } from './provider-links';
import { signIn } from './sign-in-operations';

const REQUEST_LINK = graphql(`
  mutation RequestSignInLink($email: String!) {
    signInLinkRequest(email: $email)
  }
`);

/** Whether someone was signed in in this browser, is no longer, and did not sign out. */
function useSignInEnded(): boolean {
  const [hasEnded, setEnded] = useState(false);
  useEffect(() => {
    setTabUser(undefined);
    if (lastUser()) void whoIsSignedIn().then((id) => setEnded(id === null));
  }, []);
  return hasEnded;
}

interface Sent {
  email: string;
  sendsMail: boolean;
}

function LinkSent({ email, sendsMail, onBack }: Sent & { onBack: () => void }) {
  const resend = () => write(REQUEST_LINK, { email }).then(() => toast('Another link was asked for.'));
  if (!sendsMail)
    return (
      <Sheet title="Ask the operator for your link">
        <Notice>
          This server has no mail server, so nothing was sent. If {email} has an account, its link is in the
          server’s outbox, and works for an hour.
        </Notice>
        <Button onClick={onBack}>Back</Button>
      </Sheet>
    );
  return (
    <Sheet title="Check your mail">
      <Form submit="Send it again" look="plain" cancel="Back" onSubmit={resend} onCancel={onBack}>
        <Notice tone="success">
          If {email} has an account, a link is on its way. It works once, within the hour.
        </Notice>
        <p className="muted">If none comes, look among your spam, or ask the server’s operator for one.</p>
      </Form>
    </Sheet>
  );
}

function SignIn({ next, options }: { next: string | null; options: SignInOptions }) {
  const hasEnded = useSignInEnded();
  const [way, setWay] = useState<'password' | 'link' | 'forgot'>('password');
  const [sent, setSent] = useState<Sent>();
  const [lastEmail, setLastEmail] = useState('');

  async function submit({ text }: FormValues) {
    const email = text('email');
    if (way === 'password') return signIn(email, text('password')).then(() => goOn(next));
    const { sendsMail } = await read(SENDS_MAIL, {});
    await write(REQUEST_LINK, { email });
    keepDraft(ERRAND, { next, forgotPassword: way === 'forgot' } satisfies Errand);
    setLastEmail(email);
    setSent({ email, sendsMail });
  }

  if (sent) return <LinkSent {...sent} onBack={() => setSent(undefined)} />;
  const opening = (
    <>
      {hasEnded && <Notice>Your sign-in has ended. Sign in again to go on where you were.</Notice>}
      {way !== 'forgot' && <ProviderLinks options={options} errand={next ? { next } : {}} />}
    </>
  );
  if (!options.password) return <Sheet title="Sign in to Guildhall">{opening}</Sheet>;
  return (
    <Sheet
      title={way === 'forgot' ? 'Forgot your password?' : 'Sign in to Guildhall'}
      lead={way === 'forgot' && 'A link by mail signs you in, and lets you choose a new one.'}
    >
      {opening}
      <Form submit={way === 'password' ? 'Sign in' : 'Send the link'} onSubmit={submit}>
        <EmailField autoComplete="username" defaultValue={lastEmail} autoFocus />
        {way === 'password' && (
          <Field label="Password" name="password" type="password" autoComplete="current-password" required />
        )}
      </Form>
      <div className="other-ways">
        <Button look="quiet" onClick={() => setWay(way === 'password' ? 'link' : 'password')}>
          {way === 'password' ? 'Email me a sign-in link instead' : 'Use a password instead'}
        </Button>
        {way === 'password' && (
          <Button look="quiet" onClick={() => setWay('forgot')}>
            Forgot your password?
          </Button>
        )}
      </div>
    </Sheet>
  );
}

export default function SignInPage() {
  const next = useQueryParam('next');
  const reading = useRead(SIGN_IN_OPTIONS, {});
  if (useQueryParam('step') === 'password') return <ChoosePassword next={next} />;
  return (
    <Loaded of={reading}>{({ signInOptions }) => <SignIn next={next} options={signInOptions} />}</Loaded>
  );
}
