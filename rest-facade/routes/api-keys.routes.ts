import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import {
  clearable,
  id,
  instant,
  named,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
  time,
} from '../wire/fields';
import { toInput } from '../wire/names';

const scope = named(['read', 'write', 'delete']);

const apiKey = z.object({
  id,
  name: z.string(),
  scopes: z.array(scope.out),
  guild_id: id.optional(),
  expires_at: instant.optional(),
  created_at: instant,
});

const Fields = graphql(`
  fragment ApiKeyFields on ApiKey {
    id
    name
    scopes
    guild_id: guildId
    expires_at: expiresAt
    created_at: createdAt
  }
`);

export const apiKeyRoutes = new RouteTable('API keys', [
  route({
    method: 'GET',
    path: '/apikeys',
    summary: 'List API keys',
    query: pageQuery,
    response: z.object({ api_keys: z.array(apiKey), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListApiKeys($first: Int, $after: String) {
          apiKeys(first: $first, after: $after) {
            nodes {
              ...ApiKeyFields
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ query }) => pageVariables(query),
    answer: ({ apiKeys }) => ({ api_keys: apiKeys.nodes, next_cursor: nextCursorOf(apiKeys) }),
  }),
  route({
    method: 'POST',
    path: '/apikeys',
    summary: 'Create an API key',
    body: z.object({
      name: z.string(),
      scopes: clearable(listOf(scope.in, 10)),
      guild_id: clearable(id),
      expires_at: clearable(time),
      user_id: clearable(id).describe('Only an operator names someone else.'),
    }),
    example: { body: { name: 'Dashboard', scopes: ['read'] } },
    response: apiKey.extend({ key: z.string().describe('Shown only here.') }),
    document: graphql(
      `
        mutation CreateApiKey($input: ApiKeyCreateInput!) {
          apiKeyCreate(input: $input) {
            key
            apiKey {
              ...ApiKeyFields
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ body }) => ({ input: toInput(body) }),
    answer: ({ apiKeyCreate: { apiKey, key } }) => ({ ...apiKey, key }),
  }),
  route({
    method: 'DELETE',
    path: '/apikeys/{keyId}',
    summary: 'Revoke an API key',
    document: graphql(`
      mutation DeleteApiKey($keyId: ID!) {
        apiKeyDelete(id: $keyId)
      }
    `),
  }),
  route({
    method: 'GET',
    path: '/apikeys/{key}/usage',
    summary: "Get an API key's usage",
    response: z.object({
      hourly_usage: z.int(),
      monthly_usage: z.int(),
      max_hourly_usage: z.int(),
      max_monthly_usage: z.int(),
    }),
    document: graphql(`
      query Usage($key: String!) {
        usage(key: $key) {
          hourly_usage: hourly
          monthly_usage: monthly
          max_hourly_usage: maxHourly
          max_monthly_usage: maxMonthly
        }
      }
    `),
    answer: (data) => data.usage,
  }),
]);
