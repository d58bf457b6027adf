import type { REST, RequestData, RouteLike } from '@discordjs/rest' with { 'resolution-mode': 'import' };
import type { z } from 'zod';
import { SECOND } from '../../../platform/clock';
import { AppError, unavailable } from '../../../platform/errors';
import { REQUEST_TIMEOUT_MS } from '../../../platform/outgoing-http';
import type { Services } from '../../kernel/services';
import { excerpt } from '../../text/plain-text';
import { ChatRateLimit } from '../chat-app/chat-rate-limit';

/** The library waits out a rate limit up to this long. Past it, the caller comes back later. */
const LONGEST_WAIT_MS = 15 * SECOND;

/** Discord has understood, and says no. `reason` is one of its JSON error codes. */
export class DiscordRefusal extends AppError {
  constructor(
    message: string,
    readonly reason?: number,
  ) {
    super('UNAVAILABLE', message);
  }
}

export const isRefusal = (error: unknown, ...reasons: number[]) =>
  error instanceof DiscordRefusal && reasons.some((reason) => reason === error.reason);

const badToken = () =>
  new DiscordRefusal(
    "Discord refuses the bot's token. This server's operator should check DISCORD_BOT_TOKEN.",
  );

export const hasDiscordApp = ({ settings }: Services) => Boolean(settings.DISCORD_BOT_TOKEN);

export function requireDiscordApp(services: Services): void {
  if (!hasDiscordApp(services))
    throw new AppError('UNAVAILABLE', 'The Discord app is not set up. An operator sets DISCORD_BOT_TOKEN.');
}

/** One for each node, since it keeps count of the rate limits. */
const clients = new WeakMap<Services, { rest: REST; isTokenRefused?: boolean }>();

async function clientOf(services: Services) {
  const { REST } = await import('@discordjs/rest');
  const { DISCORD_API_URL: api, DISCORD_BOT_TOKEN: token = '' } = services.settings;
  const client = clients.get(services) ?? {
    rest: new REST({
      api,
      timeout: REQUEST_TIMEOUT_MS,
      retries: 1,
      rejectOnRateLimit: ({ retryAfter }) => retryAfter > LONGEST_WAIT_MS,
    }).setToken(token),
  };
  clients.set(services, client);
  return client;
}

type Method = 'get' | 'post' | 'put' | 'patch';

/** Calls Discord as the bot. The library's own errors never get out: they hold the address, and with it a token. */
export async function callDiscord(services: Services, method: Method, route: RouteLike, data?: RequestData) {
  const { DiscordAPIError, RateLimitError } = await import('@discordjs/rest');
  const client = await clientOf(services);
  const isAsBot = data?.auth !== false;
  // Too many refusals would get the service's address banned.
  if (isAsBot && client.isTokenRefused) throw badToken();
  try {
    return await client.rest[method](route, data);
  } catch (error) {
    if (error instanceof RateLimitError) throw new ChatRateLimit(Math.ceil(error.retryAfter));
    if (!(error instanceof DiscordAPIError)) throw unavailable('Discord');
    if (isAsBot && (client.isTokenRefused ||= error.status === 401)) throw badToken();
    throw new DiscordRefusal(`Discord refused a request: ${excerpt(error.message)}.`, Number(error.code));
  }
}

/** Like `callDiscord`, for an answer that is acted on, and so must have the expected shape. */
export async function askDiscord<T>(
  shape: z.ZodType<T>,
  ...call: Parameters<typeof callDiscord>
): Promise<T> {
  const answer = shape.safeParse(await callDiscord(...call));
  if (answer.success) return answer.data;
  throw new AppError(
    'UNAVAILABLE',
    "Discord gave no answer that can be used. This server's operator should check DISCORD_API_URL.",
  );
}
