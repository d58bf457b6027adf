import type { Row } from '../../../../entities/columns';
import { Webhook } from '../../../../entities/webhook';
import { WebhookSubscription } from '../../../../entities/webhook-subscription';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { WebhookCreateInput, WebhookUpdateInput } from '../../../../schema/webhook';
import { AppError, invalid, notFound, reservedTo } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { newSecret } from '../../../platform/secrets';
import { readTypes } from '../../changes/read-changes';
import type { Context } from '../../kernel/context';
import { apply } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { read } from '../../kernel/read';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { checkAddress } from './check-webhook-url';
import { formOf } from './forms';
import { resume } from './queue-events';
import { audienceOf, inSight } from './read-subscriptions';
import { subscriptionSecret } from './signing';

const MOST = { member: 10, guild: 25, personal: 100 };

/** Checking a selection may have to wait its turn, so it comes before the guild's lock. */
async function readInput<T extends WebhookUpdateInput>(
  ctx: Context,
  { guildId }: GuildRef,
  type: new () => T,
  given: Unchecked<T>,
): Promise<T> {
  await read(ctx, guildId);
  // A webhook reads for its maker.
  ctx.requireScope('read');
  if (ctx.caller.kind === 'API_KEY' && ctx.caller.expiresAt)
    throw new AppError(
      'INSUFFICIENT_SCOPE',
      'A webhook would outlast this key. Sign in, or use a key that does not expire.',
    );
  const input = validateInput(type, given);
  if (input.selection) await ctx.services.selections.check(input.selection);
  return input;
}

/** The app's grant, if an app is calling. */
const grantOf = ({ caller }: Context) => caller.parentId;

const storedFields = (tx: GuildTransaction, input: WebhookUpdateInput) => ({
  ...input,
  projectId: input.projectId && tx.projectReference(input.projectId).id,
});

function check(tx: GuildTransaction, { url, eventTypes, projectId }: WebhookSubscription): void {
  const types = readTypes('eventTypes', eventTypes);
  const isForBookings = !projectId && types.length > 0 && types.every((type) => type.startsWith('booking.'));
  if (tx.access.can('MANAGE_SETTINGS') || !(projectId ?? isForBookings)) tx.require('MANAGE_SETTINGS');
  else tx.require(projectId ? 'MANAGE_PROJECTS' : 'MANAGE_BOOKING_LINKS', projectId);

  checkAddress(tx, 'url', url);
  if (formOf(new URL(url), tx.services.settings.WEBHOOK_ALLOWED_HOSTS) !== 'signed')
    throw invalid(
      'url',
      "is a chat service's, which takes only its own messages; set it as a logging webhook",
    );
}

/** Those in personal projects are counted apart, since no manager can see them to make room. */
async function checkRoom(tx: GuildTransaction, webhook: WebhookSubscription): Promise<void> {
  const isPersonal = ({ projectId }: Row<WebhookSubscription>) =>
    tx.directory.projects.get(projectId ?? '')?.isPersonal ?? false;
  const others = await tx
    .children(WebhookSubscription, { id: { $ne: webhook.id } })
    .execute<Row<WebhookSubscription>[]>();
  const full = (holder: string, most: number) =>
    new AppError('QUOTA_EXCEEDED', `${holder} can have ${most} webhooks. Delete one first.`);

  if (others.filter(({ creatorId }) => creatorId === tx.userId).length >= MOST.member)
    throw full('A member', MOST.member);
  const [holder, most] = isPersonal(webhook)
    ? ["A guild's personal projects", MOST.personal]
    : ['A guild', MOST.guild];
  if (others.filter((other) => isPersonal(other) === isPersonal(webhook)).length >= most)
    throw full(holder, most);
}

export async function createSubscription(ctx: Context, ref: GuildRef, given: Unchecked<WebhookCreateInput>) {
  const input = await readInput(ctx, ref, WebhookCreateInput, given);
  async function create(tx: GuildTransaction) {
    const webhook = tx.create(WebhookSubscription, {
      ...storedFields(tx, input),
      creatorId: tx.userId,
      grantId: grantOf(ctx),
      startsAfter: tx.head.counter + 1,
      salt: newSecret(),
      createdAt: tx.now,
    });
    check(tx, webhook);
    await checkRoom(tx, webhook);
    tx.create(Webhook, { id: webhook.id, subscriptionId: webhook.id });
    tx.record('webhook.created', webhook, { audience: audienceOf(webhook) });
    return { webhook, secret: subscriptionSecret(tx, webhook) };
  }
  return inGuild(ctx, ref.guildId, create, { secret: true });
}

async function getSubscription(tx: GuildTransaction, id: string): Promise<WebhookSubscription> {
  const [webhook] = isUuid(id) ? await tx.find(WebhookSubscription, { ...inSight(tx), id }) : [];
  if (!webhook) throw notFound('webhook');
  return webhook;
}

/** Anyone else who could point it elsewhere would read with its maker's rights; an app, past the end of its grant. */
export async function ownSubscription(tx: GuildTransaction, id: string): Promise<WebhookSubscription> {
  const webhook = await getSubscription(tx, id);
  const grantId = grantOf(tx.ctx);
  if (webhook.creatorId !== tx.userId || (grantId && grantId !== webhook.grantId))
    throw reservedTo('CREATOR', 'Only whoever made a webhook can do this. Others may delete it.');
  return webhook;
}

/** One that has stopped or rests starts again, with what has waited. */
export async function updateSubscription(ctx: Context, ref: RecordRef, given: Unchecked<WebhookUpdateInput>) {
  const input = await readInput(ctx, ref, WebhookUpdateInput, given);
  return inGuild(ctx, ref.guildId, async (tx) => {
    const webhook = await ownSubscription(tx, ref.id);
    const fields = apply(webhook, storedFields(tx, input));
    check(tx, webhook);
    if (fields.some(({ field }) => field === 'projectId')) await checkRoom(tx, webhook);
    await resume(tx, webhook.id);
    if (fields.length > 0) tx.record('webhook.updated', webhook, { fields, audience: audienceOf(webhook) });
    return webhook;
  });
}

export function rotateSubscriptionSecret(ctx: Context, ref: RecordRef) {
  async function rotate(tx: GuildTransaction) {
    const webhook = await ownSubscription(tx, ref.id);
    Object.assign(webhook, { formerSalt: webhook.salt, salt: newSecret(), rotatedAt: tx.now });
    tx.record('webhook.updated', webhook, {
      fields: [{ field: 'secret', withheld: true }],
      audience: audienceOf(webhook),
    });
    return { webhook, secret: subscriptionSecret(tx, webhook) };
  }
  return inGuild(ctx, ref.guildId, rotate, { secret: true });
}

export const deleteSubscription = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const webhook = await getSubscription(tx, ref.id);
    return tx.remove('webhook.deleted', webhook, { audience: audienceOf(webhook) });
  });
