import * as oauth from 'oauth4webapi';
import { HOUR, SECOND } from '../../src/platform/clock';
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

const overHttp = { [oauth.allowInsecureRequests]: true };

describe('an unmodified oauth4webapi client', () => {
  test.each([
    ['public', false, () => oauth.None()],
    ['confidential, with Basic', true, (secret) => oauth.ClientSecretBasic(secret)],
    ['confidential, with the secret in the body', true, (secret) => oauth.ClientSecretPost(secret)],
  ])('discovers, authorises, refreshes and revokes as %s', async (_, requires_secret, authenticate) => {
    actAs(await register({ requires_secret }));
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

describe('tokens', () => {
  test.each(['/oauth/token', '/oauth/revoke'])(
    'a wrong Basic secret gets a Basic challenge from %s',
    async (path) => {
      const form = new URLSearchParams({ grant_type: 'refresh_token', refresh_token: 'r', token: 'r' });
      const authorization = `Basic ${btoa(`${app.client_id}:wrong`)}`;
      const answer = await service.anonymous.post(path, form, { authorization });
      expect(answer).toMatchObject({ status: 401, body: { error: 'invalid_client' } });
      expect(answer.headers.get('www-authenticate')).toMatch(/^Basic realm="[^"]+"$/);
    },
  );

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

  test("a body that cannot be read is refused in OAuth's words too", async () => {
    for (const answer of [
      await service.anonymous.post('/oauth/token', '{'),
      await service.anonymous.post('/oauth/revoke', 'token=a', { 'content-type': 'text/plain' }),
      await refresh({ refresh_token: '\0' }),
    ])
      expect(answer.body).toMatchObject({ error: 'invalid_request', error_description: answer.body.message });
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

  test('racing refreshes all get tokens that work, and that can be refreshed in turn', async () => {
    const first = await grant();
    for (const { body } of await race(4, () => refresh(first))) {
      expect(await works(body)).toBe(true);
      expect(await works((await refresh(body)).body)).toBe(true);
    }
  });

  test('a refresh token that is replayed over a minute after its first use revokes its grant', async () => {
    const first = await grant();
    const { body: second } = await refresh(first);
    await service.travel(60 * SECOND);
    expect(await works((await refresh(first)).body)).toBe(true);
    await service.travel(SECOND);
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

test("an app's webhook ends with its grant, and the app cannot take over the user's own", async () => {
  const webhooks = `${guild.path}/webhooks`;
  // Nothing is ever sent there: this guild has no tickets.
  const body = { url: 'https://app.example/hook', event_types: ['ticket.*'] };
  const [tokens, own] = [await grant(), await guild.owner.ok.post(webhooks, body)];
  await bearing(tokens).ok.post(webhooks, body);
  expect(await bearing(tokens).put(`${webhooks}/${own.id}`, body)).toBeRefused('MISSING_PERMISSION');
  await developer.ok.delete(`/oauth/clients/${app.client_id}`);
  expect((await guild.owner.ok.get(webhooks)).webhooks).toMatchObject([{ id: own.id }]);
});
