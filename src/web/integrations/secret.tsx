import { useState } from 'react';
import { Button } from '../ui/button';
import { CopyField } from '../ui/copy-field';
import { Form } from '../ui/form';
import { Notice } from '../ui/states';

interface SecretProps {
  label: string;
  /** Where it goes. */
  hint: string;
  /** Where it can be looked up later, if anywhere. */
  shownAt?: string;
  close: () => void;
}

/** A secret lives in its dialog's state, and goes with it. */
export const Secret = ({ label, hint, shownAt, value, close }: SecretProps & { value: string }) => (
  <div className="stack">
    <Notice tone="success">
      {shownAt ? `It is also shown ${shownAt}.` : 'Copy it now. It is not shown again.'}
    </Notice>
    <CopyField autoFocus {...{ label, value }} />
    <p className="muted">{hint}</p>
    <Button look="primary" onClick={close}>
      Done
    </Button>
  </div>
);

interface NewSecretProps extends SecretProps {
  submit: string;
  /** What making it does to the one before. */
  warning: string;
  make: () => Promise<string | null>;
}

/** Asks first, and then shows what was made. */
export function NewSecret({ submit, warning, make, ...secret }: NewSecretProps) {
  const [value, setValue] = useState<string | null>(null);
  if (value) return <Secret value={value} {...secret} />;
  return (
    <Form submit={submit} cancel="Go back" onCancel={secret.close} onSubmit={() => make().then(setValue)}>
      <p className="muted">{warning}</p>
    </Form>
  );
}
