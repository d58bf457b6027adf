import type { Instant, Row } from '../../../../entities/columns';
import { Webhook, WebhookDelivery, WebhookMessage } from '../../../../entities/webhook';
import { WebhookSubscription } from '../../../../entities/webhook-subscription';
import { DAY, HOUR, later } from '../../../platform/clock';
import type { Sql } from '../../../platform/database/database';
import { postJson } from '../../../platform/outgoing-http';
import { Job, Sweep } from '../../kernel/background';
import type { Context } from '../../kernel/context';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { findRecords } from '../../kernel/records.sql';
import { stillCovers, urlOf } from './coverage';
import { composePost, formOf, MESSAGES_PER_POST, type Target } from './forms';
import { withSlot } from './request-slots';
import { lapsedAmong, stopLapsed } from './setters';
import { UnansweredSelection, wishesOf } from './subscriber';
import { beginTurn, endTurn, heldUntil, lockWebhook, nextTurnAt, type WebhookRef } from './turns';
import { judge, type Verdict } from './verdicts';

const KEEP_LOG_MS = 7 * DAY;

/** A webhook has one waiting job, however many messages it has. */
export async function scheduleTurn(
  ctx: Context,
  sql: Sql,
  ref: WebhookRef,
  at: Instant | undefined,
): Promise<void> {
  if (!at) return;
  const delayMs = Math.max(0, Date.parse(at) - Date.parse(ctx.now));
  await deliverToWebhook.enqueue({ sql, services: ctx.services }, ref, {
    key: `webhook ${ref.webhookId}`,
    delayMs,
  });
}

async function loggingTarget(system: Reader, webhook: Row<Webhook>): Promise<Target | undefined> {
  const { directory, services } = system;
  const text = urlOf(directory, webhook.projectId);
  if (!text) return undefined;
  // Judged here too, since the dispatcher may be behind, and no guild's log tells of a disabled account.
  if ((await lapsedAmong(system, [webhook])).length > 0) {
    await services.db.transaction((sql) => stopLapsed(system, sql, webhook));
    return undefined;
  }
  const url = new URL(text);
  const form = formOf(url, services.settings.WEBHOOK_ALLOWED_HOSTS);
  return { webhook, url, form, maySend: (event) => stillCovers(directory, webhook, event) };
}

async function subscriptionTarget(system: Reader, webhook: Row<Webhook>): Promise<Target | undefined> {
  const [subscription] = await findRecords(system.sql, WebhookSubscription, system.guildId, [webhook.id]);
  if (!subscription) return undefined;
  const wants = (await wishesOf(system, [subscription]))(subscription);
  const url = new URL(subscription.url);
  return { webhook, subscription, url, form: 'signed', maySend: ({ change }) => !change || wants(change) };
}

async function attempt(
  reader: Reader,
  target: Target,
  messages: [Row<WebhookMessage>, ...Row<WebhookMessage>[]],
  signal: AbortSignal,
): Promise<{ sent: Row<WebhookMessage>[]; verdict: Verdict; durationMs: number }> {
  const { settings, clock, webhookTimeoutMs: timeoutMs } = reader.services;
  const composed = await composePost(reader, target, messages).catch((error: unknown) => {
    if (error instanceof UnansweredSelection) return error;
    throw error;
  });
  if (composed instanceof UnansweredSelection)
    return { sent: messages, verdict: { kind: 'refused', error: composed.message }, durationMs: 0 };

  const start = performance.now();
  const reply = await postJson(composed.post, settings.WEBHOOK_ALLOWED_HOSTS, { signal, timeoutMs });
  const durationMs = Math.round(performance.now() - start);
  return { sent: composed.sent, verdict: judge(reply, target.form, clock.now()), durationMs };
}

async function takeTurn(reader: Reader, target: Target, signal: AbortSignal): Promise<void> {
  const { ctx, guildId } = reader;
  const { db } = ctx.services;
  const { webhook, form, maySend } = target;
  const ref = { guildId, webhookId: webhook.id };

  const [first, ...rest] = await db.transaction(async (sql) => {
    const locked = await lockWebhook(sql, ref);
    if (!locked) return [];
    const messages = await beginTurn(sql, locked, ctx.now, MESSAGES_PER_POST[form], maySend);
    if (messages.length === 0)
      await scheduleTurn(ctx, sql, ref, await nextTurnAt(sql, ref, heldUntil(locked)));
    return messages;
  });
  if (!first) return;

  const { sent, ...result } = await attempt(reader, target, [first, ...rest], signal);
  await db.transaction(async (sql) => {
    const locked = await lockWebhook(sql, ref);
    if (!locked) return;
    const pausedUntil = await endTurn(sql, locked, sent, result, ctx.now);
    await scheduleTurn(ctx, sql, ref, await nextTurnAt(sql, ref, pausedUntil));
  });
}

/** Makes one request and goes to the back of the queue. A receiver's failure is no failure of the job. */
export const deliverToWebhook: Job<WebhookRef> = new Job(
  'deliver-to-webhook',
  async (ctx, ref, { signal }) => {
    const { guildId, webhookId: id } = ref;
    const { db } = ctx.services;
    const [webhook] = await db.em
      .createQueryBuilder(Webhook)
      .where({ guildId, id })
      .execute<Row<Webhook>[]>();
    if (!webhook) return;
    const reader = await readAsSystem(ctx, guildId);
    const target = await (webhook.subscriptionId ? subscriptionTarget : loggingTarget)(reader, webhook);
    if (!target) return;

    const request = { ...ref, host: target.url.host, failing: webhook.failures > 0 };
    const putOff = await withSlot(ctx.services, request, () => takeTurn(reader, target, signal));
    if (putOff) await scheduleTurn(ctx, db, ref, later(ctx.now, putOff.waitMs));
  },
  { maxAttempts: 13 },
);

export const pruneWebhookLog = new Sweep('prune-webhook-log', HOUR, async ({ services, now }) => {
  const old = { $lte: later(now, -KEEP_LOG_MS) };
  await services.db.em.nativeDelete(WebhookDelivery, { at: old });
  // Failures drop messages after a day. This bounds the backlog of a receiver that succeeds, but too slowly.
  await services.db.em.nativeDelete(WebhookMessage, { createdAt: old });
});
