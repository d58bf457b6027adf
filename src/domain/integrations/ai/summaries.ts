import type { Row } from '../../../../entities/columns';
import type { Comment } from '../../../../entities/comment';
import type { Summary } from '../../../../entities/stored-summary';
import type { Task } from '../../../../entities/task';
import { DAY } from '../../../platform/clock';
import { notFound } from '../../../platform/errors';
import { hasModel } from '../../../platform/model';
import { digest } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import type { Brief } from '../../kernel/long-text';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { TaskRef } from '../../work/comments/comments';
import { MAX_COMMENTS } from '../../work/tasks/read-task-children';
import { lookUpTask } from '../../work/tasks/read-tasks';
import { askAtExpenseOf } from './allowance';
import { extractOf } from './extract';
import { asData, clip, firstThatFit, instructions, languageOf, MAX_DATA_BYTES } from './prompts';
import { summariseOnce } from './summarise-once';
import { newestComments, threadOf } from './thread';

const MAX_PARTS = 8;
const SUMMARY_TOKENS = 1000;
const SUMMARISE = "Summarise a task's comments in 100 words at most: decisions, open questions, next steps.";
const COMBINE = `${SUMMARISE} You get summaries of the thread's parts, oldest first.`;

/** The newest comments in parts that each fit a prompt, oldest first. */
function partsOf<T>(thread: T[]): T[][] {
  const [parts, left]: [T[][], T[]] = [[], thread.toReversed()];
  while (left.length > 0 && parts.length < MAX_PARTS)
    parts.unshift(left.splice(0, firstThatFit(left, MAX_DATA_BYTES).length).reverse());
  return parts;
}

async function askForSummary(reader: Reader, task: Brief<Task>, comments: Row<Comment>[]): Promise<Summary> {
  const ask = async (job: string, data: object) => {
    const prompt = [instructions(reader, job), asData({ task: clip(task.text, 500), ...data })];
    return (await askAtExpenseOf(reader, prompt, SUMMARY_TOKENS)).text;
  };
  const parts = partsOf(await threadOf(reader, comments));
  const summaries: string[] = [];
  for (const part of parts) summaries.push(await ask(SUMMARISE, { comments: part }));
  const clipped = summaries.map((text) => clip(text, Math.floor(MAX_DATA_BYTES / parts.length)));
  return {
    summary: parts.length > 1 ? await ask(COMBINE, { summaries: clipped }) : summaries.join(),
    source: 'MODEL',
    commentCount: comments.length,
    omittedCount: comments.length - parts.flat().length,
  };
}

async function summarise(reader: Reader, task: Brief<Task>): Promise<Summary> {
  const { settings } = reader.services;
  const comments = await newestComments(reader, task.id, MAX_COMMENTS);
  const texts = comments.map(({ text }) => text);
  if (comments.length === 0 || !hasModel(settings))
    return { summary: extractOf(texts), source: 'EXTRACT', commentCount: comments.length, omittedCount: 0 };

  // Whoever sees the task sees all that the prompt holds, so readers of one language can share a summary.
  const key = digest(
    JSON.stringify([settings.AI_MODEL, languageOf(reader), comments.map(({ id }) => id), texts]),
  );
  return summariseOnce(reader, { taskId: task.id, key, keepMs: 90 * DAY }, () =>
    askForSummary(reader, task, comments),
  );
}

/** For a day, the same `operationId` gets the same answer, whatever has been said since. */
export async function summariseComments(ctx: Context, ref: TaskRef, operationId?: string | null) {
  const reader = await read(ctx, ref.guildId);
  const projectId = ref.projectId == null ? undefined : reader.project(ref.projectId).id;
  const task = await lookUpTask(reader, { id: ref.taskId }, { projectId });
  if (!task) throw notFound('task');
  if (!operationId) return summarise(reader, task);
  const key = digest(`${reader.userId} ${operationId.toLowerCase()}`);
  return summariseOnce(reader, { taskId: task.id, key, keepMs: DAY }, () => summarise(reader, task));
}
