import type { Row } from '../../../../entities/columns';
import type { Comment } from '../../../../entities/comment';
import type { Coworker } from '../../../../entities/coworker';
import type { Task } from '../../../../entities/task';
import type { Reader } from '../../kernel/reader';
import {
  asData,
  clip,
  factsOf,
  firstThatFit,
  instructions,
  lastThatFit,
  MAX_DATA_BYTES,
  sizeOf,
} from '../ai/prompts';
import { newestComments, threadOf } from '../ai/thread';
import type { Cue } from './cues';

const JOBS: Record<Cue['cause'], string> = {
  mention: 'Reply to the comment under "mention".',
  assignment: 'The task was assigned to you: contribute what you can in a comment.',
  review: 'The task is new: point out what is unclear, missing or risky.',
};

/** The persona is set by those who manage the guild, so unlike the task it counts as instructions. */
function personaOf({ name, department, expertise, commentStyle, instructions }: Row<Coworker>): string {
  const traits = {
    Department: department,
    Expertise: expertise,
    Style: commentStyle,
    Instructions: instructions,
  };
  return [
    `You are ${name}, an AI coworker. You write one short comment on a task, and can do nothing else.`,
    ...Object.entries(traits).flatMap(([label, text]) => (text ? `${label}: ${text}` : [])),
  ].join('\n');
}

/** It holds this one task and nothing else, since everyone who sees the task will read the answer. */
export async function promptFor(
  payer: Reader,
  { coworker, task, mention }: { coworker: Row<Coworker>; task: Row<Task>; mention?: Row<Comment> },
  cause: Cue['cause'],
) {
  const system = instructions(payer, `${personaOf(coworker)}\n${JOBS[cause]}`);
  const subtasks = task.subtasks.map(({ text, done }) => ({ text: clip(text, 200), done }));
  const data = {
    task: {
      ...factsOf(task),
      description: clip(task.description ?? '', 2500),
      subtasks: firstThatFit(subtasks, 1000),
    },
    mention: mention && (await threadOf(payer, [mention]))[0],
  };
  const earlier = (await newestComments(payer, task.id, 30)).filter(({ id }) => id !== mention?.id);
  const room = MAX_DATA_BYTES - sizeOf([system, data]);
  const comments = lastThatFit(await threadOf(payer, earlier), room);
  return [system, asData({ ...data, comments: sizeOf(comments) > room ? [] : comments })];
}
