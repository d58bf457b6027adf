import { z } from 'zod';
import { requireModel } from '../../platform/model';
import { listOf, validate } from '../../platform/validation';
import type { Context } from '../kernel/context';
import { read } from '../kernel/read';
import { requiredText } from '../kernel/rules';
import { formatTime, timeStyleOf } from '../mail/format-time';
import { allowanceOf, askAtExpenseOf } from './allowance';
import { sourcesFor } from './chat-sources';
import { asData, clip, instructions, lastThatFit, MAX_DATA_BYTES, sizeOf } from './prompts';
import { namesOf } from './thread';

const ANSWER_TOKENS = 2000;
const MAX_QUESTION = 2000;
const HISTORY_BYTES = 3000;
const JOB =
  'Answer questions about a workspace from the numbered sources, and cite them as [1]. If they do not hold the answer, say so.';

const chatInput = z.object({
  messages: listOf(z.object({ role: z.enum(['USER', 'ASSISTANT']), content: requiredText(50_000) }), 100)
    .refine((messages) => messages.at(-1)?.role === 'USER', 'must end with a question from the user')
    .refine(
      (messages) => requiredText(MAX_QUESTION).safeParse(messages.at(-1)?.content ?? '?').success,
      `must end with a question of at most ${MAX_QUESTION} characters`,
    ),
});

/** Answers the last message from what the caller may see. The conversation is the client's to keep. */
export async function answerChat(ctx: Context, guildId: string, given: unknown) {
  const reader = await read(ctx, guildId);
  const { messages } = validate(chatInput, given);
  requireModel(ctx.services.settings);

  const question = messages.pop()?.content ?? '';
  const history = lastThatFit(
    messages.map(({ role, content }) => ({
      role: role === 'USER' ? ('user' as const) : ('assistant' as const),
      content: clip(content, HISTORY_BYTES / 2),
    })),
    HISTORY_BYTES,
  );
  // Some chat templates refuse a conversation that the user does not open.
  if (history[0]?.role === 'assistant') history.shift();

  // A follow-up such as "and who decided that?" is about the question before it.
  const topic = `${question} ${history.findLast(({ role }) => role === 'user')?.content ?? ''}`;
  const { shown, cited } = await sourcesFor(reader, topic, MAX_DATA_BYTES - sizeOf([history, question]));
  const context = asData({
    now: formatTime(ctx.now, { ...timeStyleOf(reader.guild, reader.member), dateFormat: 'yyyy-MM-dd' }),
    user: (await namesOf(reader, [reader.userId])).get(reader.userId),
    sources: shown,
  });
  const prompt = [
    instructions(reader, JOB),
    ...history,
    { ...context, content: `${context.content}\n\n${question}` },
  ];
  const { text, tokens } = await askAtExpenseOf(reader, prompt, ANSWER_TOKENS);
  return { content: text, sources: cited, tokens, allowance: await allowanceOf(reader) };
}
