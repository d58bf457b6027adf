import * as oauth from 'oauth4webapi';
import { browser, useLink } from '../accounts/browser';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();
const CALLBACK = 'https://app.example/callback';
const HOUR = 3_600_000;
const overHttp = { [oauth.allowInsecureRequests]: true };

let guild, developer, app;
beforeAll(async () => {
  [guild, developer] = await Promise.all([service.guild(), service.user()]);
});
beforeEach(async () => (app = await register()));

const register = (fields = {}) =>
  developer.ok.post('/oauth/clients', {
    name: 'App',
    redirect_uris: [CALLBACK],
    requires_secret: true,
    ...fields,
  });

function authorize(query = {}, user = guild.owner, headers = {}) {
  const defaults = { client_id: app.client_id, redirect_uri: CALLBACK, scope: 'read write' };
  return user.get(`/oauth/authorize?${new URLSearchParams({ ...defaults, ...query })}`, undefined, headers);
}

const sentBack = (answer) => Object.fromEntries(new URL(answer.headers.get('location')).searchParams);
const token = (body) =>
  service.anonymous.post('/oauth/token', {
    client_id: app.client_id,
    client_secret: app.client_secret,
    ...body,
  });
const exchange = (code, body) =>
  token({ grant_type: 'authorization_code', code, redirect_uri: CALLBACK, ...body });
const refresh = ({ refresh_token }, body = {}) =>
  token({ grant_type: 'refresh_token', refresh_token, ...body });
const grant = async (query = {}, user = guild.owner) =>
  (await exchange(sentBack(await authorize(query, user)).code, {})).body;
const bearing = ({ access_token }) => service.anonymous.with({ key: access_token });
const works = async (tokens) => (await bearing(tokens).get('/me')).status === 200;
const keyOf = async (terms) =>
  guild.owner.with(await guild.owner.ok.post('/apikeys', { name: 'Key', ...terms }));

describe('an unmodified oauth4webapi client', () => {
  test.each([
    ['public', false, () => oauth.None()],
    ['confidential, with Basic', true, (secret) => oauth.ClientSecretBasic(secret)],
    ['confidential, with the secret in the body', true, (secret) => oauth.ClientSecretPost(secret)],
  ])('discovers, authorises, refreshes and revokes as %s', async (_, requires_secret, authenticate) => {
    app = await register({ requires_secret });
    const issuer = new URL(service.url);
    const discovery = await oauth.discoveryRequest(issuer, { algorithm: 'oauth2', ...overHttp });
    const server = await oauth.processDiscoveryResponse(issuer, discovery);
    const [client, auth] = [{ client_id: app.client_id }, authenticate(app.client_secret)];

    const [verifier, state] = [oauth.generateRandomCodeVerifier(), 'a b&c=é'];
    const query = new URLSearchParams({
      ...{ client_id: app.client_id, redirect_uri: CALLBACK, response_type: 'code', scope: 'read', state },
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    const redirect = await guild.owner.get(`${server.authorization_endpoint}?${query}`);
    expect(redirect.status).toBe(302);
    const answer = oauth.validateAuthResponse(
      server,
      client,
      new URL(redirect.headers.get('location')),
      state,
    );

    const issued = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      auth,
      answer,
      CALLBACK,
      verifier,
      overHttp,
    );
    expect(issued.headers.get('cache-control')).toBe('no-store');
    const first = await oauth.processAuthorizationCodeResponse(server, client, issued);
    expect(first).toMatchObject({ token_type: 'bearer', expires_in: 3600, scope: 'read' });
    expect(await bearing(first).ok.get('/me')).toMatchObject({ id: guild.owner.id });

    const renewed = await oauth.refreshTokenGrantRequest(server, client, auth, first.refresh_token, overHttp);
    const second = await oauth.processRefreshTokenResponse(server, client, renewed);
    expect(second.refresh_token).not.toBe(first.refresh_token);
    expect(await works(second)).toBe(true);

    await oauth.processRevocationResponse(
      await oauth.revocationRequest(server, client, auth, second.refresh_token, overHttp),
    );
    expect([await works(first), await works(second)]).toEqual([false, false]);
  });
});

describe('clients', () => {
  const pathOf = ({ client_id }) => `/oauth/clients/${client_id}`;

  test('the secret shows once, and others see only the name', async () => {
    const { client_secret, ...stored } = app;
    expect(client_secret).toMatch(/^ghcs_/);
    expect(await developer.ok.get(pathOf(app))).toEqual(stored);
    expect((await developer.ok.get('/oauth/clients')).clients).toContainEqual(stored);
    expect(await developer.ok.put(pathOf(app), { ...stored, name: 'New' })).toEqual({
      ...stored,
      name: 'New',
    });
    expect(await guild.owner.ok.get(pathOf(app))).toEqual({
      client_id: app.client_id,
      name: 'New',
      redirect_uris: [],
    });
    expect(await guild.owner.ok.get('/oauth/clients')).toEqual({ clients: [] });
  });

  test('only the owner changes, rotates or deletes one', async () => {
    expect(await guild.owner.put(pathOf(app), { name: 'Mine' })).toBeRefused('NOT_FOUND');
    expect(await guild.owner.post(`${pathOf(app)}/rotate-secret`)).toBeRefused('NOT_FOUND');
    expect(await guild.owner.delete(pathOf(app))).toBeRefused('NOT_FOUND');
  });

  test('a key that is bound to a guild changes none', async () => {
    const bound = await keyOf({ guild_id: guild.id });
    const path = pathOf(await guild.owner.ok.post('/oauth/clients', app));
    for (const answer of [
      await bound.put(path, { name: 'New' }),
      await bound.post(`${path}/rotate-secret`),
      await bound.delete(path),
    ])
      expect(answer).toBeRefused('INSUFFICIENT_SCOPE');
  });

  test.each([
    'http://app.example/callback',
    'http://localhost.example/callback',
    'https://app.example/callback#part',
    'https://user@app.example/',
    'JavaScript:void(0)',
    'data:text/html,hello',
    '/callback',
    'localhost:3000/callback',
    'https:app.example',
  ])('%s is no redirect URI', async (uri) => {
    const answer = await developer.post('/oauth/clients', { name: 'App', redirect_uris: [uri] });
    expect(answer).toBeRefused('VALIDATION_FAILED', 'redirect_uris.0');
  });

  test('a public client has no secret to rotate', async () => {
    const open = await register({ requires_secret: false });
    expect(open.client_secret).toBeUndefined();
    expect(await developer.post(`${pathOf(open)}/rotate-secret`)).toBeRefused('VALIDATION_FAILED');
  });

  test.each([
    ['rotating the secret', () => developer.ok.post(`${pathOf(app)}/rotate-secret`)],
    ['making the client public', () => developer.ok.put(pathOf(app), { requires_secret: false })],
    ['deleting the client', () => developer.ok.delete(pathOf(app))],
  ])('%s ends its tokens and their subscriptions', async (_, act) => {
    const tokens = await grant();
    const stream = await bearing(tokens).watch(guild);
    await guild.newTask();
    await stream.received(1);
    await act();
    expect(await works(tokens)).toBe(false);
    expect(await stream.ended()).toBeRefused('UNAUTHENTICATED');
    expect((await refresh(tokens)).body.error).toBe('invalid_client');
  });

  test('a rotated secret serves new grants', async () => {
    app = await developer.ok.post(`${pathOf(app)}/rotate-secret`);
    expect(await works(await grant())).toBe(true);
  });
});

describe('authorizing', () => {
  const navigation = { accept: 'text/html,*/*' };

  test.each([
    ['client_id', { client_id: 'nobody' }],
    ['redirect_uri', { redirect_uri: `${CALLBACK}/other` }],
    ['redirect_uri', { redirect_uri: 'https://app.example:8443/callback' }],
  ])('a bad %s never redirects', async (field, query) => {
    expect(await authorize(query)).toBeRefused('VALIDATION_FAILED', field);
    expect(await authorize(query, service.anonymous, navigation)).toBeRefused('VALIDATION_FAILED', field);
  });

  test("a loopback URI takes any port, and a URI's own query and scheme survive", async () => {
    app = await register({ redirect_uris: ['http://127.0.0.1/cb?tab=a%20b', 'com.example.app:/done'] });
    for (const redirect_uri of ['http://127.0.0.1:5123/cb?tab=a%20b', 'com.example.app:/done']) {
      const { body } = await authorize({ redirect_uri, redirect: 'false' });
      expect(body.redirect_uri.split(/.code=/)[0]).toBe(redirect_uri);
    }
  });

  test.each([
    ['invalid_scope', { scope: 'read admin' }],
    ['unsupported_response_type', { response_type: 'token' }],
    ['invalid_request', { code_challenge: 'a'.repeat(43), code_challenge_method: 'plain' }],
    ['invalid_request', { code_challenge: 'short', code_challenge_method: 'S256' }],
  ])('the app is told of %s', async (error, query) => {
    expect(sentBack(await authorize({ ...query, state: 's' }))).toEqual({
      ...{ error, state: 's', iss: service.url },
      error_description: expect.any(String),
    });
    expect(await authorize({ ...query, redirect: 'false' })).toMatchObject({ status: 400, body: { error } });
  });

  test('an unknown scope is answered with the three that exist', async () => {
    expect(sentBack(await authorize({ scope: 'admin' })).error_description).toContain('read, write, delete');
  });

  test('a public client must send a challenge', async () => {
    app = await register({ requires_secret: false });
    expect(await authorize({ redirect: 'false' })).toBeRefused('VALIDATION_FAILED', 'code_challenge');
  });

  test('a read-only key that authorises the scope write gets no code', async () => {
    const reader = await keyOf({ scopes: ['read'] });
    expect(sentBack(await authorize({ scope: 'write' }, reader))).not.toHaveProperty('code');
    expect(await authorize({ scope: 'write', redirect: 'false' }, reader)).toBeRefused('INSUFFICIENT_SCOPE');
    expect(await works(await grant({ scope: 'read' }, reader))).toBe(true);
  });

  test("a grant keeps to its maker's guild and expiry", async () => {
    const other = await service.guild();
    await service.operator.ok.put(`${other.path}/members/${guild.owner.id}`, {});
    const expires_at = new Date(service.clock.time + HOUR / 2).toISOString();
    const tokens = await grant({}, await keyOf({ guild_id: guild.id, expires_at }));
    expect(tokens.expires_in).toBe(1800);
    expect(await bearing(tokens).get(other.path)).toBeRefused('NOT_A_MEMBER');
    await service.travel(HOUR / 2);
    expect((await refresh(tokens)).body.error).toBe('invalid_grant');
  });

  test('a browser is sent to the consent page, and any other stranger is refused', async () => {
    const answer = await authorize({ state: 's' }, service.anonymous, navigation);
    expect(answer.headers.get('location')).toMatch(`${service.url}/oauth/consent?`);
    expect(sentBack(answer)).toEqual({
      client_id: app.client_id,
      redirect_uri: CALLBACK,
      scope: 'read write',
      state: 's',
    });
    expect(await authorize({}, service.anonymous)).toBeRefused('UNAUTHENTICATED');
    const fetched = await authorize({}, guild.owner, { origin: 'https://app.example' });
    expect(fetched.headers.get('access-control-allow-origin')).toBeNull();
  });

  test("a cookie approves only from the service's own pages, and never by merely following a link", async () => {
    const { url } = await service.operator.ok.post(`/users/${guild.owner.id}/sign-in-link`);
    const page = browser(service, await useLink(service, url));
    const request = { clientId: app.client_id, redirectUri: CALLBACK, scope: 'read' };
    const approve =
      'mutation ($request: OAuthRequestInput!) { url: oauthAuthorize(request: $request, decision: APPROVE) }';
    expect(await page.graphql(approve, { request }, { origin: 'https://app.example' })).toBeRefused(
      'UNAUTHENTICATED',
    );
    const following = service.anonymous.with({ headers: { cookie: page.headers.cookie } });
    expect(sentBack(await authorize({}, following, navigation))).not.toHaveProperty('code');
    expect(await authorize({ redirect: 'false' }, following, navigation)).toBeRefused('UNAUTHENTICATED');

    const approved = new URL((await page.ok.graphql(approve, { request })).url);
    expect(await works((await exchange(approved.searchParams.get('code'), {})).body)).toBe(true);
  });

  test('a consent page can describe a request, and deny it', async () => {
    const request = { clientId: app.client_id, redirectUri: CALLBACK, scope: 'write read' };
    const describe = `query ($request: OAuthRequestInput!) {
      oauthRequest(request: $request) { client { name } scopes redirectHost problem } }`;
    expect((await guild.owner.ok.graphql(describe, { request })).oauthRequest).toEqual({
      ...{ client: { name: 'App' }, scopes: ['read', 'write'], redirectHost: 'app.example', problem: null },
    });
    const flawed = await guild.owner.ok.graphql(describe, { request: { ...request, scope: 'all' } });
    expect(flawed.oauthRequest.problem).toMatch(/^scope must be/);
    const deny =
      'mutation ($request: OAuthRequestInput!) { url: oauthAuthorize(request: $request, decision: DENY) }';
    expect((await guild.owner.ok.graphql(deny, { request })).url).toMatch(`${CALLBACK}?error=access_denied`);
  });
});

describe('tokens', () => {
  const newCode = async (query = {}) => sentBack(await authorize(query)).code;

  test('a code needs its own client, secret, redirect URI and verifier, and outlives a wrong try', async () => {
    const code_verifier = oauth.generateRandomCodeVerifier();
    const code = await newCode({ code_challenge: await oauth.calculatePKCECodeChallenge(code_verifier) });
    const { client_id, client_secret } = await register();
    for (const [error, change] of [
      ['invalid_client', { client_secret: undefined }],
      ['invalid_client', { client_secret: 'wrong' }],
      ['invalid_grant', { client_id, client_secret }],
      ['invalid_grant', { redirect_uri: `${CALLBACK}2` }],
      ['invalid_grant', { code_verifier: undefined }],
      ['invalid_grant', { code_verifier: 'a'.repeat(43) }],
      ['invalid_request', { code: [code, code] }],
      ['invalid_request', { grant_type: undefined }],
      ['unsupported_grant_type', { grant_type: 'password' }],
    ]) {
      expect((await exchange(code, { code_verifier, ...change })).body).toMatchObject({ error });
    }
    expect((await exchange(code, { code_verifier })).status).toBe(200);
  });

  test('a verifier is refused for a code that had no challenge', async () => {
    const answer = await exchange(await newCode(), { code_verifier: 'a'.repeat(43) });
    expect(answer).toBeRefused('VALIDATION_FAILED', 'code_verifier');
  });

  test('a code lasts a minute, an access token an hour, and a refresh token on', async () => {
    const [code, tokens] = [await newCode(), await grant()];
    await service.travel(60_000);
    expect((await exchange(code, {})).body.error).toBe('invalid_grant');
    expect(await works(tokens)).toBe(true);
    await service.travel(HOUR - 60_000);
    expect(await works(tokens)).toBe(false);
    await service.travel(1000 * HOUR);
    expect(await works((await refresh(tokens)).body)).toBe(true);
  });

  test('of racing exchanges one wins, and the replays revoke its grant alone', async () => {
    const [code, bystander] = [await newCode(), await grant()];
    const answers = await race(6, () => exchange(code, {}));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400, 400, 400]);
    expect(await works(answers.find(({ status }) => status === 200).body)).toBe(false);
    expect(await works(bystander)).toBe(true);
  });

  test('a replayed refresh token revokes its grant', async () => {
    const first = await grant();
    const { body: second } = await refresh(first);
    expect((await refresh(first)).body.error).toBe('invalid_grant');
    expect(await works(second)).toBe(false);
    expect((await refresh(second)).body.error).toBe('invalid_grant');
  });

  test('a refresh can narrow the scope and never widen it', async () => {
    const tokens = await grant();
    expect((await refresh(tokens, { scope: 'read delete' })).body.error).toBe('invalid_scope');
    const { body: narrow } = await refresh(tokens, { scope: 'read' });
    expect(narrow.scope).toBe('read');
    expect((await refresh(narrow)).body.scope).toBe('read write');
  });

  test('a disabled user gets no more tokens', async () => {
    const user = await service.user();
    const tokens = await grant({}, user);
    await service.operator.ok.put(`/users/${user.id}`, { disabled: true });
    expect((await refresh(tokens)).body.error).toBe('invalid_grant');
  });

  test('only its own client revokes an access token, and the grant lives on', async () => {
    const tokens = await grant();
    const revokeAs = (client) =>
      service.anonymous.ok.post('/oauth/revoke', { ...client, token: tokens.access_token });
    await revokeAs(await register());
    expect(await works(tokens)).toBe(true);
    await revokeAs(app);
    expect(await works(tokens)).toBe(false);
    expect((await refresh(tokens)).status).toBe(200);
  });

  test('scopes hold on REST, GraphQL and subscriptions', async () => {
    const [reader, writer] = [
      bearing(await grant({ scope: 'read' })),
      bearing(await grant({ scope: 'write' })),
    ];
    const task = await guild.newTask({}, writer);
    const remove = 'mutation ($guildId: ID!, $id: ID!) { taskDelete(guildId: $guildId, id: $id) }';
    for (const answer of [
      await reader.post(guild.tasks, { text: 'No' }),
      await writer.get(guild.tasks),
      await writer.delete(`${guild.tasks}/${task.id}`),
      await writer.graphql(remove, { guildId: guild.id, id: task.id }),
      await writer.graphql('{ viewer { id } }'),
      await writer.subscribe({ guildId: guild.id }).ended(),
    ]) {
      expect(answer).toBeRefused('INSUFFICIENT_SCOPE');
    }
    expect((await reader.ok.get(guild.tasks)).task_ids).toContain(task.id);
  });

  test('scopes hold on the CDN', async () => {
    const [reader, writer] = [
      bearing(await grant({ scope: 'read' })),
      bearing(await grant({ scope: 'write' })),
    ];
    const attachments = `${service.url}/cdn/tasks/attachments/${guild.id}/${(await guild.newTask()).id}`;
    const form = new FormData();
    form.set('file', new Blob(['Hello']), 'hello.txt');
    expect(await reader.post(attachments, form)).toBeRefused('INSUFFICIENT_SCOPE');
    const file = `${attachments}/${(await writer.ok.post(attachments, form)).id}`;
    expect(await writer.get(file)).toBeRefused('INSUFFICIENT_SCOPE');
    expect(await writer.delete(file)).toBeRefused('INSUFFICIENT_SCOPE');
    expect(await reader.ok.get(file)).toBe('Hello');
  });

  test('a token neither authorises apps nor manages keys, feeds or clients', async () => {
    const bearer = bearing(await grant({ scope: 'read write delete' }, developer));
    for (const answer of [
      await authorize({}, bearer),
      await bearer.post('/apikeys', { name: 'Key' }),
      await bearer.get('/oauth/clients'),
      await bearer.get('/oauth/grants'),
      await bearing(await grant()).get(`${guild.path}/calendar-feed`),
      await bearer.post(`/oauth/clients/${app.client_id}/rotate-secret`),
      await bearer.delete(`/oauth/clients/${(await register()).client_id}/access`),
    ]) {
      expect(answer).toBeRefused('INSUFFICIENT_SCOPE');
    }
  });
});

describe('authorised apps', () => {
  test("an app is listed once, and revoking ends the caller's own grants only", async () => {
    const user = await service.user();
    const own = [await grant({ scope: 'read' }, user), await grant({ scope: 'read delete' }, user)];
    const others = await grant();
    expect((await user.ok.get('/oauth/grants')).grants).toEqual([
      { client_id: app.client_id, name: 'App', scopes: ['read', 'delete'], created_at: service.now },
    ]);
    await user.ok.delete(`/oauth/clients/${app.client_id}/access`);
    expect(await Promise.all([...own, others].map(works))).toEqual([false, false, true]);
    expect(await user.ok.get('/oauth/grants')).toEqual({ grants: [] });
  });

  test("the app's own read-only token may end its access, and a read-only key may not", async () => {
    const [tokens, path] = [await grant({ scope: 'read' }), `/oauth/clients/${app.client_id}/access`];
    expect(await (await keyOf({ scopes: ['read'] })).delete(path)).toBeRefused('INSUFFICIENT_SCOPE');
    expect((await bearing(tokens).delete(path)).status).toBe(204);
    expect(await works(tokens)).toBe(false);
  });
});
