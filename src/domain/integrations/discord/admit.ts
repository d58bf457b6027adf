import { RESTJSONErrorCodes as Codes } from 'discord-api-types/v10';
import { DiscordLink, type DiscordServer } from '../../../../entities/discord';
import { Member } from '../../../../entities/member';
import { AppError } from '../../../platform/errors';
import { isAdministrator } from '../../kernel/access';
import { Context } from '../../kernel/context';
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
import { hasDiscordApp, isRefusal } from './discord-api';
import {
  followMembers,
  hasLostJoinRole,
  linkFields,
  memberFields,
  type RemoveMember,
  type Sighting,
} from './follow-members';
import { followRoles } from './follow-roles';
import { findLinks, type Link } from './links';
import { fetchMember, type ServerMember } from './read-server';
import { findServers, holdsJoinRole, type Server, stillConnected } from './servers';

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
    // Otherwise they only go without what is new until the next time.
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

/** Someone may link another Discord account, and the one that the guild follows has not left for that. */
async function noteAbsence(
  ctx: Context,
  server: Server,
  { subject }: Profile,
  absence: Sighting,
  remove: RemoveMember,
) {
  const [link] = await findLinks(await readAsSystem(ctx, server.guildId), [absence.userId]);
  if (link?.discordUserId === subject) await followMembers(ctx, server, [absence], remove);
}

/**
 * Looks for a Discord user on every connected server that could let them in or has done so, and admits them there.
 */
export async function admitAtSignIn({ services, origin }: Context, profile: Profile, remove: RemoveMember) {
  const { db, log } = services;
  const ctx = new Context(services, { address: origin.address, source: 'CHAT' });
  const userId = (await findIdentity(db, profile))?.userId;
  if (!hasDiscordApp(services)) return;

  const memberships = userId
    ? await db.em.createQueryBuilder(Member).where({ id: userId }).execute<Member[]>()
    : [];
  const servers = (await findServers(db, {})).filter(
    ({ guildId, joinRoleIds }) =>
      joinRoleIds.length > 0 || memberships.some((own) => own.guildId === guildId),
  );
  const failures: AppError[] = [];
  const noteFailure = (guildId: string) => (error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    // A server that has removed the bot is not why a stranger is turned away.
    if (!isRefusal(error, Codes.UnknownGuild, Codes.MissingAccess)) failures.push(error);
    log.warn({ guildId, reason: error.message }, 'could not follow Discord at a sign-in');
    return undefined;
  };

  const at = ctx.now;
  const lookIn = async (server: Server) => ({
    server,
    seen: await fetchMember(services, server.serverId, profile.subject),
  });
  const answers = await Promise.all(servers.map((each) => lookIn(each).catch(noteFailure(each.guildId))));
  // One after another, since the first may make their account.
  for (const { server, seen } of answers.filter((answer) => answer !== undefined)) {
    const onFailure = noteFailure(server.guildId);
    if (seen) await admit(ctx, server, seen, remove, profile).catch(onFailure);
    else if (userId) await noteAbsence(ctx, server, profile, { userId, seen, at }, remove).catch(onFailure);
  }
  if (failures[0] && !(await findIdentity(db, profile))) throw failures[0];
}
