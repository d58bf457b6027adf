import { randomUUID } from 'node:crypto';
import * as limits from './limits';
import { newSnowflake } from './server';

export const refusal = (status, code, message) => ({ status, body: { code, message } });

/** Only someone's own token shows their address. */
const shown = ({ user: { id, username, global_name }, ...member }) => ({
  ...member,
  user: { id, username, global_name },
});

/** Discord's routes, as `[method and path, who may call, answer]`. An answer gets the call and the path's parts. */
export function routesOf(discord) {
  const grants = new Map();
  const inServer =
    (answer) =>
    (call, id, ...rest) =>
      discord.servers.get(id)?.hasBot
        ? answer(discord.servers.get(id), call, ...rest)
        : refusal(404, 10004, 'Unknown Guild');
  const checked =
    (shape, answer) =>
    (call, ...parts) =>
      discord.allows(shape, call.body) ? answer(call, ...parts) : refusal(400, 50035, 'Invalid Form Body');

  function listMembers(server, { query }) {
    if (!discord.hasMembersIntent) return refusal(403, 50001, 'Missing Access');
    const [limit, after] = [Number(query.limit ?? 1), BigInt(query.after ?? 0)];
    if (limit > 1000) return refusal(400, 50035, 'Invalid Form Body');
    const later = [...server.members.values()].filter(({ user }) => BigInt(user.id) > after);
    return {
      body: later
        .sort((a, b) => a.user.id.localeCompare(b.user.id))
        .slice(0, limit)
        .map(shown),
    };
  }

  function sendMessage({ body }, channelId) {
    const userId = discord.channels.get(channelId);
    if (discord.closedDms.has(userId)) return refusal(403, 50007, 'Cannot send messages to this user');
    if (![...discord.servers.values()].some(({ members, hasBot }) => hasBot && members.has(userId)))
      return refusal(403, 50278, 'Cannot send messages to this user due to having no mutual guilds');
    if (!body.enforce_nonce || !discord.messages.some(({ nonce }) => nonce === body.nonce))
      discord.messages.push({ ...body, userId });
    return { body: { id: newSnowflake() } };
  }

  /** The consent screen, at which `discord.atConsent` is `{ user, server? }`, or nobody to cancel. */
  function authorize({ query }) {
    const { user, server, hint = server?.id } = discord.atConsent ?? {};
    const back = new URL(query.redirect_uri);
    const isInstall = query.scope.split(' ').includes('bot');
    const code = randomUUID();
    grants.set(code, { ...query, user, server: isInstall ? server : undefined });
    const answer = user ? { code, ...(isInstall && hint && { guild_id: hint }) } : { error: 'access_denied' };
    back.search = new URLSearchParams({ ...answer, state: query.state });
    return { status: 302, headers: { location: back.href } };
  }

  function issueToken({ body }) {
    const { DISCORD_APPLICATION_ID: id, DISCORD_CLIENT_SECRET: secret } = discord.env();
    if (body.client_id !== id || body.client_secret !== secret)
      return { status: 401, body: { error: 'invalid_client' } };
    const grant = grants.get(body.code);
    if (grant?.redirect_uri !== body.redirect_uri) return { status: 400, body: { error: 'invalid_grant' } };
    const { server, scope } = grant;
    const access_token = randomUUID();
    grants.delete(body.code);
    grants.set(`Bearer ${access_token}`, grant);
    if (server) server.hasBot = true;
    const guild = server && { id: server.id, name: server.name };
    return { body: { access_token, token_type: 'Bearer', expires_in: 604800, scope, guild } };
  }

  function currentUser({ headers }) {
    const { user, scope } = grants.get(headers.authorization) ?? {};
    if (!user) return refusal(401, 0, '401: Unauthorized');
    return { body: scope.includes('email') ? { email: null, ...user } : shown({ user }).user };
  }

  return [
    [/^GET \/oauth2\/authorize$/, 'anyone', authorize],
    [/^POST \/oauth2\/token$/, 'anyone', issueToken],
    [/^GET \/v10\/users\/@me$/, 'anyone', currentUser],
    [
      /^GET \/v10\/guilds\/(\d+)$/,
      'bot',
      inServer(({ id, name, owner, roles }) => ({ body: { id, name, owner_id: owner.user.id, roles } })),
    ],
    [/^GET \/v10\/guilds\/(\d+)\/members$/, 'bot', inServer(listMembers)],
    [
      /^GET \/v10\/guilds\/(\d+)\/members\/(\d+)$/,
      'bot',
      inServer(({ members }, _, id) =>
        members.has(id) ? { body: shown(members.get(id)) } : refusal(404, 10007, 'Unknown Member'),
      ),
    ],
    [
      /^PUT \/v10\/applications\/\d+\/commands$/,
      'bot',
      checked(limits.commands, ({ body }) => ({ body: (discord.commands = body) })),
    ],
    [
      /^POST \/v10\/users\/@me\/channels$/,
      'bot',
      ({ body: { recipient_id } }) => {
        const id = String(BigInt(recipient_id) + 10n ** 17n);
        discord.channels.set(id, recipient_id);
        return { body: { id, type: 1 } };
      },
    ],
    [/^POST \/v10\/channels\/(\d+)\/messages$/, 'bot', checked(limits.message, sendMessage)],
    [
      /^PATCH \/v10\/webhooks\/\d+\/([^/]+)\/messages\/@original$/,
      'anyone',
      checked(limits.message, ({ body }, token) => {
        if (!discord.deferred.has(token)) return refusal(404, 10015, 'Unknown Webhook');
        discord.deferred.set(token, body);
        return { body: { id: newSnowflake() } };
      }),
    ],
  ];
}
