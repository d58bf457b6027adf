import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { GUILD, Reply, route, RouteTable } from '../route';

const DISCORD = `${GUILD}/discord`;

const Discord = graphql(`
  fragment Discord on Discord {
    configured
    installable
    serverId
    serverName
    joinRoleIds
    roles {
      id
      name
      isAdministrator
    }
    polledAt
    pollFailure
  }
`);

export const discordRoutes = new RouteTable('Discord', [
  route.post('/discord/interactions', 'Answer a Discord interaction', {
    public: true,
    // The operation reads the body itself, once it has checked the signature.
    accepts: ['json'],
    headers: {
      'X-Signature-Timestamp': 'Seconds since 1970, at most five minutes off.',
      'X-Signature-Ed25519': "The hex signature of the timestamp and the body, under the application's key.",
    },
    document: mutation('discordInteraction'),
    variables: {
      request: ({ rawBody, request }) => ({
        body: rawBody,
        timestamp: request.get('x-signature-timestamp') ?? null,
        signature: request.get('x-signature-ed25519') ?? null,
      }),
    },
    response: z.object({ type: z.int(), data: z.record(z.string(), z.unknown()).optional() }),
    answer: (response) => new Reply(200, { 'content-type': 'application/json' }, JSON.stringify(response)),
  }),
  route.get(DISCORD, 'Get the Discord connection', {
    permission: 'MANAGE_SETTINGS',
    document: query('guild.discord', Discord),
  }),
  route.put(DISCORD, "Set a guild's Discord server, or who may join from it", {
    permission: 'OPERATOR',
    example: { body: { server_id: '{discordServerId}', join_role_ids: ['{discordServerId}'] } },
    document: mutation('discordSet', Discord),
  }),
  route.delete(DISCORD, 'Disconnect the Discord server', {
    permission: 'OWNER',
    document: mutation('discordDisconnect'),
  }),
]);
