import { createHash } from 'node:crypto';
import { ApolloClient, gql, HttpLink, InMemoryCache } from '@apollo/client';
import { BatchHttpLink } from '@apollo/client/link/batch-http';
import { PersistedQueryLink } from '@apollo/client/link/persisted-queries';
import { auditServer } from 'graphql-http';
import { useService } from '../support/service';

const HOURLY = 40;
const service = useService({ plans: { max_hourly_usage: HOURLY } });

let guild, owner, url, requests;
beforeEach(async () => {
  service.clock.time += 3_600_000;
  guild = await service.guild();
  ({ owner } = guild);
  url = `${service.url}/graphql`;
  requests = [];
});

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const inGuild = (selection) => `{ guild(id: "${guild.id}") { ${selection} } }`;
const create = (text) =>
  `mutation { taskCreate(guildId: "${guild.id}", projectId: "default", input: { text: "${text}" }) { number } }`;
const texts = async () => (await owner.ok.get(guild.tasks)).tasks.map(({ text }) => text);
const batch = (queries, by = owner, headers = {}) =>
  by.post(
    url,
    queries.map((query) => ({ query })),
    headers,
  );
const get = (by, query, headers) => by.get(`${url}?${new URLSearchParams({ query })}`, undefined, headers);

const linkOptions = () => ({
  uri: url,
  headers: { authorization: owner.authorization },
  fetch(target, init) {
    requests.push({ method: init.method, hasText: /[?&]query=|"query"/.test(target + init.body) });
    return fetch(target, init);
  },
});
const clientOn = (link) =>
  new ApolloClient({
    link,
    cache: new InMemoryCache(),
    defaultOptions: { query: { fetchPolicy: 'no-cache' } },
  });

test('the audits of GraphQL over HTTP pass, but for those that want 200 where programs rely on 400', async () => {
  const results = await auditServer({ url });
  expect(results.length).toBeGreaterThanOrEqual(61);
  const failed = results.filter(({ status }) => status !== 'ok');
  expect(Object.fromEntries(failed.map(({ id, response }) => [id, response.status]))).toEqual({
    '572B': 400, // a document that cannot be parsed
    FDE2: 400, // a document that is not valid
    '7B9B': 400, // variables that cannot be coerced
  });
});

describe('a batch', () => {
  test("from Apollo's link is one request, runs in order, and fails only where an operation does", async () => {
    const client = clientOn(new BatchHttpLink(linkOptions()));
    const [first, broken, second, count] = await Promise.allSettled([
      client.mutate({ mutation: gql(create('A')) }),
      client.mutate({ mutation: gql('mutation { nothing }') }),
      client.mutate({ mutation: gql(create('B')) }),
      client.query({ query: gql('{ viewer { id } }') }),
    ]);
    expect(requests).toHaveLength(1);
    expect([first, second].map(({ value }) => value.data.taskCreate.number)).toEqual([1, 2]);
    expect(broken.reason).toBeRefused('VALIDATION_FAILED');
    expect(count.value.data.viewer.id).toBe(owner.id);
  });

  test('lets each operation see the ones before it', async () => {
    const count = inGuild('tasks { totalCount }');
    const { body } = await batch([count, create('A'), count]);
    expect([body[0], body[2]].map(({ data }) => data.guild.tasks.totalCount)).toEqual([0, 1]);
  });

  test('shares one cost', async () => {
    const costly = inGuild(
      'projects { nodes { tasks { nodes { comments(first: 1) { totalCount } } } } }',
    ).replace('tasks', 'tasks(first: 30)');
    const { status, body } = await batch([costly, costly, '{ viewer { id } }']);
    expect([status, body[0].errors, body[2].errors]).toEqual([200, undefined, undefined]);
    expect(body[1].errors[0].message).toMatch(/its batch has \d+ of 500000 left/);
  });

  test('shares one size, and runs nothing more once that is passed', async () => {
    await guild.newTask({ description: 'x'.repeat(50_000) });
    const aliases = (count) => Array.from({ length: count }, (_, n) => `a${n}: description`).join(' ');
    const read = (count) => inGuild(`taskByNumber(number: 1) { ${aliases(count)} }`);
    const { body } = await batch([read(100), read(1200), create('Late')]);
    expect(body.map(({ errors }) => errors?.[0].message)).toEqual([
      undefined,
      expect.stringContaining('ran, but'),
      expect.stringContaining('did not run'),
    ]);
    expect(await texts()).toEqual(['Task']);
  });

  test('counts as a request for each operation', async () => {
    const member = await guild.member();
    const { status, body } = await batch(Array(HOURLY + 1).fill('{ viewer { id } }'), member);
    expect([status, body.filter(({ errors }) => !errors).length]).toEqual([200, HOURLY]);
    expect(body.at(-1)).toBeRefused('RATE_LIMITED');
    const again = await batch(['{ viewer { id } }'], member);
    expect([again.status, again.headers.has('retry-after')]).toEqual([429, true]);
  });

  test('without a credential is refused as a whole', async () => {
    const { status, headers } = await batch(['{ viewer { id } }', create('A')], service.anonymous);
    expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
  });

  test('under an Idempotency-Key makes one change, however often it is sent', async () => {
    for (let attempt = 0; attempt < 2; attempt++) {
      const { body } = await batch([create('A'), create('B')], owner, { 'idempotency-key': 'once' });
      expect(body[0].data.taskCreate.number).toBe(1);
      expect(body[1]).toBeRefused('IDEMPOTENCY_KEY_REUSED');
    }
    expect(await texts()).toEqual(['A']);
  });

  test('lists 1 to 100 operations, and answers what is none in its place', async () => {
    for (const count of [0, 101]) {
      const { status, body } = await batch(Array(count).fill(create('A')));
      expect(status).toBe(400);
      expect(body).toBeRefused('VALIDATION_FAILED', 'body');
    }
    for (const answer of (await owner.post(url, [null, 7, [], {}])).body)
      expect(answer).toBeRefused('VALIDATION_FAILED');
    expect(await texts()).toEqual([]);
  });
});

describe('a persisted query', () => {
  test.each([
    ['POST', () => new PersistedQueryLink({ sha256 }).concat(new HttpLink(linkOptions()))],
    [
      'GET',
      () =>
        new PersistedQueryLink({ sha256, useGETForHashedQueries: true }).concat(new HttpLink(linkOptions())),
    ],
    ['POST', () => new PersistedQueryLink({ sha256 }).concat(new BatchHttpLink(linkOptions()))],
  ])("from Apollo's link is sent once as text, and then by its hash with %s (%#)", async (method, link) => {
    const client = clientOn(link());
    for (let run = 0; run < 2; run++)
      expect((await client.query({ query: gql(inGuild('id')) })).data.guild.id).toBe(guild.id);
    expect(requests).toEqual([
      { method, hasText: false },
      { method: 'POST', hasText: true },
      { method, hasText: false },
    ]);
  });

  test("runs with its caller's rights, and cannot stand under another text's hash", async () => {
    const query = inGuild('name');
    const extensions = { persistedQuery: { version: 1, sha256Hash: sha256(query) } };
    await owner.post(url, { query, extensions });
    expect((await service.anonymous.post(url, { extensions })).body).toBeRefused('UNAUTHENTICATED');
    expect((await owner.post(url, { query: create('A'), extensions })).status).toBe(400);
    expect((await owner.post(url, { extensions })).body.data.guild.name).toBe(guild.name);
  });

  test.each([[{ toString: 1 }], [7], [null], ['unknown']])(
    'under the hash %j is not found',
    async (sha256Hash) => {
      const { status, body } = await owner.post(url, {
        extensions: { persistedQuery: { version: 1, sha256Hash } },
      });
      expect([status, body.errors[0].extensions.code]).toEqual([200, 'PERSISTED_QUERY_NOT_FOUND']);
    },
  );
});

describe('GET', () => {
  test('reads with a bearer token, and is never cached', async () => {
    const { body, headers } = await get(owner, inGuild('id'));
    expect([body.data.guild.id, headers.get('cache-control')]).toEqual([guild.id, 'no-store']);
    const client = clientOn(new HttpLink({ ...linkOptions(), useGETForQueries: true }));
    expect((await client.query({ query: gql(inGuild('id')) })).data.guild.id).toBe(guild.id);
    expect(requests).toEqual([{ method: 'GET', hasText: true }]);
  });

  test('runs no mutation', async () => {
    const { status, headers } = await get(owner, create('A'));
    expect([status, headers.get('allow'), await texts()]).toEqual([405, 'POST', []]);
  });

  test('with the cookie needs a header that no other site can add', async () => {
    const link = await service.operator.ok.post(`/users/${owner.id}/sign-in-link`);
    const { headers } = await service.anonymous.post(
      `/sign-in-links/${link.url.split('/').at(-1)}`,
      {},
      { origin: service.url },
    );
    const browser = service.anonymous.with({ headers: { cookie: headers.get('set-cookie').split(';')[0] } });
    expect((await get(browser, inGuild('id'))).status).toBe(400);
    const allowed = await get(browser, inGuild('id'), { 'apollo-require-preflight': 'true' });
    expect(allowed.body.data.guild.id).toBe(guild.id);
  });
});

test.each([
  ['GraphQL', (client) => client.graphql(create('A'))],
  ['REST', (client) => client.post(guild.tasks, { text: 'A' })],
])("a challenge over %s names RFC 6750's error, unless no token was sent", async (_, write) => {
  const { key } = await owner.ok.post('/apikeys', { name: 'Reader', scopes: ['read'] });
  const challengeTo = async (key) => (await write(owner.with({ key }))).headers.get('www-authenticate');
  expect(await challengeTo(null)).toBe('Bearer');
  expect(await challengeTo('no-such-key')).toBe('Bearer error="invalid_token"');
  expect(await challengeTo(key)).toBe('Bearer error="insufficient_scope"');
});
