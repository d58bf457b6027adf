import { once } from 'node:events';
import { connect } from 'node:net';

/** A bare connection to a test's own server. It collects `text` unless paused, and notes when it is `closed`. */
export async function rawSocket(server) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.text = '';
  socket.on('data', (chunk) => (socket.text += chunk)).on('error', () => {});
  await once(socket, 'connect');
  return socket;
}

export const requestHead = (line, headers = {}) =>
  [
    `${line} HTTP/1.1`,
    'host: localhost',
    ...Object.entries(headers).map((pair) => pair.join(': ')),
    '',
    '',
  ].join('\r\n');
