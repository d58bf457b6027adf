import type { Task } from '../../client';

/** The part of an import's `mapping` that says how the file is read. */
export interface Mapping {
  sheet?: string;
  header_row?: number;
  separator?: string;
  columns?: Record<string, string>;
  date_order?: string;
  decimal_mark?: string;
  statuses?: Record<string, Task['status']>;
}

/** What the person has corrected. The rest is left to be guessed. */
export interface Choices extends Mapping {
  encoding?: string;
  /** A member's id, or null for nobody. */
  people?: Record<string, string | null>;
  projectId?: string;
}

export type Choose = (changes: Choices) => void;

const optionsOf = (names: Record<string, string>) =>
  Object.entries(names).map(([id, name]) => ({ id, name }));

export const ROLES = optionsOf({
  title: 'Title',
  description: 'Description',
  status: 'Column of the board',
  done: 'Done or not',
  priority: 'Priority',
  effort: 'Effort',
  labels: 'Labels',
  assignees: 'Assignees',
  start_date: 'Start date',
  deadline: 'Deadline',
  milestone: 'Milestone',
  milestone_due: 'Milestone’s date',
  key: 'Id',
  parent: 'Parent',
  blocked_by: 'Waits for',
  blocks: 'Blocks',
  checklist: 'Subtasks',
  comment: 'Comment',
  creator: 'Created by',
  created_at: 'Created at',
  updated_at: 'Updated at',
  started_at: 'Started at',
  completed_at: 'Completed at',
  note: 'Add to the description',
  ignore: 'Leave out',
});

export const SEPARATORS = optionsOf({ ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' });
export const DATE_ORDERS = optionsOf({ DMY: 'Day first', MDY: 'Month first', YMD: 'Year first' });
export const DECIMAL_MARKS = optionsOf({ '.': 'Point, as in 2.5', ',': 'Comma, as in 2,5' });

export const ENCODINGS = optionsOf({
  'windows-1252': 'Western European (windows-1252)',
  'windows-1250': 'Central European (windows-1250)',
  'windows-1251': 'Cyrillic (windows-1251)',
  'windows-1253': 'Greek (windows-1253)',
  'windows-1254': 'Turkish (windows-1254)',
  'windows-1255': 'Hebrew (windows-1255)',
  'windows-1256': 'Arabic (windows-1256)',
  macintosh: 'Western European on a Mac (macintosh)',
  shift_jis: 'Japanese (Shift JIS)',
  gb18030: 'Simplified Chinese (GB 18030)',
  big5: 'Traditional Chinese (Big5)',
  'euc-kr': 'Korean (EUC-KR)',
  'utf-16le': 'Unicode (UTF-16)',
});

/** Another sheet, header or separator has other columns, so what was chosen for the old ones goes. */
export const AFRESH: Choices = { columns: undefined, statuses: undefined };

const SHARED_ROLES = [
  'labels',
  'assignees',
  'blocked_by',
  'blocks',
  'checklist',
  'comment',
  'note',
  'ignore',
];

/** Gives a column a role, which any other column then loses unless the role can be shared. */
export function withRole(
  { columns = {}, statuses }: Choices,
  name: string,
  from: string | undefined,
  role: string,
): Choices {
  const others = Object.entries(columns).filter(
    ([other, its]) => other !== name && (its !== role || SHARED_ROLES.includes(role)),
  );
  return {
    columns: Object.fromEntries([...others, [name, role]]),
    statuses: from === 'status' || role === 'status' ? undefined : statuses,
  };
}
