import type { Row } from '../../../../entities/columns';
import type { Project } from '../../../../entities/project';
import { Task, TASK_PRIORITIES, type TaskOrderField } from '../../../../entities/task';
import type { TaskGroup } from '../../../../entities/task-tally';
import { AppError, invalid } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import type { Urls } from '../../../platform/settings';
import type { Brief } from '../../kernel/long-text';
import {
  decodeCursor,
  encodeCursor,
  isCount,
  isInstant,
  type Key,
  type Page,
  pageOf,
  type PageRequest,
  pageSize,
} from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import type { Extent } from '../../kernel/records.sql';
import { countTasksBy, type Tally } from './task-counts.sql';
import { criteriaFor, type TaskScope, type TaskSelection } from './task-criteria';
import {
  findChildIds,
  findNumberBefore,
  findTask,
  findTasks,
  findWaiting,
  type Latest,
  type TaskKey,
  type TaskOrder,
  type TaskRow,
} from './task-lists.sql';

export type { Latest, TaskRow, TaskScope };

export interface TaskListRequest extends PageRequest, TaskSelection {
  orderBy?: TaskOrderField | null;
  direction?: 'ASC' | 'DESC' | null;
  afterTaskId?: string | null;
}

export interface TaskPage extends Page<TaskRow> {
  guildId: string;
  countBy: (group: TaskGroup) => Promise<Map<string, Tally>>;
  total: () => Promise<Tally>;
  /** The projects that the list draws on. */
  projects: () => Row<Project>[];
}

export const NO_TASKS: Tally = { count: 0, effort: 0, unassigned: 0 };

const isTimeOrNone = (part: string) => isInstant(part) || /^-?infinity$/.test(part);

const KEY_TESTS: Record<TaskOrderField, ((part: string) => boolean)[]> = {
  BOARD: [isUuid, isCount, (part) => /^\w+$/.test(part)],
  CREATED: [isCount],
  UPDATED: [isInstant, isCount],
  PRIORITY: [(part) => TASK_PRIORITIES.some((priority) => priority === part), isCount],
  DEADLINE: [isTimeOrNone, isCount],
  COMPLETED: [isTimeOrNone, isCount],
};

function keyOf(task: Brief<Task>, { by, descending }: TaskOrder): Key {
  const last = descending ? '-infinity' : 'infinity';
  return {
    BOARD: [task.projectId, task.columnRank, task.position],
    CREATED: [task.number],
    UPDATED: [task.updatedAt, task.number],
    PRIORITY: [task.priority, task.number],
    DEADLINE: [task.dueAt ?? last, task.number],
    COMPLETED: [task.completedAt ?? last, task.number],
  }[by];
}

/** Where a list continues after a task. Only the order of creation still knows the place of one that is gone. */
async function keyAfterTask(
  reader: Reader,
  id: string,
  projectIds: string[],
  order: TaskOrder,
): Promise<Key> {
  if (!isUuid(id)) throw invalid('afterTaskId', 'must be the id of a task');
  const task = await findTask(reader.sql, reader.guildId, { id }, {});
  if (task && (order.by === 'CREATED' || projectIds.includes(task.projectId))) return keyOf(task, order);
  if (order.by !== 'CREATED') {
    throw new AppError(
      'CURSOR_EXPIRED',
      'The task to continue after is no longer in this list. Start from the top.',
    );
  }
  const [previous] = await findNumberBefore(reader.sql, reader.guildId, id);
  return [(previous?.number ?? 0) + Number(order.descending)];
}

/** A list brings no more than this along with each task. Longer windows are read apart, a few tasks at a time. */
export const MOST_BROUGHT_ALONG = 101;

/** `wanted` names what to bring along with each task, or is `null` if only the list's counts will be read. */
export async function listTasks(
  reader: Reader,
  scope: TaskScope,
  request: TaskListRequest,
  wanted: Latest | null = {},
): Promise<TaskPage> {
  const { sql, guildId } = reader;
  const criteria = criteriaFor(reader, scope, request);
  const order = { by: request.orderBy ?? 'BOARD', descending: request.direction === 'DESC' };
  const limit = pageSize(request.first) + 1;
  const latest = Object.fromEntries(
    Object.entries(wanted ?? {}).filter(([, rows]) => rows <= MOST_BROUGHT_ALONG),
  );

  let after: Key | undefined;
  if (request.after != null) after = decodeCursor(request.after, KEY_TESTS[order.by]);
  else if (request.afterTaskId != null)
    after = await keyAfterTask(reader, request.afterTaskId, criteria.projectIds, order);

  let counting: Promise<Tally> | undefined;
  const total = () => (counting ??= countTasksBy(criteria, 'all').then(([all = NO_TASKS]) => all));
  const page = pageOf(
    wanted ? await findTasks(sql, criteria, { order, after, limit, latest }) : [],
    request,
    {
      cursorOf: (task) => encodeCursor(keyOf(task, order)),
      count: async () => (await total()).count,
    },
  );
  return {
    ...page,
    guildId,
    total,
    countBy: async (group) => new Map((await countTasksBy(criteria, group)).map((row) => [row.id, row])),
    projects: () => criteria.projectIds.map((id) => reader.project(id)),
  };
}

/** Takes `42` and `#42` for numbers, and anything else for an id. */
export function keyNamed(idOrNumber: string): TaskKey {
  const digits = /^#?(\d{1,9})$/.exec(idOrNumber.trim())?.[1];
  return digits ? { number: Number(digits) } : { id: idOrNumber };
}

export async function lookUpTask(
  reader: Reader,
  key: TaskKey,
  { projectId, latest = {}, extent }: { projectId?: string; latest?: Latest; extent?: Extent } = {},
): Promise<TaskRow | null> {
  const task =
    'id' in key && !isUuid(key.id)
      ? undefined
      : await findTask(reader.sql, reader.guildId, key, latest, extent);
  return task && task.projectId === (projectId ?? task.projectId) && reader.admits(Task, task) ? task : null;
}

/** The address of the task's page. */
export const taskUrl = (
  { base }: Urls,
  { guildId, projectId, id }: Pick<Task, 'guildId' | 'projectId' | 'id'>,
) => `${base}/?guild=${encodeURIComponent(guildId)}&project=${projectId}&task=${id}`;

export const tasksByIds = (reader: Reader, ids: string[]) => reader.briefs(Task, ids);

export const taskIdsInSight = (reader: Reader, ids: string[]) => reader.inSight(Task, ids);

/** The ids of the tasks outside the bin that wait for any of these, by number: `most` pairs at most. */
export const tasksWaitingFor = (reader: Reader, ids: string[], most: number) =>
  findWaiting(reader.sql, reader.guildId, reader.access.projectsWith('VIEW_TASKS'), ids, most);

/** Likewise, those that have any of these as their parent. */
export const tasksUnder = (reader: Reader, ids: string[], most: number) =>
  findChildIds(reader.sql, reader.guildId, reader.access.projectsWith('VIEW_TASKS'), ids, most);
