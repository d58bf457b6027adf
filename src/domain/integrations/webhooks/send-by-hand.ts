import { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { WebhookDelivery, type WebhookEvent, WebhookMessage } from '../../../../entities/webhook';
import { MINUTE } from '../../../platform/clock';
import { notFound } from '../../../platform/errors';
import { isUuid, newId } from '../../../platform/ids';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { type RateLimit, rateLimit } from '../../kernel/rate-limit';
import { read } from '../../kernel/read';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { resume } from './queue-events';
import { eventAbout } from './queue-for-subscriptions.jobs';
import { ownSubscription } from './subscriptions';

/** Each of these ends the rest that a failing receiver is given. */
const BY_HAND: RateLimit = { what: 'webhook tests and retries', max: 60, windowMs: MINUTE };

type Message = Pick<WebhookMessage, 'id' | 'webhookId' | 'event' | 'attempts'>;

/** Queues the message that `choose` gives, due at once, and returns its id. */
async function send(ctx: Context, { guildId }: GuildRef, choose: (tx: GuildTransaction) => Promise<Message>) {
  await rateLimit(ctx, BY_HAND, `${guildId} ${(await read(ctx, guildId)).userId}`);
  return inGuild(ctx, guildId, async (tx) => {
    const message = await choose(tx);
    await resume(tx, message.webhookId);
    await tx.em.nativeDelete(WebhookMessage, { guildId, id: message.id });
    await tx.em.insert(WebhookMessage, { ...message, guildId, dueAt: tx.now, createdAt: tx.now });
    return message.id;
  });
}

const testEvent = ({ guildId, now }: GuildTransaction, webhookId: string): WebhookEvent => ({
  type: 'webhook.test',
  timestamp: now,
  data: { guildId, webhookId },
});

export const sendTest = (ctx: Context, ref: RecordRef) =>
  send(ctx, ref, async (tx) => {
    const { id: webhookId } = await ownSubscription(tx, ref.id);
    return { id: newId(), webhookId, event: testEvent(tx, webhookId), attempts: 0 };
  });

/** Sends a message again under its own id, however it ended. `id` is an attempt's, or the message's. */
export const retryDelivery = (ctx: Context, { guildId, id }: RecordRef) =>
  send(ctx, { guildId }, async (tx) => {
    const named = { subscriptionId: { $ne: null }, $or: [{ id }, { messageId: id }] };
    const [delivery] = isUuid(id)
      ? await tx.children(WebhookDelivery, named).limit(1).execute<Row<WebhookDelivery>[]>()
      : [];
    if (!delivery?.subscriptionId) throw notFound('delivery');
    const { subscriptionId: webhookId, messageId, seq } = delivery;
    await ownSubscription(tx, webhookId);

    const attempts = await tx.countAll(WebhookDelivery, { subscriptionId: webhookId, messageId });
    if (seq === null) return { id: messageId, webhookId, event: testEvent(tx, webhookId), attempts };
    const [change] = await tx.em.createQueryBuilder(Change).where({ guildId, seq }).execute<Row<Change>[]>();
    if (!change) throw notFound('change');
    return { id: messageId, webhookId, event: eventAbout(change), attempts };
  });
