import type { Task } from '../../../../entities/task';
import { AppError } from '../../../platform/errors';
import type { Brief } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import { excerpt } from '../../text/plain-text';
import { type CommandName, COMMANDS, findTask, taskNumber } from '../chat-app/commands';
import type { Reply } from '../chat-app/reply';
import { MAKE_A_TASK } from './command-definitions';
import { commandOf, type Interaction } from './interaction';
import { assigneeOf, deadlineOf, plainText, projectNamed } from './options';

/** A command as it was given, by its options or by a button. */
interface Given {
  options: Partial<Record<string, string>>;
  /** An option's text, without Discord's markup. */
  text: (name: string) => Promise<string>;
  task: () => Promise<Brief<Task>>;
}

const { add, list, mine, show, start, done, assign, comment, search, agenda } = COMMANDS;

/** How each command is given on Discord. */
const RUN: Record<CommandName, (reader: Reader, given: Given) => Promise<Reply>> = {
  add: async (reader, { text, options: { project, assignee, deadline, priority } }) =>
    add.run(
      reader,
      {
        text: await text('text'),
        assignedUserIds: assignee && [await assigneeOf(reader, assignee)],
        deadline: deadline && deadlineOf(reader, deadline),
        priority: priority?.toUpperCase(),
      },
      project && projectNamed(reader, project),
    ),
  list: list.run,
  mine: mine.run,
  show: async (reader, { task }) => show.run(reader, await task()),
  start: async (reader, { task }) => start.run(reader, await task()),
  done: async (reader, { task }) => done.run(reader, await task()),
  assign: async (reader, { task, options: { assignee } }) =>
    assign.run(reader, await task(), assignee ? await assigneeOf(reader, assignee) : reader.userId),
  comment: async (reader, { task, text }) => comment.run(reader, await task(), await text('text')),
  search: async (reader, { text }) => search.run(reader, await text('query')),
  agenda: agenda.run,
};

const unknownCommand = () => new AppError('NOT_FOUND', 'That is not a command of this app.');

/** The message's first line is the task's text. Its description has all of it, and leads back to it. */
async function makeTaskOfMessage(
  reader: Reader,
  { guild_id, data: { target_id = '', resolved } }: Interaction,
) {
  const message = resolved.messages?.[target_id];
  if (!message) throw unknownCommand();
  const { id, channel_id, author, mentions } = message;
  const users = Object.fromEntries([author, ...mentions].map((user) => [user.id, user]));
  const content = (await plainText(reader, message.content, { users })).trim();
  const from = (await plainText(reader, `<@${author.id}>`, { users })).slice(1);

  const text = excerpt(content.split('\n', 1)[0] ?? '') || excerpt(`A message from ${from}`);
  const source = `From ${from} on Discord: https://discord.com/channels/${guild_id}/${channel_id}/${id}`;
  return add.run(reader, {
    text,
    description: content && content !== text ? `${content}\n\n${source}` : source,
  });
}

/** Carries out a slash command, "Make a task" or a button, as the reader's member. */
export function runCommand(reader: Reader, interaction: Interaction): Promise<Reply> {
  const { custom_id, resolved } = interaction.data;
  const typed = commandOf(interaction);
  if (typed.name === MAKE_A_TASK) return makeTaskOfMessage(reader, interaction);

  const [name = typed.name, taskId] = custom_id?.split(':') ?? [];
  if (!Object.hasOwn(RUN, name)) throw unknownCommand();
  const options = Object.fromEntries(typed.options.map(({ name, value }) => [name, value?.trim()]));
  return RUN[name as CommandName](reader, {
    options,
    text: (option) => plainText(reader, options[option] ?? '', resolved),
    task: () => findTask(reader, taskId ? { id: taskId } : taskNumber(options.task ?? '')),
  });
}
