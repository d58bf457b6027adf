import { useFieldDraft } from '../../live/field-drafts';
import { Button } from '../../ui/button';
import { MentionBox } from '../../ui/mention-box';
import { Notice } from '../../ui/states';
import { useBoard } from '../board-context';

interface CommentBoxProps {
  label: string;
  submit: string;
  /** The key of its draft. */
  field: string;
  busy?: boolean;
  onSubmit: (text: string) => void;
  /** For a comment that is being edited. */
  onCancel?: () => void;
}

export function CommentBox({ label, submit, field, busy, onSubmit, onCancel }: CommentBoxProps) {
  const { people } = useBoard();
  const [draft, setDraft] = useFieldDraft(field);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft?.text.trim()) onSubmit(draft.text.trimEnd());
      }}
    >
      <MentionBox
        className="input tall"
        aria-label={label}
        placeholder={`${label}. Markdown works, and @ mentions someone.`}
        autoFocus={!!onCancel}
        people={people}
        value={draft?.text ?? ''}
        onText={(text) => setDraft(text || onCancel ? { text } : undefined)}
        onKeyDown={(event) =>
          event.key === 'Enter' &&
          (event.ctrlKey || event.metaKey) &&
          event.currentTarget.form?.requestSubmit()
        }
      />
      {draft?.problem && <Notice tone="danger">{draft.problem}</Notice>}
      <div className="form-actions">
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" look="primary" busy={busy}>
          {submit}
        </Button>
      </div>
    </form>
  );
}
