import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const permission = 'MANAGE_SETTINGS';

const WebhookDelivery = graphql(`
  fragment WebhookDelivery on WebhookDelivery {
    id
    messageId
    projectId
    type
    attempt
    outcome
    statusCode
    error
    durationMs
    date: at
  }
`);

const KeyFields = graphql(`
  fragment KeyFields on CodeHostKey {
    code_host_key: key
    url
  }
`);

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
  route.get(`${GUILD}/webhook-secret`, 'Get the secret that verifies webhook deliveries', {
    permission,
    document: query('guild.webhookSecret'),
    query: ['projectId'],
    wrap: 'secret',
  }),
  route.post(`${GUILD}/webhook-secret`, 'Replace the webhook secrets', {
    permission,
    document: mutation('webhookSecretRotate'),
    wrap: 'secret',
  }),
  route.get(`${GUILD}/webhook-deliveries`, 'List webhook delivery attempts', {
    permission,
    document: query('guild.webhookDeliveries', WebhookDelivery),
    query: ['projectId'],
    wrap: 'deliveries',
  }),
  route.post(`${GUILD}/code-host-key`, 'Make a new code-host key', {
    permission,
    document: mutation('codeHostKeyCreate', KeyFields),
  }),
  route.delete(`${GUILD}/code-host-key`, 'Delete the code-host key', {
    permission,
    document: mutation('codeHostKeyDelete'),
  }),
  route.post('/code-host/{codeHostKey}', 'Receive a push event from GitHub or GitLab', {
    public: true,
    accepts: ['json', 'form'],
    // The most that GitHub sends.
    largeBytes: 25 * 1024 * 1024,
    example: {
      body: {
        commits: [{ id: '9fceb02d0ae598e95dc970b74767f19372d61af8', message: 'Fix the login form, #1' }],
      },
    },
    document: mutation('codeHostPush'),
    body: z.preprocess(unwrapForm, push),
    variables: {
      commits: ({ fields }) =>
        (fields.commits ?? []).map((commit) => ({ ...commit, author: commit.author?.name ?? null })),
    },
    wrap: 'noted',
  }),
]);
