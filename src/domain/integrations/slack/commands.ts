import type { Scope } from '../../../../entities/credential';
import type { Task } from '../../../../entities/task';
import { invalid } from '../../../platform/errors';
import type { Brief } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import { memberNames } from '../../people/members/read-members';
import { type CommandName, COMMANDS, findTask, taskNumber } from '../chat-app/commands';
import { aside, type Reply } from '../chat-app/reply';
import { firstWord, mentionedUserId, plainText } from './chat-text';
import { findLink, unlink } from './links';

interface TypedCommand {
  /** What follows its name. */
  takes?: string;
  does: string;
  needs?: Scope;
  /** `rest` is what follows the command's name, with the platform's markup. */
  run: (reader: Reader, rest: string) => Promise<Reply>;
}

/** For a command that begins with a task's number. */
const onTask =
  (run: (reader: Reader, task: Brief<Task>, rest: string) => Promise<Reply>) =>
  async (reader: Reader, text: string) => {
    const [word, rest] = firstWord(text);
    return run(reader, await findTask(reader, taskNumber(word)), rest);
  };

/** A member who has not linked can still be named, if their account has the chat platform's id for them. */
async function assigneeIn(reader: Reader, text: string): Promise<string> {
  const chatUserId = mentionedUserId(text);
  if (!chatUserId && text.toLowerCase() !== 'me')
    throw invalid(
      'The assignee',
      'must be "me" or one person, picked from the list that opens when you type @',
    );
  const id = chatUserId ? ((await findLink(reader, { chatUserId }))?.id ?? chatUserId) : reader.userId;
  if (!(await memberNames(reader, [id])).has(id))
    throw invalid('That person', 'has not linked their chat account to this workspace');
  return id;
}

const { add, list, mine, show, start, done, assign, comment, search, agenda } = COMMANDS;

/** How each command is typed on Slack. */
export const TYPED_COMMANDS: Record<string, TypedCommand> = {
  add: {
    ...add,
    takes: 'TEXT',
    does: 'make a task in the default project',
    run: (reader, rest) => add.run(reader, { text: plainText(rest) }),
  },
  list,
  mine,
  show: { ...show, takes: 'N', does: 'show task N', run: onTask(show.run) },
  start: { ...start, takes: 'N', does: 'put task N in progress', run: onTask(start.run) },
  done: { ...done, takes: 'N', does: 'finish task N', run: onTask(done.run) },
  assign: {
    ...assign,
    takes: 'N @user',
    does: 'add an assignee, or yourself with "me"',
    run: onTask(async (reader, task, rest) => assign.run(reader, task, await assigneeIn(reader, rest))),
  },
  comment: {
    ...comment,
    takes: 'N TEXT',
    does: 'comment on task N',
    run: onTask((reader, task, rest) => comment.run(reader, task, plainText(rest))),
  },
  search: { ...search, takes: 'WORDS', run: (reader, rest) => search.run(reader, plainText(rest)) },
  agenda,
  unlink: {
    does: 'undo the link to your account',
    run: async (reader) => {
      await unlink(reader.ctx, reader);
      return aside('Your chat account is no longer linked.');
    },
  },
} satisfies Record<CommandName | 'unlink', TypedCommand>;
