import { createHash } from 'node:crypto';
import { HOUR } from '../../src/platform/clock';
import { browser, useLink } from '../people/browser';
import { race } from '../support/waiting';
import {
  actAs,
  app,
  authorize,
  bearing,
  CALLBACK,
  developer,
  exchange,
  grant,
  guild,
  keyOf,
  refresh,
  register,
  sentBack,
  service,
  works,
} from './oauth-support';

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

  test('a user owns at most 100, also when they race', async () => {
    const user = await service.user();
    const answers = await race(105, () => user.post('/oauth/clients', app));
    expect(answers.flatMap(({ body }) => body.code ?? [])).toEqual(Array(5).fill('QUOTA_EXCEEDED'));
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
    actAs(await developer.ok.post(`${pathOf(app)}/rotate-secret`));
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
    actAs(await register({ redirect_uris: ['http://127.0.0.1/cb?tab=a%20b', 'com.example.app:/done'] }));
    for (const redirect_uri of ['http://127.0.0.1:5123/cb?tab=a%20b', 'com.example.app:/done']) {
      const { body } = await authorize({ redirect_uri, redirect: 'false' });
      expect(body.redirect_uri.split(/.code=/)[0]).toBe(redirect_uri);
    }
  });

  test.each([
    ['invalid_scope', { scope: 'read admin' }],
    ['invalid_scope', { scope: '' }],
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

  test.each([
    ['no scope', '', 'invalid_scope'],
    ['scope twice', '&scope=read&scope=read', 'invalid_scope'],
    ['response_type twice', '&scope=read&response_type=code&response_type=code', 'unsupported_response_type'],
    ['a method with no challenge', '&scope=read&code_challenge_method=S256', 'invalid_request'],
  ])('a request with %s goes back to the app, for a browser by the consent page', async (_, rest, error) => {
    const path = `/oauth/authorize?client_id=${app.client_id}&redirect_uri=${CALLBACK}&state=s${rest}`;
    expect(sentBack(await guild.owner.get(path))).toMatchObject({ error, state: 's' });
    const toPage = await service.anonymous.get(path, undefined, navigation);
    expect(toPage.headers.get('location')).toMatch(`${service.url}/oauth/consent?`);
    expect(await guild.owner.get(`${path}&redirect=false`)).toMatchObject({ status: 400, body: { error } });
  });

  test('a challenge with no method is read as S256, and never as plain', async () => {
    const code_verifier = 'v'.repeat(43);
    const tokensFor = async (code_challenge) =>
      (await exchange(sentBack(await authorize({ code_challenge })).code, { code_verifier })).body;
    expect(await works(await tokensFor(createHash('sha256').update(code_verifier).digest('base64url')))).toBe(
      true,
    );
    expect((await tokensFor(code_verifier)).error).toBe('invalid_grant');
  });

  test('an unknown scope is answered with the three that exist', async () => {
    expect(sentBack(await authorize({ scope: 'admin' })).error_description).toContain('read, write, delete');
  });

  test('a public client must send a challenge', async () => {
    actAs(await register({ requires_secret: false }));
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
