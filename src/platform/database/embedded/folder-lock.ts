import { realpath, rm } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { StartupError } from '../../errors';
import { digest } from '../../secrets';

/** A socket's path holds about 100 bytes, so a deep folder's lock goes to the temporary folder under a hash. */
export async function lockAddress(dataDir: string): Promise<string> {
  const folder = await realpath(dataDir);
  const name = `guildhall-${digest(folder).slice(0, 16)}`;
  if (process.platform === 'win32') return `\\\\?\\pipe\\${name}`;
  const inside = path.join(folder, 'lock');
  return Buffer.byteLength(inside) < 100 ? inside : path.join(tmpdir(), name);
}

/** Connects to the process that holds the folder, if one is alive. */
export const reachHolder = (address: string) =>
  new Promise<Socket | undefined>((resolve) => {
    const socket = connect(address, () => resolve(socket)).on('error', () => resolve(undefined));
  });

const listen = (server: Server, address: string) =>
  new Promise<boolean>((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) =>
      error.code === 'EADDRINUSE'
        ? resolve(false)
        : reject(new StartupError(`Bad setting: DATA_DIR: cannot make the lock ${address} (${error.code}).`)),
    );
    const mask = process.umask(0o077);
    server.listen(address, () => resolve(true));
    process.umask(mask);
  });

/**
 * Keeps a second process out of the data folder by listening on a socket that only this user can reach. Unlike a
 * lock file, it stays held however long the process is busy, and is known to be stale the moment the process dies.
 */
export async function lockDataFolder(dataDir: string): Promise<Server> {
  const address = await lockAddress(dataDir);
  const server = createServer((socket) =>
    socket
      .on('error', () => undefined)
      .unref()
      .resume(),
  ).unref();
  if (await listen(server, address)) return server;

  const holder = await reachHolder(address);
  holder?.destroy();
  if (!holder) {
    await rm(address, { force: true });
    if (await listen(server, address)) return server;
  }
  throw new StartupError(`Another Guildhall process is using the data folder ${dataDir}.`);
}
