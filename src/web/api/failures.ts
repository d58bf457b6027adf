import { type FieldProblem, RefusedError, UnreachableError } from '../../client/errors';

/** A write that got no answer, and may have been carried out all the same. */
export class UnansweredError extends UnreachableError {}

export const codeOf = (error: unknown) =>
  error instanceof RefusedError || error instanceof UnreachableError ? error.code : undefined;

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const spaced = (name: string) => name.replace(/([a-z])([A-Z])|_/g, '$1 $2').toLowerCase();

/** The API speaks to programmers: of guilds, `fieldNames`, `CONSTANTS` and null. */
const inPlainWords = (text: string) =>
  text
    .replace(/\b([Gg])uild(s?)\b/g, (_, g: string, s: string) => `${g === 'G' ? 'W' : 'w'}orkspace${s}`)
    .replace(/\b([a-z]+([A-Z][a-z]+)+|[A-Z]+(_[A-Z]+)+)\b/g, spaced)
    .replace('cannot be null', 'cannot be empty');

const FIELD_WORDS: Record<string, string> = {
  input: 'this',
  id: 'this',
  email: 'the address',
  timezone: 'the time zone',
  rrule: 'the repeat rule',
  occurrenceStart: 'this',
  maxUses: 'the number of uses',
  expiresAt: 'the last day',
  availability: 'the open hours',
  repeatAtDayOfMonth: 'the day of the month',
  repeatDaysInterval: 'the number of days',
  assignedUserIds: 'the assignee',
  addAssignedUserIds: 'the assignee',
};

/** `subtasks.2.text` is "the text of subtask 3". */
function wordsFor(path: string): string {
  const [, list, index, inner] = /(\w+)\.(\d+)(?:\.(\w+))?$/.exec(path) ?? [];
  const noun = (name: string) => spaced(name.replace(/^(add|remove|upsert)(?=[A-Z])|Ids?$/g, ''));
  if (list && inner) return `the ${noun(inner)} of ${noun(list).replace(/s$/, '')} ${Number(index) + 1}`;
  const name = list ?? path.split('.').at(-1) ?? path;
  return FIELD_WORDS[name] ?? `the ${noun(name)}`;
}

/** One problem as a sentence, which begins with the label of its field if it has one. */
export const sentenceFor = ({ field, message }: FieldProblem, label = wordsFor(field)) =>
  `${capitalised(label)} ${inPlainWords(message).replace(/^must name /, 'must be ')}.`;

const BY_CODE: Record<string, string> = {
  // Without a field, it is GraphQL's own word on a document or its variables.
  VALIDATION_FAILED: 'Something here could not be accepted. Check what you entered, or reload the page.',
  INSUFFICIENT_SCOPE: 'This cannot be done from here. Sign in again, and then try once more.',
  VERSION_CONFLICT: 'Someone else has just changed this. Look at their change, then try again.',
  IDEMPOTENCY_KEY_REUSED:
    'That went through the first time, but its answer was lost and cannot be shown again. Trying once more makes another.',
  INTERNAL_ERROR: 'Something went wrong on the server. Try again, and tell its operator if it goes on.',
};

const NEEDS: Record<string, string> = {
  SET_STATE: 'move tasks between columns',
  ASSIGN_TASK: 'assign tasks',
  UNASSIGN_TASK: 'unassign tasks',
  COMMENT_TASKS: 'comment on tasks',
  MANAGE_TASKS: 'add or remove tasks',
};

function explainRefusal({ code, details, message, permission }: RefusedError): string {
  if (code === 'MISSING_PERMISSION' && permission?.includes('_'))
    return `You do not have permission to ${NEEDS[permission] ?? spaced(permission)} here. An admin can give it to you.`;
  if (details.length > 0) return [...new Set(details.map((problem) => sentenceFor(problem)))].join(' ');
  if (code === 'UNAUTHENTICATED' && !message.includes('password'))
    return 'Your sign-in has ended. Sign in again to go on.';
  return BY_CODE[code] ?? capitalised(inPlainWords(message));
}

function explainSilence(error: UnreachableError): string {
  if (error instanceof UnansweredError)
    return 'No answer came, so it is not known whether this was saved. It is safe to try again.';
  if (error.code === 'RATE_LIMITED') {
    const minutes = Math.ceil(error.retryAfterMs / 60_000);
    return `That was tried too often. Try again in ${minutes > 1 ? `${minutes} minutes` : 'a minute'}.`;
  }
  return error.code
    ? 'The server cannot do this just now. Try again shortly.'
    : 'The server could not be reached. Check your connection and try again.';
}

const FAULTS = [TypeError, RangeError, SyntaxError, ReferenceError, DOMException];

/** What to tell the person. A page that has its own words throws them as a plain `Error`. */
export function messageOf(error: unknown): string {
  if (error instanceof RefusedError) return explainRefusal(error);
  if (error instanceof UnreachableError) return explainSilence(error);
  if (error instanceof Error && !FAULTS.some((fault) => error instanceof fault)) return error.message;
  return 'Something went wrong. Reloading the page should put it right.';
}
