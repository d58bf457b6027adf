import type { Row } from '../../../../entities/columns';
import type { Credential } from '../../../../entities/credential';
import type { OAuthClient } from '../../../../entities/oauth-client';
import { MAX_STATE, type OAuthAuthorizeArgs, type OAuthRequestInput } from '../../../../schema/oauth';
import { MINUTE } from '../../../platform/clock';
import type { Transaction } from '../../../platform/database/database';
import { AppError } from '../../../platform/errors';
import { newSecret } from '../../../platform/secrets';
import { type Context, requireFirstParty } from '../../kernel/context';
import { notAMember } from '../../kernel/read';
import { inAccounts } from '../../kernel/write';
import { holdMembership } from '../../people/accounts/api-keys';
import { offerGrant } from '../../people/single-use-tokens/single-use-tokens';
import { findClient, lockClient, outlineOf } from './clients';
import { oauthInvalid } from './errors';
import { currentClient, isDocumentAddress } from './metadata-documents';
import { isRegistered, withParameters } from './redirect-uris';
import { readResource } from './resources';
import { exceeds, readScopes, withoutOfflineAccess } from './scopes';

type Client = Row<OAuthClient>;
type Terms = Pick<Credential, 'scopes' | 'audience'>;

/** Until this has passed there is no address that can be trusted with an answer, so its refusals never redirect. */
function requireReturnAddress(client: Client | null | undefined, request: OAuthRequestInput): Client {
  if (!client) throw oauthInvalid('invalid_client', 'clientId', 'must name a registered app');
  if (!isRegistered(client.redirectUris, request.redirectUri))
    throw oauthInvalid('invalid_request', 'redirectUri', 'must be one that the app has registered');
  if ((request.state?.length ?? 0) > MAX_STATE)
    throw oauthInvalid('invalid_request', 'state', `must have at most ${MAX_STATE} characters`);
  return client;
}

function checkChallenge(client: Client, { codeChallenge, codeChallengeMethod }: OAuthRequestInput): void {
  if (codeChallengeMethod && codeChallengeMethod !== 'S256')
    throw oauthInvalid('invalid_request', 'code_challenge_method', 'must be S256');
  if (!codeChallenge && !client.secretHash)
    throw oauthInvalid('invalid_request', 'code_challenge', 'is required of a public client');
  if ((codeChallenge || codeChallengeMethod) && !/^[\w-]{43}$/.test(codeChallenge ?? ''))
    throw oauthInvalid(
      'invalid_request',
      'code_challenge',
      'must be a SHA-256 hash in base64url, without padding',
    );
}

/** What the caller's consent would grant, or why there can be none. */
function judge(ctx: Context, client: Client, request: OAuthRequestInput): Terms | AppError {
  try {
    if (request.responseType && request.responseType !== 'code')
      throw oauthInvalid('unsupported_response_type', 'response_type', 'must be code');
    const audience = readResource(ctx, request.resource);
    // MCP lets a client leave the scope to the server.
    const scopes = readScopes(withoutOfflineAccess(request.scope) || (audience ? 'read write' : ''));
    checkChallenge(client, request);
    if (!exceeds(scopes, ctx.caller.scopes)) return { scopes, audience };
    return new AppError('INSUFFICIENT_SCOPE', 'A grant cannot exceed the scopes of the key that makes it.', {
      oauthError: 'invalid_scope',
    });
  } catch (error) {
    if (error instanceof AppError) return error;
    throw error;
  }
}

/** What a consent page shows. */
export async function describeRequest(ctx: Context, request: OAuthRequestInput) {
  requireFirstParty(ctx);
  const client = requireReturnAddress(await currentClient(ctx, request.clientId), request);
  const verdict = judge(ctx, client, request);
  const { protocol, host } = new URL(request.redirectUri);
  return {
    client: outlineOf(client),
    // In an app's own scheme the host is any word that it likes, and the scheme is what decides who receives it.
    redirectHost: /^https?:$/.test(protocol) ? host : protocol,
    ...(verdict instanceof AppError ? { scopes: [], problem: verdict.message } : { scopes: verdict.scopes }),
  };
}

/** Even a flawed request goes by the page: anyone can register an app, and could otherwise bounce strangers to it. */
async function consentPageFor(ctx: Context, { request, guildId }: OAuthAuthorizeArgs): Promise<string> {
  // A document is fetched only for someone who is signed in, so the page is the first to judge such an app.
  if (!isDocumentAddress(request.clientId))
    requireReturnAddress(await findClient(ctx.services.db, request.clientId), request);
  return withParameters(`${ctx.services.urls.base}/oauth/consent`, {
    client_id: request.clientId,
    redirect_uri: request.redirectUri,
    scope: request.scope,
    state: request.state,
    response_type: request.responseType,
    code_challenge: request.codeChallenge,
    code_challenge_method: request.codeChallengeMethod,
    resource: request.resource,
    guild_id: guildId,
  });
}

/** The one guild that the grant reaches, if the user chose one or their key is bound to one. */
async function guildOfGrant({ caller }: Context, sql: Transaction, { guildId }: OAuthAuthorizeArgs) {
  if (guildId == null) return caller.boundGuildId;
  const isInReach = (caller.boundGuildId ?? guildId) === guildId;
  if (isInReach && (await holdMembership(sql, guildId, caller.userId))) return guildId;
  throw notAMember();
}

async function answerFor(ctx: Context, sql: Transaction, choice: OAuthAuthorizeArgs) {
  const { request } = choice;
  const client = requireReturnAddress(await lockClient(sql, request.clientId, 'use'), request);
  const verdict = judge(ctx, client, request);
  if (verdict instanceof AppError) {
    if (!choice.redirectErrors) throw verdict;
    return { error: verdict.facts.oauthError, error_description: verdict.message };
  }
  if (choice.decision === 'DENY') return { error: 'access_denied', error_description: 'The user declined.' };

  const guildId = await guildOfGrant(ctx, sql, choice);
  const code = newSecret();
  offerGrant(ctx, sql, {
    terms: { name: client.name, ...verdict, guildId, clientId: client.id },
    singleUse: {
      kind: 'AUTHORIZATION_CODE',
      redirectUri: request.redirectUri,
      codeChallenge: request.codeChallenge || null,
    },
    code,
    codeLifeMs: MINUTE,
  });
  return { code };
}

/** Returns where the browser goes next: to the consent page, or back to the app with a code or an error. */
export async function authorize(ctx: Context, choice: OAuthAuthorizeArgs) {
  const { request } = choice;
  if (choice.decision === 'ASK') return consentPageFor(ctx, choice);
  requireFirstParty(ctx);
  await currentClient(ctx, request.clientId);
  const answer = await inAccounts(ctx, (sql) => answerFor(ctx, sql, choice), { secret: true });
  return withParameters(request.redirectUri, {
    ...answer,
    state: request.state,
    iss: ctx.services.urls.base,
  });
}
