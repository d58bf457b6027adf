import { Coworker } from '../../../entities/coworker';
import { unknownReference } from '../../platform/errors';
import { keepName } from './guild-heads.sql';
import type { GuildTransaction } from './guild-transaction';

export async function requireMembers(tx: GuildTransaction, userIds: string[], field: string): Promise<void> {
  const found = await tx.directory.membershipsOf(tx.sql, userIds, { remember: false });
  if (userIds.some((id) => !found.has(id))) throw unknownReference(field, 'a member of this guild');
}

export async function requireAssignable(tx: GuildTransaction, ids: string[], field: string): Promise<void> {
  const members = await tx.directory.membershipsOf(tx.sql, ids, { remember: false });
  const others = ids.filter((id) => !members.has(id));
  const coworkers = await tx.byIds(Coworker, others);
  if (others.some((id) => !coworkers.some((coworker) => coworker.id === id)))
    throw unknownReference(field, 'a member or a coworker of this guild');
}

/** For a member or a coworker who is about to go, so that what they wrote keeps their name. */
export async function keepNameOf(tx: GuildTransaction, id: string): Promise<void> {
  for (const name of (await tx.directory.namesOf(tx.sql, [id])).values())
    await keepName(tx.sql, tx.guildId, id, name);
}
