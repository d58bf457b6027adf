import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { type Server, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import type { PoolConfig } from 'pg';
import { makeDataFolder } from '../data-folder';
import { StartupError } from '../errors';
import { lockDataFolder } from './folder-lock';

export interface EmbeddedServer {
  connection: PoolConfig;
  /** Commands run in the server's shell reach the running process through this. */
  lock: Server;
  close(): Promise<void>;
}

/** That of the pinned PGlite, which cannot read the files of another. */
const POSTGRES_MAJOR = '19';

export const embeddedFolder = (dataDir: string) => path.join(dataDir, 'database');

/** Made beside its place and then renamed, so that a kill during the first start leaves no half-made database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}

async function open(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await create(folder);
  const major = (await readFile(path.join(folder, 'PG_VERSION'), 'utf8').catch(() => '')).trim();
  if (!major) throw new StartupError(`${folder} holds no database. Restore a backup, or move it away.`);
  if (major !== POSTGRES_MAJOR) {
    throw new StartupError(
      `${folder} is in the format of PostgreSQL ${major}, and this Guildhall embeds ${POSTGRES_MAJOR}. ` +
        'Run `guildhall backup` with the version that wrote it, then `guildhall restore` with this one.',
    );
  }
  return PGlite.create(folder);
}

/** `pg` only dials hosts and PostgreSQL's own socket names; this also reaches a named pipe. */
function socketTo(address: string): Socket {
  const socket = new Socket();
  const connect = socket.connect.bind(socket);
  return Object.assign(socket, { connect: () => connect(address) });
}

/** Runs PostgreSQL in this process, on the files in `dataDir`. */
export async function startEmbedded(dataDir: string): Promise<EmbeddedServer> {
  await makeDataFolder(dataDir);
  const lock = await lockDataFolder(dataDir);
  const db = await open(embeddedFolder(dataDir)).catch((error: unknown) => {
    lock.close();
    throw error;
  });

  // The socket asks for no password, so it lives in a folder that only this user can enter.
  const socketFolder = await mkdtemp(path.join(tmpdir(), 'guildhall-'));
  const socket = path.join(process.platform === 'win32' ? '\\\\?\\pipe' : '', socketFolder, 'database');
  const server = new PGLiteSocketServer({ db, path: socket, maxConnections: 2 });
  await server.start();

  return {
    // PGlite has one session, which two connections would corrupt. Callers wait their turn however long it takes.
    connection: { stream: () => socketTo(socket), user: 'postgres', max: 1, connectionTimeoutMillis: 0 },
    lock,
    async close() {
      await server.stop();
      await db.close();
      await rm(socketFolder, { recursive: true, force: true });
      lock.close();
    },
  };
}
