import type { TaskStatus } from '../../../../../entities/project';
import { fieldErrors } from '../../../../platform/errors';
import { type ImportedLabel, type ImportedPerson, type ImportedTask, MAX_IMPORT_TASKS } from '../../model';

/** A task as its file gives it: of any length, and with links that may lead nowhere. */
export interface DraftTask extends Pick<
  ImportedTask,
  | 'where'
  | 'externalId'
  | 'title'
  | 'priority'
  | 'effort'
  | 'startDate'
  | 'deadline'
  | 'createdAt'
  | 'updatedAt'
  | 'startedAt'
  | 'completedAt'
  | 'creatorName'
  | 'subtasks'
  | 'comments'
> {
  key: string | null;
  /** What else links may call it. */
  aliases: string[];
  description: string;
  /** For the foot of the description. */
  notes: { name: string; text: string }[];
  attachments: { name: string; url: string }[];
  column: string | null;
  /** Where the file states it. Otherwise the column's name decides. */
  columnStatus: TaskStatus | null;
  /** Each of these overrules its column. */
  isDone: boolean;
  isCancelled: boolean;
  isArchived: boolean;
  assignees: ImportedPerson[];
  labels: ImportedLabel[];
  milestone: { name: string; dueDate: string | null } | null;
  /** Other tasks, by key, alias or title. Of the parent's names, the first that is found counts. */
  parent: string[];
  children: string[];
  blockedBy: string[];
  blocks: string[];
}

export interface DraftBoard {
  name: string | null;
  /** The columns in their order, where the file has one. */
  columns?: string[];
  /** Labels that may be on no task. */
  labels?: ImportedLabel[];
  tasks: DraftTask[];
}

export const draftTask = (where: string, fields: Partial<DraftTask> = {}): DraftTask => ({
  where,
  key: null,
  externalId: fields.key ?? null,
  aliases: [],
  title: '',
  description: '',
  notes: [],
  attachments: [],
  column: null,
  columnStatus: null,
  isDone: false,
  isCancelled: false,
  isArchived: false,
  priority: 'NORMAL',
  effort: null,
  startDate: null,
  deadline: null,
  createdAt: null,
  updatedAt: null,
  startedAt: null,
  completedAt: null,
  creatorName: null,
  assignees: [],
  labels: [],
  milestone: null,
  subtasks: [],
  comments: [],
  parent: [],
  children: [],
  blockedBy: [],
  blocks: [],
  ...fields,
});

export const tooLarge = (message: string) => fieldErrors('PAYLOAD_TOO_LARGE', [{ field: 'file', message }]);

export function requireFewEnough(tasks: number): void {
  if (tasks > MAX_IMPORT_TASKS)
    throw tooLarge(`holds more than ${MAX_IMPORT_TASKS.toLocaleString('en')} tasks; import it in parts`);
}
