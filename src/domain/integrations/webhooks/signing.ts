import { createHmac } from 'node:crypto';
import type { Row } from '../../../../entities/columns';
import { WebhookSalt } from '../../../../entities/webhook';
import type { WebhookSubscription } from '../../../../entities/webhook-subscription';
import { DAY, later } from '../../../platform/clock';
import { newSecret } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import type { Reader } from '../../kernel/reader';
import { inGuild } from '../../kernel/write';
import { requireManagerOf } from './webhook-log';

type Salts = Omit<Row<WebhookSalt>, 'guildId'>;

/** For this long a replaced secret signs too, so that a receiver can be given the new one without missing anything. */
const OVERLAP_MS = DAY;

const saltsInUse = ({ ctx }: Reader, { salt, formerSalt, rotatedAt }: Salts) =>
  formerSalt && rotatedAt && later(rotatedAt, OVERLAP_MS) > ctx.now ? [salt, formerSalt] : [salt];

async function saltsOf({ sql, guild }: Reader): Promise<Salts> {
  const [row] = await sql.em
    .createQueryBuilder(WebhookSalt)
    .where({ guildId: guild.id })
    .execute<Row<WebhookSalt>[]>();
  return row ?? { salt: guild.createdAt, formerSalt: null, rotatedAt: null };
}

/** `scope` is the id of a project or of a subscription, or null for the whole guild. */
function deriveSecret({ services, guildId }: Reader, salt: string, scope: string | null): string {
  const hmac = createHmac('sha256', services.signingKey).update(`webhook ${guildId} ${salt} ${scope ?? ''}`);
  return `whsec_${hmac.digest('base64')}`;
}

/** The guild's secret, or one that verifies a single project's deliveries, for someone who manages only that. */
export async function webhookSecretOf(reader: Reader, projectId?: string | null): Promise<string> {
  const managedId = requireManagerOf(reader, projectId);
  return deriveSecret(reader, (await saltsOf(reader)).salt, managedId);
}

export const subscriptionSecret = (reader: Reader, { id, salt }: Row<WebhookSubscription>) =>
  deriveSecret(reader, salt, id);

export const rotateWebhookSecret = (ctx: Context, guildId: string) =>
  inGuild(
    ctx,
    guildId,
    async (tx) => {
      tx.require('MANAGE_SETTINGS');
      const [salt, { salt: formerSalt }] = [newSecret(), await saltsOf(tx)];
      await tx.em.upsert(WebhookSalt, { guildId, salt, formerSalt, rotatedAt: tx.now });
      tx.record('guild.updated', await tx.guildEntity(), {
        fields: [{ field: 'webhookSecret', withheld: true }],
      });
      return deriveSecret(tx, salt, null);
    },
    { secret: true },
  );

/** A project's logging webhook is signed with the guild's secret and its own. */
export const loggingSecrets = async (reader: Reader, projectId: string | null) =>
  saltsInUse(reader, await saltsOf(reader)).flatMap((salt) =>
    [...new Set([null, projectId])].map((scope) => deriveSecret(reader, salt, scope)),
  );

export const subscriptionSecrets = (reader: Reader, subscription: Row<WebhookSubscription>) =>
  saltsInUse(reader, subscription).map((salt) => deriveSecret(reader, salt, subscription.id));

/** A body with Standard Webhooks' headers, which are made afresh for each attempt. */
export async function signed({ ctx }: Reader, secrets: string[], messageId: string, payload: object) {
  const { Webhook: Signer } = await import('standardwebhooks');
  const [now, body] = [new Date(ctx.now), JSON.stringify(payload)];
  const headers = {
    'webhook-id': messageId,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': secrets.map((secret) => new Signer(secret).sign(messageId, now, body)).join(' '),
  };
  return { body, headers };
}
