import { DiscordServer } from '../../../../entities/discord';
import { later, MINUTE } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import type { Context } from '../../kernel/context';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { followMembers, type RemoveMember, type Sighting } from './follow-members';
import { followRoles } from './follow-roles';
import { findLinks, identitiesIn } from './links';
import { fetchMember, pagesOfMembers, type ServerMember } from './read-server';
import { findServers, type Server, serverOf } from './servers';

const POLL_EVERY_MS = 10 * MINUTE;

/** What Discord says of each member who has an identity there, or had. It throws unless it has heard of them all. */
async function lookForMembers(
  system: Reader,
  { serverId }: Server,
  signal: AbortSignal,
): Promise<Sighting[]> {
  const { services } = system;
  const at = system.ctx.now;
  const linked = new Map((await findLinks(system)).map(({ id, discordUserId }) => [id, discordUserId]));
  const identified = new Map((await identitiesIn(system)).map(({ userId, subject }) => [userId, subject]));

  const wanted = new Set([...linked.values(), ...identified.values()]);
  const listed = new Map<string | undefined, ServerMember>();
  for await (const page of pagesOfMembers(services, serverId)) {
    signal.throwIfAborted();
    for (const member of page) if (wanted.has(member.user.id)) listed.set(member.user.id, member);
  }

  const sightings: Sighting[] = [];
  for (const userId of new Set([...linked.keys(), ...identified.keys()])) {
    signal.throwIfAborted();
    const linkedId = linked.get(userId);
    let seen = listed.get(identified.get(userId)) ?? listed.get(linkedId);
    // A list can end early without saying so, so being absent from it is not proof of having left.
    if (!seen && linkedId) seen = await fetchMember(services, serverId, linkedId);
    sightings.push({ userId, seen, at });
  }
  return sightings;
}

/** Makes a guild follow its server, and notes how that went. Members change only once Discord has answered in full. */
export async function pollServer(ctx: Context, guildId: string, remove: RemoveMember, signal: AbortSignal) {
  const system = await readAsSystem(ctx, guildId);
  const server = await serverOf(system);
  if (!server) return;
  const note = (outcome: Partial<Server>) =>
    ctx.services.db.em.nativeUpdate(DiscordServer, { guildId, serverId: server.serverId }, outcome);
  try {
    await followRoles(ctx, server);
    const sightings = await lookForMembers(system, server, signal);
    // Again, or a join role that was deleted meanwhile would look like one taken from all who held it.
    await followRoles(ctx, server);
    const [current] = await findServers(system.sql, { guildId, serverId: server.serverId });
    if (current) await followMembers(ctx, current, sightings, remove);
    await note({ polledAt: ctx.now, pollFailure: null });
  } catch (error) {
    if (signal.aborted) throw error;
    const isExpected = error instanceof AppError;
    await note({ pollFailure: isExpected ? error.message : 'Something went wrong on our side.' });
    if (!isExpected) throw error;
    ctx.services.log.warn({ guildId, reason: error.message }, 'a poll of a Discord server failed');
  }
}

/** The guilds whose turn has come. It next comes an interval from now, however the poll goes. */
export async function takeDuePolls({ services: { db }, now }: Context): Promise<string[]> {
  const guildIds = (await findServers(db, { pollDueAt: { $lte: now } })).map(({ guildId }) => guildId);
  if (guildIds.length > 0)
    await db.em.nativeUpdate(DiscordServer, { guildId: guildIds }, { pollDueAt: later(now, POLL_EVERY_MS) });
  return guildIds;
}
