import { DAY, SECOND } from '../../../platform/clock';
import type { Services } from '../../kernel/services';
import { ChatRateLimit } from '../chat-app/chat-rate-limit';

const TIMEOUT_MS = 10_000;
/** The platform cuts a message past this; cutting before escaping keeps the escapes whole. */
const MAX_MESSAGE = 7000;
/** Of the platform's refusals, the only ones that a later attempt can get past. */
const PASSING_ERRORS = /^(internal_error|fatal_error|service_unavailable|request_timeout|rate_?limited)$/;

export interface ChatMessage {
  guildId?: string;
  /** A channel, or a user for a direct message. */
  channel: string;
  /** Already escaped. */
  text: string;
  threadTs?: string;
  /** Shows the message to this user alone. */
  onlyFor?: string;
}

/** Until when each of the platform's methods is not to be called. Its limits hold for all of a bot's messages. */
const pauses = new WeakMap<Services, Map<string, number>>();

/** What the library's errors may hold. */
interface Refusal {
  retryAfter?: number;
  data?: { error?: string; response_metadata?: { retryAfter?: number } };
}

/** Keeps users' text from being read as a mention or a link. */
export const escapeText = (text: string) =>
  text
    .slice(0, MAX_MESSAGE)
    .toWellFormed()
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** False if the platform refuses for good. Throws if another attempt may succeed. */
export async function postMessage(services: Services, message: ChatMessage): Promise<boolean> {
  const { settings, log, clock } = services;
  const method = message.onlyFor ? 'postEphemeral' : 'postMessage';
  const paused = pauses.get(services) ?? new Map<string, number>();
  const left = (paused.get(method) ?? 0) - clock.now();
  if (left > 0) throw new ChatRateLimit(left);

  const { WebClient, LogLevel } = await import('@slack/web-api');
  const { chat } = new WebClient(settings.SLACK_BOT_TOKEN, {
    ...(settings.SLACK_API_URL && { slackApiUrl: `${settings.SLACK_API_URL}/` }),
    timeout: TIMEOUT_MS,
    logLevel: LogLevel.ERROR,
    // The job queue does the retrying, and survives a restart.
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
  });
  const { guildId, channel, text, threadTs: thread_ts, onlyFor: user } = message;
  try {
    if (user) await chat.postEphemeral({ channel, text, thread_ts, user });
    else await chat.postMessage({ channel, text, thread_ts, unfurl_links: false, unfurl_media: false });
    return true;
  } catch (error) {
    const { data, retryAfter = data?.response_metadata?.retryAfter } = error as Refusal;
    if (retryAfter && retryAfter > 0) {
      const delayMs = Math.min(retryAfter * SECOND, DAY);
      pauses.set(services, paused.set(method, clock.now() + delayMs));
      throw new ChatRateLimit(delayMs);
    }
    const reason = data?.error;
    if (!reason || PASSING_ERRORS.test(reason)) throw error;
    log.warn({ guildId, reason }, 'the chat platform refused a message');
    return false;
  }
}
