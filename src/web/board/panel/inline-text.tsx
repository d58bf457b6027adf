import { type ComponentProps, useState } from 'react';
import { useFieldDraft } from '../../live/field-drafts';
import { Markdown } from '../../ui/markdown';
import { MentionBox, type Person } from '../../ui/mention-box';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/states';
import { useLeaving } from './use-leaving';

interface InlineTextProps extends Pick<
  ComponentProps<'textarea'>,
  'readOnly' | 'placeholder' | 'className' | 'id'
> {
  label: string;
  /** The key of its draft, which is also where a refused text comes back to. */
  field: string;
  value: string;
  /** `base` is the value when typing began. */
  onSave: (text: string, base: string) => void;
  /** Makes it Markdown, with these to mention. Otherwise it is one line: Enter saves it, and emptying it changes nothing. */
  people?: Person[];
}

/** Text that is edited in place and saved on leaving. Until then it is a draft, which outlives the page. */
export function InlineText({
  label,
  field,
  value,
  onSave,
  people,
  className = '',
  ...rest
}: InlineTextProps) {
  const [draft, setDraft] = useFieldDraft(field);
  const [hasFocus, setFocus] = useState(false);

  function save() {
    if (!draft) return;
    const [text, base = value] = [people ? draft.text.trimEnd() : draft.text.trim(), draft.base];
    setDraft(undefined);
    if (text !== value && text !== base && (people ?? text)) onSave(text, base);
  }

  // After a refusal the person decides, with the buttons below.
  const { ref, onBlur } = useLeaving<HTMLTextAreaElement>(() => draft?.problem ?? save());
  const isRendered = !!people && !!value && !hasFocus && !draft;
  const keepsProblem = draft?.theirs !== undefined;

  return (
    <div className="inline-text">
      <MentionBox
        ref={ref}
        className={isRendered ? 'unseen' : `input inline ${className}`}
        aria-label={label}
        rows={1}
        people={people ?? []}
        value={draft?.text ?? value}
        onText={(text) => setDraft(keepsProblem ? { ...draft, text } : { base: draft?.base ?? value, text })}
        onFocus={() => setFocus(true)}
        onBlur={() => {
          setFocus(false);
          onBlur();
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || (people && !event.ctrlKey && !event.metaKey)) return;
          event.preventDefault();
          event.currentTarget.closest<HTMLElement>('.panel')?.focus();
        }}
        {...rest}
      />
      {isRendered && (
        // The keyboard reaches the field itself, which then takes this one's place.
        <div
          className={rest.readOnly ? 'rendered' : 'rendered editable'}
          onClick={({ target }) => {
            const isReading = (target as Element).closest('a') ?? !getSelection()?.isCollapsed;
            if (!rest.readOnly && !isReading) ref.current?.focus();
          }}
        >
          <Markdown text={value} people={people} />
        </div>
      )}
      {draft && (draft.problem ?? !hasFocus) && (
        <Notice tone={draft.problem ? 'danger' : 'info'}>
          <div className="stack">
            {draft.problem ?? 'You typed this earlier, and it is not saved yet.'}
            {draft.theirs !== undefined && (
              <textarea
                className="input"
                aria-label="Their version"
                dir="auto"
                readOnly
                value={draft.theirs}
              />
            )}
            <div className="form-actions">
              <Button onClick={() => setDraft(undefined)}>Discard mine</Button>
              {!rest.readOnly && <Button onClick={save}>Save mine</Button>}
            </div>
          </div>
        </Notice>
      )}
    </div>
  );
}
