import { AppError } from './errors';
import type { Log } from './log';
import { answerIn, reasonIn, tokensIn } from './model-reply';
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

const TOO_HIGH = /too large|at most|less than|must be <=|maximum|exceed|valid range/i;

/** A call that gave no answer. The provider may have counted tokens for it all the same. */
export class ModelFailure extends AppError {
  constructor(
    how: string,
    readonly tokens = 0,
  ) {
    super('AI_PROVIDER_FAILED', `The language model ${how}.`);
  }
}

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

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return body;
  }
}

/** The provider's reply, with its `status` if it refused. Throws if there was no reply. */
async function request(
  settings: Settings,
  messages: ModelMessage[],
  maxTokens: number,
  signal: AbortSignal,
): Promise<{ reply: unknown; status?: number }> {
  const {
    OPENAI_BASE_URL: baseURL = OPENAI_URL,
    OPENAI_API_KEY: apiKey,
    AI_MODEL: model = 'default',
    AI_REASONING_EFFORT: reasoning_effort,
  } = settings;
  // OpenAI refuses the old name for its newer models, and Ollama silently ignores the new one.
  const limit =
    settings.AI_MAX_TOKENS_FIELD ?? (baseURL === OPENAI_URL ? 'max_completion_tokens' : 'max_tokens');
  const { OpenAI } = await import('openai');
  let refusal: { reply: unknown; status: number } | undefined;
  const client = new OpenAI({
    baseURL,
    apiKey: apiKey ?? 'none',
    // A retry could be billed twice against one reservation.
    maxRetries: 0,
    logLevel: 'off',
    // The library keeps a refusal's body only if it has OpenAI's own shape.
    async fetch(url, init) {
      const response = await fetch(url, init);
      if (!response.ok) refusal = { reply: parsed(await response.clone().text()), status: response.status };
      return response;
    },
  });
  try {
    const body = { model, messages, reasoning_effort, [limit]: maxTokens };
    return { reply: await client.chat.completions.create(body, { signal }) };
  } catch (error) {
    if (!refusal) throw error;
    return refusal;
  }
}

/**
 * Asks the model, which may write `limit.answer` tokens, or `limit.withReasoning` with its thoughts. The provider's
 * own error text is for the operator, so it goes to the log and never to the caller.
 */
export async function askModel(
  { settings, log }: { settings: Settings; log: Log },
  messages: ModelMessage[],
  limit: { answer: number; withReasoning: number },
): Promise<ModelAnswer> {
  requireModel(settings);
  const reasonOf = (reply: unknown) => reasonIn(reply, settings.OPENAI_API_KEY);
  const failure = (how: string, reply?: unknown, remedy?: string) => {
    log.warn({ how, reason: reasonOf(reply), remedy }, 'the language model failed');
    return new ModelFailure(how, tokensIn(reply));
  };
  const deadline = AbortSignal.timeout(settings.AI_TIMEOUT_MS);
  const ask = (maxTokens: number) =>
    request(settings, messages, maxTokens, deadline).catch(() => {
      throw failure(deadline.aborted ? 'did not answer in time' : 'could not be reached or understood');
    });

  let { reply, status } = await ask(limit.withReasoning);
  // A small model refuses a limit that is past its own, before it has done any work.
  const isTooHigh =
    (status === 400 || status === 422) && !tokensIn(reply) && TOO_HIGH.test(reasonOf(reply) ?? '');
  if (isTooHigh && limit.withReasoning > limit.answer) {
    log.warn({ reason: reasonOf(reply) }, 'the language model refused its limit; lower AI_REASONING_TOKENS');
    ({ reply, status } = await ask(limit.answer));
  }
  if (status) throw failure(`answered with status ${status}`, reply);

  const { text, isCut } = answerIn(reply);
  if (text) return { text: isCut ? `${text}…` : text, tokens: tokensIn(reply) };
  throw isCut
    ? failure(
        'reached its limit before it began to answer',
        reply,
        'Raise AI_REASONING_TOKENS, or lower AI_REASONING_EFFORT.',
      )
    : failure('answered without any text', reply);
}
