import { useService } from '../support/service';

// Importing this gives a test file its service, a guild, and for each test a new confidential client.

export const service = useService();
export const CALLBACK = 'https://app.example/callback';

export let guild, developer, app;
beforeAll(async () => {
  [guild, developer] = await Promise.all([service.guild(), service.user()]);
});
beforeEach(async () => (app = await register()));

/** Makes another client the one that the helpers below act for. */
export const actAs = (client) => (app = client);

export const register = (fields = {}) =>
  developer.ok.post('/oauth/clients', {
    name: 'App',
    redirect_uris: [CALLBACK],
    requires_secret: true,
    ...fields,
  });

export function authorize(query = {}, user = guild.owner, headers = {}) {
  const defaults = { client_id: app.client_id, redirect_uri: CALLBACK, scope: 'read write' };
  return user.get(`/oauth/authorize?${new URLSearchParams({ ...defaults, ...query })}`, undefined, headers);
}

export const sentBack = (answer) => Object.fromEntries(new URL(answer.headers.get('location')).searchParams);
const token = (body) =>
  service.anonymous.post('/oauth/token', {
    client_id: app.client_id,
    client_secret: app.client_secret,
    ...body,
  });
export const exchange = (code, body) =>
  token({ grant_type: 'authorization_code', code, redirect_uri: CALLBACK, ...body });
export const refresh = ({ refresh_token }, body = {}) =>
  token({ grant_type: 'refresh_token', refresh_token, ...body });
export const grant = async (query = {}, user = guild.owner) =>
  (await exchange(sentBack(await authorize(query, user)).code, {})).body;
export const bearing = ({ access_token }) => service.anonymous.with({ key: access_token });
export const works = async (tokens) => (await bearing(tokens).get('/me')).status === 200;
export const keyOf = async (terms) =>
  guild.owner.with(await guild.owner.ok.post('/apikeys', { name: 'Key', ...terms }));
