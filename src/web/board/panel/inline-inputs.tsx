import { type ComponentProps, useState } from 'react';
import { DayPicker } from '../../ui/day-picker';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import { useLeaving } from './use-leaving';

interface InlineProps<Value> {
  label: string;
  value: Value | null;
  disabled: boolean;
  onSave: (value: Value | null) => void;
}

/** Saves on Enter or on leaving, and otherwise shows the stored value. */
function InlineInput({
  value,
  onSave,
  ...input
}: ComponentProps<'input'> & { value: string; onSave: (text: string) => void }) {
  const [draft, setDraft] = useState<string>();
  function finish() {
    if (draft !== undefined && draft !== value) onSave(draft.trim());
    setDraft(undefined);
  }
  const leaving = useLeaving<HTMLInputElement>(finish);
  return (
    <input
      className="input inline"
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      {...leaving}
      onKeyDown={(event) => event.key === 'Enter' && finish()}
      {...input}
    />
  );
}

export function InlineNumber({ label, value, disabled, onSave }: InlineProps<number>) {
  function save(text: string) {
    const number = Number(text.replace(',', '.'));
    if (Number.isFinite(number)) onSave(text ? number : null);
    else toast(`Not saved. ${label} must be a number.`, { failed: true });
  }
  return (
    <InlineInput
      aria-label={label}
      inputMode="decimal"
      placeholder="None"
      value={String(value ?? '')}
      disabled={disabled}
      onSave={save}
    />
  );
}

/** Typed in the guild's format, which the browser's own date field cannot show, or picked from its calendar. */
export function InlineDate({ label, value, disabled, onSave }: InlineProps<string>) {
  const { dates } = useBoard();

  function save(text: string) {
    const date = text ? dates.parse(text) : null;
    if (date !== undefined) onSave(date);
    else
      toast(`Not saved. Write a real date as ${dates.pattern}, with a time such as 17:00 if you like.`, {
        failed: true,
      });
  }

  return (
    <>
      <InlineInput
        aria-label={label}
        placeholder={disabled ? 'None' : dates.pattern}
        value={value ? dates.full(value) : ''}
        disabled={disabled}
        onSave={save}
      />
      {!disabled && <DayPicker label={`${label}: pick a day`} value={value?.slice(0, 10)} onPick={onSave} />}
    </>
  );
}
