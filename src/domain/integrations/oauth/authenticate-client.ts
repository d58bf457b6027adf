import { unescape } from 'node:querystring';
import type { OAuthClient } from '../../../../entities/oauth-client';
import type { OAuthClientCredentials } from '../../../../schema/oauth';
import type { Transaction } from '../../../platform/database/database';
import { digest, sameSecret } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import { lockClient } from './clients';
import { invalidClient, oauthInvalid } from './errors';

/** Standard clients form-encode the id and the secret before they join them. */
function fromBasic(authorization = ''): OAuthClientCredentials | undefined {
  const encoded = /^basic +(\S+) *$/i.exec(authorization)?.[1];
  if (!encoded) return undefined;
  const [clientId, ...rest] = Buffer.from(encoded, 'base64')
    .toString()
    .split(':')
    .map((part) => unescape(part));
  return { clientId, clientSecret: rest.join(':') };
}

/** The client that the request proves itself to be, in its body or its `Authorization` header. */
export async function authenticateClient(
  ctx: Context,
  sql: Transaction,
  inBody: OAuthClientCredentials,
): Promise<OAuthClient> {
  const basic = fromBasic(ctx.origin.authorization);
  for (const field of ['clientId', 'clientSecret'] as const) {
    if (basic && inBody[field] && inBody[field] !== basic[field])
      throw oauthInvalid('invalid_request', field, 'differs from the one in the Authorization header');
  }
  const { clientId, clientSecret } = basic ?? inBody;
  const client = await lockClient(sql, clientId ?? '', 'use');
  if (!client) throw invalidClient('Send the client_id of a registered app, in the body or as Basic.');
  if (!client.secretHash && clientSecret)
    throw invalidClient('This is a public client, which has no secret.');
  if (client.secretHash && !sameSecret(digest(clientSecret ?? ''), client.secretHash))
    throw invalidClient('Send the current client_secret of this app, in the body or as Basic.');
  return client;
}
