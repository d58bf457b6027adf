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
import { rateLimit } from '../../kernel/rate-limit';
import { inGuildAsSystem } from '../../kernel/write';
import { excerpt } from '../../text/plain-text';

const MAX_MENTIONS = 5000;
const PUSHES = { what: 'pushes to this guild', max: 300, windowMs: MINUTE };

/** `#42` as a word of its own, and not `other/repository#42`, `&#42;` or the colour `#42f`. */
const numbersIn = (message: string) =>
  new Set(Array.from(message.matchAll(/(?<![\w&#])#(\d{1,9})(?!\w)/g), ([, digits]) => Number(digits)));

function factsOf({ id, message, url, author }: CommitInput): FieldChange[] {
  const facts = {
    commit: id,
    message: excerpt(message.trim().split('\n', 1)[0] ?? ''),
    url,
    author: author && excerpt(author),
  };
  return Object.entries(facts).flatMap(([field, to]) => (to ? [{ field, to }] : []));
}

async function note(
  tx: GuildTransaction,
  mentions: { number: number; commit: CommitInput }[],
): Promise<number> {
  // The key is the guild's, and nothing of the guild's reaches into a personal project.
  const shared = [...tx.directory.projects.values()]
    .filter(({ isPersonal }) => !isPersonal)
    .map(({ id }) => id);
  const found = await tx.find(Task, {
    number: { $in: mentions.map(({ number }) => number) },
    projectId: { $in: shared },
  });
  const tasks = new Map(found.map((task) => [task.number, task]));
  const earlier = await tx.em.find(TaskCommit, {
    guildId: tx.guildId,
    taskId: { $in: found.map(({ id }) => id) },
    commitId: { $in: mentions.map(({ commit }) => commit.id) },
  });
  const noted = new Set(earlier.map(({ taskId, commitId }) => taskId + commitId));

  for (const { number, commit } of mentions) {
    const task = tasks.get(number);
    if (!task || noted.has(task.id + commit.id)) continue;
    noted.add(task.id + commit.id);
    tx.em.create(TaskCommit, { guildId: tx.guildId, taskId: task.id, commitId: commit.id });
    tx.record('task.committed', task, { taskId: task.id, fields: factsOf(commit) });
  }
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

  const { commits } = validateInput(PushArgs, given);
  const mentions = commits.flatMap((commit) =>
    [...numbersIn(commit.message)].map((number) => ({ number, commit })),
  );
  if (mentions.length > MAX_MENTIONS)
    throw invalid('commits', `must name at most ${MAX_MENTIONS} tasks in all`);
  return mentions.length > 0 ? inGuildAsSystem(ctx, guild.id, (tx) => note(tx, mentions)) : 0;
}
