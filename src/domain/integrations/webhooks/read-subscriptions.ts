import type { Row } from '../../../../entities/columns';
import { Webhook } from '../../../../entities/webhook';
import { WebhookSubscription } from '../../../../entities/webhook-subscription';
import { isUuid } from '../../../platform/ids';
import { holdersOf, theUser } from '../../kernel/audience';
import type { Reader } from '../../kernel/reader';

// A subscription is seen by its maker, and by those who manage settings where it listens.

export const audienceOf = ({ creatorId, projectId }: Row<WebhookSubscription>) => [
  theUser(creatorId),
  holdersOf('MANAGE_SETTINGS', projectId),
];

export const inSight = ({ userId, access }: Reader) => ({
  $or: [
    { creatorId: userId },
    { projectId: { $in: access.projectsWith('MANAGE_SETTINGS') } },
    ...(access.can('MANAGE_SETTINGS') ? [{ projectId: null }] : []),
  ],
});

export const listSubscriptions = (reader: Reader) =>
  reader
    .children(WebhookSubscription, inSight(reader))
    .orderBy({ id: 'asc' })
    .execute<Row<WebhookSubscription>[]>();

export const subscriptionsByIds = (reader: Reader, ids: string[]) =>
  reader
    .children(WebhookSubscription, { ...inSight(reader), id: { $in: ids.filter(isUuid) } })
    .execute<Row<WebhookSubscription>[]>();

/** How delivery stands, for subscriptions that the caller has read. */
export const statesOf = (reader: Reader, ids: string[]) =>
  reader.children(Webhook, { id: { $in: ids } }).execute<Row<Webhook>[]>();
