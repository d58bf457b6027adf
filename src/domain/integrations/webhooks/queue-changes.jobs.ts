import type { Change } from '../../../../entities/change';
import { meaningOf } from '../../../../entities/change-catalogue';
import type { Row } from '../../../../entities/columns';
import { Webhook, type WebhookEvent } from '../../../../entities/webhook';
import { newId } from '../../../platform/ids';
import { taskIdOf } from '../../changes/read-changes';
import { Consumer } from '../../kernel/background';
import { changeCursor } from '../../kernel/change-cursor';
import { withoutLabels } from '../../kernel/change-labels';
import { readAsMembers } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { isAtLevel, isForWebhooks, LOGGING, sharedProjectIds, toldTo, urlOf } from './coverage';
import { queueEvents } from './queue-events';
import { lapsedWebhooks, stopLapsed } from './setters';

const setsUrl = ({ type, entityId, fields }: Row<Change>, { directory }: Reader) =>
  fields.some(({ field }) => field === 'loggingWebhookUrl') ||
  (type === 'project.created' && urlOf(directory, entityId) !== null);

/** A new URL starts afresh: what waited for the old one goes, and so does its record of failures. */
async function renew(reader: Reader, { projectId, actorId }: Row<Change>): Promise<void> {
  const { guildId, sql } = reader;
  await sql.em.nativeDelete(Webhook, { ...LOGGING, guildId, projectId });
  if (!urlOf(reader.directory, projectId)) return;
  const [setter] = (await readAsMembers(reader, actorId ? [actorId] : [])).values();
  const seesGrants = setter?.access.can('MANAGE_PERMISSIONS', projectId) ?? false;
  await sql.em.insert(Webhook, {
    ...new Webhook(),
    guildId,
    id: newId(),
    projectId,
    setterId: actorId,
    seesGrants,
  });
}

const eventOf = ({ guildId, head }: Reader, change: Row<Change>): WebhookEvent => ({
  type: change.type,
  timestamp: change.at,
  data: {
    guildId,
    entityId: change.entityId,
    title: change.title,
    projectId: change.projectId,
    taskId: taskIdOf(change),
    actorId: change.actorId,
    fields: change.fields.map(withoutLabels),
    cursor: changeCursor(head.epoch, change.seq),
  },
});

export const queueChangesForWebhooks = new Consumer('webhooks', async (reader, changes) => {
  const { directory, guild } = reader;
  const renewals = new Map(
    changes.filter((change) => setsUrl(change, reader)).map((change) => [change.projectId, change]),
  );
  for (const change of renewals.values()) await renew(reader, change);
  if (changes.some((change) => meaningOf(change).directory))
    for (const webhook of await lapsedWebhooks(reader)) await stopLapsed(reader, reader.sql, webhook);

  const logged = changes.filter((change) => isForWebhooks(change) && isAtLevel(change, guild.logLevel));
  const hasUrl = (projectId: string | null) => urlOf(directory, projectId) !== null;
  const mayBeWanted = ({ projectId, previousProjectId }: Row<Change>) =>
    [null, projectId, previousProjectId].some(hasUrl);
  if (!logged.some(mayBeWanted)) return;

  const sharedIds = sharedProjectIds(directory, changes);
  // Where the guild and a project share a URL, it hears of a change once.
  const heardAt = new Map<string, Set<number>>();
  const webhooks = await reader
    .children(Webhook, { ...LOGGING, stopped: false })
    .orderBy({ projectId: 'asc nulls first' })
    .execute<Row<Webhook>[]>();
  for (const webhook of webhooks) {
    const url = urlOf(directory, webhook.projectId);
    if (!url) continue;
    const heard = heardAt.get(url) ?? new Set();
    const since = renewals.get(webhook.projectId)?.seq ?? 0;
    const news = toldTo(webhook, sharedIds, logged).filter(({ seq }) => seq >= since && !heard.has(seq));
    for (const { seq } of news) heard.add(seq);
    heardAt.set(url, heard);
    await queueEvents(
      reader,
      webhook,
      news.map((change) => eventOf(reader, change)),
    );
  }
});
