import type { Row } from '../../../../entities/columns';
import type { Permission } from '../../../../entities/permission';
import { User } from '../../../../entities/user';
import { Webhook, WebhookDelivery, WebhookMessage } from '../../../../entities/webhook';
import type { Sql } from '../../../platform/database/database';
import { newId } from '../../../platform/ids';
import type { Mail } from '../../../platform/mailer';
import { readAsMembers } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { sendMail } from '../../messages/mail/mail.jobs';
import { findUser } from '../../people/accounts/users';
import { excerpt, paragraphs } from '../../text/plain-text';
import { LOGGING, urlOf, viewsOf } from './coverage';
import { lockWebhook } from './turns';

// A webhook is a way for whoever set it to read the guild, so it lasts only while they could set it again.

const REASON = 'Whoever set its URL has since lost access that it needs.';

const permissionsFor = (webhook: Row<Webhook>): Permission[] => [
  ...viewsOf(webhook),
  webhook.projectId ? 'MANAGE_PROJECTS' : 'MANAGE_SETTINGS',
];

export async function disabledAmong({ sql }: Reader, userIds: string[]): Promise<string[]> {
  const query = sql.em.createQueryBuilder(User).select('id').where({ id: userIds, disabled: true });
  return (await query.execute<{ id: string }[]>()).map(({ id }) => id);
}

/** Those of the webhooks whose setter has left, is disabled or lacks a permission. */
export async function lapsedAmong(system: Reader, webhooks: Row<Webhook>[]): Promise<Row<Webhook>[]> {
  const setterIds = [...new Set(webhooks.flatMap(({ setterId }) => setterId ?? []))];
  if (setterIds.length === 0) return webhooks;
  const setters = await readAsMembers(system, setterIds);
  for (const id of await disabledAmong(system, setterIds)) setters.delete(id);
  return webhooks.filter((webhook) => {
    const access = setters.get(webhook.setterId ?? '')?.access;
    return !permissionsFor(webhook).every((permission) => access?.can(permission, webhook.projectId));
  });
}

/** The guild's webhooks that have stopped for that reason, or will before their next delivery. */
export async function lapsedWebhooks(system: Reader): Promise<Row<Webhook>[]> {
  const { directory } = system;
  if (![null, ...directory.projects.keys()].some((projectId) => urlOf(directory, projectId))) return [];
  const webhooks = await system.children(Webhook, LOGGING).execute<Row<Webhook>[]>();
  return lapsedAmong(
    system,
    webhooks.filter(({ projectId }) => urlOf(directory, projectId)),
  );
}

const stoppedMail = (to: string, place: string): Mail => ({
  to,
  subject: 'A Guildhall webhook has stopped',
  text: paragraphs(
    `The logging webhook of ${place} has stopped. ${REASON}`,
    'If the receiver is one that you trust, remove the URL and set it again.',
  ),
});

/** Mails the owner or, for a personal project, its creator. */
async function tellOfStop({ directory, guild, services }: Reader, sql: Sql, projectId: string | null) {
  const project = projectId ? directory.projects.get(projectId) : undefined;
  const user = await findUser(sql, { id: project?.isPersonal ? project.creatorId : guild.ownerId });
  if (!user?.email || user.disabled) return;
  const place = `${project ? `the project "${excerpt(project.name)}" in ` : ''}the workspace "${excerpt(guild.name)}"`;
  await sendMail.enqueue({ sql, services }, { ...stoppedMail(user.email, place), guildId: guild.id });
}

/** Stops a webhook until its URL is set anew, and drops what waited for it. `sql` must be a transaction. */
export async function stopLapsed(system: Reader, sql: Sql, { guildId, id, projectId }: Row<Webhook>) {
  const ref = { guildId, webhookId: id };
  const webhook = await lockWebhook(sql, ref);
  if (!webhook || (webhook.stopped && !webhook.setterId)) return;
  await sql.em.nativeUpdate(Webhook, { guildId, id }, { stopped: true, setterId: null, failingSince: null });
  await sql.em.nativeDelete(WebhookMessage, ref);
  await sql.em.insert(WebhookDelivery, {
    ...new WebhookDelivery(),
    guildId,
    id: newId(),
    projectId,
    messageId: newId(),
    type: 'access.changed',
    attempt: 1,
    outcome: 'STOPPED',
    statusCode: null,
    error: REASON,
    durationMs: 0,
    at: system.ctx.now,
  });
  await tellOfStop(system, sql, projectId);
}
