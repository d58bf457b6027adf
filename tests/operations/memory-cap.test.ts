import { once } from 'node:events';
import WebSocket from 'ws';
import { Client } from '../support/client';
import { newGuild } from '../support/guild';
import { serve } from '../support/process';
import { OPERATOR_KEY } from '../support/service';
import { emptyStorage } from '../support/storage';
import { race, until } from '../support/waiting';
import { rawSocket, requestHead } from './sockets';

const MB = 1024 * 1024;
const NEARLY_A_BODY = Buffer.alloc(2 * MB - 100, ' ');

let storage, server, operator, guild;
let sockets = [];

beforeAll(async () => {
  storage = await emptyStorage();
  server = await serve({
    ...storage.env,
    BOOTSTRAP_API_KEY: OPERATOR_KEY,
    NODE_OPTIONS: '--max-old-space-size=256',
  });
  operator = new Client(server, { key: OPERATOR_KEY });
  guild = await newGuild(operator);
});

// Each load is still standing when an ordinary caller is served.
afterEach(async () => {
  expect(await guild.newTask({ text: 'Still served' })).toMatchObject({ text: 'Still served' });
  expect(server.stdout).not.toContain('"level":"error"');
  for (const socket of sockets.splice(0)) socket.destroy();
});

afterAll(async () => {
  await server?.stop('SIGKILL');
  await storage.remove();
});

const json = (headers) => ({
  'content-type': 'application/json',
  authorization: guild.owner.authorization,
  ...headers,
});

async function open(count, send) {
  sockets = await race(count, async () => {
    const socket = await rawSocket(server);
    send(socket);
    return socket;
  });
}

test('a body that claims a gigabyte is refused before it is sent', async () => {
  await open(1, (socket) =>
    socket.write(requestHead(`POST /consumer/v1${guild.tasks}`, json({ 'content-length': 2 ** 30 }))),
  );
  await until(() => sockets[0].closed);
  expect(sockets[0].text).toMatch(/^HTTP\/1.1 413.*PAYLOAD_TOO_LARGE/s);
});

test('a chunked body is refused as it passes the limit', async () => {
  await open(1, (socket) => {
    socket.write(requestHead('POST /graphql', json({ 'transfer-encoding': 'chunked' })));
    socket.write(`${(2 * MB + 1).toString(16)}\r\n${' '.repeat(2 * MB + 1)}`);
  });
  await until(() => sockets[0].closed);
  expect(sockets[0].text).toMatch(/^HTTP\/1.1 413/);
});

test('of 200 bodies that stop just short of their end, only 64 MB are kept', async () => {
  await open(200, (socket) => {
    socket.write(requestHead('POST /graphql', json({ 'content-length': 2 * MB })));
    socket.write(NEARLY_A_BODY);
  });
  await until(() => sockets.filter(({ closed }) => !closed).length <= 32);
  expect(sockets.some(({ text }) => /^HTTP\/1.1 429.*retry-after/is.test(text))).toBe(true);
});

test('of 100 WebSocket messages that never end, only 64 MB are kept', async () => {
  const clients = await race(100, async () => {
    const client = new WebSocket(`${server.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
    await once(client, 'open');
    client.on('error', () => {}).send('{"type":"connection_init"}');
    await once(client, 'message');
    return client;
  });
  // Sent any sooner, these could keep the last sockets from starting within the protocol's three seconds.
  for (const client of clients) client.send(NEARLY_A_BODY, { fin: false });
  sockets = clients.map((client) => ({ destroy: () => client.terminate() }));
  await until(() => clients.filter(({ readyState }) => readyState === WebSocket.OPEN).length <= 32);
  expect(clients.some(({ readyState }) => readyState === WebSocket.OPEN)).toBe(true);
});

test('of 20 clients that never read a large answer, the longest waiting are cut off', async () => {
  await race(100, () => guild.newTask({ description: 'x'.repeat(50_000) }));
  const request = JSON.stringify({
    query: `{ guild(id: "${guild.id}") { tasks(first: 100) { nodes { description again: description } } } }`,
  });
  for (let count = 0; count < 20; count++) {
    const socket = (await rawSocket(server)).pause();
    sockets.push(socket);
    socket.write(requestHead('POST /graphql', json({ 'content-length': request.length })) + request);
    await until(() => socket.bytesRead > 0);
  }
  // A socket that is not read learns of its end only by writing.
  await until(() => {
    const open = sockets.filter(({ closed }) => !closed);
    for (const socket of open) socket.write('\r\n');
    return open.length <= 12;
  });
  expect([sockets[0].closed, sockets.at(-1).closed]).toEqual([true, false]);
});

test('JSON nested a million deep is refused over REST and GraphQL', async () => {
  const deep = '['.repeat(1_000_000) + ']'.repeat(1_000_000);
  expect(await guild.owner.post(guild.tasks, `{"text":${deep}}`)).toBeRefused('VALIDATION_FAILED', 'text');
  const { status } = await guild.owner.post(
    `${server.url}/graphql`,
    `{"query":"{__typename}","variables":{"a":${deep}}}`,
  );
  expect(status).toBe(400);
});

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');

test.each([
  ['50,000 aliases', `{ ${times(50_000, (n) => `a${n}: __typename`)} }`, /tokens/],
  ['one field 2,000 times', `{ ${times(2000, () => '__typename')} }`, /repeats/],
  [
    'fragments that double 40 times',
    `{ ...F0 } ${times(40, (n) => `fragment F${n} on Query { ...F${n + 1} ...F${n + 1} }`)}`,
    /selections/,
  ],
  ['a fragment that spreads itself', '{ ...F } fragment F on Query { ...F }', /spreads itself/],
  ['fields nested 1,000 deep', `${'{ a '.repeat(1000)}${'}'.repeat(1000)}`, /nested/],
])('a query of %s is refused', async (_, query, reason) => {
  for (const answer of await race(10, () => guild.owner.graphql(query))) {
    expect(answer).toBeRefused('VALIDATION_FAILED');
    expect(answer.errors[0].message).toMatch(reason);
  }
});
