import { Credential, type Scope } from '../../../../entities/credential';
import type { OAuthClient } from '../../../../entities/oauth-client';
import type { SingleUseToken } from '../../../../entities/single-use-token';
import type { OAuthTokenInput, OAuthTokenRevokeInput } from '../../../../schema/oauth';
import { HOUR, later, MINUTE, SECOND } from '../../../platform/clock';
import type { Transaction } from '../../../platform/database/database';
import { digest, newSecret } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { issueCredential } from '../../people/accounts/credentials';
import {
  earliest,
  issueSingleUseToken,
  lockSingleUseToken,
  redeem,
  revoke,
} from '../../people/single-use-tokens/single-use-tokens';
import { authenticateClient } from './authenticate-client';
import { oauthInvalid, required } from './errors';
import { isRegistered } from './redirect-uris';
import { readResource } from './resources';
import { exceeds, readScopes, withoutOfflineAccess } from './scopes';

const GRANT_TYPES = {
  authorization_code: { kind: 'AUTHORIZATION_CODE', field: 'code' },
  refresh_token: { kind: 'REFRESH_TOKEN', field: 'refreshToken' },
} as const;

/** Assistants refresh from several processes at once, and anyone's answer can be lost on its way. */
const REUSE_GRACE_MS = MINUTE;

const isReplay = ({ kind, spentAt }: SingleUseToken, { now }: Context) =>
  spentAt !== null && (kind !== 'REFRESH_TOKEN' || now > later(spentAt, REUSE_GRACE_MS));

function grantTypeOf(request: OAuthTokenInput) {
  const name = required('grantType', request.grantType);
  if (name === 'authorization_code' || name === 'refresh_token') return GRANT_TYPES[name];
  throw oauthInvalid('unsupported_grant_type', 'grantType', 'must be authorization_code or refresh_token');
}

/** Checks that whoever brings a code is the one who asked for it. */
function checkCode(client: OAuthClient, code: SingleUseToken, request: OAuthTokenInput): void {
  const redirectUri = required('redirectUri', request.redirectUri);
  if (redirectUri !== code.redirectUri || !isRegistered(client.redirectUris, redirectUri))
    throw oauthInvalid(
      'invalid_grant',
      'redirectUri',
      'must be the registered one that the code was sent to',
    );

  const verifier = request.codeVerifier ?? '';
  if (!code.codeChallenge) {
    if (verifier)
      throw oauthInvalid('invalid_grant', 'codeVerifier', 'was sent for a code that had no challenge');
  } else if (!/^[\w.~-]{43,128}$/.test(verifier)) {
    throw oauthInvalid('invalid_grant', 'codeVerifier', 'must be 43 to 128 letters, digits or - . _ ~');
  } else if (digest(verifier) !== code.codeChallenge) {
    throw oauthInvalid('invalid_grant', 'codeVerifier', 'does not match the challenge');
  }
}

/** A refresh may ask for less than the grant holds. The grant itself stays whole. */
function scopesFor(grant: Credential, kind: SingleUseToken['kind'], request: OAuthTokenInput): Scope[] {
  const scope = withoutOfflineAccess(request.scope);
  const scopes = scope && kind === 'REFRESH_TOKEN' ? readScopes(scope) : grant.scopes;
  if (!exceeds(scopes, grant.scopes)) return scopes;
  throw oauthInvalid('invalid_scope', 'scope', `cannot exceed what was granted: ${grant.scopes.join(' ')}`);
}

/** Likewise a token may be for the MCP server alone, although its grant is for the whole service. */
function audienceFor(ctx: Context, grant: Credential, { resource }: OAuthTokenInput) {
  const audience = resource ? readResource(ctx, resource) : grant.audience;
  if (!grant.audience || audience === grant.audience) return audience;
  throw oauthInvalid('invalid_target', 'resource', 'must be the one that was authorised');
}

function issueTokens(
  { now }: Context,
  sql: Transaction,
  grant: Credential,
  { scopes, audience }: Pick<Credential, 'scopes' | 'audience'>,
) {
  const [accessToken, refreshToken] = [newSecret('ghat_'), newSecret('ghrt_')];
  const { id: grantId, userId, name, guildId, expiresAt: grantEndsAt } = grant;
  const expiresAt = earliest(later(now, HOUR), grantEndsAt);
  const terms = { userId, name, guildId, scopes, audience, expiresAt, parentId: grantId };
  issueCredential(sql, now, { ...terms, kind: 'ACCESS_TOKEN' }, accessToken);
  issueSingleUseToken(sql, refreshToken, { kind: 'REFRESH_TOKEN', grantId, grantEndsAt });
  const expiresIn = Math.floor((Date.parse(expiresAt) - Date.parse(now)) / SECOND);
  return { accessToken, refreshToken, expiresIn, scopes };
}

/** Exchanges a code or a refresh token for new tokens. A request that fails a check spends and revokes nothing. */
export async function exchangeForTokens(ctx: Context, request: OAuthTokenInput) {
  const { kind, field } = grantTypeOf(request);
  const exchange = async (sql: Transaction) => {
    const client = await authenticateClient(ctx, sql, request);
    const found = await lockSingleUseToken(sql, ctx.now, kind, required(field, request[field]));
    if (found?.grant.clientId !== client.id)
      throw oauthInvalid('invalid_grant', field, 'is unknown to this client, has expired or was revoked');
    const { grant } = found;
    if (kind === 'AUTHORIZATION_CODE') checkCode(client, found.singleUse, request);
    // Returned and not thrown, so that the revocation commits.
    if (isReplay(found.singleUse, ctx))
      return revoke(ctx, sql, { id: grant.id }).then(() => 'replayed' as const);

    const terms = { scopes: scopesFor(grant, kind, request), audience: audienceFor(ctx, grant, request) };
    // The grace runs from the first use, and is not renewed.
    if (!found.singleUse.spentAt) redeem(found, ctx.now);
    return issueTokens(ctx, sql, grant, terms);
  };
  const tokens = await inAccounts(ctx, exchange, { secret: true, isPublic: true });
  if (tokens !== 'replayed') return tokens;
  throw oauthInvalid('invalid_grant', field, 'was used before, so its grant has been revoked');
}

/** RFC 7009: a refresh token takes its grant along, and a token that is not this client's is no error. */
export const revokeToken = (ctx: Context, request: OAuthTokenRevokeInput) =>
  inAccounts(
    ctx,
    async (sql) => {
      const { id: clientId } = await authenticateClient(ctx, sql, request);
      const token = required('token', request.token);
      const accessToken = await sql.em.findOne(Credential, { kind: 'ACCESS_TOKEN', hash: digest(token) });
      const grant = accessToken?.parentId
        ? await sql.em.findOne(Credential, accessToken.parentId)
        : (await lockSingleUseToken(sql, ctx.now, 'REFRESH_TOKEN', token))?.grant;
      if (grant?.clientId === clientId) await revoke(ctx, sql, { id: (accessToken ?? grant).id });
      return true;
    },
    { isPublic: true },
  );
