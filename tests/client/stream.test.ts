import { once } from 'node:events';
import { createServer } from 'node:http';
import { runInThisContext } from 'node:vm';
import WebSocket, { WebSocketServer } from 'ws';
import { followChanges } from '../../src/client/stream';
import { until } from '../support/waiting';

// The service here is a stand-in that falls silent, as one does behind a proxy that has dropped the connection.

let server, peers, sockets, aborter;
beforeEach(async () => {
  [server, peers, sockets, aborter] = [createServer(), [], [], new AbortController()];
  server.on('connection', (peer) => peers.push(peer));
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterEach(() => {
  jest.restoreAllMocks().useRealTimers();
  for (const peer of peers) peer.destroy();
  server.close();
});

class Watched extends WebSocket {
  constructor(...args) {
    super(...args);
    sockets.push(this);
  }
}

function follow(onChange = () => {}) {
  const endpoint = { url: `http://127.0.0.1:${server.address().port}`, WebSocket: Watched };
  return followChanges(endpoint, { guildId: 'g', after: '' }, aborter.signal, { onOpen() {}, onChange });
}

async function subscriber() {
  const [socket] = await once(new WebSocketServer({ server }), 'connection');
  await once(socket, 'message');
  socket.send(JSON.stringify({ type: 'connection_ack' }));
  const { id } = JSON.parse((await once(socket, 'message'))[0]);
  return { socket, id };
}

test.each([
  ['before it is open', () => once(server, 'upgrade')],
  ['once it is open', async () => (await subscriber()).socket.pause()],
])('stopping leaves no socket to keep Node alive, if the other end is silent %s', async (_, fallSilent) => {
  const following = follow();
  await fallSilent();
  aborter.abort();
  expect(await following).toBe('stopped');
  await until(() => sockets[0].readyState === WebSocket.CLOSED, 5000);
});

test('a connection that dies between a change and the answer to a ping is given up', async () => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
  // The client is loaded by Node, and so has Node's timers.
  for (const name of ['setTimeout', 'clearTimeout'])
    jest.spyOn(runInThisContext('globalThis'), name).mockImplementation(globalThis[name]);
  let failure;
  const changed = new Promise((resolve) => follow(resolve).catch((error) => (failure = error)));
  const { socket, id } = await subscriber();
  jest.advanceTimersByTime(15_000);
  await once(socket, 'message');
  socket.send(JSON.stringify({ type: 'next', id, payload: { data: { changes: {} } } }));
  await changed;
  await jest.advanceTimersByTimeAsync(60_000);
  expect(failure?.name).toBe('UnreachableError');
});
