import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { getIntrospectionQuery } from 'graphql';
import WebSocket from 'ws';
import { Client } from '../support/client';
import { newGuild } from '../support/guild';
import { serve } from '../support/process';
import { OPERATOR_KEY } from '../support/service';
import { emptyStorage } from '../support/storage';
import { race, until } from '../support/waiting';

const MB = 1024 * 1024;
const LONG = 'x'.repeat(1_900_000);

let storage, server, anonymous, guild;
const sockets = [];

beforeAll(async () => {
  storage = await emptyStorage({ migrated: true });
  server = await serve({
    ...storage.env,
    BOOTSTRAP_API_KEY: OPERATOR_KEY,
    NODE_OPTIONS: '--max-old-space-size=256 --expose-gc --require ./tests/load/heap-probe.cjs',
  });
  anonymous = new Client(server);
  guild = await newGuild(new Client(server, { key: OPERATOR_KEY }));
  await guild.newTask();
});

afterEach(async () => {
  expect(await guild.newTask({ text: 'Still served' })).toMatchObject({ text: 'Still served' });
  expect(server.stdout).not.toContain('"level":"error"');
  for (const socket of sockets.splice(0)) socket.terminate();
});

afterAll(async () => {
  await server?.stop('SIGKILL');
  await storage.remove();
});

async function heap() {
  server.stderr = '';
  server.child.kill('SIGUSR2');
  return Number((await until(() => /heap (\d+)\n/.exec(server.stderr)))[1]);
}

/** How many more megabytes the server holds after `count` steps. */
async function keptBy(count, step) {
  const before = await heap();
  for (let index = 0; index < count; index++) await step(index);
  return ((await heap()) - before) / MB;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');
const post = (body) => anonymous.post(`${server.url}/graphql`, body);

/** `ask` sends an operation, and gives the first message about it. */
async function openSocket(payload) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  sockets.push(socket.setMaxListeners(0).on('error', () => {}));
  const exchange = async (message) => {
    socket.send(JSON.stringify(message));
    const [data] = await Promise.race([once(socket, 'message'), once(socket, 'close')]);
    return JSON.parse(data);
  };
  await once(socket, 'open');
  await exchange({ type: 'connection_init', payload });
  return Object.assign(socket, {
    exchange,
    ask: (id, payload) => exchange({ type: 'subscribe', id, payload }),
  });
}

test.each([
  ['a long comment', (n) => ({ query: `{ aLongEnoughAlias${n}: __typename } #${LONG}` }), 200],
  ['a long alias', (n) => ({ query: `{ a${n}${LONG}: __typename }` }), 200],
  ['a long literal', (n) => ({ query: `{ __type(name: "${n}${LONG}") { name } }` }), 200],
  ['a long variable', (n) => ({ query: `{ a${n}: __typename }`, variables: { a: n + LONG } }), 200],
  ['a long unknown name', (n) => ({ query: `{ __typename }`, operationName: n + LONG }), 400],
])('distinct documents, each with %s, are not kept', async (_, bodyOf, status) => {
  expect(await keptBy(12, async (n) => expect((await post(bodyOf(n))).status).toBe(status))).toBeLessThan(10);
});

test('nor are they when they come over a socket', async () => {
  const kept = await keptBy(12, async (n) => {
    const socket = await openSocket({ padding: n + LONG });
    const { payload } = await socket.ask('1', { query: `{ aLongEnoughAlias: __typename } #${n}${LONG}` });
    expect(payload).toEqual({ data: { aLongEnoughAlias: 'Query' } });
  });
  expect(kept).toBeLessThan(10);
});

test('documents of half a million comments are answered side by side', async () => {
  const query = (n) =>
    `{ a: __type(name: "#${n}") { name } ${'#\n'.repeat(600_000)} b: __type(name: """Task""") { name } }`;
  for (const { data } of await race(6, (n) => anonymous.graphql(query(n))))
    expect(data).toEqual({ a: null, b: { name: 'Task' } });
});

test('a long alias is not repeated for each field under it', async () => {
  const fields = times(1500, (n) => `a${n}: id`);
  const { errors } = await guild.owner.graphql(`{ ${LONG}: guild(id: "${guild.id}") { ${fields} } }`);
  expect(errors).toBeUndefined();
});

test('documents that come back are compiled within a bound, and their code is collected', async () => {
  const document = (
    n,
  ) => `{ guild(id: "${guild.id}") { tasks(first: 1) { nodes { ${times(5, (k) => `a${n}_${k}: project { ...P }`)} } } } }
    fragment P on Project { ${times(10, (k) => `c${k}: columns { id }`)} }`;
  const comeBack = async (n) => {
    for (let run = 0; run < 4; run++)
      expect(await anonymous.graphql(document(n))).toBeRefused('UNAUTHENTICATED');
  };
  // Each takes over half a megabyte once compiled. The caches of compiled and parsed ones hold 16 and 8.
  expect(await keptBy(80, comeBack)).toBeLessThan(24);
});

test('a short document that would compile to megabytes is interpreted', async () => {
  const document = (n) => `query (${times(60, (k) => `$f${k}: TaskFilter`)}) {
    a${n}: guild(id: "none") { ${times(60, (k) => `t${k}: tasks(filter: $f${k}, first: 1) { nodes { ...T } }`)} } }
    fragment T on Task { ${times(9, (k) => `a${k}: assignees { id name }`)} }`;
  const kept = await keptBy(2, async (n) => {
    for (let run = 0; run < 4; run++)
      expect(await anonymous.graphql(document(n))).toBeRefused('UNAUTHENTICATED');
  });
  expect(kept).toBeLessThan(5);
});

test('persisted queries are kept within a bound', async () => {
  const extensionsOf = (query) => ({
    persistedQuery: { version: 1, sha256Hash: createHash('sha256').update(query).digest('hex') },
  });
  const query = (n) => `{ __typename } #${n}${'x'.repeat(45_000)}`;
  for (let n = 0; n < 60; n++) await post({ query: query(n), extensions: extensionsOf(query(n)) });
  expect((await post({ extensions: extensionsOf(query(59)) })).body).toEqual({
    data: { __typename: 'Query' },
  });
  expect((await post({ extensions: extensionsOf(query(0)) })).body.errors[0].message).toBe(
    'PersistedQueryNotFound',
  );
});

test('a socket whose subscriptions hold too much is closed, and an ordinary one stays', async () => {
  const ordinary = await guild.owner.watch(guild);
  const socket = await openSocket({ authorization: guild.owner.authorization });
  const closed = once(socket, 'close');
  const query = `subscription { changes(guildId: "${guild.id}") { type } }`;
  for (let n = 0; n < 100 && socket.readyState === WebSocket.OPEN; n++) {
    socket.send(
      JSON.stringify({ type: 'subscribe', id: `${n}`, payload: { query, variables: { unused: n + LONG } } }),
    );
    await socket.exchange({ type: 'ping' });
  }
  expect(socket.readyState).not.toBe(WebSocket.OPEN);
  expect((await closed)[0]).toBe(1013);
  await guild.newTask();
  expect(await ordinary.received(1)).toMatchObject([{ type: 'task.created' }]);
  await ordinary.close();
});

test('a short new document goes before long ones that are waiting', async () => {
  const slow = (n) =>
    `{ ${times(300, (k) => `...F${k}`)} } ${times(300, (k) => `fragment F${k} on Query { a${n}_${k}: __typename }`)}`;
  let answered = 0;
  const flood = Array.from({ length: 12 }, (_, n) => anonymous.ok.graphql(slow(n)).then(() => answered++));
  await Promise.race(flood);
  await guild.owner.ok.graphql('{ neverSeenBefore: viewer { id } }');
  expect(answered).toBeLessThan(flood.length - 2);
  await Promise.all(flood);
});

test('the usual introspection is answered, and many at once are refused', async () => {
  const usual = getIntrospectionQuery({ specifiedByUrl: true, inputValueDeprecation: true });
  expect((await anonymous.ok.graphql(usual)).__schema.types.length).toBeGreaterThan(200);
  const many = `{ __schema { types { fields { ${times(150, (n) => `a${n}: name`)} } } } }`;
  expect(await anonymous.graphql(many)).toBeRefused('VALIDATION_FAILED', 'query');
});
