import type { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import type { WebhookEvent } from '../../../../entities/webhook';
import { WebhookSubscription } from '../../../../entities/webhook-subscription';
import { Consumer } from '../../kernel/background';
import { isForWebhooks } from './coverage';
import { queueEvents } from './queue-events';
import { wishesOf } from './subscriber';

/** The change is copied, since the log drops a deleted record's title soon after. */
export const eventAbout = (change: Row<Change>): WebhookEvent => ({
  type: change.type,
  timestamp: change.at,
  data: { guildId: change.guildId },
  change,
});

export const queueForSubscriptions = new Consumer('webhook-subscriptions', async (reader, changes) => {
  const news = changes.filter(isForWebhooks);
  if (news.length === 0) return;
  const subscriptions = await reader
    .children(WebhookSubscription, {})
    .orderBy({ id: 'asc' })
    .execute<Row<WebhookSubscription>[]>();
  if (subscriptions.length === 0) return;
  const wishOf = await wishesOf(reader, subscriptions);
  for (const subscription of subscriptions)
    await queueEvents(reader, subscription, news.filter(wishOf(subscription)).map(eventAbout));
});
