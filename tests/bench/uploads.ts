import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { race } from '../support/waiting';
import { ask, newBoard } from './boards';
import { options, report } from './measure';
import { install, startProduct } from './servers';

const SIZE = 100_000_000;
const CHUNK = randomBytes(100_000);

async function* multipart() {
  yield Buffer.from('--edge\r\ncontent-disposition: form-data; name="file"; filename="large.bin"\r\n\r\n');
  for (let sent = 0; sent < SIZE; sent += CHUNK.length) yield CHUNK;
  yield Buffer.from('\r\n--edge--\r\n');
}

/** What eight uploads at once add to a new process's resident memory at its highest, in MB. */
async function round(site, board) {
  const server = await startProduct(site.env);
  const headers = {
    authorization: board.caller.authorization,
    'content-type': 'multipart/form-data; boundary=edge',
  };
  const path = `/consumer/v1${board.path}/files/upload`;
  const { rss: before } = await server.probe();

  let files;
  let peak = before;
  const sending = race(8, () =>
    ask(server, { method: 'POST', path, headers, body: multipart(), duplex: 'half' }),
  );
  void sending.catch(() => []).then((answers) => (files = answers));
  while (!files) peak = Math.max(peak, (await pause(20).then(server.probe)).rss);
  assert.deepEqual(
    (await sending).map(({ size }) => size),
    Array(8).fill(SIZE),
  );

  await server.stop();
  return (peak - before) / 2 ** 20;
}

export async function uploads() {
  const site = await install();
  const board = await newBoard(site);
  await site.product.stop();
  const added = [];
  while (added.length < options.rounds) added.push(await round(site, board));
  report('Eight 100 MB uploads at once, memory added', ' MB', added, { atMost: 150 });
}
