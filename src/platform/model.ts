import { z } from 'zod';
import { AppError } from './errors';
import type { Log } from './log';
import type { Settings } from './settings';

export interface ModelMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface ModelAnswer {
  text: string;
  /** The provider's count of prompt and answer, if it gives one. */
  tokens?: number;
}

const OPENAI_URL = 'https://api.openai.com/v1';

const count = z.int().min(0).max(1e9).catch(0);

/** Compatible servers differ, so nothing in an answer is taken on trust. */
const completion = z.object({
  choices: z.array(
    z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.unknown().optional() }),
  ),
  usage: z
    .object({ total_tokens: count, prompt_tokens: count, completion_tokens: count })
    .nullable()
    .catch(null),
});

/** A key alone is not enough: many shells hold one for other programs, and it must not send anyone's tasks away. */
export const hasModel = ({ OPENAI_BASE_URL, OPENAI_API_KEY, AI_MODEL }: Settings) =>
  Boolean(OPENAI_BASE_URL ?? (OPENAI_API_KEY && AI_MODEL));

export function requireModel(settings: Settings): void {
  if (hasModel(settings)) return;
  throw new AppError(
    'AI_NOT_CONFIGURED',
    'No language model is set up. An operator sets AI_MODEL, with OPENAI_BASE_URL or OPENAI_API_KEY.',
  );
}

async function request(settings: Settings, messages: ModelMessage[], maxTokens: number, signal: AbortSignal) {
  const {
    OPENAI_BASE_URL: baseURL = OPENAI_URL,
    OPENAI_API_KEY: apiKey,
    AI_MODEL: model = 'default',
  } = settings;
  // OpenAI refuses the old name for its newer models, and Ollama silently ignores the new one.
  const limit =
    settings.AI_MAX_TOKENS_FIELD ?? (baseURL === OPENAI_URL ? 'max_completion_tokens' : 'max_tokens');
  const { OpenAI } = await import('openai');
  // A retry could be billed twice against one reservation.
  const client = new OpenAI({ baseURL, apiKey: apiKey ?? 'none', maxRetries: 0, logLevel: 'off' });
  return client.chat.completions.create({ model, messages, [limit]: maxTokens }, { signal });
}

/** One call to the model. The provider's own error text may quote the key or the prompt, so it is never passed on. */
export async function askModel(
  { settings, log }: { settings: Settings; log: Log },
  messages: ModelMessage[],
  maxTokens: number,
): Promise<ModelAnswer> {
  requireModel(settings);
  const failure = (how: string) => {
    log.warn({ how }, 'the language model failed');
    return new AppError('AI_PROVIDER_FAILED', `The language model ${how}.`);
  };
  const deadline = AbortSignal.timeout(settings.AI_TIMEOUT_MS);
  const answer = await request(settings, messages, maxTokens, deadline).catch(
    (error: { status?: number }) => {
      if (deadline.aborted) throw failure('did not answer in time');
      throw failure(
        error.status ? `answered with status ${error.status}` : 'could not be reached or understood',
      );
    },
  );

  const { choices = [], usage } = completion.safeParse(answer).data ?? {};
  const text = choices[0]?.message.content?.replaceAll('\0', '').toWellFormed().trim();
  if (!text) throw failure('answered without any text');
  const tokens = usage && (usage.total_tokens || usage.prompt_tokens + usage.completion_tokens);
  return { text: choices[0]?.finish_reason === 'length' ? `${text}…` : text, tokens: tokens || undefined };
}
