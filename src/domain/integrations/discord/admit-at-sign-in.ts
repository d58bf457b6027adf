import { RESTJSONErrorCodes as Codes } from 'discord-api-types/v10';
import { Member } from '../../../../entities/member';
import { AppError } from '../../../platform/errors';
import { Context } from '../../kernel/context';
import { readAsSystem } from '../../kernel/read';
import { findIdentity } from '../../people/identities/identities';
import type { Profile } from '../../people/identities/provider';
import { admit } from './admit';
import { hasDiscordApp, isRefusal } from './discord-api';
import { followMembers, type RemoveMember, type Sighting } from './follow-members';
import { findLinks } from './links';
import { fetchMember } from './read-server';
import { findServers, type Server } from './servers';

/** Absence counts only for the Discord account that the guild follows, and not for another that they have linked since. */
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
  if (!hasDiscordApp(services)) return;
  const { db, log } = services;
  const ctx = new Context(services, { address: origin.address, source: 'CHAT' });
  const userId = (await findIdentity(db, profile))?.userId;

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
