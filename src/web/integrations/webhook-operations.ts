import { graphql, type ResultOf } from '../../client/graphql';

export const WEBHOOKS = graphql(`
  query Webhooks($guildId: ID!) {
    guild(id: $guildId) {
      webhooks {
        id
        url
        eventTypes
        projectId
        selection
        creatorId
        stopped
        failingSince
      }
    }
  }
`);

export type Webhook = NonNullable<ResultOf<typeof WEBHOOKS>['guild']>['webhooks'][number];

export const DELIVERIES = graphql(`
  query Deliveries($guildId: ID!, $id: ID!, $ofAll: Boolean!, $projectId: ID, $after: String) {
    guild(id: $guildId) {
      webhook(id: $id) @skip(if: $ofAll) {
        deliveries(first: 20, after: $after) {
          ...DeliveryPage
        }
      }
      webhookDeliveries(projectId: $projectId, first: 20, after: $after) @include(if: $ofAll) {
        ...DeliveryPage
      }
    }
  }

  fragment DeliveryPage on WebhookDeliveryConnection {
    nodes {
      id
      at
      type
      attempt
      outcome
      statusCode
      error
      durationMs
      webhookId
      projectId
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
`);

export const CREATE = graphql(`
  mutation CreateWebhook($guildId: ID!, $input: WebhookCreateInput!) {
    webhookCreate(guildId: $guildId, input: $input) {
      secret
    }
  }
`);

export const UPDATE = graphql(`
  mutation UpdateWebhook($guildId: ID!, $id: ID!, $input: WebhookUpdateInput!) {
    webhookUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

export const DELETE = graphql(`
  mutation DeleteWebhook($guildId: ID!, $id: ID!) {
    webhookDelete(guildId: $guildId, id: $id)
  }
`);

export const TEST = graphql(`
  mutation TestWebhook($guildId: ID!, $id: ID!) {
    webhookTest(guildId: $guildId, id: $id)
  }
`);

export const RETRY = graphql(`
  mutation RetryDelivery($guildId: ID!, $id: ID!) {
    webhookDeliveryRetry(guildId: $guildId, id: $id)
  }
`);

export const ROTATE = graphql(`
  mutation RotateWebhook($guildId: ID!, $id: ID!) {
    webhookRotate(guildId: $guildId, id: $id) {
      secret
    }
  }
`);

export const ROTATE_LOGGING = graphql(`
  mutation RotateLoggingSecret($guildId: ID!) {
    webhookSecretRotate(guildId: $guildId)
  }
`);

/** Without the login and the query, which may be secrets. */
export function shortUrl(url: string): string {
  const { host, pathname } = new URL(url);
  return host + pathname.replace(/\/$/, '');
}
