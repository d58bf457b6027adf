import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Services } from '../domain/kernel/services';
import { firstStart, type Welcome } from '../domain/workflows/first-start';
import { SECOND } from '../platform/clock';
import { StartupError } from '../platform/errors';
import { type Settings, urlsOf } from '../platform/settings';
import { Background } from './background';
import { startApollo } from './graphql/apollo';
import { serveWebSockets } from './graphql/websocket';
import { createApp } from './http/app';
import { originOf } from './http/origin';
import { closeServices, openServices, type Overrides } from './services';
import { answerShell } from './shell-link';

export interface RunningNode {
  services: Services;
  background: Background;
  port: number;
  /** Present on the very first start. */
  welcome?: Welcome;
  stop(): Promise<void>;
}

const DRAIN_MS = 10 * SECOND;

function listen(server: Server, { HOST, PORT }: Settings): Promise<number> {
  return new Promise((resolve, reject) => {
    server.once('error', ({ code }: NodeJS.ErrnoException) => {
      reject(new StartupError(`Cannot listen on HOST ${HOST} and PORT ${PORT}: ${code}.`));
    });
    server.listen(PORT, HOST, () => resolve((server.address() as AddressInfo).port));
  });
}

/** Lets requests in flight finish, for a while. */
async function drain(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const idle = setInterval(() => server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(idle);
  clearTimeout(deadline);
}

/** Starts one node: the one place where HTTP, WebSocket and background work are wired together. */
export async function startNode(settings: Settings, overrides: Overrides = {}): Promise<RunningNode> {
  const services = await openServices(settings, overrides);
  const undo: (() => unknown)[] = [() => closeServices(services)];
  const stop = async () => {
    for (const step of undo.splice(0).reverse()) await step();
  };

  try {
    const apollo = await startApollo(services.log);
    undo.push(() => apollo.stop());
    const background = new Background(services);
    undo.push(() => background.stop());

    const app = createApp(services, apollo);
    let ready: () => void = () => undefined;
    let starting: Promise<void> | undefined = new Promise((resolve) => (ready = resolve));
    const server = createServer((request, response) => {
      if (starting) void starting.then(() => void app(request, response));
      else void app(request, response);
    });
    // The port is taken before the first start, so that its one-time key is not lost to a port in use.
    const port = await listen(server, settings);
    undo.push(() => drain(server));
    Object.assign(services.urls, urlsOf(settings, port));
    undo.push(serveWebSockets(server, services, (request) => originOf(request, services.urls)));

    services.streams.start();
    await services.wakeUps.listen();
    const welcome = await firstStart(services);
    await background.start();
    answerShell(services);
    starting = undefined;
    ready();
    return { services, background, port, welcome, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
