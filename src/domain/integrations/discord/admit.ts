import { DiscordLink, type DiscordServer } from '../../../../entities/discord';
import { Member } from '../../../../entities/member';
import { AppError } from '../../../platform/errors';
import { isAdministrator } from '../../kernel/access';
import type { Context } from '../../kernel/context';
import { apply } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { inGuildAsSystem } from '../../kernel/write';
import { findUser } from '../../people/accounts/users';
import { discordProfile } from '../../people/identities/discord';
import { findIdentity, openAccountFor } from '../../people/identities/identities';
import type { Profile } from '../../people/identities/provider';
import { addMember } from '../../people/members/set-member';
import {
  followMembers,
  hasLostJoinRole,
  linkFields,
  memberFields,
  type RemoveMember,
} from './follow-members';
import { followRoles } from './follow-roles';
import { findLinks, type Link } from './links';
import type { ServerMember } from './read-server';
import { holdsJoinRole, type Server, stillConnected } from './servers';

const mayJoin = (server: Server, seen: ServerMember) => !seen.pending && holdsJoinRole(server, seen.roles);

/** Makes them a member, with an account if they have none. Another of their requests may have done so already. */
async function join(tx: GuildTransaction, server: DiscordServer, seen: ServerMember, profile: Profile) {
  const identity = await findIdentity(tx.sql, profile);
  const user = identity
    ? await findUser(tx.sql, { id: identity.userId })
    : await openAccountFor(tx.ctx, tx.sql, profile);
  if (!user || user.disabled || (await tx.countAll(Member, { id: user.id })) > 0) return;
  tx.actorId = user.id;
  const member = addMember(tx, user.id);
  apply(member, memberFields(tx, server, { member, accountName: user.name }, seen));
  tx.create(DiscordLink, { ...linkFields(seen), id: user.id, seenAt: tx.now, joinedByRole: true });
}

/**
 * Discord names a member's roles, but not what those allow. So the roles are read again at any sign that they have
 * changed, and before anyone is removed for lacking one, which may have been deleted.
 */
async function checkRoles(system: Reader, server: Server, seen: ServerMember, link: Link | undefined) {
  const { ctx, directory, guildId } = system;
  const isAdminHere = [guildId, ...seen.roles].some((id) => isAdministrator(directory.roles.get(id)));
  const isAdminThere =
    seen.permissions && seen.user.id !== server.serverOwnerId
      ? isAdministrator({ platformPermissions: seen.permissions })
      : isAdminHere;
  const mustKnow = (isAdminHere && !isAdminThere) || hasLostJoinRole(server, link, seen);
  const hasNewRole = seen.roles.some((id) => !server.roleIds.includes(id) || !directory.roles.has(id));
  if (!mustKnow && !hasNewRole && isAdminHere === isAdminThere) return;
  await followRoles(ctx, server).catch((error: unknown) => {
    // A failure can be ignored if it only delays a right that they have gained.
    if (mustKnow || !(error instanceof AppError)) throw error;
  });
}

/**
 * Takes note of someone on a connected server: a member is brought up to date, and a holder of a join role becomes one.
 * Returns their link, if they are a member after that.
 */
export async function admit(
  ctx: Context,
  server: Server,
  seen: ServerMember,
  remove: RemoveMember,
  profile = discordProfile(seen.user),
): Promise<Link | undefined> {
  const at = ctx.now;
  const system = await readAsSystem(ctx, server.guildId);
  const identify = async () => {
    const userId = (await findIdentity(system.sql, profile))?.userId;
    return { userId, link: userId ? (await findLinks(system, [userId]))[0] : undefined };
  };
  const { userId, link } = await identify();
  if (userId ?? mayJoin(server, seen)) await checkRoles(system, server, seen, link);
  if (userId) await followMembers(ctx, server, [{ userId, seen, at }], remove);

  const followed = userId && (await identify()).link;
  if (followed || !mayJoin(server, seen)) return followed || undefined;
  await inGuildAsSystem(ctx, server.guildId, async (tx) => {
    const current = await stillConnected(tx, server);
    if (current && mayJoin(current, seen)) await join(tx, current, seen, profile);
  });
  return (await identify()).link;
}
