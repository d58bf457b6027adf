import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { computed, describeAs, flatten, reshape } from '../reshape';
import { route, RouteTable } from '../route';

const CLIENTS = '/oauth/clients';
const CLIENT = `${CLIENTS}/{client_id}`;

const example = {
  body: { name: 'Dashboard', redirect_uris: ['https://example.com/callback'], requires_secret: true },
};

const OAuthClient = graphql(`
  fragment OAuthClient on OAuthClient {
    client_id: id
    name
    redirectUris
    requiresSecret
  }
`);

reshape(OAuthClient, {
  redirect_uris: computed(
    z.array(z.string()).describe('Empty for anyone but the owner.'),
    (client) => client.redirectUris ?? [],
  ),
  client_secret: computed(z.string().optional().describe('Shown only when it is made.'), () => null),
});

const ClientWithSecret = graphql(
  `
    fragment ClientWithSecret on OAuthClientWithSecret {
      client {
        ...OAuthClient
      }
      client_secret: secret
    }
  `,
  [OAuthClient],
);

flatten(ClientWithSecret, 'client');
describeAs(ClientWithSecret, OAuthClient);

const GrantFields = graphql(`
  fragment GrantFields on OAuthGrant {
    client {
      client_id: id
      name
    }
    scopes
    guildIds
    createdAt
  }
`);

flatten(GrantFields, 'client');

export const oauthClientRoutes = new RouteTable('OAuth', [
  route.get(CLIENTS, 'List OAuth clients', {
    document: query('oauthClients', OAuthClient),
    wrap: 'clients',
  }),
  route.post(CLIENTS, 'Create an OAuth client', {
    example,
    document: mutation('oauthClientCreate', ClientWithSecret),
  }),
  route.get(CLIENT, 'Get an OAuth client', {
    document: query('oauthClient', OAuthClient),
  }),
  route.put(CLIENT, 'Update an OAuth client', {
    example,
    document: mutation('oauthClientUpdate', OAuthClient),
  }),
  route.delete(CLIENT, 'Delete an OAuth client', {
    document: mutation('oauthClientDelete'),
  }),
  route.post(`${CLIENT}/rotate-secret`, "Rotate an OAuth client's secret", {
    document: mutation('oauthClientSecretRotate', ClientWithSecret),
  }),
  route.delete(`${CLIENT}/access`, "Revoke an OAuth client's access", {
    document: mutation('oauthAccessRevoke'),
  }),
  route.get('/oauth/grants', 'List authorised apps', {
    document: query('oauthGrants', GrantFields),
    wrap: 'grants',
  }),
]);
