import { z } from 'zod';
import { TASK_STATUSES, type TaskStatus } from '../../../entities/project';
import type { TaskPriority } from '../../../entities/task';

// What every format is read into. It is plain data, so it can cross threads and be stored as JSON.

export const FILE_FORMATS = [
  'trello',
  'jira',
  'linear',
  'asana',
  'github',
  'spreadsheet',
  'guildhall-csv',
] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];

export const MAX_IMPORT_BYTES = 200 * 1024 * 1024;
export const MAX_IMPORT_TASKS = 100_000;

/** Something that was cut, left out or missing in the file. */
export interface ImportProblem {
  /** Such as `row 12`, `PAY-7` or `file`. */
  where: string;
  message: string;
}

export interface ImportedColumn {
  name: string;
  status: TaskStatus;
}

export interface ImportedLabel {
  name: string;
  /** `#rrggbb`. */
  color: string | null;
}

export interface ImportedMilestone {
  name: string;
  dueDate: string;
}

export interface ImportedPerson {
  /** What the file calls them. Tasks and `mapping.people` name them by this. */
  name: string;
  email: string | null;
}

export interface ImportedComment {
  text: string;
  authorName: string | null;
  /** An instant. Several comments of a task may share one. */
  createdAt: string | null;
}

/** Each text and list is within the limits of a task's inputs, and each name and key is of something in the same board. */
export interface ImportedTask {
  /** Unique in the file, and the same in a later export of the same source. */
  key: string;
  /** The source's own key. Null where the file has none, and `key` was made from the title. */
  externalId: string | null;
  /** Its place in the file, for problems. */
  where: string;
  title: string;
  /** Markdown. */
  description: string | null;
  column: string;
  priority: TaskPriority;
  effort: number | null;
  /** Each a plain date, `2027-04-03`, or an instant in ISO 8601. */
  startDate: string | null;
  deadline: string | null;
  /** Each an instant in ISO 8601. */
  createdAt: string | null;
  updatedAt: string | null;
  startedAt: string | null;
  completedAt: string | null;
  creatorName: string | null;
  assignees: string[];
  labels: string[];
  milestone: string | null;
  subtasks: { text: string; done: boolean }[];
  /** Keys. They may be of later tasks, and form no cycle. */
  parentKey: string | null;
  blockerKeys: string[];
  /** Oldest first. */
  comments: ImportedComment[];
}

export interface ImportedBoard {
  /** What the source calls it, if the file says. */
  name: string | null;
  /** In board order. A status may have none. */
  columns: ImportedColumn[];
  labels: ImportedLabel[];
  milestones: ImportedMilestone[];
  /** Whoever is assigned to a task. */
  people: ImportedPerson[];
  /** Those of one column are in that column's order. */
  tasks: ImportedTask[];
}

/**
 * What a column of a table can be read as. A `note` goes to the foot of the description. `built_in` is for a column
 * that only its own format has a use for, such as Jira's `Status Category`.
 */
export const COLUMN_ROLES = [
  'title',
  'description',
  'key',
  'status',
  'done',
  'priority',
  'effort',
  'labels',
  'assignees',
  'creator',
  'start_date',
  'deadline',
  'created_at',
  'updated_at',
  'started_at',
  'completed_at',
  'milestone',
  'milestone_due',
  'parent',
  'blocked_by',
  'blocks',
  'checklist',
  'comment',
  'note',
  'built_in',
  'ignore',
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

const byName = <S extends z.ZodType>(value: S) => z.record(z.string().max(2000), value);

/** Overrides what the readers guess. It is spelt as on the wire, where a guessed one can be sent back as it is. */
export const importMapping = z
  .strictObject({
    sheet: z.string().max(200),
    /** Counted from 1. 0 says that there is no header. */
    header_row: z.int().min(0),
    separator: z.string().regex(/^[^"\r\n\ufeff] ?$/, 'must be one character, and no quote or line break'),
    /** By a column's header or its letter. */
    columns: byName(z.enum(COLUMN_ROLES)),
    date_order: z.enum(['DMY', 'MDY', 'YMD']),
    decimal_mark: z.enum(['.', ',']),
    /** The status of each of the board's columns. */
    statuses: byName(z.enum(TASK_STATUSES)),
    /** A member's id or address for each person's name, or null for nobody. The writer applies it. */
    people: byName(z.string().max(254).nullable()),
  })
  .partial();
export type ImportMapping = z.infer<typeof importMapping>;

export interface ReadOptions {
  /** The guild's, for times that name no zone. */
  timezone: string;
  format?: FileFormat;
  /** A label that `TextDecoder` knows, such as `windows-1252`. */
  encoding?: string;
  mapping?: ImportMapping;
}

/** What a table looks like, for choosing its mapping. */
export interface TablePreview {
  /** A workbook's sheets. Text has none. */
  sheets: string[];
  columnNames: string[];
  /** The first rows' cells, one for each of `columnNames`. */
  rows: string[][];
}

export interface ReadResult {
  format: FileFormat;
  board: ImportedBoard;
  problems: ImportProblem[];
  /** What was given, and what was guessed for the rest. */
  mapping: ImportMapping;
  /** Null for JSON. */
  table: TablePreview | null;
}
