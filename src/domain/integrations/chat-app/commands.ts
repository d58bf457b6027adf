import { DateTime } from 'luxon';
import type { Scope } from '../../../../entities/credential';
import type { TaskStatus } from '../../../../entities/project';
import type { Task } from '../../../../entities/task';
import { AppError, invalid } from '../../../platform/errors';
import { agendaOf } from '../../calendar/events/agenda';
import type { Brief } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import { memberNames } from '../../people/members/read-members';
import { formatTime, timeStyleOf } from '../../text/format-time';
import { createComment } from '../../work/comments/comments';
import { createTask } from '../../work/tasks/create-task';
import { listTasks, lookUpTask } from '../../work/tasks/read-tasks';
import { updateTask } from '../../work/tasks/update-task';
import { mentionedUserId, plainText, taskNumberIn } from './chat-text';
import { findLink, unlink } from './links';

export interface CommandReply {
  /** Plain text. */
  text: string;
  /** For the caller's eyes only, whatever the guild's setting. */
  confidential?: boolean;
}

interface Command {
  usage: string;
  does: string;
  needs?: Scope;
  /** `rest` is what follows the command's name, with the platform's markup. */
  run: (reader: Reader, rest: string) => Promise<CommandReply>;
}

const MAX_LINES = 20;
const MAX_TITLE = 150;
const AGENDA_DAYS = 7;

function oneLine(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > MAX_TITLE ? `${line.slice(0, MAX_TITLE).replace(/\p{Surrogate}$/u, '')}…` : line;
}

const labelOf = ({ number, text }: Brief<Task>) => `#${number} ${oneLine(text)}`;

const timeFor = ({ guild, member }: Reader, time: string) => formatTime(time, timeStyleOf(guild, member));

/** A personal project's tasks are never read out to a channel. */
const about = ({ directory }: Reader, tasks: Brief<Task>[], text: string): CommandReply => ({
  text,
  confidential: tasks.some(({ projectId }) => directory.projects.get(projectId)?.isPersonal),
});

const listing = (lines: string[], total: number, ifNone: string) =>
  [...lines, ...(total > lines.length ? [`…and ${total - lines.length} more.`] : [])].join('\n') || ifNone;

/** A hidden task is answered like one that does not exist. */
async function taskIn(reader: Reader, text: string): Promise<[task: Brief<Task>, rest: string]> {
  const [number, rest] = taskNumberIn(text);
  const task = await lookUpTask(reader, { number }).catch((error: unknown) => {
    if (error instanceof AppError && error.code === 'MISSING_PERMISSION') return null;
    throw error;
  });
  if (!task) throw new AppError('NOT_FOUND', `There is no task #${number} that you can see.`);
  return [task, rest];
}

async function openTasks(reader: Reader, assignedToMe: boolean): Promise<CommandReply> {
  const filter = { statuses: ['TODO' as const, 'IN_PROGRESS' as const], assignedToMe };
  const page = await listTasks(reader, {}, { filter, orderBy: 'DEADLINE', first: MAX_LINES });
  const lines = page.nodes.map((task) =>
    [
      labelOf(task),
      task.status === 'IN_PROGRESS' && 'in progress',
      task.deadline && `due ${timeFor(reader, task.deadline)}`,
    ]
      .filter(Boolean)
      .join(' · '),
  );
  const total = page.hasNextPage ? await page.count() : lines.length;
  return about(
    reader,
    page.nodes,
    listing(lines, total, assignedToMe ? 'You have no open tasks.' : 'No tasks are open.'),
  );
}

const moveTo = (status: TaskStatus, verb: string) => async (reader: Reader, rest: string) => {
  const [task] = await taskIn(reader, rest);
  await updateTask(reader.ctx, task, { status });
  return about(reader, [task], `${verb} ${labelOf(task)}`);
};

/** A member who has not linked can still be named, if their account has the chat platform's id for them. */
async function assigneeIn(reader: Reader, text: string): Promise<[id: string, name: string]> {
  const chatUserId = mentionedUserId(text);
  if (!chatUserId && text.toLowerCase() !== 'me')
    throw invalid(
      'The assignee',
      'must be "me" or one person, picked from the list that opens when you type @',
    );
  const id = chatUserId ? ((await findLink(reader, { chatUserId }))?.id ?? chatUserId) : reader.userId;
  const name = (await memberNames(reader, [id])).get(id);
  if (name === undefined) throw invalid('That person', 'has not linked their chat account to this workspace');
  return [id, name];
}

async function agenda(reader: Reader): Promise<CommandReply> {
  const today = DateTime.fromISO(reader.ctx.now, { zone: reader.zone });
  const [start = '', end = ''] = [today, today.plus({ days: AGENDA_DAYS - 1 })].map(
    (day) => day.toISODate() ?? '',
  );
  const entries = await agendaOf(reader, { start, end });
  const lines = entries
    .slice(0, MAX_LINES)
    .map(
      (entry) =>
        `${timeFor(reader, entry.date ?? entry.startDate ?? entry.start)} · ${entry.isFromTask ? 'Due: ' : ''}${oneLine(entry.title)}`,
    );
  // Only an event's own people may see it.
  return {
    text: listing(lines, entries.length, `Nothing is on in the next ${AGENDA_DAYS} days.`),
    confidential: true,
  };
}

/** What a linked member can ask for. Each runs the same command as the API, with their permissions. */
export const COMMANDS: Record<string, Command> = {
  add: {
    usage: 'add TEXT',
    does: 'make a task in the default project',
    needs: 'write',
    run: async ({ ctx, guildId }, rest) => {
      const task = await createTask(ctx, { guildId, projectId: 'default' }, { text: plainText(rest) });
      return { text: `Added ${labelOf(task)}` };
    },
  },
  list: {
    usage: 'list',
    does: 'open tasks, by deadline',
    needs: 'read',
    run: (reader) => openTasks(reader, false),
  },
  mine: { usage: 'mine', does: 'your open tasks', needs: 'read', run: (reader) => openTasks(reader, true) },
  start: {
    usage: 'start N',
    does: 'put task N in progress',
    needs: 'write',
    run: moveTo('IN_PROGRESS', 'Started'),
  },
  done: { usage: 'done N', does: 'finish task N', needs: 'write', run: moveTo('DONE', 'Finished') },
  assign: {
    usage: 'assign N @user',
    does: 'add an assignee, or yourself with "me"',
    needs: 'write',
    run: async (reader, text) => {
      const [task, rest] = await taskIn(reader, text);
      const [id, name] = await assigneeIn(reader, rest);
      await updateTask(reader.ctx, task, { addAssignedUserIds: [id] });
      return about(reader, [task], `Assigned ${oneLine(name)} to ${labelOf(task)}`);
    },
  },
  comment: {
    usage: 'comment N TEXT',
    does: 'comment on task N',
    needs: 'write',
    run: async (reader, text) => {
      const [task, rest] = await taskIn(reader, text);
      await createComment(reader.ctx, { guildId: task.guildId, taskId: task.id }, { text: plainText(rest) });
      return about(reader, [task], `Commented on ${labelOf(task)}`);
    },
  },
  agenda: {
    usage: 'agenda',
    does: `your events and deadlines for ${AGENDA_DAYS} days`,
    needs: 'read',
    run: agenda,
  },
  unlink: {
    usage: 'unlink',
    does: 'undo the link to your account',
    run: async (reader) => {
      await unlink(reader.ctx, reader);
      return { text: 'Your chat account is no longer linked.', confidential: true };
    },
  },
};
