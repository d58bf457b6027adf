import { HOUR, SECOND } from '../../../platform/clock';
import type { NoReply, Reply } from '../../../platform/outgoing-http';
import type { Form } from './forms';

export interface Verdict {
  /** `refused` is about the one message; `failed` is about the receiver, and holds up the rest. */
  kind: 'delivered' | 'throttled' | 'refused' | 'failed' | 'gone';
  /** How long the receiver wants to be left alone. */
  waitMs?: number;
  statusCode?: number;
  error?: string;
}

/** Discord bans a sender that keeps calling dead webhooks, and with it every guild on this server. */
const GONE: Record<Form, number[]> = { discord: [401, 403, 404, 410], slack: [403, 404, 410], signed: [410] };
const ABOUT_THE_MESSAGE = [400, 413, 422];
const SLACK_INTERVAL_MS = SECOND;
const MAX_WAIT_MS = 6 * HOUR;

const bounded = (ms: number) => (ms > 0 ? Math.ceil(Math.min(ms, MAX_WAIT_MS)) : undefined);

/** Discord gives fractional seconds in the body. The header holds seconds or a date. */
function retryAfterMs({ headers, body }: Reply, form: Form, now: number): number | undefined {
  const inBody = form === 'discord' ? /"retry_after"\s*:\s*([\d.]+)/.exec(body)?.[1] : undefined;
  const given = String(inBody ?? headers['retry-after']);
  return bounded(/^[\d.]+$/.test(given) ? Number(given) * SECOND : Date.parse(given) - now);
}

function paceMs({ headers }: Reply, form: Form): number | undefined {
  if (form === 'slack') return SLACK_INTERVAL_MS;
  const isSpent = form === 'discord' && headers['x-ratelimit-remaining'] === '0';
  return isSpent ? bounded(Number(headers['x-ratelimit-reset-after']) * SECOND) : undefined;
}

export function judge(reply: Reply | NoReply, form: Form, now: number): Verdict {
  if ('error' in reply) return { kind: 'failed', error: reply.error };
  const { status: statusCode } = reply;
  if (statusCode < 300) return { kind: 'delivered', statusCode, waitMs: paceMs(reply, form) };
  if (GONE[form].includes(statusCode)) return { kind: 'gone', statusCode };
  if (ABOUT_THE_MESSAGE.includes(statusCode))
    return { kind: 'refused', statusCode, waitMs: paceMs(reply, form) };
  const waitMs = retryAfterMs(reply, form, now);
  if (statusCode === 429 && waitMs) return { kind: 'throttled', statusCode, waitMs };
  return {
    kind: 'failed',
    statusCode,
    waitMs,
    error: statusCode < 400 ? 'Redirects are not followed.' : undefined,
  };
}
