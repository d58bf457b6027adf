import { Webhook, type WebhookEvent, WebhookMessage } from '../../../../entities/webhook';
import { newId } from '../../../platform/ids';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { Reader } from '../../kernel/reader';
import { scheduleTurn } from './deliver.jobs';
import { heldUntil, lockWebhook } from './turns';

/** Must be called in a transaction. */
export async function queueEvents(
  { ctx, sql }: Pick<Reader, 'ctx' | 'sql'>,
  { guildId, id: webhookId }: Pick<Webhook, 'guildId' | 'id'>,
  events: WebhookEvent[],
): Promise<void> {
  const ref = { guildId, webhookId };
  const webhook = events.length > 0 ? await lockWebhook(sql, ref) : undefined;
  if (!webhook || webhook.stopped) return;
  const { now } = ctx;
  const messages = events.map((event) => ({
    ...ref,
    id: newId(),
    event,
    attempts: 0,
    dueAt: now,
    createdAt: now,
  }));
  await sql.em.insertMany(WebhookMessage, messages);
  await scheduleTurn(ctx, sql, ref, heldUntil(webhook) ?? now);
}

/** Has a webhook take a turn now, also if it has stopped or is resting. */
export async function resume({ ctx, sql, guildId, now }: GuildTransaction, webhookId: string): Promise<void> {
  const ref = { guildId, webhookId };
  const webhook = await lockWebhook(sql, ref);
  if (webhook?.stopped || webhook?.failingSince || webhook?.pausedUntil) {
    await sql.em.nativeUpdate(Webhook, { guildId, id: webhookId }, { stopped: false, pausedUntil: null });
    await sql.em.nativeUpdate(WebhookMessage, ref, { dueAt: now });
  }
  await scheduleTurn(ctx, sql, ref, now);
}
