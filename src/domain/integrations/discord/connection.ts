import { UniqueConstraintViolationException } from '@mikro-orm/core';
import { RESTJSONErrorCodes as Codes } from 'discord-api-types/v10';
import { DiscordServer } from '../../../../entities/discord';
import { DiscordInput, type DiscordType } from '../../../../schema/discord';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { invalid, reservedTo, taken, unknownReference } from '../../../platform/errors';
import { isAdministrator } from '../../kernel/access';
import { actsAsOperator, type Context, requireFirstParty, requireOperator } from '../../kernel/context';
import { apply } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import { read, readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { inGuildOrAsOperator } from '../../kernel/write';
import { hasDiscordApp, isRefusal, requireDiscordApp } from './discord-api';
import { copyRoles } from './follow-roles';
import { dropLinks, findLinks } from './links';
import { fetchServer, type ServerFacts } from './read-server';
import { serverOf, stillConnected } from './servers';

export async function describeConnection(reader: Reader): Promise<DiscordType> {
  reader.require('MANAGE_SETTINGS');
  const { services, directory } = reader;
  const server = await serverOf(reader);
  const roles = (server?.roleIds ?? []).flatMap((id) => directory.roles.get(id) ?? []);
  return {
    configured: hasDiscordApp(services),
    installable: hasDiscordApp(services) && Boolean(services.settings.DISCORD_CLIENT_SECRET),
    serverId: server?.serverId,
    serverName: server?.name,
    joinRoleIds: server?.joinRoleIds ?? [],
    roles: roles.map((role) => ({ id: role.id, name: role.name, isAdministrator: isAdministrator(role) })),
    polledAt: server?.polledAt,
    pollFailure: server?.pollFailure,
  };
}

/** A server's administrators get every permission, so only the owner or an operator connects one. */
export function requireOwner({ ctx, guild }: Reader): void {
  if (requireFirstParty(ctx).userId !== guild.ownerId && !actsAsOperator(ctx))
    throw reservedTo('OWNER', 'Only the owner changes the connection to Discord.');
}

async function recordChange(tx: GuildTransaction, field: string, from: unknown, to: unknown): Promise<void> {
  tx.record('guild.updated', await tx.guildEntity(), { fields: [{ field, from, to }] });
}

/** Members and roles stay, and no longer follow anything. Returns the server that the guild had. */
async function leaveServer(tx: GuildTransaction): Promise<string | null> {
  const server = await serverOf(tx);
  if (!server) return null;
  await dropLinks(tx, await findLinks(tx));
  await tx.em.nativeDelete(DiscordServer, { guildId: tx.guildId });
  return server.serverId;
}

/** Whoever calls this has made sure that the caller may speak for the server. */
export async function connectTo(tx: GuildTransaction, facts: ServerFacts): Promise<void> {
  const { guildId, em } = tx;
  const serverId = facts.id;
  const same = await stillConnected(tx, { serverId });
  if (same) return copyRoles(tx, same, facts);
  const before = await leaveServer(tx);
  const server = Object.assign(new DiscordServer(), {
    guildId,
    serverId,
    rolesReadAt: facts.readAt,
    pollDueAt: tx.now,
  });
  await copyRoles(tx, server, facts);
  em.persist(server);
  await tx.sql.flush().catch((error: unknown) => {
    throw error instanceof UniqueConstraintViolationException ? taken('serverId', 'guild') : error;
  });
  await recordChange(tx, 'discordServerId', before, serverId);
}

async function setJoinRoles(tx: GuildTransaction, joinRoleIds: string[] | undefined): Promise<void> {
  const server = await tx.em.findOne(DiscordServer, { guildId: tx.guildId });
  if (!server) throw invalid('serverId', 'is required, since no server is connected');
  if (!joinRoleIds) return;
  if (without(joinRoleIds, [server.serverId, ...server.roleIds]).length > 0)
    throw unknownReference('joinRoleIds', "roles of the server, or the server's own id for everyone");
  const before = server.joinRoleIds;
  if (apply(server, { joinRoleIds: joinRoleIds.toSorted() }).length > 0)
    await recordChange(tx, 'discordJoinRoleIds', before, server.joinRoleIds);
}

function asUnknownServer(error: unknown): never {
  if (!isRefusal(error, Codes.UnknownGuild)) throw error;
  throw unknownReference('serverId', 'a Discord server that the bot has been added to');
}

/** An operator names any server that the bot is on. The owner, who connects one by installing, chooses who may join. */
export async function setConnection(ctx: Context, { guildId }: GuildRef, given: Unchecked<DiscordInput>) {
  const reader = actsAsOperator(ctx) ? await readAsSystem(ctx, guildId) : await read(ctx, guildId);
  const input = validateInput(DiscordInput, given);
  const authorise = async (at: Reader) => {
    if (input.serverId && input.serverId !== (await serverOf(at))?.serverId) requireOperator(ctx);
    requireOwner(at);
  };
  await authorise(reader);
  requireDiscordApp(ctx.services);

  const facts = input.serverId ? await fetchServer(ctx, input.serverId).catch(asUnknownServer) : undefined;
  return inGuildOrAsOperator(ctx, guildId, async (tx) => {
    await authorise(tx);
    if (facts) await connectTo(tx, facts);
    await setJoinRoles(tx, input.joinRoleIds);
    await tx.sql.flush();
    return describeConnection(tx);
  });
}

/** Returns whether there was a server. */
export const disconnect = (ctx: Context, { guildId }: GuildRef) =>
  inGuildOrAsOperator(ctx, guildId, async (tx) => {
    requireOwner(tx);
    const before = await leaveServer(tx);
    if (before) await recordChange(tx, 'discordServerId', before, null);
    return before !== null;
  });
