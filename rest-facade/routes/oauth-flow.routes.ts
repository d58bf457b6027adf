import type { Request } from 'express';
import { z } from 'zod';
import { graphql, mutation } from '../graphql';
import { computed, reshape } from '../reshape';
import { API_PREFIX, Reply, route, RouteTable } from '../route';
import { queryFlag } from '../wire/types';

/** An empty parameter is passed on as it is, for the operation to answer in RFC 6749's words. */
const parameter = z.string().nullish();
/** A parameter whose flaws are told to the app, so the operation must get to see them. Repeats spoil its value. */
const forTheApp = z.preprocess((value: string | string[]) => [value].flat().join(), z.string());
const words = z.array(z.string());

const AUTH_METHODS = ['client_secret_basic', 'client_secret_post', 'none'];
const GRANT_TYPES = ['authorization_code', 'refresh_token'];

const isBrowser = ({ headers }: Request) => !headers.authorization && !!headers.accept?.includes('text/html');

const TokenFields = graphql(`
  fragment TokenFields on OAuthTokens {
    accessToken
    expiresIn
    refreshToken
    scope: scopes
  }
`);

reshape(TokenFields, {
  token_type: computed(z.literal('Bearer'), () => 'Bearer' as const),
  scope: computed(z.string(), (tokens) => tokens.scope.join(' ')),
});

const Registration = graphql(`
  fragment OAuthRegistration on OAuthRegistration {
    clientId
    clientSecret
    clientName
    redirectUris
    tokenEndpointAuthMethod
  }
`);

// Whatever else an app asks for, it is told what it has got.
reshape(Registration, {
  grant_types: computed(words, () => GRANT_TYPES),
  response_types: computed(words, () => ['code']),
  client_secret_expires_at: computed(z.int().optional().describe('0, which means never.'), (app) =>
    app.clientSecret ? 0 : null,
  ),
});

const Issuer = graphql(`
  query OAuthMetadata {
    issuer: oauthIssuer
  }
`);

export const oauthFlowRoutes = new RouteTable('OAuth', [
  route.get('/oauth/authorize', 'Authorize an OAuth client', {
    public: 'or signed in',
    oauthErrors: true,
    example: {
      query: {
        client_id: '{client_id}',
        redirect_uri: 'https://example.com/callback',
        scope: 'read',
        redirect: 'false',
      },
    },
    document: graphql(`
      mutation Authorize(
        $request: OAuthRequestInput!
        $decision: OAuthDecision!
        $redirect: Boolean!
        $guildId: ID
      ) {
        location: oauthAuthorize(
          request: $request
          decision: $decision
          redirectErrors: $redirect
          guildId: $guildId
        )
      }
    `),
    query: ['state', 'guildId'],
    reads: {
      client_id: z.string().min(1),
      redirect_uri: z.string().meta({ format: 'uri' }),
      scope: forTheApp.meta({ minLength: 1 }),
      response_type: forTheApp.optional(),
      code_challenge: forTheApp.optional(),
      code_challenge_method: forTheApp.optional(),
      resource: forTheApp.optional(),
      redirect: queryFlag.optional().describe('If false, the answer is JSON.'),
    },
    variables: {
      redirect: ({ fields }) => fields.redirect ?? true,
      // A caller with an API key has consented by calling.
      decision: ({ fields, request }) =>
        fields.redirect !== false && isBrowser(request) ? 'ASK' : 'APPROVE',
    },
    response: z.object({ redirect_uri: z.string().describe('It holds `code`, `state` and `iss`.') }),
    replies: { 302: { description: 'To the app, or for a browser to the consent page.' } },
    answer: ({ location }, { fields }) =>
      fields.redirect === false ? { redirect_uri: location } : new Reply(302, { location }),
  }),
  route.post('/oauth/token', 'Get OAuth tokens', {
    public: true,
    accepts: ['json', 'form'],
    oauthErrors: true,
    example: {
      body: {
        grant_type: 'authorization_code',
        code: '{authorization_code}',
        redirect_uri: 'https://example.com/callback',
        client_id: '{client_id}',
        client_secret: '{client_secret}',
      },
    },
    document: mutation('oauthTokenCreate', TokenFields),
    reads: {
      grant_type: z.string(),
      code: parameter,
      redirect_uri: parameter,
      code_verifier: parameter,
      refresh_token: parameter,
      scope: parameter,
      resource: parameter,
      client_id: parameter,
      client_secret: parameter,
    },
  }),
  route.post('/oauth/revoke', 'Revoke an OAuth token', {
    public: true,
    accepts: ['json', 'form'],
    oauthErrors: true,
    example: { body: { token: 'ghrt_example', client_id: '{client_id}', client_secret: '{client_secret}' } },
    document: mutation('oauthTokenRevoke'),
    reads: { token: z.string(), client_id: parameter, client_secret: parameter },
    response: z.object({}),
    answer: () => ({}),
  }),
  route.post('/oauth/register', 'Register an OAuth client dynamically', {
    public: true,
    status: 201,
    oauthErrors: true,
    example: {
      body: {
        client_name: 'Assistant',
        redirect_uris: ['https://example.com/callback'],
        token_endpoint_auth_method: 'none',
      },
    },
    document: mutation('oauthClientRegister', Registration),
  }),
  route.get('/.well-known/oauth-protected-resource/mcp', "Get the MCP server's OAuth metadata", {
    base: 'root',
    public: true,
    response: z.object({
      resource: z.string(),
      resource_name: z.string(),
      authorization_servers: words,
      scopes_supported: words,
      bearer_methods_supported: words,
    }),
    document: Issuer,
    answer: ({ issuer }) => ({
      resource: `${issuer}/mcp`,
      resource_name: 'Guildhall',
      authorization_servers: [issuer],
      scopes_supported: ['read', 'write'],
      bearer_methods_supported: ['header'],
    }),
  }),
  route.get('/.well-known/oauth-authorization-server', 'Get the OAuth server metadata', {
    base: 'root',
    public: true,
    response: z.object({
      issuer: z.string(),
      authorization_endpoint: z.string(),
      token_endpoint: z.string(),
      revocation_endpoint: z.string(),
      registration_endpoint: z.string(),
      scopes_supported: words,
      response_types_supported: words,
      response_modes_supported: words,
      grant_types_supported: words,
      code_challenge_methods_supported: words,
      token_endpoint_auth_methods_supported: words,
      revocation_endpoint_auth_methods_supported: words,
      authorization_response_iss_parameter_supported: z.boolean(),
      client_id_metadata_document_supported: z.boolean(),
    }),
    document: Issuer,
    answer: ({ issuer }) => ({
      issuer,
      authorization_endpoint: `${issuer}${API_PREFIX}/oauth/authorize`,
      token_endpoint: `${issuer}${API_PREFIX}/oauth/token`,
      revocation_endpoint: `${issuer}${API_PREFIX}/oauth/revoke`,
      registration_endpoint: `${issuer}${API_PREFIX}/oauth/register`,
      scopes_supported: ['read', 'write', 'delete'],
      response_types_supported: ['code'],
      response_modes_supported: ['query'],
      grant_types_supported: GRANT_TYPES,
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: AUTH_METHODS,
      revocation_endpoint_auth_methods_supported: AUTH_METHODS,
      authorization_response_iss_parameter_supported: true,
      client_id_metadata_document_supported: true,
    }),
  }),
]);
