import { createHmac } from 'node:crypto';
import type { Row } from '../../../../entities/columns';
import { WebhookSalt } from '../../../../entities/webhook';
import { newSecret } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import type { Reader } from '../../kernel/reader';
import { inGuild } from '../../kernel/write';
import { requireManagerOf } from './webhook-log';

async function saltOf({ sql, guild }: Reader): Promise<string> {
  const [row] = await sql.em
    .createQueryBuilder(WebhookSalt)
    .where({ guildId: guild.id })
    .execute<Row<WebhookSalt>[]>();
  return row?.salt ?? guild.createdAt;
}

function deriveSecret({ services, guildId }: Reader, salt: string, projectId: string | null): string {
  const hmac = createHmac('sha256', services.signingKey).update(
    `webhook ${guildId} ${salt} ${projectId ?? ''}`,
  );
  return `whsec_${hmac.digest('base64')}`;
}

/** The guild's secret, or one that verifies a single project's deliveries, for someone who manages only that. */
export async function webhookSecretOf(reader: Reader, projectId?: string | null): Promise<string> {
  const managedId = requireManagerOf(reader, projectId);
  return deriveSecret(reader, await saltOf(reader), managedId);
}

export const rotateWebhookSecret = (ctx: Context, guildId: string) =>
  inGuild(
    ctx,
    guildId,
    async (tx) => {
      tx.require('MANAGE_SETTINGS');
      const salt = newSecret();
      await tx.em.upsert(WebhookSalt, { guildId, salt });
      tx.record('guild.updated', await tx.guildEntity(), {
        fields: [{ field: 'webhookSecret', withheld: true }],
      });
      return deriveSecret(tx, salt, null);
    },
    { secret: true },
  );

/** Standard Webhooks' headers, made afresh for each attempt. A project's delivery is signed with both secrets. */
export async function signatureHeaders(
  reader: Reader,
  projectId: string | null,
  messageId: string,
  body: string,
) {
  const { Webhook: Signer } = await import('standardwebhooks');
  const salt = await saltOf(reader);
  const now = new Date(reader.ctx.now);
  const sign = (id: string | null) => new Signer(deriveSecret(reader, salt, id)).sign(messageId, now, body);
  return {
    'webhook-id': messageId,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': [...new Set([null, projectId])].map(sign).join(' '),
  };
}
