import { existsSync } from 'node:fs';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { systemContext } from '../domain/kernel/read';
import type { Services } from '../domain/kernel/services';
import { createShellSignInLink } from '../domain/people/accounts/sign-in-links';
import { SECOND } from '../platform/clock';
import { Database, inBackground } from '../platform/database/database';
import { lockAddress, reachHolder } from '../platform/database/embedded/folder-lock';
import { embeddedFolder } from '../platform/database/embedded/server';
import { explainRefusal } from '../platform/database/server';
import { AppError, StartupError } from '../platform/errors';
import { createStore, type FileStore } from '../platform/files/store';
import { createLog } from '../platform/log';
import type { Settings } from '../platform/settings';
import type { Report } from './backup/progress';
import { closeServices, openServices } from './services';

// Commands run from the server's shell. Only one process can open an embedded database, so while the server runs they
// are sent to it over the folder's lock, as a line of JSON, and it answers in lines of JSON.

type Request = { command: 'sign-in-link'; email?: string } | { command: 'backup'; file: string };
type Reply = { accepted: true } | { progress: string } | { result: string } | { error: string };

const ACCEPT_WITHIN_MS = 10 * SECOND;

const linkFor = (services: Services, email?: string) =>
  createShellSignInLink(systemContext(services), email).catch((error: unknown) => {
    throw error instanceof AppError ? new StartupError(error.message) : error;
  });

const backUp = (db: Database, store: FileStore, file: string, report: Report) =>
  inBackground(async () => (await import('./backup/back-up.js')).backUp(db, store, file, report));

async function answer(services: Services, socket: Socket, line: string): Promise<void> {
  const send = (reply: Reply) => void socket.write(`${JSON.stringify(reply)}\n`);
  try {
    const request = JSON.parse(line) as Request;
    send({ accepted: true });
    const result = await (request.command === 'backup'
      ? backUp(services.db, services.store, request.file, (progress) => send({ progress }))
      : linkFor(services, request.email));
    send({ result });
  } catch (error) {
    send({ error: (error as Error).message });
  }
  socket.end();
}

export function answerShell(services: Services): void {
  services.db.embedded?.lock.on('connection', (socket) => {
    socket.once('data', (line) => void answer(services, socket, line.toString()));
  });
}

/** Returns nothing if no process holds the data folder. */
async function askServer(settings: Settings, request: Request, report?: Report): Promise<string | undefined> {
  const { DATABASE_URL, DATA_DIR } = settings;
  if (DATABASE_URL) return undefined;
  if (!existsSync(embeddedFolder(DATA_DIR)))
    throw new StartupError(`There is no database in ${DATA_DIR}. Set DATA_DIR or DATABASE_URL.`);
  const server = await reachHolder(await lockAddress(DATA_DIR));
  if (!server) return undefined;

  const lines = createInterface(server);
  // The holder may be another command, or a server that is still starting.
  const unheard = setTimeout(() => lines.close(), ACCEPT_WITHIN_MS);
  server.on('close', () => lines.close()).write(JSON.stringify(request));
  try {
    for await (const line of lines) {
      clearTimeout(unheard);
      const reply = JSON.parse(line) as Reply;
      if ('progress' in reply) report?.(reply.progress);
      if ('error' in reply) throw new StartupError(reply.error);
      if ('result' in reply) return reply.result;
    }
    throw new StartupError(`The process that is using ${DATA_DIR} gave no answer. Try again.`);
  } finally {
    clearTimeout(unheard);
    server.destroy();
  }
}

/** Opens the database as it is, without migrating it, on one connection. */
async function withStorage(settings: Settings, work: (db: Database, store: FileStore) => Promise<string>) {
  const db = await Database.open({ ...settings, DATABASE_POOL_SIZE: 1 }, createLog('silent'));
  const store = createStore(settings);
  try {
    return await inBackground(() => work(db, store));
  } catch (error) {
    throw explainRefusal(error);
  } finally {
    await store.close();
    await db.close();
  }
}

export async function signInLinkCommand(settings: Settings, email?: string): Promise<string> {
  const link = await askServer(settings, { command: 'sign-in-link', email });
  if (link) return link;
  const services = await openServices(settings, { log: createLog('silent') });
  return linkFor(services, email).finally(() => closeServices(services));
}

export const backupCommand = async (settings: Settings, file: string, report: Report) =>
  (await askServer(settings, { command: 'backup', file }, report)) ??
  withStorage(settings, (db, store) => backUp(db, store, file, report));

export async function restoreCommand(settings: Settings, file: string, report: Report): Promise<string> {
  const { restore, verifyBackup } = await import('./backup/restore.js');
  const manifest = await verifyBackup(file, report);
  return withStorage(settings, (db, store) => restore(db, store, { file, manifest }, report));
}
