import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Clamd } from '../../src/platform/files/scanner';
import { Daemon, freePorts, scratchFolder } from './daemon';

/** Harmless text that the tests' one signature matches. */
export const MARKER = 'guildhall-test-marker-5f1c9a7e';
export const SIGNATURE = 'Test.Marker.UNOFFICIAL';

/**
 * A real clamd that knows one signature, on a Unix socket (`env`) and a loopback port (`tcpAddress`). `configure`
 * sets options for its next start.
 */
export async function startClamd(program, options = {}) {
  const folder = await scratchFolder('clamd');
  const [signatures, socket, file] = ['signatures', 'clamd.sock', 'clamd.conf'].map((name) =>
    path.join(folder, name),
  );
  const [port] = await freePorts(1);
  await mkdir(signatures);
  await writeFile(
    path.join(signatures, 'test.ndb'),
    `Test.Marker:0:*:${Buffer.from(MARKER).toString('hex')}\n`,
  );

  function configure(more) {
    const all = {
      DatabaseDirectory: signatures,
      TemporaryDirectory: folder,
      LocalSocket: socket,
      TCPAddr: '127.0.0.1',
      TCPSocket: port,
      Foreground: 'yes',
      AlertExceedsMax: 'yes',
      ...more,
    };
    return writeFile(
      file,
      Object.entries(all).map((option) => `${option.join(' ')}\n`),
    );
  }
  await configure(options);
  const clamd = new Daemon({
    program,
    args: ['--config-file', file],
    folder,
    env: { CLAMD_ADDRESS: socket },
    isReady: () => new Clamd(socket).isReady(),
  });
  return Object.assign(await clamd.start(), { configure, tcpAddress: `127.0.0.1:${port}` });
}
