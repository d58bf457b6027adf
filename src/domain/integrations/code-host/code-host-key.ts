import { newSecret } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import { apply } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';

async function setKey(tx: GuildTransaction, codeHostKey: string | null): Promise<void> {
  tx.require('MANAGE_SETTINGS');
  const guild = await tx.guildEntity();
  const fields = apply(guild, { codeHostKey });
  if (fields.length > 0) tx.record('guild.updated', guild, { fields });
}

/** The key before it stops working at once. */
export async function createCodeHostKey(ctx: Context, guildId: string) {
  const key = newSecret('ghc_');
  await inGuild(ctx, guildId, (tx) => setKey(tx, key), { secret: true });
  return { key, url: `${ctx.services.urls.base}/consumer/v1/code-host/${key}` };
}

export async function deleteCodeHostKey(ctx: ContextOrTransaction, guildId: string): Promise<string> {
  await inGuild(ctx, guildId, (tx) => setKey(tx, null));
  return guildId;
}
