import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { Field, Form, type FormValues } from '../ui/form';
import { Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { type AccountProps, Section } from './section';

const UPDATE = graphql(`
  mutation UpdateViewer($input: ViewerUpdateInput!) {
    viewerUpdate(input: $input) {
      id
    }
  }
`);

const VOUCH = graphql(`
  mutation VouchForAddress($id: ID!, $email: String!) {
    userUpdate(id: $id, input: { email: $email }) {
      id
    }
  }
`);

export function Profile({ viewer, reloadViewer }: AccountProps) {
  const currentPassword = viewer.needsCurrentPassword && (
    <Field label="Current password" name="current" type="password" autoComplete="current-password" required />
  );

  // A first operator seldom has a mail server yet, so their first address counts at once.
  const vouches = viewer.isOperator && !viewer.email && !viewer.needsCurrentPassword;

  async function saveName({ text }: FormValues) {
    await write(UPDATE, { input: { name: text('name') } });
    await reloadViewer();
    toast('Your name is saved.');
  }

  async function saveEmail({ text, optional }: FormValues) {
    const email = text('email');
    if (vouches) await write(VOUCH, { id: viewer.id, email });
    else await write(UPDATE, { input: { email, currentPassword: optional('current') } });
    await reloadViewer();
    if (vouches || email === viewer.email) toast('Your address is saved.');
  }

  async function savePassword({ text, optional }: FormValues, form: HTMLFormElement) {
    await write(UPDATE, { input: { password: text('password'), currentPassword: optional('current') } });
    form.reset();
    await reloadViewer();
    toast('Your password is saved.');
  }

  return (
    <>
      {!viewer.email && !viewer.pendingEmail && (
        <Notice>Add an address and a password, so that you can sign in again.</Notice>
      )}
      <Section title="Name">
        <Form submit="Save name" onSubmit={saveName}>
          <Field
            label="What others see"
            name="name"
            defaultValue={viewer.name}
            autoComplete="name"
            required
            maxLength={200}
          />
        </Form>
      </Section>
      <Section title="Email" lead="You sign in with it, and notices go there.">
        {viewer.pendingEmail && (
          <Notice>
            {viewer.pendingEmail} counts once you open the link that was mailed to it.
            {viewer.email && ` To cancel that, save ${viewer.email} again.`}
          </Notice>
        )}
        <Form submit="Save address" onSubmit={saveEmail}>
          <Field
            label="Address"
            name="email"
            inputMode="email"
            autoComplete="email"
            autoCapitalize="none"
            defaultValue={viewer.pendingEmail ?? viewer.email ?? ''}
            required
          />
          {currentPassword}
        </Form>
      </Section>
      <Section title="Password" lead="A new one signs your other browsers out.">
        <Form submit={viewer.hasPassword ? 'Change password' : 'Set password'} onSubmit={savePassword}>
          {currentPassword}
          <Field
            label="New password"
            name="password"
            type="password"
            autoComplete="new-password"
            required
            minLength={8}
            hint="At least 8 characters."
          />
        </Form>
      </Section>
    </>
  );
}
