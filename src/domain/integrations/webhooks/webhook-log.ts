import type { ObjectQuery } from '@mikro-orm/postgresql';
import type { Instant, Row } from '../../../../entities/columns';
import { Webhook, WebhookDelivery } from '../../../../entities/webhook';
import { isUuid } from '../../../platform/ids';
import { decodeCursor, encodeCursor, pageOf, type PageRequest, pageSize } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import { LOGGING, urlOf } from './coverage';
import { listSubscriptions } from './read-subscriptions';

/** A webhook's secrets and log are for whoever may set it. Returns the project's id, or null for the guild. */
export function requireManagerOf(reader: Reader, projectId?: string | null): string | null {
  if (projectId != null) return reader.project(projectId, 'MANAGE_PROJECTS').id;
  reader.require('MANAGE_SETTINGS');
  return null;
}

const ofGuildOr = (projectIds: string[]) => ({
  $or: [{ projectId: null }, { projectId: { $in: projectIds } }],
});

/** One project's, or the guild's with those of every project whose settings the caller manages. */
export async function listDeliveries(reader: Reader, request: PageRequest & { projectId?: string | null }) {
  const projectId = requireManagerOf(reader, request.projectId);
  const logged = projectId ? { projectId } : ofGuildOr(reader.access.projectsWith('MANAGE_SETTINGS'));
  const subscriptions = (await listSubscriptions(reader)).filter(
    (each) => !projectId || each.projectId === projectId,
  );
  const where = {
    $or: [{ ...LOGGING, ...logged }, { subscriptionId: { $in: subscriptions.map(({ id }) => id) } }],
  };
  return pageOfDeliveries(reader, where, request);
}

/** For a subscription that the caller has read. */
export const deliveriesTo = (reader: Reader, subscriptionId: string, request: PageRequest) =>
  pageOfDeliveries(reader, { subscriptionId }, request);

/** Newest first. */
async function pageOfDeliveries(reader: Reader, where: ObjectQuery<WebhookDelivery>, request: PageRequest) {
  const [after] = request.after == null ? [] : decodeCursor(request.after, [isUuid]);
  const rows = await reader
    .children(WebhookDelivery, { ...where, ...(after && { id: { $lt: after } }) })
    .orderBy({ id: 'desc' })
    .limit(pageSize(request.first) + 1)
    .execute<Row<WebhookDelivery>[]>();
  return pageOf(rows, request, {
    cursorOf: ({ id }) => encodeCursor([id]),
    count: () => reader.children(WebhookDelivery, where).getCount(),
  });
}

export interface FailingWebhook {
  /** Null for the guild's own. */
  projectId: string | null;
  since: Instant;
  /** Nothing more is sent until its URL is set anew. */
  stopped: boolean;
}

/** The webhooks whose last attempt failed, of the guild and the projects that the reader sees. */
export async function failingWebhooks(reader: Reader): Promise<FailingWebhook[]> {
  const webhooks = await reader
    .children(Webhook, { ...LOGGING, ...ofGuildOr(reader.access.projectsWith('VIEW_TASKS')) })
    .execute<Row<Webhook>[]>();
  return webhooks.flatMap(({ projectId, failingSince: since, stopped }) =>
    since && urlOf(reader.directory, projectId) ? [{ projectId, since, stopped }] : [],
  );
}
