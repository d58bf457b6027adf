import { graphql, mutation, query } from '../graphql';
import { flatten } from '../reshape';
import { GUILD, route, RouteTable } from '../route';

const WEBHOOKS = `${GUILD}/webhooks`;
const WEBHOOK = `${WEBHOOKS}/{webhookId}`;
const permission = 'MANAGE_SETTINGS';

const WebhookDelivery = graphql(`
  fragment WebhookDelivery on WebhookDelivery {
    id
    messageId
    webhookId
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

const Webhook = graphql(`
  fragment Webhook on Webhook {
    id
    url
    eventTypes
    projectId
    selection
    creatorId
    createdAt
    failingSince
    stopped
  }
`);

const WebhookWithSecret = graphql(
  `
    fragment WebhookWithSecret on WebhookWithSecret {
      webhook {
        ...Webhook
      }
      secret
    }
  `,
  [Webhook],
);

flatten(WebhookWithSecret, 'webhook');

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
  route.get(WEBHOOKS, 'List webhooks', { document: query('guild.webhooks', Webhook) }),
  route.post(WEBHOOKS, 'Create a webhook', {
    status: 201,
    permission,
    alsoReads: true,
    example: {
      body: {
        url: 'https://receiver.example/hook',
        event_types: ['ticket.*'],
        selection: 'type node { ... on Ticket { id title } }',
      },
    },
    document: mutation('webhookCreate', WebhookWithSecret),
  }),
  route.get(WEBHOOK, 'Get a webhook', { document: query('guild.webhook', Webhook) }),
  route.put(WEBHOOK, 'Update a webhook', {
    alsoReads: true,
    example: { body: { event_types: ['ticket.created'] } },
    document: mutation('webhookUpdate', Webhook),
  }),
  route.delete(WEBHOOK, 'Delete a webhook', { document: mutation('webhookDelete') }),
  route.post(`${WEBHOOK}/secret`, "Replace a webhook's secret", {
    document: mutation('webhookRotate', WebhookWithSecret),
  }),
  route.post(`${WEBHOOK}/test`, 'Send a webhook a test', {
    status: 202,
    document: mutation('webhookTest'),
    wrap: 'message_id',
  }),
  route.get(`${WEBHOOK}/deliveries`, "List a webhook's delivery attempts", {
    document: query('guild.webhook.deliveries', WebhookDelivery),
  }),
  route.post(`${WEBHOOKS}/deliveries/{deliveryId}/retry`, 'Send a webhook delivery again', {
    status: 202,
    document: mutation('webhookDeliveryRetry'),
    wrap: 'message_id',
  }),
]);
