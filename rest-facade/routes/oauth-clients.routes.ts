import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { id, instant } from '../wire/fields';
import { toInput } from '../wire/names';

const CLIENTS = '/oauth/clients';
const CLIENT = `${CLIENTS}/{client_id}`;

const body = z.object({
  name: z.string(),
  redirect_uris: listOf(z.string(), 20),
  requires_secret: z.boolean().optional().describe('False for an app that cannot keep a secret.'),
});
const example = {
  body: { name: 'Dashboard', redirect_uris: ['https://example.com/callback'], requires_secret: true },
};

const client = z
  .object({
    client_id: id,
    name: z.string(),
    redirect_uris: z.array(z.string()).describe('Empty for anyone but the owner.'),
    requires_secret: z.boolean().optional().describe('Shown to the owner.'),
    client_secret: z.string().optional().describe('Shown only when it is made.'),
  })
  .meta({ id: 'OAuthClient' });

const Fields = graphql(`
  fragment OAuthClientFields on OAuthClient {
    client_id: id
    name
    redirect_uris: redirectUris
    requires_secret: requiresSecret
  }
`);

const toWire = <T extends { redirect_uris: string[] | null }>(fields: T, secret?: string | null) => ({
  ...fields,
  redirect_uris: fields.redirect_uris ?? [],
  client_secret: secret,
});

export const oauthClientRoutes = new RouteTable('OAuth', [
  route({
    method: 'GET',
    path: CLIENTS,
    summary: 'List OAuth clients',
    response: z.object({ clients: z.array(client) }),
    document: graphql(
      `
        query ListOAuthClients {
          oauthClients {
            ...OAuthClientFields
          }
        }
      `,
      [Fields],
    ),
    answer: (data) => ({ clients: data.oauthClients.map((fields) => toWire(fields)) }),
  }),
  route({
    method: 'POST',
    path: CLIENTS,
    summary: 'Create an OAuth client',
    body,
    example,
    response: client,
    document: graphql(
      `
        mutation CreateOAuthClient($input: OAuthClientCreateInput!) {
          oauthClientCreate(input: $input) {
            secret
            client {
              ...OAuthClientFields
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ body }) => ({ input: toInput(body) }),
    answer: ({ oauthClientCreate: { client, secret } }) => toWire(client, secret),
  }),
  route({
    method: 'GET',
    path: CLIENT,
    summary: 'Get an OAuth client',
    response: client,
    document: graphql(
      `
        query GetOAuthClient($client_id: ID!) {
          oauthClient(id: $client_id) {
            ...OAuthClientFields
          }
        }
      `,
      [Fields],
    ),
    answer: ({ oauthClient }) => oauthClient && toWire(oauthClient),
  }),
  route({
    method: 'PUT',
    path: CLIENT,
    summary: 'Update an OAuth client',
    body: body.partial(),
    example,
    response: client,
    document: graphql(
      `
        mutation UpdateOAuthClient($client_id: ID!, $input: OAuthClientUpdateInput!) {
          oauthClientUpdate(id: $client_id, input: $input) {
            ...OAuthClientFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => toWire(data.oauthClientUpdate),
  }),
  route({
    method: 'DELETE',
    path: CLIENT,
    summary: 'Delete an OAuth client',
    document: graphql(`
      mutation DeleteOAuthClient($client_id: ID!) {
        oauthClientDelete(id: $client_id)
      }
    `),
  }),
  route({
    method: 'POST',
    path: `${CLIENT}/rotate-secret`,
    summary: "Rotate an OAuth client's secret",
    response: client,
    document: graphql(
      `
        mutation RotateOAuthClientSecret($client_id: ID!) {
          oauthClientSecretRotate(id: $client_id) {
            secret
            client {
              ...OAuthClientFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ oauthClientSecretRotate: { client, secret } }) => toWire(client, secret),
  }),
  route({
    method: 'DELETE',
    path: `${CLIENT}/access`,
    summary: "Revoke an OAuth client's access",
    document: graphql(`
      mutation RevokeOAuthAccess($client_id: ID!) {
        oauthAccessRevoke(clientId: $client_id)
      }
    `),
  }),
  route({
    method: 'GET',
    path: '/oauth/grants',
    summary: 'List authorised apps',
    response: z.object({
      grants: z.array(
        z.object({ client_id: id, name: z.string(), scopes: z.array(z.string()), created_at: instant }),
      ),
    }),
    document: graphql(`
      query ListOAuthGrants {
        oauthGrants {
          client {
            client_id: id
            name
          }
          scopes
          created_at: createdAt
        }
      }
    `),
    answer: (data) => ({ grants: data.oauthGrants.map(({ client, ...grant }) => ({ ...client, ...grant })) }),
  }),
]);
