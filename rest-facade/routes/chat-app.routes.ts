import { z } from 'zod';
import { graphql } from '../graphql';
import { type BodyFormat, type Call, Reply, route, RouteTable } from '../route';
import { toJson } from '../send';
import { clearable, GUILD, id, instant } from '../wire/fields';
import { toInput } from '../wire/names';

const CHAT_APP = `${GUILD}/chatapp`;

type HookCall = Pick<Call, 'rawBody' | 'request' | 'settings'>;

/** The operations read the body themselves, once they have checked its signature. */
const hook = {
  method: 'POST' as const,
  status: 201,
  public: true,
  accepts: ['form', 'json'] satisfies BodyFormat[],
  headers: {
    'X-Slack-Request-Timestamp': 'Seconds since 1970, at most five minutes off.',
    'X-Slack-Signature': '`v0=` and the hex HMAC-SHA256 of `v0:<timestamp>:<body>` under the signing secret.',
  },
  replies: {
    200: {
      description: 'The same answer, to Slack itself or under `CHATAPP_STATUS=200`.',
      type: 'application/json',
    },
  },
  variables: ({ rawBody, request }: HookCall) => ({
    request: {
      body: rawBody,
      timestamp: request.get('x-slack-request-timestamp'),
      signature: request.get('x-slack-signature'),
    },
  }),
};

/** Slack shows its user an error for any status of a command but 200. */
const statusFor = ({ settings, request }: HookCall) =>
  settings.CHATAPP_STATUS ?? (request.get('user-agent')?.startsWith('Slackbot') ? 200 : 201);

const acknowledge = (call: HookCall, answer: object) =>
  new Reply(statusFor(call), { 'content-type': 'application/json; charset=utf-8' }, toJson(answer));

export const chatAppRoutes = new RouteTable('Chat app', [
  route({
    ...hook,
    path: '/chatapp/command',
    summary: 'Run a chat command',
    response: z.object({ response_type: z.enum(['ephemeral', 'in_channel']), text: z.string() }),
    document: graphql(`
      mutation RunChatCommand($request: ChatAppRequestInput!) {
        chatAppCommand(request: $request) {
          text
          ephemeral
        }
      }
    `),
    answer: ({ chatAppCommand: { text, ephemeral } }, call) =>
      acknowledge(call, { response_type: ephemeral ? 'ephemeral' : 'in_channel', text }),
  }),
  route({
    ...hook,
    path: '/chatapp/events',
    summary: 'Take a chat event',
    response: z.object({ challenge: z.string().optional() }),
    document: graphql(`
      mutation TakeChatEvent($request: ChatAppRequestInput!) {
        chatAppEvent(request: $request) {
          challenge
        }
      }
    `),
    answer: (data, call) => acknowledge(call, data.chatAppEvent),
  }),
  route({
    method: 'GET',
    path: CHAT_APP,
    summary: 'Get the chat app connection',
    response: z.object({
      configured: z.boolean().describe('Whether the service has a signing secret.'),
      team_id: id,
      linked_user_id: id.optional().describe('The chat user whom the caller is linked to.'),
    }),
    document: graphql(`
      query GetChatApp($guildId: ID!) {
        guild(id: $guildId) {
          chatApp {
            configured
            team_id: teamId
            linked_user_id: linkedUserId
          }
        }
      }
    `),
    answer: ({ guild }) => guild?.chatApp,
  }),
  route({
    method: 'PUT',
    path: CHAT_APP,
    summary: "Set a guild's chat team",
    permission: 'OPERATOR',
    body: z.object({ team_id: clearable(id) }),
    example: { body: { team_id: '{chatTeamId}' } },
    response: z.object({ team_id: id }),
    document: graphql(`
      mutation SetChatTeam($guildId: ID!, $input: ChatTeamInput!) {
        team_id: chatTeamSet(guildId: $guildId, input: $input)
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data,
  }),
  route({
    method: 'POST',
    path: `${CHAT_APP}/link-code`,
    summary: 'Create a chat link code',
    response: z.object({ code: z.string(), expires_at: instant }),
    document: graphql(`
      mutation CreateChatLinkCode($guildId: ID!) {
        chatLinkCodeCreate(guildId: $guildId) {
          code
          expires_at: expiresAt
        }
      }
    `),
    answer: (data) => data.chatLinkCodeCreate,
  }),
  route({
    method: 'DELETE',
    path: `${CHAT_APP}/link`,
    summary: 'Delete a chat link',
    document: graphql(`
      mutation DeleteChatLink($guildId: ID!) {
        chatLinkDelete(guildId: $guildId)
      }
    `),
  }),
]);
