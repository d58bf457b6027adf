import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import {
  GUILD,
  id,
  instant,
  named,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
} from '../wire/fields';

const permission = 'MANAGE_SETTINGS';

const ofProject = {
  project_id: id.optional().describe("A project's webhook, which needs `MANAGE_PROJECTS` there instead."),
};

const secret = z.object({ secret: z.string() });
const outcome = named(['DELIVERED', 'RETRYING', 'GIVEN_UP', 'STOPPED']);

const delivery = z
  .object({
    id,
    message_id: id,
    project_id: id.optional(),
    type: z.string(),
    attempt: z.int(),
    outcome: outcome.out,
    status_code: z.int().optional(),
    error: z.string().optional(),
    duration_ms: z.int(),
    date: instant,
  })
  .meta({ id: 'WebhookDelivery' });

const commit = z.object({
  id: z.string(),
  message: z.string(),
  url: z.string().nullish(),
  author: z.object({ name: z.string().nullish() }).nullish(),
});

/** What GitHub's and GitLab's push events share. Their other events, such as a ping, have no commits. */
const push = z.object({ commits: listOf(commit, 2048).nullish() });

/** Unless told otherwise, GitHub sends the JSON inside a form. */
function unwrapForm(body: z.input<typeof push>, check: z.RefinementCtx): unknown {
  const { payload } = Object(body) as { payload?: unknown };
  try {
    return typeof payload === 'string' ? JSON.parse(payload) : body;
  } catch {
    check.addIssue({ code: 'custom', path: ['payload'], message: 'must be valid JSON' });
    return z.NEVER;
  }
}

export const webhookRoutes = new RouteTable('Webhooks', [
  route({
    method: 'GET',
    path: `${GUILD}/webhook-secret`,
    summary: 'Get the secret that verifies webhook deliveries',
    permission,
    query: z.object(ofProject),
    response: secret,
    document: graphql(`
      query GetWebhookSecret($guildId: ID!, $projectId: ID) {
        guild(id: $guildId) {
          secret: webhookSecret(projectId: $projectId)
        }
      }
    `),
    variables: ({ path, query }) => ({ ...path, projectId: query.project_id }),
    answer: (data) => data.guild,
  }),
  route({
    method: 'POST',
    path: `${GUILD}/webhook-secret`,
    summary: 'Replace the webhook secrets',
    permission,
    response: secret,
    document: graphql(`
      mutation RotateWebhookSecret($guildId: ID!) {
        secret: webhookSecretRotate(guildId: $guildId)
      }
    `),
    answer: (data) => data,
  }),
  route({
    method: 'GET',
    path: `${GUILD}/webhook-deliveries`,
    summary: 'List webhook delivery attempts',
    permission,
    query: pageQuery.extend(ofProject),
    response: z.object({ deliveries: z.array(delivery), next_cursor: nextCursor }),
    document: graphql(`
      query ListWebhookDeliveries($guildId: ID!, $projectId: ID, $first: Int, $after: String) {
        guild(id: $guildId) {
          webhookDeliveries(projectId: $projectId, first: $first, after: $after) {
            nodes {
              id
              message_id: messageId
              project_id: projectId
              type
              attempt
              outcome
              status_code: statusCode
              error
              duration_ms: durationMs
              date: at
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      }
    `),
    variables: ({ path, query }) => ({ ...path, ...pageVariables(query), projectId: query.project_id }),
    answer: ({ guild }) =>
      guild && {
        deliveries: guild.webhookDeliveries.nodes.map((node) => ({
          ...node,
          outcome: outcome.of(node.outcome),
        })),
        next_cursor: nextCursorOf(guild.webhookDeliveries),
      },
  }),
  route({
    method: 'POST',
    path: `${GUILD}/code-host-key`,
    summary: 'Make a new code-host key',
    permission,
    response: z.object({ code_host_key: z.string(), url: z.string() }),
    document: graphql(`
      mutation CreateCodeHostKey($guildId: ID!) {
        codeHostKeyCreate(guildId: $guildId) {
          code_host_key: key
          url
        }
      }
    `),
    answer: (data) => data.codeHostKeyCreate,
  }),
  route({
    method: 'DELETE',
    path: `${GUILD}/code-host-key`,
    summary: 'Delete the code-host key',
    permission,
    document: graphql(`
      mutation DeleteCodeHostKey($guildId: ID!) {
        codeHostKeyDelete(guildId: $guildId)
      }
    `),
  }),
  route({
    method: 'POST',
    path: '/code-host/{codeHostKey}',
    summary: 'Receive a push event from GitHub or GitLab',
    public: true,
    accepts: ['json', 'form'],
    // The most that GitHub sends.
    largeBytes: 25 * 1024 * 1024,
    body: z.preprocess(unwrapForm, push),
    example: {
      body: {
        commits: [{ id: '9fceb02d0ae598e95dc970b74767f19372d61af8', message: 'Fix the login form, #1' }],
      },
    },
    response: z.object({ noted: z.int().describe('How many history entries this made.') }),
    document: graphql(`
      mutation CodeHostPush($codeHostKey: String!, $commits: [CommitInput!]!) {
        noted: codeHostPush(key: $codeHostKey, commits: $commits)
      }
    `),
    variables: ({ path, body }) => ({
      ...path,
      commits: (body.commits ?? []).map((commit) => ({ ...commit, author: commit.author?.name })),
    }),
    answer: (data) => data,
  }),
]);
