import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Express } from 'express';
import type { Services } from '../domain/kernel/services';
import { firstStart, type Welcome } from '../domain/workflows/first-start';
import { SECOND } from '../platform/clock';
import { makeDataFolder } from '../platform/data-folder';
import { StartupError } from '../platform/errors';
import { type Settings, urlsOf } from '../platform/settings';
import { zoneDataWarning } from '../platform/zone-data';
import { Background } from './background';
import { startApollo } from './graphql/apollo';
import { serveWebSockets } from './graphql/websocket';
import { createApp, createWorkerApp } from './http/app';
import { serveUnderBasePath } from './http/base-path';
import { ConnectionBursts } from './http/connection-bursts';
import { type ConnectionLimits, Connections, SERVER_OPTIONS } from './http/connections';
import { messageClassesOf } from './http/message-classes';
import { originOf } from './http/origin';
import { closeServices, openServices, type Overrides } from './services';
import { answerShell } from './shell';

export interface NodeOptions extends Overrides {
  /** A node both serves the API and does the background work, unless it is given one of the two. */
  role?: 'api' | 'worker';
  /** Where a worker serves its health and metrics. Without it, it listens nowhere. */
  workerPort?: number;
  connectionLimits?: Partial<ConnectionLimits>;
}

export interface RunningNode {
  services: Services;
  background: Background;
  port?: number;
  /** Present on the very first start. */
  welcome?: Welcome;
  stop(): Promise<void>;
}

type Step = () => unknown;

const DRAIN_MS = 10 * SECOND;

function listen(server: Server, host: string, port: number): Promise<number> {
  return new Promise((resolve, reject) => {
    server.once('error', ({ code }: NodeJS.ErrnoException) => {
      reject(new StartupError(`Cannot listen on HOST ${host} and PORT ${port}: ${code}.`));
    });
    server.listen({ host, port, backlog: 4096 }, () => resolve((server.address() as AddressInfo).port));
  });
}

/** Takes the port at once, and keeps requests waiting until `open` is called. */
async function startListener(app: Express, host: string, port: number, options: NodeOptions) {
  let waiting: Step[] | undefined = [];
  const server = createServer({ ...SERVER_OPTIONS, ...messageClassesOf(app) }, (request, response) => {
    if (!connections.admit(request, response)) return;
    if (waiting) waiting.push(() => app(request, response));
    else bursts.serve(request.socket, () => void app(request, response));
  });
  const bursts = new ConnectionBursts(server);
  const connections = new Connections(server, options.connectionLimits);
  return {
    server,
    port: await listen(server, host, port),
    open() {
      for (const serve of waiting ?? []) serve();
      waiting = undefined;
    },
    close: () => connections.drain(waiting ? 0 : DRAIN_MS),
  };
}

/** Starts one node: the one place where HTTP, WebSocket and background work are wired together. */
export async function startNode(settings: Settings, options: NodeOptions = {}): Promise<RunningNode> {
  const { role, workerPort } = options;
  if (role && !settings.DATABASE_URL)
    throw new StartupError(
      'Separate roles need DATABASE_URL: only one process can open the embedded database.',
    );

  await makeDataFolder(settings.DATA_DIR);
  const services = await openServices(settings, options);
  const background = new Background(services);
  // Requests, sockets and jobs wind down side by side. Then what they were using is closed.
  const drains: Step[] = [() => background.stop()];
  const closes: Step[] = [() => closeServices(services)];
  let stopping: Promise<void> | undefined;
  const stop = () =>
    (stopping ??= Promise.allSettled(drains.map((drain) => drain())).then(async () => {
      for (const close of closes) await close();
    }));

  async function listenAs(app: Express, port: number) {
    const listener = await startListener(app, settings.HOST, port, options);
    drains.push(listener.close);
    return listener;
  }

  async function serveApi() {
    const apollo = await startApollo(services.log);
    closes.unshift(() => apollo.stop());
    const listener = await listenAs(createApp(services, apollo), settings.PORT);
    Object.assign(services.urls, urlsOf(settings, listener.port));
    serveUnderBasePath(listener.server, services.urls);
    drains.push(serveWebSockets(listener.server, services, (request) => originOf(request, services.urls)));
    services.streams.start();
    return listener;
  }

  const serveHealth = () =>
    workerPort === undefined ? undefined : listenAs(createWorkerApp(services), workerPort);

  try {
    // The port is taken before the first start, so that its one-time key is not lost to a port in use.
    const listener = await (role === 'worker' ? serveHealth() : serveApi());
    await services.wakeUps.listen();
    const storeFault = await services.store.findFault?.();
    for (const warning of [storeFault, zoneDataWarning(services.clock.now())])
      if (warning) services.log.warn(warning);
    const welcome = await firstStart(services);
    if (role !== 'api') await background.start();
    answerShell(services);
    listener?.open();
    return { services, background, port: listener?.port, welcome, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
