import { type FieldDraft, taskField } from '../../live/field-drafts';
import { Button } from '../../ui/button';
import { useDraft } from '../../ui/drafts';
import { Notice } from '../../ui/states';

const FIELDS = {
  text: 'title',
  description: 'description',
  'new subtask': 'subtask',
  'new comment': 'comment',
};

type Field = keyof typeof FIELDS;

/** A draft whose field has gone, with its task or with the right to use it. */
export function LeftBehind({ taskId, field }: { taskId: string; field: Field }) {
  const [draft, setDraft] = useDraft<FieldDraft>(taskField(taskId, field));
  // One that was refused is listed in the top bar.
  if (!draft?.text || draft.problem) return null;
  return (
    <Notice>
      <div className="stack">
        The {FIELDS[field]} that you were writing is not saved.
        <textarea
          className="input"
          aria-label={`Your unsaved ${FIELDS[field]}`}
          dir="auto"
          readOnly
          value={draft.text}
        />
        <div className="form-actions">
          <Button onClick={() => setDraft(undefined)}>Discard</Button>
        </div>
      </div>
    </Notice>
  );
}

export const AllLeftBehind = ({ taskId }: { taskId?: string }) =>
  taskId &&
  Object.keys(FIELDS).map((field) => <LeftBehind key={field} taskId={taskId} field={field as Field} />);
