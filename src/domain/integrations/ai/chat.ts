import type { PermissionCheck } from '../../../../entities/idempotency-key';
import { ChatAnswerArgs } from '../../../../schema/ai';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { hasModel, requireModel } from '../../../platform/model';
import type { Context } from '../../kernel/context';
import { Idempotency } from '../../kernel/idempotency';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { formatTime, timeStyleOf } from '../../text/format-time';
import { allowanceOf, askAtExpenseOf } from './allowance';
import { answerOnce } from './answer-once';
import { sourcesFor } from './chat-sources';
import { asData, clip, instructions, lastThatFit, MAX_DATA_BYTES, sizeOf } from './prompts';
import { namesOf } from './thread';

const ANSWER_TOKENS = 2000;
const HISTORY_BYTES = 3000;
const JOB =
  'Answer questions about a workspace from the numbered sources, and cite them as [1]. If they do not hold the answer, say so.';

async function answer(reader: Reader, { messages }: Pick<ChatAnswerArgs, 'messages'>) {
  const question = messages.at(-1)?.content ?? '';
  const history = lastThatFit(
    messages.slice(0, -1).map(({ role, content }) => ({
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
    now: formatTime(reader.ctx.now, {
      ...timeStyleOf(reader.guild, reader.member),
      dateFormat: 'yyyy-MM-dd',
    }),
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

export const canChat = (ctx: Context) => hasModel(ctx.services.settings);

/** Answers the last message from what the caller may see. The conversation is the client's to keep. */
export async function answerChat(ctx: Context, guildId: string, given: Unchecked<ChatAnswerArgs>) {
  const reader = await read(ctx, guildId);
  const { messages, idempotencyKey } = validateInput(ChatAnswerArgs, given);
  const input = { messages };
  requireModel(ctx.services.settings);
  if (idempotencyKey === undefined) return answer(reader, input);

  return answerOnce(reader, new Idempotency(idempotencyKey, ['chat', guildId, input]), async () => {
    const result = await answer(reader, input);
    const checks = result.sources.map(({ type, projectId }): PermissionCheck => [
      type === 'DOCUMENT' ? 'VIEW_DOCUMENTS' : 'VIEW_TASKS',
      projectId,
    ]);
    return { result, checks };
  });
}
