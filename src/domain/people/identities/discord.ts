import * as client from 'openid-client';
import { z } from 'zod';
import { SECOND } from '../../../platform/clock';
import { unavailable } from '../../../platform/errors';
import { REQUEST_TIMEOUT_MS } from '../../../platform/outgoing-http';
import type { Settings } from '../../../platform/settings';
import { addressIn, type Checks, nameAmong, type Profile, type SignInProvider } from './provider';
import { askProvider } from './provider-failures';

export const DISCORD_ISSUER = 'https://discord.com/';

const DISCORD = {
  name: 'Discord',
  addressSetting: 'DISCORD_API_URL',
  clientSettings: 'DISCORD_APPLICATION_ID and DISCORD_CLIENT_SECRET',
};

export const discordUser = z.object({
  id: z.string().regex(/^\d+$/),
  username: z.string(),
  global_name: z.string().nullish(),
  email: z.string().nullish(),
  verified: z.boolean().optional(),
});

export const discordProfile = (user: z.infer<typeof discordUser>): Profile => ({
  provider: 'DISCORD',
  issuer: DISCORD_ISSUER,
  subject: user.id,
  name: nameAmong(user.global_name, user.username),
  label: nameAmong(user.username),
  email: addressIn(user.email),
  isVerified: user.verified,
});

/** Discord speaks plain OAuth 2, and publishes no metadata. */
function configurationOf(api: string, applicationId: string, secret: string): client.Configuration {
  const server = {
    issuer: DISCORD_ISSUER,
    authorization_endpoint: `${api}/oauth2/authorize`,
    token_endpoint: `${api}/oauth2/token`,
  };
  const config = new client.Configuration(server, applicationId, secret);
  config.timeout = REQUEST_TIMEOUT_MS / SECOND;
  if (api.startsWith('http:')) client.allowInsecureRequests(config);
  return config;
}

/** Discord's code grant, for signing in and for installing the app. Nothing if it is not set up. */
export function discordOAuth(settings: Settings) {
  const {
    DISCORD_API_URL: api,
    DISCORD_APPLICATION_ID: applicationId,
    DISCORD_CLIENT_SECRET: secret,
  } = settings;
  if (!applicationId || !secret) return undefined;
  const config = configurationOf(api, applicationId, secret);

  return {
    authorizationUrl: ({ callback, state }: Checks, asked: Record<string, string>) =>
      Promise.resolve(client.buildAuthorizationUrl(config, { ...asked, redirect_uri: callback, state })),
    redeem: (answer: URL, { state }: Checks) =>
      askProvider(DISCORD, async () => {
        const tokens = await client.authorizationCodeGrant(config, answer, { expectedState: state });
        const me = new URL(`${api}/v10/users/@me`);
        const response = await client.fetchProtectedResource(config, tokens.access_token, me, 'GET');
        const user = discordUser.safeParse(await response.json().catch(() => undefined)).data;
        if (!user) throw unavailable('Discord');
        return { tokens, profile: discordProfile(user) };
      }),
  };
}

export function discordProvider(settings: Settings): SignInProvider | undefined {
  const oauth = discordOAuth(settings);
  return (
    oauth && {
      id: 'DISCORD',
      name: DISCORD.name,
      issuer: DISCORD_ISSUER,
      authorizationUrl: (checks) => oauth.authorizationUrl(checks, { scope: 'identify email' }),
      profileFrom: async (answer, checks) => (await oauth.redeem(answer, checks)).profile,
    }
  );
}
