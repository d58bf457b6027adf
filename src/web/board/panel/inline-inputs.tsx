import { type ComponentProps, useId } from 'react';
import { useFieldDraft } from '../../live/field-drafts';
import { DayPicker } from '../../ui/day-picker';
import { keepDraft } from '../../ui/drafts';
import { parseNumber } from '../../ui/numbers';
import { useBoard } from '../board-context';
import { useLeaving } from './use-leaving';

interface InlineProps<Value> extends Pick<ComponentProps<'input'>, 'id' | 'disabled'> {
  label: string;
  /** The key of its draft. */
  field: string;
  value: Value | null;
  onSave: (value: Value | null) => void;
}

interface InputProps<Value>
  extends InlineProps<Value>, Pick<ComponentProps<'input'>, 'inputMode' | 'placeholder'> {
  show: (value: Value) => string;
  parse: (text: string) => { value: Value } | { problem: string };
}

/** Saves on Enter or on leaving. What cannot be read stays in it, with the reason below. */
function InlineInput<Value>({ label, field, value, show, parse, onSave, ...input }: InputProps<Value>) {
  const [draft, setDraft] = useFieldDraft(field);
  const problemId = useId();
  const stored = value === null ? '' : show(value);

  function finish() {
    if (!draft) return;
    const text = draft.text.trim();
    if (text === stored) return setDraft(undefined);
    const parsed = text ? parse(text) : { value: null };
    setDraft('problem' in parsed ? { text, problem: `Not saved. ${parsed.problem}` } : undefined);
    if ('value' in parsed) onSave(parsed.value);
  }

  return (
    <>
      <input
        className="input inline"
        aria-label={label}
        aria-invalid={!!draft?.problem}
        aria-describedby={draft?.problem && problemId}
        value={draft?.text ?? stored}
        onChange={(event) => setDraft({ text: event.target.value })}
        onKeyDown={(event) => event.key === 'Enter' && finish()}
        {...useLeaving<HTMLInputElement>(() => draft?.problem ?? finish())}
        {...input}
      />
      {draft?.problem && (
        <small id={problemId} className="problem" role="alert">
          {draft.problem}
        </small>
      )}
    </>
  );
}

export const InlineNumber = (props: InlineProps<number> & { whole?: boolean }) => {
  const { whole, ...rest } = props;
  return (
    <InlineInput
      inputMode={whole ? 'numeric' : 'decimal'}
      placeholder="None"
      show={String}
      parse={(text) => parseNumber(text, { whole })}
      {...rest}
    />
  );
};

/** Typed in the guild's format, which the browser's own date field cannot show, or picked from a calendar. */
export function InlineDate(props: InlineProps<string>) {
  const { label, field, value, disabled, onSave } = props;
  const { dates } = useBoard();

  function parse(text: string) {
    const date = dates.parse(text);
    return date
      ? { value: date }
      : { problem: `Write a real date as ${dates.pattern}, with a time such as 17:00 if you like.` };
  }

  function pick(day: string) {
    keepDraft(field, undefined);
    onSave(dates.onDay(value, day));
  }

  return (
    <>
      <InlineInput
        placeholder={disabled ? 'None' : dates.pattern}
        show={dates.full}
        parse={parse}
        {...props}
      />
      {!disabled && (
        <DayPicker label={`${label}: pick a day`} value={value && dates.isoDay(value)} onPick={pick} />
      )}
    </>
  );
}
