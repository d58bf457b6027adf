import type { Row } from '../../../../entities/columns';
import type { Project } from '../../../../entities/project';
import { Task, TASK_PRIORITIES } from '../../../../entities/task';
import { AppError, invalid } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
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
import { criteriaFor, type TaskScope, type TaskSelection } from './task-criteria';
import {
  countTasksBy,
  findNumberBefore,
  findTask,
  findTasks,
  findWaiting,
  type Latest,
  type TaskOrder,
  type TaskOrderField,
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
  countBy: (group: 'column' | 'assignee' | 'role' | 'label') => Promise<Map<string, number>>;
  /** The projects that the list draws on. */
  projects: () => Row<Project>[];
}

const KEY_TESTS: Record<TaskOrderField, ((part: string) => boolean)[]> = {
  BOARD: [isUuid, isCount, (part) => /^\w+$/.test(part)],
  CREATED: [isCount],
  UPDATED: [isInstant, isCount],
  PRIORITY: [(part) => TASK_PRIORITIES.some((priority) => priority === part), isCount],
  DEADLINE: [(part) => isInstant(part) || /^-?infinity$/.test(part), isCount],
};

function keyOf(task: Brief<Task>, { by, descending }: TaskOrder): Key {
  return {
    BOARD: [task.projectId, task.columnRank, task.position],
    CREATED: [task.number],
    UPDATED: [task.updatedAt, task.number],
    PRIORITY: [task.priority, task.number],
    DEADLINE: [task.dueAt ?? (descending ? '-infinity' : 'infinity'), task.number],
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
const MOST_BROUGHT_ALONG = 101;

export async function listTasks(
  reader: Reader,
  scope: TaskScope,
  request: TaskListRequest,
  wanted: Latest = {},
) {
  const { sql, guildId } = reader;
  const criteria = criteriaFor(reader, scope, request);
  const order = { by: request.orderBy ?? 'BOARD', descending: request.direction === 'DESC' };
  const limit = pageSize(request.first) + 1;
  const latest = Object.fromEntries(Object.entries(wanted).filter(([, rows]) => rows <= MOST_BROUGHT_ALONG));

  let after: Key | undefined;
  if (request.after != null) after = decodeCursor(request.after, KEY_TESTS[order.by]);
  else if (request.afterTaskId != null)
    after = await keyAfterTask(reader, request.afterTaskId, criteria.projectIds, order);

  const page = pageOf(await findTasks(sql, criteria, { order, after, limit, latest }), request, {
    cursorOf: (task) => encodeCursor(keyOf(task, order)),
    count: async () => (await countTasksBy(sql, criteria, 'all'))[0]?.count ?? 0,
  });
  return {
    ...page,
    guildId,
    countBy: async (group) =>
      new Map((await countTasksBy(sql, criteria, group)).map(({ id, count }) => [id, count])),
    projects: () => criteria.projectIds.map((id) => reader.project(id)),
  } satisfies TaskPage;
}

export async function lookUpTask(
  reader: Reader,
  key: { id: string } | { number: number },
  { projectId, latest = {}, extent }: { projectId?: string; latest?: Latest; extent?: Extent } = {},
): Promise<TaskRow | null> {
  const task =
    'id' in key && !isUuid(key.id)
      ? undefined
      : await findTask(reader.sql, reader.guildId, key, latest, extent);
  return task && task.projectId === (projectId ?? task.projectId) && reader.admits(Task, task) ? task : null;
}

export const tasksByIds = (reader: Reader, ids: string[]) => reader.briefs(Task, ids);

export const taskIdsInSight = (reader: Reader, ids: string[]) => reader.inSight(Task, ids);

/** The ids of the tasks outside the bin that wait for any of these, by number: `most` pairs at most. */
export const tasksWaitingFor = (reader: Reader, ids: string[], most: number) =>
  findWaiting(reader.sql, reader.guildId, reader.access.projectsWith('VIEW_TASKS'), ids, most);
