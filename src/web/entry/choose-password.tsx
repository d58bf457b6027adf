import { Redirect } from 'wouter';
import { saveAddress, updateViewer } from '../account/own-account';
import { codeOf } from '../api/failures';
import { useRead } from '../api/use-read';
import { EmailField, NewPasswordField } from '../ui/account-fields';
import { Button } from '../ui/button';
import { Form, type FormValues } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Loaded } from '../ui/states';
import { goOn } from './next-page';
import { ACCOUNT } from './sign-in-operations';

/** Follows a sign-in by link, which allows one new password within the hour. */
export function ChoosePassword({ next }: { next: string | null }) {
  const reading = useRead(ACCOUNT, {});
  if (codeOf(reading.error) === 'UNAUTHENTICATED') return <Redirect replace to="/sign-in" />;
  return (
    <Loaded of={reading}>
      {({ viewer }) => {
        const address = viewer.email ?? viewer.pendingEmail;
        async function save({ text }: FormValues) {
          if (!address) await saveAddress(viewer, text('email'));
          await updateViewer({ password: text('password') });
          goOn(next);
        }
        return (
          <Sheet
            title={viewer.hasPassword ? 'Choose a new password' : 'Choose a password'}
            lead={`You are signed in as ${viewer.name}. With a password you need no link next time.`}
          >
            <Form submit="Set password" onSubmit={save}>
              <EmailField
                autoComplete="username"
                defaultValue={address ?? ''}
                readOnly={!!address}
                autoFocus={!address}
              />
              <NewPasswordField autoFocus={!!address} />
            </Form>
            <Button look="quiet" onClick={() => goOn(next)}>
              Not now
            </Button>
          </Sheet>
        );
      }}
    </Loaded>
  );
}
