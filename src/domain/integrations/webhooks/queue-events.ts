import type { Row } from '../../../../entities/columns';
import { type Webhook, type WebhookEvent, WebhookMessage } from '../../../../entities/webhook';
import { newId } from '../../../platform/ids';
import type { Reader } from '../../kernel/reader';
import { scheduleTurn } from './deliver.jobs';
import { lockWebhook } from './turns';

/** Must be called in a transaction. */
export async function queueEvents(
  { ctx, sql }: Pick<Reader, 'ctx' | 'sql'>,
  { guildId, id: webhookId }: Row<Webhook>,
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
  await scheduleTurn(ctx, sql, ref, webhook.pausedUntil ?? now);
}
