import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { createShellSignInLink } from '../domain/accounts/sign-in-links';
import { systemContext } from '../domain/kernel/read';
import type { Services } from '../domain/kernel/services';
import { lockAddress, reachHolder } from '../platform/database/folder-lock';
import { StartupError } from '../platform/errors';
import { createLog } from '../platform/log';
import type { Settings } from '../platform/settings';
import { closeServices, openServices } from './services';

// Only one process can open an embedded database, so while the server runs the shell asks it, over the folder's lock.

type Answer = { url: string } | { error: string };

const linkFor = (services: Services, email?: string): Promise<Answer> =>
  createShellSignInLink(systemContext(services), email).then(
    (url) => ({ url }),
    (error: unknown) => ({ error: (error as Error).message }),
  );

export function answerShell(services: Services): void {
  services.db.embedded?.lock.on('connection', (socket) => {
    socket.once('data', (line) => {
      void linkFor(services, line.toString().trim()).then((answer) => socket.end(JSON.stringify(answer)));
    });
  });
}

async function ask(settings: Settings, email?: string): Promise<Answer> {
  const embedded = !settings.DATABASE_URL;
  if (embedded && !existsSync(settings.DATA_DIR))
    return { error: `There is no data folder at ${settings.DATA_DIR}. Set DATA_DIR.` };
  const server = embedded && (await reachHolder(await lockAddress(settings.DATA_DIR)));
  if (server) {
    server.write(`${email ?? ''}\n`);
    return JSON.parse(await text(server)) as Answer;
  }
  const services = await openServices(settings, { log: createLog('silent') });
  return linkFor(services, email).finally(() => closeServices(services));
}

export async function shellSignInLink(settings: Settings, email?: string): Promise<string> {
  const answer = await ask(settings, email);
  if ('error' in answer) throw new StartupError(answer.error);
  return answer.url;
}
