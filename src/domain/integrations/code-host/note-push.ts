import { setImmediate as giveWay } from 'node:timers/promises';
import type { FieldChange } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { Guild } from '../../../../entities/guild';
import { Task } from '../../../../entities/task';
import { TaskCommit } from '../../../../entities/task-commit';
import { type CommitInput, PushArgs } from '../../../../schema/code-host';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { MINUTE } from '../../../platform/clock';
import { invalid, notFound } from '../../../platform/errors';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { type RateLimit, rateLimit } from '../../kernel/rate-limit';
import { inGuildAsSystem } from '../../kernel/write';
import { excerpt } from '../../text/plain-text';
import { Lookups } from '../../work/tasks/lookups';
import { editTask } from '../../work/tasks/update-task';

const MAX_MENTIONS = 5000;
const PUSHES: RateLimit = { what: 'pushes to this guild', max: 300, windowMs: MINUTE };
/** How many references are read before other requests get a turn. */
const READ_AT_ONE_GO = 10_000;

/** `#42` as a word of its own, and not `other/repository#42`, `&#42;` or the colour `#42f`. */
const REFERENCE = /(?<![\w&#])#(\d{1,9})(?!\w)/g;

/** The words by which GitHub and GitLab close their own issues, straight before a reference. */
const FINISHING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? {1,3}$/i;
const LONGEST_FINISHING = 13;

interface Mention {
  number: number;
  commitId: string;
  facts: FieldChange[];
  finishes: boolean;
}

/** Only the beginning of a text is looked at, since it may run to megabytes. */
const firstLineOf = (text: string) => excerpt(text.trimStart().slice(0, 2000).split('\n', 1)[0] ?? '');

function factsOf({ id, message, url, author }: CommitInput): FieldChange[] {
  const facts = {
    commit: id,
    message: firstLineOf(message),
    url,
    author: author && excerpt(author.slice(0, 2000)),
  };
  return Object.entries(facts).flatMap(([field, to]) => (to ? [{ field, to }] : []));
}

async function mentionsIn(commits: CommitInput[]): Promise<Mention[]> {
  const mentions: Mention[] = [];
  let read = 0;
  for (const commit of commits) {
    const [numbers, finished, facts] = [new Set<number>(), new Set<number>(), factsOf(commit)];
    for (const { 1: digits, index } of commit.message.matchAll(REFERENCE)) {
      if (FINISHING.test(commit.message.slice(Math.max(0, index - LONGEST_FINISHING), index)))
        finished.add(Number(digits));
      if (numbers.add(Number(digits)).size + mentions.length > MAX_MENTIONS)
        throw invalid('commits', `must name at most ${MAX_MENTIONS} tasks in all`);
      if (++read % READ_AT_ONE_GO === 0) await giveWay();
    }
    for (const number of numbers)
      mentions.push({ number, commitId: commit.id, facts, finishes: finished.has(number) });
  }
  return mentions;
}

async function finish(tx: GuildTransaction, tasks: Task[]): Promise<void> {
  const lookups = new Lookups(tx);
  for (const task of tasks)
    if (task.status !== 'DONE' && !task.inBin) await editTask(tx, task, { status: 'DONE' }, lookups);
}

async function note(tx: GuildTransaction, mentions: Mention[], mayFinish: boolean): Promise<number> {
  // The key is the guild's, and nothing of the guild's reaches into a personal project.
  const shared = [...tx.directory.projects.values()]
    .filter(({ isPersonal }) => !isPersonal)
    .map(({ id }) => id);
  const found = await tx.findBriefs(Task, {
    number: { $in: mentions.map(({ number }) => number) },
    projectId: { $in: shared },
  });
  const tasks = new Map(found.map((task) => [task.number, task]));
  const earlier = await tx.em.find(TaskCommit, {
    guildId: tx.guildId,
    taskId: { $in: found.map(({ id }) => id) },
    commitId: { $in: mentions.map(({ commitId }) => commitId) },
  });
  const noted = new Map(earlier.map((commit) => [commit.taskId + commit.commitId, commit]));

  const finished: Task[] = [];
  for (const { number, commitId, facts, finishes } of mentions) {
    const task = tasks.get(number);
    if (!task) continue;
    let commit = noted.get(task.id + commitId);
    if (!commit) {
      commit = tx.em.create(TaskCommit, {
        guildId: tx.guildId,
        taskId: task.id,
        commitId,
        hasFinished: false,
      });
      noted.set(task.id + commitId, commit);
      tx.record('task.committed', task, { taskId: task.id, fields: facts });
    }
    if (!finishes || !mayFinish || !tx.guild.finishTasksOnPush || commit.hasFinished) continue;
    commit.hasFinished = true;
    finished.push(task);
  }
  await finish(tx, finished);
  return noted.size - earlier.length;
}

/** Notes each commit, once, in the history of each task that it names. Returns how many entries that made. */
export async function notePush(ctx: Context, key: string, given: Unchecked<PushArgs>): Promise<number> {
  const [guild] = await ctx.services.db.em
    .createQueryBuilder(Guild)
    .where({ codeHostKey: key })
    .execute<Row<Guild>[]>();
  if (!guild) throw notFound('code-host key');
  await rateLimit(ctx, PUSHES, guild.id);

  const { commits, otherBranch } = validateInput(PushArgs, given);
  const mentions = await mentionsIn(commits);
  return mentions.length > 0 ? inGuildAsSystem(ctx, guild.id, (tx) => note(tx, mentions, !otherBranch)) : 0;
}
