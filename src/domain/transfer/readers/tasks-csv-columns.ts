import type { ColumnRole } from '../model';

// Guildhall's own CSV of tasks: what the export writes, and the reader takes back.

/** In the file's order, each with what it is read as. */
export const TASKS_CSV_COLUMNS = {
  Number: 'key',
  Title: 'title',
  Description: 'description',
  Project: 'built_in',
  Column: 'status',
  Status: 'built_in',
  Priority: 'priority',
  Effort: 'effort',
  Labels: 'labels',
  Assignees: 'assignees',
  'Start date': 'start_date',
  Deadline: 'deadline',
  Milestone: 'milestone',
  'Milestone due': 'milestone_due',
  Parent: 'parent',
  'Blocked by': 'blocked_by',
  Subtasks: 'checklist',
  Creator: 'creator',
  Created: 'created_at',
  Updated: 'updated_at',
  Started: 'started_at',
  Completed: 'completed_at',
  'External id': 'built_in',
} as const satisfies Record<string, ColumnRole>;

/**
 * `Number`, `Parent` and `Blocked by` hold tasks' numbers. `Status` and `Priority` are spelt as in the API, and
 * times are in ISO 8601. An assignee is `Name` or `Name <address>`.
 */
export type TasksCsvRow = Record<keyof typeof TASKS_CSV_COLUMNS, string>;

/** One item a line, since names may hold commas. The further lines of an item are indented. */
export const listCell = (items: (string | number)[]) =>
  items.map((item) => String(item).replaceAll('\n', '\n  ')).join('\n');

export const itemsOfListCell = (cell: string) =>
  cell.split(/\r?\n(?! {2})/).map((item) => item.replaceAll('\n  ', '\n'));

export const subtasksCell = (subtasks: { text: string; done: boolean }[]) =>
  listCell(subtasks.map(({ text, done }) => `[${done ? 'x' : ' '}] ${text}`));

/** A cell that begins with apostrophes gets one more, so that taking one away always gives the cell back. */
const LIKE_FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** Keeps a spreadsheet from running a cell as a formula. */
export const guardFormula = (cell: string) => (LIKE_FORMULA.test(cell) ? `'${cell}` : cell);

export const unguardFormula = (cell: string) =>
  cell.startsWith("'") && LIKE_FORMULA.test(cell) ? cell.slice(1) : cell;
