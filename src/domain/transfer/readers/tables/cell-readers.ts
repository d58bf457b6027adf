import type { ColumnRole, ImportedPerson } from '../../model';
import type { DraftTask } from '../board/draft';
import type { Problems } from '../board/problems';
import { checklistItem } from '../values/checklists';
import type { DateReader } from '../values/dates';
import { isTicked, meansCancelled, priorityNamed } from '../values/keywords';
import type { Column } from './table';

export interface CellContext {
  column: Column;
  problems: Problems;
  dates: DateReader;
  estimate(cell: string, where: string): number | undefined;
}

/** Puts a cell into its task. If it cannot, it says what the cell is not, such as `a date`. */
export type CellReader = (task: DraftTask, cell: string, context: CellContext) => string | void;

export type CellReaders = Record<Exclude<ColumnRole, 'built_in' | 'ignore'>, CellReader>;

export const itemsOf = (cell: string, between: RegExp | string = /[,;\n]/) =>
  cell.split(between).flatMap((item) => item.trim() || []);

/** `Ada`, `ada@example.com` or `Ada <ada@example.com>`. */
export function personOf(text: string): ImportedPerson {
  const [, name, email] =
    (text.length < 500 && /^(?:([^<>]*)<)?([^\s\p{C}<>@]+@[^\s\p{C}<>@]+)>?$/u.exec(text)) || [];
  return { name: name?.trim() || email || text, email: email?.toLowerCase() ?? null };
}

export const labelsOf = (names: string[]) => names.map((name) => ({ name, color: null }));

const day =
  (field: 'startDate' | 'deadline'): CellReader =>
  (task, cell, { dates }) => {
    task[field] = dates.dateOrInstant(cell, task.where) ?? null;
    if (!task[field]) return 'a date';
  };

export const moment =
  (field: 'createdAt' | 'updatedAt' | 'startedAt' | 'completedAt'): CellReader =>
  (task, cell, { dates }) => {
    task[field] = dates.instant(cell, task.where) ?? null;
    if (!task[field]) return 'a date';
  };

/** A column such as `Completed` holds ticks in one sheet, and dates in the next. */
const completion: CellReader = (task, cell, { dates }) => {
  const at = dates.instant(cell, task.where);
  const isDone = at ? true : isTicked(cell);
  if (isDone === undefined) return 'a date, a yes or a no';
  task.completedAt ??= at ?? null;
  task.isDone ||= isDone;
};

const ROUNDED = /^\d([.,]\d+)?E\+\d+$/i;

const milestoneOf = (task: DraftTask) => (task.milestone ??= { name: '', dueDate: null });

/** How each role is read, unless a format knows better. */
export const CELL_READERS: CellReaders = {
  title: (task, cell) => void (task.title = cell),
  description: (task, cell) => void (task.description = cell),
  key(task, cell, { problems }) {
    if (!ROUNDED.test(cell)) task.key = task.externalId = cell;
    else
      problems.addForFile(
        'A spreadsheet has rounded the ids, as in 1.20936E+15, so tasks are known by their titles.',
      );
  },
  status(task, cell) {
    task.column = cell;
    task.isCancelled ||= meansCancelled(cell);
  },
  done: completion,
  priority(task, cell) {
    const priority = priorityNamed(cell) ?? priorityNamed(cell.replace(/^P?\d\W+/i, ''));
    if (!priority) return 'a known priority';
    task.priority = priority;
  },
  effort(task, cell, context) {
    task.effort = context.estimate(cell, task.where) ?? null;
    if (task.effort === null) return 'a number of points or hours';
  },
  labels: (task, cell) => void (task.labels = task.labels.concat(labelsOf(itemsOf(cell)))),
  assignees: (task, cell) => void (task.assignees = task.assignees.concat(itemsOf(cell).map(personOf))),
  creator: (task, cell) => void (task.creatorName = cell),
  start_date: day('startDate'),
  deadline: day('deadline'),
  created_at: moment('createdAt'),
  updated_at: moment('updatedAt'),
  started_at: moment('startedAt'),
  completed_at: completion,
  milestone: (task, cell) => void (milestoneOf(task).name = cell),
  milestone_due(task, cell, { dates }) {
    milestoneOf(task).dueDate = dates.dateOrInstant(cell, task.where) ?? null;
    if (!milestoneOf(task).dueDate) return 'a date';
  },
  parent: (task, cell) => void task.parent.push(cell),
  blocked_by: (task, cell) => void task.blockedBy.push(cell),
  blocks: (task, cell) => void task.blocks.push(cell),
  checklist: (task, cell) =>
    void (task.subtasks = task.subtasks.concat(itemsOf(cell, '\n').map(checklistItem))),
  comment: (task, cell) => void task.comments.push({ text: cell, authorName: null, createdAt: null }),
  note: (task, cell, { column }) => void task.notes.push({ name: column.name, text: cell }),
};
