import { listOf } from '../../src/platform/validation';
import { graphql, mutation, query } from '../graphql';
import { flatten } from '../reshape';
import { route, RouteTable } from '../route';
import { clearable, named } from '../wire/types';

const ApiKeyFields = graphql(`
  fragment ApiKeyFields on ApiKey {
    id
    name
    scopes
    guildId
    expiresAt
    createdAt
  }
`);

const NewKeyFields = graphql(
  `
    fragment NewKeyFields on NewApiKey {
      apiKey {
        ...ApiKeyFields
      }
      key
    }
  `,
  [ApiKeyFields],
);

flatten(NewKeyFields, 'apiKey');

const UsageFields = graphql(`
  fragment UsageFields on Usage {
    hourly_usage: hourly
    monthly_usage: monthly
    max_hourly_usage: maxHourly
    max_monthly_usage: maxMonthly
  }
`);

export const apiKeyRoutes = new RouteTable('API keys', [
  route.get('/apikeys', 'List API keys', {
    document: query('apiKeys', ApiKeyFields),
  }),
  route.post('/apikeys', 'Create an API key', {
    example: { body: { name: 'Dashboard', scopes: ['read'] } },
    document: mutation('apiKeyCreate', NewKeyFields),
    body: ['userId'],
    reads: { scopes: clearable(listOf(named(['read', 'write', 'delete']).in, 10)) },
  }),
  route.delete('/apikeys/{keyId}', 'Revoke an API key', {
    document: mutation('apiKeyDelete'),
  }),
  route.get('/apikeys/{key}/usage', "Get an API key's usage", {
    document: query('usage', UsageFields),
  }),
]);
