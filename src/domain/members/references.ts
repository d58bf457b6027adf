import { unknownReference } from '../../platform/errors';
import type { GuildTransaction } from '../kernel/guild-transaction';

export async function requireMembers(tx: GuildTransaction, userIds: string[], field: string): Promise<void> {
  const found = await tx.directory.standingsOf(tx.sql, userIds, { remember: false });
  if (userIds.some((id) => !found.has(id))) throw unknownReference(field, 'a member of this guild');
}

export const requireAssignable = requireMembers;
