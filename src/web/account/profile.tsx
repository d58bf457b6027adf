import { SENDS_MAIL } from '../api/sends-mail';
import { SIGN_IN_OPTIONS } from '../api/sign-in-options';
import { useAction } from '../api/use-action';
import { useRead } from '../api/use-read';
import { EmailField, NewPasswordField } from '../ui/account-fields';
import { Button } from '../ui/button';
import { Field, Form, type FormValues } from '../ui/form';
import { Loaded, Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { CurrentPassword } from './current-password';
import { LinkedAccounts } from './linked-accounts';
import { saveAddress, updateViewer } from './own-account';
import { OwnLanguage } from './own-language';
import { OwnZone } from './own-zone';
import { type AccountProps, Section } from './section';

function Name({ viewer, reloadViewer }: AccountProps) {
  async function save({ text, onlyChanged }: FormValues) {
    await updateViewer(onlyChanged({ name: text('name') }));
    await reloadViewer();
    toast('Your name is saved.');
  }
  return (
    <Section title="Name" lead="It is what others see.">
      <Form submit="Save name" draft="own name" onSubmit={save}>
        <Field
          label="Your name"
          name="name"
          defaultValue={viewer.name}
          autoComplete="name"
          required
          maxLength={200}
        />
      </Form>
    </Section>
  );
}

function PendingAddress({ viewer: { email, pendingEmail }, reloadViewer }: AccountProps) {
  const sendsMail = useRead(SENDS_MAIL, {}).data?.sendsMail;
  const { run, busy, error } = useAction();
  const cancel = () => updateViewer({ email }).then(reloadViewer);
  return (
    <Notice>
      <div className="row wrap">
        <p className="grow">
          {pendingEmail} counts once you open its link.{' '}
          {sendsMail === false &&
            'This server has no mail server, so ask its operator for the link in the outbox.'}
          {sendsMail && 'If no mail with it comes, save the address again for a new one.'} {error}
        </p>
        {email && (
          <Button busy={busy} onClick={() => run(cancel)}>
            Cancel the change
          </Button>
        )}
      </div>
    </Notice>
  );
}

function Address({ signsIn, ...props }: AccountProps & { signsIn: boolean }) {
  const { viewer, reloadViewer } = props;
  async function save({ text, optional, changed }: FormValues) {
    // Saving a pending address again asks for a new link.
    if (changed('email') || viewer.pendingEmail)
      await saveAddress(viewer, text('email'), optional('currentPassword'));
    await reloadViewer();
    toast('Your address is saved.');
  }
  return (
    <Section
      title="Email"
      lead={signsIn ? 'You sign in with it, and notices go there.' : 'Notices go there.'}
    >
      {viewer.pendingEmail && <PendingAddress {...props} />}
      <Form submit="Save address" draft="own address" onSubmit={save}>
        <EmailField label="Address" defaultValue={viewer.pendingEmail ?? viewer.email ?? ''} />
        {viewer.needsCurrentPassword && <CurrentPassword />}
      </Form>
    </Section>
  );
}

function Password({ viewer, reloadViewer }: AccountProps) {
  async function save({ text, optional }: FormValues, form: HTMLFormElement) {
    await updateViewer({ password: text('password'), currentPassword: optional('currentPassword') });
    form.reset();
    await reloadViewer();
    toast('Your password is saved.');
  }
  return (
    <Section title="Password" lead="A new one signs your other browsers out.">
      <Form submit={viewer.hasPassword ? 'Change password' : 'Set password'} onSubmit={save}>
        {viewer.needsCurrentPassword && <CurrentPassword required />}
        <NewPasswordField />
      </Form>
    </Section>
  );
}

export function Profile(props: AccountProps) {
  const { email, pendingEmail } = props.viewer;
  const reading = useRead(SIGN_IN_OPTIONS, {});
  const options = reading.data?.signInOptions;
  return (
    <>
      {options?.providers.length === 0 && !email && !pendingEmail && (
        <Notice>Add an address and a password, so that you can sign in again.</Notice>
      )}
      <Name {...props} />
      <OwnZone />
      <OwnLanguage />
      <Address {...props} signsIn={options?.password ?? true} />
      <Loaded of={reading}>
        {({ signInOptions: { password, providers } }) => (
          <>
            {password && <Password {...props} />}
            <LinkedAccounts {...props} providers={providers} />
          </>
        )}
      </Loaded>
    </>
  );
}
