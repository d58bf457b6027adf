import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A relay in front of the tests' PostgreSQL, which can be cut or fall silent without troubling other tests. */
export async function databaseLine(databaseUrl) {
  const target = new URL(databaseUrl);
  const sockets = new Set();
  let silent = false;

  const relay = createServer((near) => {
    const far = connect(Number(target.port || 5432), target.hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('data', (chunk) => to.write(chunk)).on('error', () => {});
      from.on('close', () => sockets.delete(from) && to.destroy());
      if (silent) from.pause();
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const { port } = relay.address();

  return {
    url: Object.assign(new URL(target), { host: `127.0.0.1:${port}` }).href,
    cut() {
      relay.close();
      for (const socket of sockets) socket.destroy();
    },
    silence() {
      silent = true;
      for (const socket of sockets) socket.pause();
    },
    async mend() {
      silent = false;
      for (const socket of sockets) socket.resume();
      if (!relay.listening) await once(relay.listen(port, '127.0.0.1'), 'listening');
    },
  };
}
