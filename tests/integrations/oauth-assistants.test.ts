import { createHash } from 'node:crypto';
import { DAY, HOUR } from '../../src/platform/clock';
import { digest } from '../../src/platform/secrets';
import { assistantOf, closeAssistants } from '../mcp/assistant';
import { startDocumentServer } from '../mcp/document-server';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const CALLBACK = 'https://app.example/callback';
const VERIFIER = 'v'.repeat(43);

let documents, unlisted, guild;
const service = useService(async () => {
  [documents, unlisted] = [await startDocumentServer(), await startDocumentServer()];
  return { env: { WEBHOOK_ALLOWED_HOSTS: documents.host, TRUST_PROXY: 'loopback' } };
});
afterAll(() => [documents, unlisted].forEach((server) => server.stop()));
beforeEach(async () => (guild = await service.guild()));
afterEach(closeAssistants);

const register = (fields = {}, headers = {}) =>
  service.anonymous.post(
    '/oauth/register',
    {
      client_name: 'Assistant',
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: 'none',
      ...fields,
    },
    headers,
  );
const newClientId = async () => (await register()).body.client_id;

function authorize(client_id, query = {}, user = guild.owner, headers = {}) {
  const code_challenge = createHash('sha256').update(VERIFIER).digest('base64url');
  const defaults = {
    client_id,
    redirect_uri: CALLBACK,
    scope: 'read write',
    code_challenge,
    redirect: 'false',
  };
  return user.get(`/oauth/authorize?${new URLSearchParams({ ...defaults, ...query })}`, undefined, headers);
}

const token = (body) => service.anonymous.post('/oauth/token', new URLSearchParams(body));

async function grant(client_id, query = {}, body = {}) {
  const code = new URL((await authorize(client_id, query)).body.redirect_uri).searchParams.get('code');
  return (
    await token({
      grant_type: 'authorization_code',
      client_id,
      code,
      redirect_uri: CALLBACK,
      code_verifier: VERIFIER,
      ...body,
    })
  ).body;
}

const refresh = async (client_id, { refresh_token }, body = {}) =>
  (await token({ grant_type: 'refresh_token', client_id, refresh_token, ...body })).body;
const bearing = ({ access_token }) => service.anonymous.with({ key: access_token });

describe('dynamic registration', () => {
  test('tells an app what it has got, whatever else it asked for', async () => {
    const redirect_uris = [
      'cursor://anysphere.cursor-mcp/oauth/callback',
      'http://localhost:8787/callback',
      CALLBACK,
    ];
    const answer = await register({
      redirect_uris,
      grant_types: ['authorization_code', 'device_code'],
      logo_uri: 'https://app.example/logo',
    });
    expect(answer.status).toBe(201);
    expect(answer.body).toEqual({
      client_id: expect.any(String),
      client_name: 'Assistant',
      redirect_uris,
      token_endpoint_auth_method: 'none',
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
    });
    expect((await guild.owner.put(`/oauth/clients/${answer.body.client_id}`, { name: 'Mine' })).status).toBe(
      404,
    );
  });

  test('gives a secret unless told otherwise, which is then needed', async () => {
    const { client_id, client_secret, ...rest } = (await register({ token_endpoint_auth_method: undefined }))
      .body;
    expect(rest).toMatchObject({
      token_endpoint_auth_method: 'client_secret_basic',
      client_secret_expires_at: 0,
    });
    expect((await grant(client_id)).error).toBe('invalid_client');
    expect((await grant(client_id, {}, { client_secret })).scope).toBe('read write');
  });

  test.each([
    [{ redirect_uris: ['javascript:alert(1)'] }, 'invalid_redirect_uri'],
    [{ redirect_uris: ['http://app.example/callback'] }, 'invalid_redirect_uri'],
    [{ redirect_uris: [] }, 'invalid_redirect_uri'],
    [
      { redirect_uris: ['a', 'b'].map((letter) => `${CALLBACK}/${letter.repeat(1000)}`) },
      'invalid_redirect_uri',
    ],
    [{ client_name: 'n'.repeat(201) }, 'invalid_client_metadata'],
    [{ token_endpoint_auth_method: 'private_key_jwt' }, 'invalid_client_metadata'],
  ])('refuses flawed metadata (%#)', async (fields, error) => {
    expect(await register(fields)).toMatchObject({ status: 400, body: { error } });
  });

  test('is limited for each address', async () => {
    await service.travel(HOUR);
    const statuses = (await race(62, () => register())).map(({ status }) => status);
    expect(statuses.sort()).toEqual([...Array(60).fill(201), 429, 429]);
    await service.travel(HOUR);
    expect((await register()).status).toBe(201);
  });

  test('is limited for all addresses together, and busy ones do not shut out a newcomer', async () => {
    const statusFrom = async (address) => (await register({}, { 'x-forwarded-for': address })).status;
    await service.travel(HOUR);
    await race(4, () => statusFrom('192.0.2.1'));
    const fill = (what, attempts) =>
      service.sql('update throttles set attempts = $2 where key = $1', [
        digest(`${what} anywhere`),
        attempts,
      ]);
    await fill('repeated app registrations', 1000);
    expect([await statusFrom('192.0.2.1'), await statusFrom('192.0.2.2')]).toEqual([429, 201]);
    await fill('app registrations', 2999);
    expect([await statusFrom('192.0.2.2'), await statusFrom('192.0.2.3')]).toEqual([201, 429]);
    await service.travel(HOUR);
    expect(await statusFrom('192.0.2.3')).toBe(201);
  });

  test('an app lapses a day after registering, or 90 days after its last grant', async () => {
    const [unused, used] = [await newClientId(), await newClientId()];
    const owned = (
      await guild.owner.ok.post('/oauth/clients', {
        name: 'Own',
        redirect_uris: [CALLBACK],
        requires_secret: false,
      })
    ).client_id;
    const existing = () =>
      Promise.all(
        [unused, used, owned].map(
          async (id) => (await guild.owner.get(`/oauth/clients/${id}`)).status === 200,
        ),
      );
    const tokens = await grant(used);
    await service.travel(DAY - HOUR);
    expect(await existing()).toEqual([true, true, true]);
    await service.travel(200 * DAY);
    expect(await existing()).toEqual([false, true, true]);
    expect((await refresh(used, tokens)).scope).toBe('read write');

    await guild.owner.ok.delete(`/oauth/clients/${used}/access`);
    await service.travel(88 * DAY);
    expect(await existing()).toEqual([false, true, true]);
    await service.travel(2 * DAY);
    expect(await existing()).toEqual([false, false, true]);
  });
});

test('offline_access, which some assistants add unasked, is passed over', async () => {
  const [id, scope] = [await newClientId(), 'read offline_access'];
  const tokens = await grant(id, { scope });
  expect([tokens.scope, (await refresh(id, tokens, { scope })).scope]).toEqual(['read', 'read']);
  expect((await grant(id, { scope: 'offline_access', resource: `${service.url}/mcp` })).scope).toBe(
    'read write',
  );
  for (const scope of ['offline_access', 'read openid'])
    expect((await authorize(id, { scope })).body.error).toBe('invalid_scope');
});

test('a client id with a NUL in it is merely unknown', async () => {
  const body = new URLSearchParams({ grant_type: 'refresh_token', refresh_token: 'none' });
  const headers = { authorization: `Basic ${btoa('a%00b:secret')}` };
  expect(await service.anonymous.post('/oauth/token', body, headers)).toMatchObject({
    status: 401,
    body: { error: 'invalid_client' },
  });
  expect((await authorize('a\0b')).status).toBe(400);
});

describe('a metadata document', () => {
  const DOCUMENT = { client_name: 'Described', redirect_uris: [CALLBACK] };

  test('is read once an hour, and its host is shown beside its name', async () => {
    const id = documents.publish(DOCUMENT, '/kept.json');
    await grant(id);
    documents.publish({ client_name: 'Renamed', redirect_uris: ['https://app.example/moved'] }, '/kept.json');
    expect((await authorize(id)).status).toBe(200);
    await service.travel(HOUR);
    expect((await authorize(id)).body.message).toMatch(
      /^redirect_uri must be one that the app has registered/,
    );
    expect(
      (await guild.owner.ok.graphql('{ oauthGrants { client { name publisher selfRegistered } } }'))
        .oauthGrants,
    ).toEqual([{ client: { name: 'Renamed', publisher: documents.host, selfRegistered: true } }]);
  });

  test('that many ask for at once makes one app', async () => {
    const id = documents.publish({
      ...DOCUMENT,
      token_endpoint_auth_method: 'private_key_jwt',
      token_endpoint_auth_methods_supported: ['private_key_jwt', 'none'],
    });
    expect((await race(4, () => grant(id))).map(({ scope }) => scope)).toEqual(Array(4).fill('read write'));
    expect((await guild.owner.ok.get('/oauth/grants')).grants).toHaveLength(1);
  });

  test.each([
    ['another client_id', { ...DOCUMENT, client_id: 'https://app.example/app.json' }],
    ['redirect_uris is required', {}],
    ['cannot use the scheme', { redirect_uris: ['data:text/html,hello'] }],
    ['token_endpoint_auth_method none', { ...DOCUMENT, token_endpoint_auth_method: 'client_secret_basic' }],
    ['larger than 64 kB', { ...DOCUMENT, padding: 'x'.repeat(70_000) }],
    ['is not JSON', (response) => response.end('<html>')],
    ['answered 302', (response) => response.writeHead(302, { location: documents.publish(DOCUMENT) }).end()],
  ])('is refused with "%s"', async (reason, document) => {
    expect(await authorize(documents.publish(document))).toMatchObject({
      status: 400,
      body: { error: 'invalid_client', error_description: expect.stringContaining(reason) },
    });
  });

  test('is not fetched from a private address, under an odd spelling, or for a stranger', async () => {
    const id = documents.publish(DOCUMENT);
    documents.requests.length = 0;
    expect((await authorize(unlisted.publish(DOCUMENT))).body.message).toContain('private address');
    for (const odd of [
      `${id}#part`,
      id.replace('//', '//user@'),
      id.replace('/app', '/a/../app'),
      `http://${documents.host}/`,
    ])
      expect((await authorize(odd)).body.message).toContain('normalised URL');
    expect((await authorize(id, {}, service.anonymous)).status).toBe(401);
    const visit = await authorize(id, { redirect: 'true' }, service.anonymous, { accept: 'text/html' });
    expect(visit.headers.get('location')).toContain(`${service.url}/oauth/consent?`);
    expect(
      (await token({ grant_type: 'refresh_token', refresh_token: 'none', client_id: id })).body.error,
    ).toBe('invalid_client');
    expect([...documents.requests, ...unlisted.requests]).toEqual([]);
  });
});

describe('resource', () => {
  const forMcp = () => ({ resource: `${service.url}/mcp` });

  test('keeps a token to the MCP server, also after a refresh', async () => {
    const id = await newClientId();
    const first = await grant(id, { ...forMcp(), scope: '' });
    expect(first.scope).toBe('read write');
    for (const app of [bearing(first), bearing(await refresh(id, first))]) {
      await (await assistantOf(app)).ok('get_workspace');
      expect(await app.get(guild.tasks)).toBeRefused('UNAUTHENTICATED');
      expect((await app.graphql('{ viewer { id } }')).errors[0].extensions.code).toBe('UNAUTHENTICATED');
      const stream = app.subscribe({ guildId: guild.id });
      expect(JSON.stringify(await stream.ended())).toMatch(/UNAUTHENTICATED|440[13]/);
    }
  });

  test('can narrow a token and never widen it, and names nothing else', async () => {
    const id = await newClientId();
    expect((await authorize(id, { resource: 'https://elsewhere.example/mcp' })).body.error).toBe(
      'invalid_target',
    );
    expect((await grant(id, forMcp(), { resource: service.url })).error).toBe('invalid_target');
    const narrow = await grant(id, { resource: `${service.url}/` }, forMcp());
    expect((await bearing(narrow).get('/me')).status).toBe(401);
    expect((await bearing(await refresh(id, narrow)).get('/me')).status).toBe(200);
  });
});

describe('a grant that is narrowed to one guild', () => {
  async function joinedGuild() {
    const other = await service.guild();
    await service.operator.ok.put(`${other.path}/members/${guild.owner.id}`, {});
    await other.owner.ok.put(`${other.path}/permissions/preset`, {
      user_id: guild.owner.id,
      preset: 'admin',
    });
    return other;
  }

  async function doorsOpenTo(app, { id, tasks, path, owner, newTask }) {
    const form = new FormData();
    form.set('file', new Blob(['Hello']), 'hello.txt');
    const file = await owner.ok.post(`${path}/files/upload`, form);
    const stream = app.subscribe({ guildId: id, after: await cursorOf(owner, id) });
    await newTask();
    return {
      rest: (await app.get(tasks)).status === 200,
      write: (await app.post(tasks, { text: 'By the app' })).status < 300,
      graphql: !(await app.graphql('query ($id: ID!) { guild(id: $id) { name } }', { id })).errors,
      webSocket: await stream.received(1).then(Boolean, () => false),
      file: (await app.get(file.url)).status === 200,
      mcp: !(await (await assistantOf(app)).call('list_tasks', { workspace: id })).isError,
    };
  }

  const cursorOf = async (user, id) =>
    (await user.ok.graphql('query ($id: ID!) { guild(id: $id) { cursor } }', { id })).guild.cursor;

  test('reaches no other by any door, also after a refresh, and is listed so', async () => {
    const [other, id] = [await joinedGuild(), await newClientId()];
    const app = bearing(await refresh(id, await grant(id, { guild_id: guild.id })));
    const every = (isOpen) => ({
      rest: isOpen,
      write: isOpen,
      graphql: isOpen,
      webSocket: isOpen,
      file: isOpen,
      mcp: isOpen,
    });
    expect(await doorsOpenTo(app, guild)).toEqual(every(true));
    expect(await doorsOpenTo(app, other)).toEqual(every(false));
    expect((await app.ok.graphql('{ viewer { guilds { id } } }')).viewer.guilds).toEqual([{ id: guild.id }]);
    expect((await guild.owner.ok.get('/oauth/grants')).grants[0].guild_ids).toEqual([guild.id]);

    expect(await doorsOpenTo(bearing(await grant(id)), other)).toEqual(every(true));
    expect((await guild.owner.ok.get('/oauth/grants')).grants[0]).not.toHaveProperty('guild_ids');
  });

  test('must be one in the reach of the user and of their key, and ends when they leave it', async () => {
    const [other, foreign, id] = [await joinedGuild(), await service.guild(), await newClientId()];
    const bound = guild.owner.with(
      await guild.owner.ok.post('/apikeys', { name: 'Bound', guild_id: guild.id }),
    );
    expect(await authorize(id, { guild_id: foreign.id })).toBeRefused('NOT_A_MEMBER');
    expect(await authorize(id, { guild_id: other.id }, bound)).toBeRefused('NOT_A_MEMBER');

    const tokens = await grant(id, { guild_id: other.id });
    await other.owner.ok.delete(`${other.path}/members/${guild.owner.id}`);
    expect((await refresh(id, tokens)).error).toBe('invalid_grant');
  });
});
