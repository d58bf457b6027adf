import type { Task } from '../../../../entities/task';
import type { Brief } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import { search, type SearchResult } from '../../knowledge/search/search';
import { listTasks, tasksByIds } from '../../work/tasks/read-tasks';
import { clip, factsOf, firstThatFit } from './prompts';
import { namesOf } from './thread';

const PASSAGE_LENGTH = 800;
const MAX_HITS = 8;
const OPEN_TASKS = 5;

/** The stretch of a long text that holds the most of the question's words, the long ones counting for more. */
function passageOf(text: string, question: string): string {
  const words = [...new Set(question.toLowerCase().match(/\p{sc=Han}{2}|[\p{L}\p{N}]{3,}/gu))].slice(0, 32);
  let best = { start: 0, score: 0 };
  for (let start = 0; start < text.length; start += PASSAGE_LENGTH / 2) {
    // Judged by its first half, so that what follows a match comes along.
    const stretch = text.slice(start, start + PASSAGE_LENGTH * 0.6).toLowerCase();
    const score = words.reduce((sum, word) => sum + (stretch.includes(word) ? word.length : 0), 0);
    if (score > best.score) best = { start, score };
  }
  const start = text.length <= PASSAGE_LENGTH ? 0 : best.start;
  return clip(text.slice(start, start + PASSAGE_LENGTH).toWellFormed(), 2 * PASSAGE_LENGTH);
}

/** "What is due?" shares no word with its answer, so the most pressing tasks always come along: the caller's first. */
async function pressingTasks(reader: Reader): Promise<Brief<Task>[]> {
  const tasks: Brief<Task>[] = [];
  for (const assignedToMe of [true, false]) {
    const filter = { statuses: ['TODO' as const, 'IN_PROGRESS' as const], assignedToMe };
    tasks.push(...(await listTasks(reader, {}, { filter, orderBy: 'DEADLINE', first: OPEN_TASKS })).nodes);
  }
  return tasks;
}

/** What the caller may see that bears on a question, best first: each as it is cited, and as the model is shown it. */
export async function sourcesFor(reader: Reader, question: string, maxBytes: number) {
  const { nodes: hits } = await search(reader, { query: question, anyWord: true, first: MAX_HITS });
  const pressing = await pressingTasks(reader);
  const found = await tasksByIds(
    reader,
    hits.flatMap(({ taskId }) => taskId ?? []),
  );
  const tasks = new Map([...found, ...pressing].map((task) => [task.id, task]));
  const names = await namesOf(
    reader,
    [...tasks.values()].flatMap((task) => task.assignedUserIds.slice(0, 5)),
  );

  const candidates = new Map<string, SearchResult>(hits.map((hit) => [hit.id, hit]));
  for (const { guildId, id, projectId, text: title } of pressing.filter(({ id }) => !candidates.has(id))) {
    const snippet = clip(title, 200);
    candidates.set(id, { guildId, type: 'TASK', id, projectId, taskId: id, title, body: '', snippet });
  }

  const sources = [...candidates.values()];
  const shown = firstThatFit(
    sources.map(({ type, taskId, title, body }, index) => {
      const task = tasks.get(taskId ?? '');
      const assignees = task?.assignedUserIds.slice(0, 5).flatMap((id) => names.get(id) ?? []);
      const about = task ? { ...factsOf(task), assignees } : { title };
      return { source: index + 1, type, ...about, text: body ? passageOf(body, question) : undefined };
    }),
    maxBytes,
  );
  return { shown, cited: sources.slice(0, shown.length).map(({ body: _, ...source }) => source) };
}
