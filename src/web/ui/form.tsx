import { type ComponentProps, type ReactNode, useId } from 'react';
import { useAction } from '../api/use-action';
import { Button, type ButtonProps } from './button';
import { Notice } from './states';

export class FormValues {
  constructor(private readonly data: FormData) {}

  all = (name: string) => this.data.getAll(name).filter((value) => typeof value === 'string');
  text = (name: string) => this.all(name)[0] ?? '';
  optional = (name: string) => this.text(name) || undefined;
  number = (name: string) => (this.text(name) ? Number(this.text(name)) : null);
  checked = (name: string) => this.data.has(name);
}

interface FormProps {
  submit: string;
  look?: ButtonProps['look'];
  onSubmit: (values: FormValues, form: HTMLFormElement) => unknown;
  onCancel?: () => void;
  /** What the button for `onCancel` says. */
  cancel?: string;
  children?: ReactNode;
}

/** Sends once at a time. A refusal shows above the button, and what was typed stays. */
export function Form({
  submit,
  look = 'primary',
  onSubmit,
  onCancel,
  cancel = 'Cancel',
  children,
}: FormProps) {
  const { run, busy, error } = useAction();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        run(() => onSubmit(new FormValues(new FormData(form)), form));
      }}
    >
      {children}
      {error && <Notice tone="danger">{error}</Notice>}
      <div className="form-actions">
        {onCancel && <Button onClick={onCancel}>{cancel}</Button>}
        <Button type="submit" look={look} busy={busy}>
          {submit}
        </Button>
      </div>
    </form>
  );
}

export function Field({ label, hint, ...input }: ComponentProps<'input'> & { label: string; hint?: string }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} className="input" aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function SelectField({ label, ...select }: ComponentProps<'select'> & { label: string }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} className="input" {...select} />
    </div>
  );
}

export const Check = ({ label, ...input }: ComponentProps<'input'> & { label: ReactNode }) => (
  <label className="check">
    <input type="checkbox" {...input} />
    <span>{label}</span>
  </label>
);

export function TextField({ label, ...textarea }: ComponentProps<'textarea'> & { label: string }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} className="input tall" dir="auto" {...textarea} />
    </div>
  );
}
