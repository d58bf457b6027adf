import { Plus } from 'lucide-react';
import { useId } from 'react';
import { useFieldDraft } from '../live/field-drafts';

interface QuickAddProps {
  label: string;
  placeholder: string;
  /** The key of its draft, which is also where a refused entry comes back to. */
  field: string;
  onAdd: (text: string) => void;
  /** Takes a paste of several lines, which the field would join into one. */
  onPasteLines?: (text: string) => void;
}

/** One line that is ready for the next entry at once. */
export function QuickAdd({ label, placeholder, field, onAdd, onPasteLines }: QuickAddProps) {
  const [draft, setDraft] = useFieldDraft(field);
  const problemId = useId();
  return (
    <form
      className="quick-add"
      onSubmit={(event) => {
        event.preventDefault();
        setDraft(undefined);
        if (draft?.text.trim()) onAdd(draft.text.trim());
      }}
    >
      <Plus aria-hidden />
      <input
        className="input inline"
        dir="auto"
        aria-label={label}
        aria-describedby={draft?.problem && problemId}
        placeholder={placeholder}
        enterKeyHint="done"
        value={draft?.text ?? ''}
        onPaste={(event) => {
          const text = event.clipboardData.getData('text/plain').trim();
          if (!onPasteLines || !text.includes('\n')) return;
          event.preventDefault();
          onPasteLines(text);
        }}
        onChange={({ target }) => setDraft(target.value ? { text: target.value } : undefined)}
      />
      {draft?.problem && (
        <small id={problemId} className="problem" role="alert">
          {draft.problem}
        </small>
      )}
    </form>
  );
}
