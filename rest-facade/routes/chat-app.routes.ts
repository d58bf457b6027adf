import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { type BodyFormat, type Call, GUILD, Reply, route, RouteTable } from '../route';
import { toJson } from '../send';

const CHAT_APP = `${GUILD}/chatapp`;

type HookCall = Pick<Call, 'rawBody' | 'request' | 'settings'>;

/** The operations read the body themselves, once they have checked its signature. */
const hook = {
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
  variables: {
    request: ({ rawBody, request }: HookCall) => ({
      body: rawBody,
      timestamp: request.get('x-slack-request-timestamp') ?? null,
      signature: request.get('x-slack-signature') ?? null,
    }),
  },
};

/** Slack shows its user an error for any status of a command but 200. */
const statusFor = ({ settings, request }: HookCall) =>
  settings.CHATAPP_STATUS ?? (request.get('user-agent')?.startsWith('Slackbot') ? 200 : 201);

const acknowledge = (answer: object, call: HookCall) =>
  new Reply(statusFor(call), { 'content-type': 'application/json; charset=utf-8' }, toJson(answer));

const ReplyFields = graphql(`
  fragment ReplyFields on ChatAppReply {
    text
    ephemeral
  }
`);

const ReceiptFields = graphql(`
  fragment ReceiptFields on ChatAppReceipt {
    challenge
  }
`);

const ChatAppFields = graphql(`
  fragment ChatAppFields on ChatApp {
    configured
    teamId
    linkedUserId
  }
`);

const LinkCodeFields = graphql(`
  fragment LinkCodeFields on ChatLinkCode {
    code
    expiresAt
  }
`);

export const chatAppRoutes = new RouteTable('Chat app', [
  route.post('/chatapp/command', 'Run a chat command', {
    ...hook,
    document: mutation('chatAppCommand', ReplyFields),
    response: z.object({ response_type: z.enum(['ephemeral', 'in_channel']), text: z.string() }),
    answer: ({ text, ephemeral }, call) =>
      acknowledge({ response_type: ephemeral ? 'ephemeral' : 'in_channel', text }, call),
  }),
  route.post('/chatapp/events', 'Take a chat event', {
    ...hook,
    document: mutation('chatAppEvent', ReceiptFields),
    response: z.object({ challenge: z.string().optional() }),
    answer: acknowledge,
  }),
  route.get(CHAT_APP, 'Get the chat app connection', {
    document: query('guild.chatApp', ChatAppFields),
  }),
  route.put(CHAT_APP, "Set a guild's chat team", {
    permission: 'OPERATOR',
    example: { body: { team_id: '{chatTeamId}' } },
    document: mutation('chatTeamSet'),
    body: ['teamId'],
    wrap: 'team_id',
  }),
  route.post(`${CHAT_APP}/link-code`, 'Create a chat link code', {
    document: mutation('chatLinkCodeCreate', LinkCodeFields),
  }),
  route.delete(`${CHAT_APP}/link`, 'Delete a chat link', {
    document: mutation('chatLinkDelete'),
  }),
]);
