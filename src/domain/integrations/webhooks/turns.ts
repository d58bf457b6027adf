import { LockMode } from '@mikro-orm/core';
import type { Instant, Row } from '../../../../entities/columns';
import {
  type DeliveryOutcome,
  Webhook,
  WebhookDelivery,
  type WebhookEvent,
  WebhookMessage,
} from '../../../../entities/webhook';
import { DAY, HOUR, later, MINUTE, SECOND } from '../../../platform/clock';
import type { Sql } from '../../../platform/database/database';
import { newId } from '../../../platform/ids';
import { REQUEST_TIMEOUT_MS } from '../../../platform/outgoing-http';
import type { Verdict } from './verdicts';

// A webhook takes turns, each of one request. Its row is locked to begin a turn and to end one, never in between.

export interface WebhookRef {
  guildId: string;
  webhookId: string;
}

const TURN_MS = REQUEST_TIMEOUT_MS + 5 * SECOND;
const RETRY_FOR_MS = DAY;
const WAITS_MS = [5 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE];
/** Shorter than a message's longest wait, so that one which can never succeed is overtaken by the rest. */
const MAX_PAUSE_MS = 5 * MINUTE;

const waitAfter = (failures: number) => WAITS_MS[failures - 1] ?? HOUR;

export async function lockWebhook(
  sql: Sql,
  { guildId, webhookId }: WebhookRef,
): Promise<Row<Webhook> | undefined> {
  const query = sql.em.createQueryBuilder(Webhook).where({ guildId, id: webhookId });
  return (await query.setLockMode(LockMode.PESSIMISTIC_WRITE).execute<Row<Webhook>[]>())[0];
}

const setState = (sql: Sql, { guildId, id }: Row<Webhook>, state: Partial<Webhook>) =>
  sql.em.nativeUpdate(Webhook, { guildId, id }, state);

/** No request starts before this. */
export const heldUntil = ({ pausedUntil, busyUntil }: Row<Webhook>): Instant | null =>
  busyUntil && (!pausedUntil || busyUntil > pausedUntil) ? busyUntil : pausedUntil;

/** The oldest messages that are due, with the webhook held for them; none if it is paused. */
export async function beginTurn(
  sql: Sql,
  webhook: Row<Webhook>,
  now: Instant,
  limit: number,
  maySend: (event: WebhookEvent) => boolean,
) {
  if ((heldUntil(webhook) ?? now) > now) return [];
  const due = await sql.em
    .createQueryBuilder(WebhookMessage)
    .where({ guildId: webhook.guildId, webhookId: webhook.id, dueAt: { $lte: now } })
    .orderBy({ id: 'asc' })
    .limit(limit)
    .execute<Row<WebhookMessage>[]>();
  const messages = due.filter(({ event }) => maySend(event));
  const dropped = due.filter((message) => !messages.includes(message)).map(({ id }) => id);
  if (dropped.length > 0)
    await sql.em.nativeDelete(WebhookMessage, { guildId: webhook.guildId, id: dropped });
  if (messages.length > 0) await setState(sql, webhook, { busyUntil: later(now, TURN_MS) });
  return messages;
}

/** When the next turn is due, if anything waits. */
export async function nextTurnAt(
  sql: Sql,
  ref: WebhookRef,
  pausedUntil: Instant | null,
): Promise<Instant | undefined> {
  const [next] = await sql.em
    .createQueryBuilder(WebhookMessage)
    .select('dueAt')
    .where(ref)
    .orderBy({ dueAt: 'asc' })
    .limit(1)
    .execute<{ dueAt: Instant }[]>();
  return next && (pausedUntil && pausedUntil > next.dueAt ? pausedUntil : next.dueAt);
}

function outcomeOf({ kind }: Verdict, { createdAt }: Row<WebhookMessage>, now: Instant): DeliveryOutcome {
  if (kind === 'delivered') return 'DELIVERED';
  if (kind === 'gone') return 'STOPPED';
  return later(createdAt, RETRY_FOR_MS) <= now ? 'GIVEN_UP' : 'RETRYING';
}

function stateAfter(webhook: Row<Webhook>, { kind, waitMs = 0 }: Verdict, now: Instant) {
  const failures = kind === 'delivered' ? 0 : webhook.failures + 1;
  const pauseMs = Math.max(waitMs, kind === 'failed' ? Math.min(waitAfter(failures), MAX_PAUSE_MS) : 0);
  // Being asked to slow down is neither a failure nor the end of one.
  const health =
    kind === 'throttled'
      ? {}
      : { failures, failingSince: failures > 0 ? (webhook.failingSince ?? now) : null };
  return { ...health, stopped: kind === 'gone', pausedUntil: pauseMs > 0 ? later(now, pauseMs) : null };
}

/** Logs the attempt and settles its messages. Returns until when the webhook now rests. */
export async function endTurn(
  sql: Sql,
  webhook: Row<Webhook>,
  messages: Row<WebhookMessage>[],
  { verdict, durationMs }: { verdict: Verdict; durationMs: number },
  now: Instant,
): Promise<Instant | null> {
  const { guildId, projectId, subscriptionId, id: webhookId } = webhook;
  const { statusCode = null, error = null } = verdict;
  for (const message of messages) {
    const { id, event } = message;
    const attempt = message.attempts + 1;
    const outcome = outcomeOf(verdict, message, now);
    await sql.em.insert(WebhookDelivery, {
      guildId,
      id: newId(),
      projectId,
      subscriptionId,
      seq: event.change?.seq ?? null,
      messageId: id,
      type: event.type,
      attempt,
      outcome,
      statusCode,
      error,
      durationMs,
      at: now,
    });
    const dueAt = verdict.kind === 'throttled' ? now : later(now, waitAfter(attempt));
    if (outcome === 'RETRYING')
      await sql.em.nativeUpdate(WebhookMessage, { guildId, id }, { attempts: attempt, dueAt });
    else await sql.em.nativeDelete(WebhookMessage, { guildId, id });
  }

  // A receiver that is away is never owed more than a day's messages.
  if (verdict.kind === 'gone') await sql.em.nativeDelete(WebhookMessage, { guildId, webhookId });
  else if (verdict.kind === 'failed' || verdict.kind === 'throttled')
    await sql.em.nativeDelete(WebhookMessage, {
      guildId,
      webhookId,
      createdAt: { $lte: later(now, -RETRY_FOR_MS) },
    });

  // It may have been stopped while the request was under way.
  const state = webhook.stopped ? { pausedUntil: null } : stateAfter(webhook, verdict, now);
  await setState(sql, webhook, { ...state, busyUntil: null });
  return state.pausedUntil;
}
