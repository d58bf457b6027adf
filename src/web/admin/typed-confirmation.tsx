import type { ReactNode } from 'react';
import { Field, Form, type FormValues } from '../ui/form';

interface TypedConfirmationProps {
  /** What must be typed. */
  name: string;
  confirm: string;
  onConfirm: () => Promise<unknown>;
  close: () => void;
  children: ReactNode;
}

/** A page shows several spaces as one, and a letter with an accent has two spellings. */
const asRead = (text: string) => text.normalize().replace(/\s+/g, ' ').trim();

/** For what destroys much: it goes ahead only once the name has been typed. */
export function TypedConfirmation({ name, confirm, onConfirm, close, children }: TypedConfirmationProps) {
  async function check({ text }: FormValues) {
    if (asRead(text('typed')) !== asRead(name))
      throw new Error('That is not its name, so nothing was deleted.');
    await onConfirm();
    close();
  }
  return (
    <Form submit={confirm} look="danger" cancel="Go back" onCancel={close} onSubmit={check}>
      <p className="muted">{children}</p>
      <Field
        label={`Type “${name}” to confirm`}
        name="typed"
        autoComplete="off"
        autoCapitalize="none"
        required
      />
    </Form>
  );
}
