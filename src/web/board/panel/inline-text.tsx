import { useState } from 'react';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/states';
import { useLeaving } from './use-leaving';

interface InlineTextProps {
  label: string;
  value: string;
  /** Resolves with whether it was saved. */
  onSave: (text: string) => Promise<boolean>;
  readOnly?: boolean;
  placeholder?: string;
  className?: string;
  /** Enter saves it, and emptying it changes nothing. */
  isOneLine?: boolean;
}

interface Draft {
  text: string;
  /** The value when typing began. */
  base: string;
  problem?: string;
}

/** Text that is edited in place and saved on leaving. What was typed is never lost, and never overwrites unseen. */
export function InlineText({ label, value, onSave, isOneLine, className = '', ...rest }: InlineTextProps) {
  const [draft, setDraft] = useState<Draft>();

  async function save(sent: Draft) {
    const isSaved = await onSave(sent.text.trim());
    setDraft((now) => {
      if (now?.text !== sent.text) return now && isSaved ? { ...now, base: sent.text.trim() } : now;
      return isSaved ? undefined : { ...sent, problem: 'This was not saved.' };
    });
  }

  function leave() {
    if (!draft || draft.problem) return;
    const text = draft.text.trim();
    if (text === value || text === draft.base || (isOneLine && !text)) setDraft(undefined);
    else if (draft.base !== value)
      setDraft({ ...draft, problem: 'Someone changed this while you were typing.' });
    else void save(draft);
  }

  const leaving = useLeaving<HTMLTextAreaElement>(leave);
  return (
    <div className="inline-text">
      <textarea
        className={`input inline ${className}`}
        aria-label={label}
        dir="auto"
        rows={1}
        value={draft?.text ?? value}
        onChange={(event) => setDraft({ base: draft?.base ?? value, text: event.target.value })}
        {...leaving}
        onKeyDown={(event) => {
          if (!isOneLine || event.key !== 'Enter' || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.closest<HTMLElement>('[tabindex]')?.focus();
        }}
        {...rest}
      />
      {draft?.problem && (
        <Notice tone="danger">
          <div className="row wrap">
            <span className="grow">{draft.problem}</span>
            <Button onClick={() => void save(draft)}>Save mine</Button>
            <Button onClick={() => setDraft(undefined)}>Discard mine</Button>
          </div>
        </Notice>
      )}
    </div>
  );
}
