import { Member } from '../../../../entities/member';
import { Role } from '../../../../entities/role';
import { recordAccessChange } from '../../kernel/access-change';
import type { Context } from '../../kernel/context';
import { ignoreGone } from '../../kernel/gone';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import { inGuildAsSystem } from '../../kernel/write';

const folded = (name: string) => name.normalize('NFC').toLowerCase();

export const isAmongGroups = (groups: string[], name: string) =>
  groups.some((group) => folded(group) === folded(name));

async function setFollowingRoles(tx: GuildTransaction, userId: string, groups: string[]): Promise<void> {
  const [member] = await tx.find(Member, { id: userId });
  if (!member) return;
  const following = [...tx.directory.roles.values()].filter((role) => role.followsGroup);
  const due = following.filter(({ name }) => isAmongGroups(groups, name)).map(({ id }) => id);
  const gained = without(due, member.roleIds);
  const lost = following.map(({ id }) => id).filter((id) => member.roleIds.includes(id) && !due.includes(id));
  if (gained.length + lost.length === 0) return;
  tx.update('member.updated', member, { roleIds: [...without(member.roleIds, lost), ...gained] });
  recordAccessChange(tx, [userId]);
}

/** In each of the user's guilds, gives and takes the roles that follow a group. Other roles stay as they are. */
export async function followGroups(ctx: Context, userId: string, groups: string[]): Promise<void> {
  const { em } = ctx.services.db;
  const memberships = em.createQueryBuilder(Member).select('guildId').where({ id: userId });
  const guilds = await em
    .createQueryBuilder(Role)
    .select('guildId', true)
    .where({ followsGroup: true, guildId: { $in: memberships.getKnexQuery() } })
    .execute<Pick<Role, 'guildId'>[]>();
  for (const { guildId } of guilds)
    await inGuildAsSystem(ctx, guildId, (tx) => setFollowingRoles(tx, userId, groups)).catch(ignoreGone);
}
