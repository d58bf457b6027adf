import * as client from 'openid-client';
import { SECOND } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { REQUEST_TIMEOUT_MS } from '../../../platform/outgoing-http';
import type { Settings } from '../../../platform/settings';
import { addressIn, nameAmong, type Profile, type SignInProvider } from './provider';
import { askProvider } from './provider-failures';

const GOOGLE = 'https://accounts.google.com/';

type Claims = Record<string, unknown> & { sub: string };

function vouchesForAddress(claims: Claims, email: string, settings: Settings): boolean {
  if (settings.OIDC_TRUST_EMAIL) return true;
  // A Google account can be opened with any address, and outlives the job that came with it.
  if (settings.OIDC_ISSUER === GOOGLE && !claims.hd && !email.endsWith('@gmail.com')) return false;
  return [claims.email_verified, claims.xms_edov].some((claim) => claim === true || claim === 'true');
}

/** A lone group may come as text, and Keycloak writes each as a path. */
function groupsIn(claim: unknown): string[] | undefined {
  if (typeof claim !== 'string' && !Array.isArray(claim)) return undefined;
  return [claim].flat().flatMap((group) => (typeof group === 'string' ? [group.replace(/^\//, '')] : []));
}

function profileOf(claims: Claims, issuer: string, settings: Settings): Profile {
  const email = addressIn(claims.email);
  return {
    provider: 'OIDC',
    issuer,
    subject: claims.sub,
    name: nameAmong(claims.name, claims.preferred_username, email?.split('@')[0]),
    label: nameAmong(email, claims.preferred_username, claims.name, claims.sub),
    email,
    isVerified: !!email && vouchesForAddress(claims, email, settings),
    groups: groupsIn(claims[settings.OIDC_GROUPS_CLAIM ?? 'groups']),
  };
}

/** Read afresh for each sign-in, so a node holds nothing that a provider could outdate. */
async function discover(issuer: string, clientId: string, settings: Settings) {
  const authenticate =
    settings.OIDC_CLIENT_AUTH === 'client_secret_basic' ? client.ClientSecretBasic : client.ClientSecretPost;
  const config = await client.discovery(
    new URL(issuer),
    clientId,
    undefined,
    authenticate(settings.OIDC_CLIENT_SECRET),
    {
      timeout: REQUEST_TIMEOUT_MS / SECOND,
      execute: issuer.startsWith('http:') ? [client.allowInsecureRequests] : [],
    },
  );
  // The library lets Entra's issuer for all tenants pass, and with it every Microsoft account.
  if (new URL(config.serverMetadata().issuer).href !== issuer)
    throw new AppError(
      'UNAVAILABLE',
      "This server's operator should set OIDC_ISSUER to one tenant's issuer.",
    );
  return config;
}

/** Entra refuses the scope `groups`, and Authelia sends no groups without it. */
const usualScopes = (config: client.Configuration) => [
  'email',
  'profile',
  ...(config.serverMetadata().scopes_supported?.includes('groups') ? ['groups'] : []),
];

export function oidcProvider(settings: Settings): SignInProvider | undefined {
  const { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: clientId, OIDC_NAME: name = 'Single sign-on' } = settings;
  if (!issuer || !clientId) return undefined;
  const provider = {
    name,
    addressSetting: 'OIDC_ISSUER',
    clientSettings: 'OIDC_CLIENT_ID, OIDC_CLIENT_SECRET and OIDC_CLIENT_AUTH',
  };

  return {
    id: 'OIDC',
    name,
    issuer,
    authorizationUrl: ({ callback, state, nonce, codeVerifier }) =>
      askProvider(provider, async () => {
        const config = await discover(issuer, clientId, settings);
        return client.buildAuthorizationUrl(config, {
          redirect_uri: callback,
          scope: [...new Set(['openid', ...(settings.OIDC_SCOPES ?? usualScopes(config))])].join(' '),
          state,
          nonce,
          code_challenge: await client.calculatePKCECodeChallenge(codeVerifier),
          code_challenge_method: 'S256',
        });
      }),
    profileFrom: (answer, { state, nonce, codeVerifier }) =>
      askProvider(provider, async () => {
        const config = await discover(issuer, clientId, settings);
        const tokens = await client.authorizationCodeGrant(config, answer, {
          expectedState: state,
          expectedNonce: nonce,
          pkceCodeVerifier: codeVerifier,
        });
        const claims = tokens.claims();
        if (!claims) throw new Error('Expecting a nonce should have required an ID token.');
        // Some providers give the address and the groups only here.
        const userInfo =
          config.serverMetadata().userinfo_endpoint &&
          (await client.fetchUserInfo(config, tokens.access_token, claims.sub));
        const merged: Claims = { ...claims, ...userInfo };
        // That an address is verified must be said of that very address.
        if (claims.email && merged.email !== claims.email)
          Object.assign(merged, { email_verified: userInfo && userInfo.email_verified, xms_edov: false });
        return profileOf(merged, issuer, settings);
      }),
  };
}
