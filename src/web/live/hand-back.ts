import { type RefusedError, TextConflictError, type Workspace, type Write } from '../../client';
import { messageOf } from '../api/failures';
import { datesOf } from '../ui/dates';
import { keepDraft, readDraft } from '../ui/drafts';
import { toast } from '../ui/toasts';
import { type FieldDraft, isOnScreen, newTaskField, taskField } from './field-drafts';

/** Typed text that the service refused, kept until the person has dealt with it. */
export interface RefusedText {
  id: string;
  subject: string;
  text: string;
  problem: string;
  taskId?: string;
  /** The field that it went back into. Once that is saved or emptied, this is settled too. */
  field?: string;
}

export const refusedKey = (guildId: string) => `refused ${guildId}`;

export const CONFLICT = 'Someone else changed the same lines while you were typing.';

/** The fields that are typed into, and so have a draft. */
const TYPED = [
  'text',
  'description',
  'effort',
  'startDate',
  'deadline',
  'repeatEndDate',
  'repeatDaysInterval',
  'repeatAtDayOfMonth',
] as const;

/** What was typed for a write, and where. */
export function typedFor({ guild }: Workspace, write: Write): (FieldDraft & { field: string }) | undefined {
  const at = (name: string) => taskField(write.recordId, name);
  if (write.kind === 'createTask') {
    const { parentId, columnId, text } = write.input;
    return { field: parentId ? taskField(parentId, 'new child') : newTaskField(columnId ?? ''), text };
  }
  if (write.kind === 'addComment') return { field: at('new comment'), text: write.input.text };
  if (write.kind !== 'updateTask') return undefined;
  const [subtask] = write.input.upsertSubtasks ?? [];
  if (subtask?.text)
    return { field: at(subtask.id ? `subtask ${subtask.id}` : 'new subtask'), text: subtask.text };
  const name = TYPED.find((each) => write.input[each] != null);
  if (!name) return undefined;
  const text = String(write.input[name]);
  const isDate = ['startDate', 'deadline', 'repeatEndDate'].includes(name);
  return { field: at(name), text: isDate ? datesOf(guild).full(text) : text, base: write.base[name] ?? '' };
}

const SUBJECTS: Partial<Record<Write['kind'], string>> = {
  addComment: 'A comment on',
  moveTask: 'The move of',
};

export function subjectOf(workspace: Workspace, write: Write): string {
  if (write.kind === 'createTask') return 'A new task';
  const number = workspace.tasks.get(write.recordId)?.number;
  return `${SUBJECTS[write.kind] ?? 'A change to'} ${number ? `#${number}` : 'a task'}`;
}

/** Tells of a refused write, and puts what was typed back into its field, unless something else is there by now. */
export function handBack(workspace: Workspace, write: Write, error: RefusedError): void {
  const theirs = error instanceof TextConflictError ? error.theirs : undefined;
  const reason = theirs === undefined ? messageOf(error) : CONFLICT;
  const problem = `${error.mayBeSaved ? 'Perhaps not saved' : 'Not saved'}. ${reason}`;
  const subject = subjectOf(workspace, write);
  const typed = typedFor(workspace, write);
  let field: string | undefined;

  if (typed) {
    const since = readDraft<FieldDraft>(typed.field);
    // More typing in the same text has the refused edit in it.
    if (!since || since.base === typed.text) {
      field = typed.field;
      keepDraft(field, { text: since?.text ?? typed.text, base: theirs ?? typed.base, problem, theirs });
    }
    const key = refusedKey(workspace.guild.id);
    const earlier = (readDraft<RefusedText[]>(key) ?? []).filter(
      (other) => isUnsettled(other) && (!field || other.field !== field),
    );
    const taskId = write.kind === 'createTask' ? undefined : write.recordId;
    keepDraft(key, [...earlier, { id: write.id, subject, text: typed.text, problem, taskId, field }]);
  }
  if (field && isOnScreen(field)) return;
  toast(
    `${subject} ${error.mayBeSaved ? 'may not have been' : 'was not'} saved. ${reason}${typed ? ' Your text is kept, under “Not saved” above.' : ''}`,
    { failed: true },
  );
}

export const isUnsettled = ({ field }: RefusedText) => !field || !!readDraft<FieldDraft>(field)?.problem;
