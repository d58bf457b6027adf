import type { Request } from 'express';
import { z } from 'zod';
import { graphql } from '../graphql';
import { API_PREFIX, Reply, route, RouteTable } from '../route';
import { queryFlag } from '../wire/fields';
import { toInput } from '../wire/names';

const parameter = z.string().nullish();
/** A parameter whose flaws are told to the app, so the operation must get to see them. Repeats spoil its value. */
const forTheApp = z.preprocess((value: string | string[]) => [value].flat().join(), z.string());
const words = z.array(z.string());

const clientCredentials = {
  client_id: parameter.describe('Unless it is sent as Basic.'),
  client_secret: parameter.describe("A confidential client's, unless it is sent as Basic."),
};

const AUTH_METHODS = ['client_secret_basic', 'client_secret_post', 'none'];

const isBrowser = ({ headers }: Request) => !headers.authorization && !!headers.accept?.includes('text/html');

export const oauthFlowRoutes = new RouteTable('OAuth', [
  route({
    method: 'GET',
    path: '/oauth/authorize',
    summary: 'Authorize an OAuth client',
    public: 'or signed in',
    oauthErrors: true,
    query: z.object({
      client_id: z.string().min(1),
      redirect_uri: z.string().meta({ format: 'uri' }),
      scope: forTheApp.meta({
        minLength: 1,
        description: 'Any of `read`, `write` and `delete`, separated by spaces.',
      }),
      state: z.string().optional(),
      response_type: forTheApp.optional().describe('Only `code`.'),
      code_challenge: forTheApp.optional().describe('A public client must send one.'),
      code_challenge_method: forTheApp.optional().describe('Only `S256`, which is the default.'),
      redirect: queryFlag.optional().describe('If false, the answer is JSON.'),
    }),
    example: {
      query: {
        client_id: '{client_id}',
        redirect_uri: 'https://example.com/callback',
        scope: 'read',
        redirect: 'false',
      },
    },
    response: z.object({ redirect_uri: z.string().describe('It holds `code`, `state` and `iss`.') }),
    replies: { 302: { description: 'To the app, or for a browser to the consent page.' } },
    document: graphql(`
      mutation Authorize($request: OAuthRequestInput!, $decision: OAuthDecision!, $redirect: Boolean!) {
        location: oauthAuthorize(request: $request, decision: $decision, redirectErrors: $redirect)
      }
    `),
    variables: ({ query: { redirect = true, ...query }, request }) => ({
      request: toInput(query),
      // A caller with an API key has consented by calling.
      decision: redirect && isBrowser(request) ? ('ASK' as const) : ('APPROVE' as const),
      redirect,
    }),
    answer: ({ location }, { query }) =>
      query.redirect === false ? { redirect_uri: location } : new Reply(302, { location }),
  }),
  route({
    method: 'POST',
    path: '/oauth/token',
    summary: 'Get OAuth tokens',
    public: true,
    accepts: ['json', 'form'],
    oauthErrors: true,
    body: z.object({
      grant_type: z.string().describe('`authorization_code` or `refresh_token`.'),
      code: parameter,
      redirect_uri: parameter,
      code_verifier: parameter,
      refresh_token: parameter,
      scope: parameter.describe('On a refresh, fewer scopes than were granted.'),
      ...clientCredentials,
    }),
    example: {
      body: {
        grant_type: 'authorization_code',
        code: '{authorization_code}',
        redirect_uri: 'https://example.com/callback',
        client_id: '{client_id}',
        client_secret: '{client_secret}',
      },
    },
    response: z.object({
      access_token: z.string(),
      token_type: z.literal('Bearer'),
      expires_in: z.int(),
      refresh_token: z.string(),
      scope: z.string(),
    }),
    document: graphql(`
      mutation CreateOAuthTokens($input: OAuthTokenInput!) {
        oauthTokenCreate(input: $input) {
          access_token: accessToken
          expires_in: expiresIn
          refresh_token: refreshToken
          scopes
        }
      }
    `),
    variables: ({ body }) => ({ input: toInput(body) }),
    answer: ({ oauthTokenCreate: { scopes, ...tokens } }) => ({
      ...tokens,
      token_type: 'Bearer' as const,
      scope: scopes.join(' '),
    }),
  }),
  route({
    method: 'POST',
    path: '/oauth/revoke',
    summary: 'Revoke an OAuth token',
    public: true,
    accepts: ['json', 'form'],
    oauthErrors: true,
    body: z.object({ token: z.string(), ...clientCredentials }),
    example: { body: { token: 'ghrt_example', client_id: '{client_id}', client_secret: '{client_secret}' } },
    response: z.object({}),
    document: graphql(`
      mutation RevokeOAuthToken($input: OAuthTokenRevokeInput!) {
        oauthTokenRevoke(input: $input)
      }
    `),
    variables: ({ body }) => ({ input: toInput(body) }),
    answer: () => ({}),
  }),
  route({
    method: 'GET',
    base: 'root',
    path: '/.well-known/oauth-authorization-server',
    summary: 'Get the OAuth server metadata',
    public: true,
    response: z.object({
      issuer: z.string(),
      authorization_endpoint: z.string(),
      token_endpoint: z.string(),
      revocation_endpoint: z.string(),
      scopes_supported: words,
      response_types_supported: words,
      response_modes_supported: words,
      grant_types_supported: words,
      code_challenge_methods_supported: words,
      token_endpoint_auth_methods_supported: words,
      revocation_endpoint_auth_methods_supported: words,
      authorization_response_iss_parameter_supported: z.boolean(),
    }),
    document: graphql(`
      query OAuthMetadata {
        issuer: oauthIssuer
      }
    `),
    answer: ({ issuer }) => ({
      issuer,
      authorization_endpoint: `${issuer}${API_PREFIX}/oauth/authorize`,
      token_endpoint: `${issuer}${API_PREFIX}/oauth/token`,
      revocation_endpoint: `${issuer}${API_PREFIX}/oauth/revoke`,
      scopes_supported: ['read', 'write', 'delete'],
      response_types_supported: ['code'],
      response_modes_supported: ['query'],
      grant_types_supported: ['authorization_code', 'refresh_token'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: AUTH_METHODS,
      revocation_endpoint_auth_methods_supported: AUTH_METHODS,
      authorization_response_iss_parameter_supported: true,
    }),
  }),
]);
