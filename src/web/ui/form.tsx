import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { type FieldProblem, RefusedError } from '../../client/errors';
import { sentenceFor } from '../api/failures';
import { useAction } from '../api/use-action';
import { Button, type ButtonProps } from './button';
import { keepDraft } from './drafts';
import { beginSave, changedNames, controlsOf, keepFields, restoreFields, useFollowing } from './form-state';
import { Notice } from './states';

export class FormValues {
  constructor(
    private readonly data: FormData,
    private readonly changedNames: ReadonlySet<string>,
  ) {}

  all = (name: string) => this.data.getAll(name).filter((value) => typeof value === 'string');
  text = (name: string) => this.all(name)[0] ?? '';
  optional = (name: string) => this.text(name) || undefined;
  number = (name: string) => (this.text(name) ? Number(this.text(name)) : null);
  checked = (name: string) => this.data.has(name);
  /** Whether a field differs from its stored value, which is its `defaultValue`. */
  changed = (name: string) => this.changedNames.has(name);
  /** Of an input whose keys are the names of fields, the part that was changed. */
  onlyChanged = <Input extends object>(input: Input) =>
    Object.fromEntries(Object.entries(input).filter(([name]) => this.changed(name))) as Partial<Input>;
}

const Problems = createContext<FieldProblem[]>([]);

interface FormProps {
  submit: string;
  look?: ButtonProps['look'];
  onSubmit: (values: FormValues, form: HTMLFormElement) => unknown;
  onCancel?: () => void;
  /** What the button for `onCancel` says. */
  cancel?: string;
  /** Keeps what is typed, passwords apart, under this key until it is saved or cancelled. */
  draft?: string;
  /** Stands beside the buttons. */
  note?: ReactNode;
  children?: ReactNode;
}

/**
 * Sends once at a time, and what was typed stays. Name each field as the API's input does: a refusal then shows
 * beside the field that it is about, and any other above the button.
 */
export function Form({
  submit,
  look = 'primary',
  onSubmit,
  onCancel,
  cancel = 'Cancel',
  draft,
  note,
  children,
}: FormProps) {
  const ref = useRef<HTMLFormElement>(null);
  const { run, busy, error } = useAction();
  const [problems, setProblems] = useState<FieldProblem[]>([]);
  useLayoutEffect(() => {
    if (draft && ref.current) restoreFields(ref.current, draft);
  });

  async function send(form: HTMLFormElement) {
    setProblems([]);
    const saved = beginSave(form);
    try {
      await onSubmit(new FormValues(new FormData(form), changedNames(form)), form);
    } catch (failure) {
      const details = failure instanceof RefusedError ? failure.details : [];
      const fields = controlsOf(form).filter((control) => control.matches('.field > *'));
      const refused = details.map(({ field }) => fields.find(({ name }) => name === field));
      setProblems(details);
      refused.find(Boolean)?.focus();
      if (refused.length > 0 && refused.every(Boolean)) return;
      throw failure;
    }
    saved();
    if (draft) keepFields(form, draft);
  }

  return (
    <form
      key={draft}
      ref={ref}
      className="stack"
      onChange={({ currentTarget }) => draft && keepFields(currentTarget, draft)}
      onSubmit={(event) => {
        event.preventDefault();
        // React would pass it from a dialog to a form around the dialog's button.
        event.stopPropagation();
        const form = event.currentTarget;
        run(() => send(form));
      }}
    >
      <Problems value={problems}>{children}</Problems>
      {error && <Notice tone="danger">{error}</Notice>}
      <div className="form-actions">
        {note && <small>{note}</small>}
        {onCancel && (
          <Button
            onClick={() => {
              if (draft) keepDraft(draft, undefined);
              onCancel();
            }}
          >
            {cancel}
          </Button>
        )}
        <Button type="submit" look={look} busy={busy}>
          {submit}
        </Button>
      </div>
    </form>
  );
}

interface Labels {
  label: string;
  hint?: string;
}

interface LabelledProps extends Labels {
  name?: string;
  children: (control: Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>) => ReactNode;
}

function Labelled({ label, hint, name, children }: LabelledProps) {
  const id = useId();
  const problem = use(Problems).find(({ field }) => field === name);
  const noteId = problem || hint ? `${id}-note` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': noteId, 'aria-invalid': problem && true })}
      {problem && (
        <small id={noteId} className="problem" role="alert">
          {sentenceFor(problem, label.replace(/ \(.*\)$/, ''))}
        </small>
      )}
      {hint && !problem && <small id={noteId}>{hint}</small>}
    </div>
  );
}

export function Field({ label, hint, ...input }: ComponentProps<'input'> & Labels) {
  const ref = useFollowing<HTMLInputElement>(input.defaultValue);
  return (
    <Labelled {...{ label, hint }} name={input.name}>
      {(control) => <input ref={ref} className="input" {...control} {...input} />}
    </Labelled>
  );
}

export function SelectField({ label, hint, ...select }: ComponentProps<'select'> & Labels) {
  const ref = useFollowing<HTMLSelectElement>(select.defaultValue);
  return (
    <Labelled {...{ label, hint }} name={select.name}>
      {(control) => <select ref={ref} className="input" {...control} {...select} />}
    </Labelled>
  );
}

export function TextField({ label, hint, ...textarea }: ComponentProps<'textarea'> & Labels) {
  const ref = useFollowing<HTMLTextAreaElement>(textarea.defaultValue);
  return (
    <Labelled {...{ label, hint }} name={textarea.name}>
      {(control) => <textarea ref={ref} className="input tall" dir="auto" {...control} {...textarea} />}
    </Labelled>
  );
}

export function Check({
  label,
  hint,
  ...input
}: ComponentProps<'input'> & { label: ReactNode; hint?: string }) {
  const hintId = useId();
  const ref = useFollowing<HTMLInputElement>(input.defaultChecked);
  const check = (
    <label className="check">
      <input ref={ref} type="checkbox" aria-describedby={hint && hintId} {...input} />
      <span>{label}</span>
    </label>
  );
  if (!hint) return check;
  return (
    <div className="hinted">
      {check}
      <small id={hintId}>{hint}</small>
    </div>
  );
}
