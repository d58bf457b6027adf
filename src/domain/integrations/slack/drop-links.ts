import type { ChatLink } from '../../../../entities/chat-app';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { revoke } from '../../people/single-use-tokens/single-use-tokens';

/** A link goes with its grant. */
export async function dropLinks(tx: GuildTransaction, links: ChatLink[]): Promise<void> {
  if (links.length === 0) return;
  for (const link of links) {
    tx.record('chat_link.deleted', link);
    tx.em.getUnitOfWork().unsetIdentity(link);
  }
  await revoke(tx.ctx, tx.sql, { id: links.map(({ grantId }) => grantId) });
}
