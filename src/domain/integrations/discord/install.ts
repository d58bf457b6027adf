import { z } from 'zod';
import { DiscordInstallArgs, snowflake } from '../../../../schema/discord';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { MINUTE } from '../../../platform/clock';
import { AppError, invalid } from '../../../platform/errors';
import type { Context } from '../../kernel/context';
import { read } from '../../kernel/read';
import type { Services } from '../../kernel/services';
import { SignedToken } from '../../kernel/signed-token';
import { inGuild } from '../../kernel/write';
import { discordOAuth } from '../../people/identities/discord';
import { findIdentity, identitiesOf } from '../../people/identities/identities';
import { linkIdentity, requestLink } from '../../people/identities/linking';
import type { Checks } from '../../people/identities/provider';
import { connectTo, requireOwner } from './connection';
import { requireDiscordApp } from './discord-api';
import { fetchServer } from './read-server';
import { findServers } from './servers';

export const INSTALL_PATH = '/discord/install';

/** The bot needs no permission on the server: it answers interactions, and writes direct messages. */
const ASKED = { scope: 'bot applications.commands identify', permissions: '0' };

interface InstallRequest {
  guildId: string;
  credentialId: string;
  /** A token for linking the installer's Discord account, so that their first command does not make them a second one here. */
  link?: string;
}

/** Guards against request forgery: it proves that the owner's session, and no other site, asked to install. */
const installRequests = new SignedToken<InstallRequest>('discord install', 20 * MINUTE);

function oauthOf(services: Services) {
  requireDiscordApp(services);
  const oauth = discordOAuth(services.settings);
  if (oauth) return oauth;
  throw new AppError('UNAVAILABLE', 'Installing is not set up. An operator sets DISCORD_CLIENT_SECRET.');
}

/** Returns the address at which the owner's browser begins. */
export async function startInstall(ctx: Context, given: Unchecked<DiscordInstallArgs>): Promise<string> {
  const { services } = ctx;
  const { guildId, currentPassword } = validateInput(DiscordInstallArgs, given);
  requireOwner(await read(ctx, guildId));
  const { kind, userId, credentialId } = ctx.caller;
  if (kind !== 'SESSION')
    throw new AppError('INSUFFICIENT_SCOPE', 'Only a browser that is signed in can install the app.');
  oauthOf(services);
  const isLinked = (await identitiesOf(services.db, userId)).some(({ provider }) => provider === 'DISCORD');
  const link = isLinked ? undefined : await requestLink(ctx, currentPassword);
  const request = installRequests.issue(services, { guildId, credentialId, link });
  return `${services.urls.base}${INSTALL_PATH}?request=${request}`;
}

export async function requireInstallRequest(ctx: Context, token = ''): Promise<InstallRequest> {
  await ctx.identify();
  const request = installRequests.read(ctx.services, token);
  if (request && request.credentialId === ctx.optionalCaller?.credentialId) return request;
  throw new AppError(
    'UNAUTHENTICATED',
    "This was begun too long ago, or under another sign-in. Start again in the workspace's settings.",
  );
}

export const installUrl = (services: Services, checks: Checks) =>
  oauthOf(services).authorizationUrl(checks, ASKED);

/** The server is the one that Discord names with the token. The address that the browser came back with proves nothing. */
export async function finishInstall(
  ctx: Context,
  { guildId, link }: InstallRequest,
  answer: URL,
  checks: Checks,
) {
  const { db } = ctx.services;
  const { tokens, profile } = await oauthOf(ctx.services).redeem(answer, checks);
  const serverId = z.object({ id: snowflake }).safeParse(tokens.guild).data?.id;
  if (!serverId) throw invalid('The app', 'was not added to a server. Start again, and choose one');
  if ((await findServers(db, { serverId, guildId: { $ne: guildId } })).length > 0)
    throw new AppError(
      'NAME_TAKEN',
      'That server is connected to another workspace. Disconnect it there first.',
    );

  const facts = await fetchServer(ctx, serverId);
  await inGuild(ctx, guildId, async (tx) => {
    requireOwner(tx);
    await connectTo(tx, facts);
  });
  if (link && !(await findIdentity(db, profile))) await linkIdentity(ctx, link, profile);
}
