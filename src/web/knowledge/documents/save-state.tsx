import { UnreachableError } from '../../../client';
import { messageOf } from '../../api/failures';
import { Button } from '../../ui/button';
import { ConfirmButton } from '../../ui/dialog';
import { Notice } from '../../ui/states';
import { Conflict } from './conflict';
import { type Editing, type EditingState, isUnsaved } from './editing';

export function saveStateOf(state: EditingState): string {
  if (!isUnsaved(state)) return 'Saved';
  if (state.error instanceof UnreachableError) return 'Waiting to save';
  if (state.error ?? state.theirs) return 'Not saved';
  return state.sent ? 'Saving…' : 'Saving soon';
}

interface TroubleProps {
  editing: Editing;
  state: EditingState;
  /** Why nothing can be saved at all, if that is so. The text is then shown, to be copied. */
  obstacle?: string;
}

/** Says why typed text is not saved, and what can be done about it. */
export function SaveTrouble({ editing, state, obstacle }: TroubleProps) {
  const { base, mine, theirs, error } = state;
  if (!base || !mine) return null;
  if (!isUnsaved(state))
    return (
      error !== undefined &&
      !obstacle && <Notice tone="danger">This may be out of date. {messageOf(error)}</Notice>
    );
  if (!obstacle) {
    if (theirs) return <Conflict {...{ editing, base, mine, theirs }} />;
    if (error === undefined) return null;
    if (error instanceof UnreachableError)
      return (
        <Notice>
          The server does not answer. Your edits are kept in this browser, and saved as soon as it does.
        </Notice>
      );
  }
  return (
    <Notice tone="danger">
      <div className="stack">
        <p>Your last edits are not saved. {obstacle ?? messageOf(error)}</p>
        {obstacle && (
          <textarea className="input" aria-label="Your text" dir="auto" readOnly value={mine.content} />
        )}
        <div className="form-actions">
          <ConfirmButton
            label="Discard my edits"
            confirm="Discard"
            onConfirm={() => Promise.resolve(editing.discard())}
          >
            What you typed since the last save is lost.
          </ConfirmButton>
          {!obstacle && <Button onClick={() => editing.saveNow()}>Try again</Button>}
        </div>
      </div>
    </Notice>
  );
}
