import { DateTime } from 'luxon';
import type { Scope } from '../../../../entities/credential';
import type { TaskStatus } from '../../../../entities/project';
import { Task } from '../../../../entities/task';
import type { Unchecked } from '../../../../schema/input';
import type { TaskCreateInput } from '../../../../schema/task-inputs';
import { AppError, invalid } from '../../../platform/errors';
import { agendaOf } from '../../calendar/events/agenda';
import type { Brief } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import { search } from '../../knowledge/search/search';
import { memberNames } from '../../people/members/read-members';
import { excerpt } from '../../text/plain-text';
import { createComment } from '../../work/comments/comments';
import { createTask } from '../../work/tasks/create-task';
import { listTasks, lookUpTask } from '../../work/tasks/read-tasks';
import type { TaskKey } from '../../work/tasks/task-lists.sql';
import { updateTask } from '../../work/tasks/update-task';
import { aside, isOpenToAll, labelOf, oneLine, pageUrl, type Reply, timeFor } from './reply';
import { cardOf } from './task-card';

const MAX_LINES = 20;
const MAX_HITS = 10;
const MAX_DESCRIPTION = 500;
const AGENDA_DAYS = 7;

const about = (task: Brief<Task>, text: string): Reply => ({
  lines: [{ text }],
  task,
  projectIds: [task.projectId],
});

/** A hidden task is answered like one that does not exist. */
export async function findTask(reader: Reader, key: TaskKey): Promise<Brief<Task>> {
  const task = await lookUpTask(reader, key).catch((error: unknown) => {
    if (error instanceof AppError && error.code === 'MISSING_PERMISSION') return null;
    throw error;
  });
  const named = 'number' in key ? `task #${key.number}` : 'such task';
  if (!task) throw new AppError('NOT_FOUND', `There is no ${named} that you can see.`);
  return task;
}

/** `42` or `#42`. */
export function taskNumber(word: string): TaskKey {
  if (!/^#?\d{1,9}$/.test(word)) throw invalid('The task', 'must be given by its number, such as 42 or #42');
  return { number: Number(word.replace('#', '')) };
}

async function add({ ctx, guildId }: Reader, input: Unchecked<TaskCreateInput>, projectId = 'default') {
  const task = await createTask(ctx, { guildId, projectId }, input);
  return about(task, `Added ${labelOf(task)}`);
}

const openTasks = (assignedToMe: boolean, ifNone: string) => async (reader: Reader) => {
  const filter = { statuses: ['TODO' as const, 'IN_PROGRESS' as const], assignedToMe };
  const page = await listTasks(reader, {}, { filter, orderBy: 'DEADLINE', first: MAX_LINES });
  const lines = page.nodes.map((task) => ({
    text: [
      labelOf(task),
      task.status === 'IN_PROGRESS' && 'in progress',
      task.deadline && `due ${timeFor(reader, task.deadline)}`,
    ]
      .filter(Boolean)
      .join(' · '),
    url: pageUrl(reader, `task/${task.number}`),
  }));
  return {
    lines: lines.length > 0 ? lines : [{ text: ifNone }],
    more: page.hasNextPage ? (await page.count()) - lines.length : 0,
    projectIds: page.nodes.map(({ projectId }) => projectId),
  };
};

async function show(reader: Reader, task: Brief<Task>): Promise<Reply> {
  const [whole] = await reader.byIds(Task, [task.id]);
  const description = excerpt(whole?.description ?? '', MAX_DESCRIPTION);
  return {
    lines: [],
    task,
    card: { ...(await cardOf(reader, task)), description },
    projectIds: [task.projectId],
    confidential: !isOpenToAll(reader, task.projectId),
  };
}

const moveTo = (status: TaskStatus, verb: string) => async (reader: Reader, task: Brief<Task>) => {
  await updateTask(reader.ctx, task, { status });
  return about(task, `${verb} ${labelOf(task)}`);
};

async function assign(reader: Reader, task: Brief<Task>, userId: string) {
  await updateTask(reader.ctx, task, { addAssignedUserIds: [userId] });
  const name = (await memberNames(reader, [userId])).get(userId) ?? 'them';
  return about(task, `Assigned ${oneLine(name)} to ${labelOf(task)}`);
}

async function comment({ ctx }: Reader, task: Brief<Task>, text: string) {
  await createComment(ctx, { guildId: task.guildId, taskId: task.id }, { text });
  return about(task, `Commented on ${labelOf(task)}`);
}

async function find(reader: Reader, query: string): Promise<Reply> {
  if (!query.trim()) throw invalid('The search', 'needs a word to look for');
  const page = await search(reader, { query, first: MAX_HITS });
  if (page.nodes.length === 0) return aside('Nothing that you can see matches that.');
  const taskIds = page.nodes.flatMap(({ taskId }) => taskId ?? []);
  const tasks = await reader.briefs(Task, taskIds);
  const lines = page.nodes.map(({ type, id, taskId, title, snippet }) => {
    const task = tasks.find((each) => each.id === taskId);
    if (!task) return { text: `Document: ${oneLine(title)}`, url: pageUrl(reader, `documents/${id}`) };
    const text = type === 'COMMENT' ? `${labelOf(task)} · ${oneLine(snippet)}` : labelOf(task);
    return { text, url: pageUrl(reader, `task/${task.number}`) };
  });
  const more = page.hasNextPage ? (await page.count()) - lines.length : 0;
  return { lines, more, projectIds: [], confidential: true };
}

async function agenda(reader: Reader): Promise<Reply> {
  const today = DateTime.fromISO(reader.ctx.now, { zone: reader.zone });
  const [start = '', end = ''] = [today, today.plus({ days: AGENDA_DAYS - 1 })].map(
    (day) => day.toISODate() ?? '',
  );
  const entries = await agendaOf(reader, { start, end });
  if (entries.length === 0) return aside(`Nothing is on in the next ${AGENDA_DAYS} days.`);
  const lines = entries.slice(0, MAX_LINES).map((entry) => ({
    text: `${timeFor(reader, entry.date ?? entry.startDate ?? entry.start)} · ${entry.isFromTask ? 'Due: ' : ''}${oneLine(entry.title)}`,
  }));
  // Only an event's own people may see it.
  return { lines, more: entries.length - lines.length, projectIds: [], confidential: true };
}

interface Command {
  does: string;
  needs: Scope;
  run: (reader: Reader, ...given: never[]) => Promise<Reply>;
}

/** What a member can ask for on any chat platform. Each runs the same command as the API, with their permissions. */
export const COMMANDS = {
  add: { does: 'make a task', needs: 'write', run: add },
  list: { does: 'open tasks, by deadline', needs: 'read', run: openTasks(false, 'No tasks are open.') },
  mine: { does: 'your open tasks', needs: 'read', run: openTasks(true, 'You have no open tasks.') },
  show: { does: 'show a task', needs: 'read', run: show },
  start: { does: 'put a task in progress', needs: 'write', run: moveTo('IN_PROGRESS', 'Started') },
  done: { does: 'finish a task', needs: 'write', run: moveTo('DONE', 'Finished') },
  assign: { does: 'add an assignee to a task', needs: 'write', run: assign },
  comment: { does: 'comment on a task', needs: 'write', run: comment },
  search: { does: 'find tasks, comments and documents', needs: 'read', run: find },
  agenda: { does: `your events and deadlines for ${AGENDA_DAYS} days`, needs: 'read', run: agenda },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;
