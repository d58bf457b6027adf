import type { IncomingMessage, Server } from 'node:http';
import { Readable } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import {
  createSourceEventStream,
  type ExecutionArgs,
  type ExecutionResult,
  OperationTypeNode,
} from 'graphql';
import { handleProtocols, makeServer } from 'graphql-ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { Context, type Origin } from '../../domain/kernel/context';
import type { Services } from '../../domain/kernel/services';
import { invalid } from '../../platform/errors';
import type { Urls } from '../../platform/settings';
import { USER_HEADER } from '../http/origin';
import { memoryFor, TIME_TO_READ_MS } from '../http/request-memory';
import { jsonIfLarge } from './answer-size';
import { operationFrom } from './documents';
import { toGraphqlErrors } from './errors';
import type { Operation } from './operation';
import { perform } from './perform';
import { theSchema } from './schema';
import { type Peer, serveSocket } from './socket-adapter';
import { MAX_BUFFERED_BYTES, prefixOfNext, sendNext, SocketSink } from './socket-sink';

const MAX_MESSAGE_BYTES = 2 * 1024 * 1024;
const MAX_OPERATIONS = 100;
const MAX_UNREAD_BYTES = 16 * MAX_BUFFERED_BYTES;
const GOING_AWAY = 1001;
/** Longer than any credential. */
const MAX_AUTHORIZATION_LENGTH = 1000;

interface Prepared extends ExecutionArgs {
  operation: Operation;
  contextValue: Context;
  variableValues: Record<string, unknown>;
  peer: Pick<Peer, 'socket' | 'request'>;
  id: string;
}

/** Ends when the stream does. The changes themselves go through the sink. */
function lifetimeOf(args: Prepared): AsyncIterableIterator<ExecutionResult> {
  const done = { done: true, value: undefined } as const;
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    async next() {
      const source = await createSourceEventStream(args);
      if (!(Symbol.asyncIterator in source))
        throw source.errors?.[0] ?? new Error('The subscription did not start.');
      await source[Symbol.asyncIterator]().next();
      return done;
    },
    return() {
      (args.contextValue.origin.sink as SocketSink).stop();
      return Promise.resolve(done);
    },
  };
}

/** Waits until the client has read its earlier answers, and cuts off one that does not. */
async function untilRead(socket: WebSocket): Promise<void> {
  const deadline = performance.now() + TIME_TO_READ_MS;
  while (socket.readyState === socket.OPEN && socket.bufferedAmount > MAX_UNREAD_BYTES) {
    if (performance.now() > deadline) socket.terminate();
    else await pause(20);
  }
}

/** Runs a query or a mutation, and sends its result while that is still paid for. The library only says that it ended. */
async function answer({ contextValue: ctx, operation, variableValues, peer, id }: Prepared) {
  const memory = (ctx.memory = memoryFor(ctx.services, peer.request));
  try {
    const { data, errors } = await perform(ctx, operation, variableValues);
    const result = { data, errors: errors?.flatMap((error) => toGraphqlErrors(error, ctx.services.log)) };
    const payload = await (jsonIfLarge(result) ?? JSON.stringify(result));
    if (peer.socket.bufferedAmount > MAX_UNREAD_BYTES) await untilRead(peer.socket);
    sendNext(peer.socket, prefixOfNext(id), payload);
    return Readable.from([]);
  } finally {
    memory.close();
    // The library keeps the context until the client has read the answer, and its readers hold all that was read.
    ctx.readers.clear();
  }
}

/** The parameters are kept for as long as the socket is open, and anyone may send 2 MB of them. */
function keepOnlyIdentity(params: Record<string, unknown> = {}): void {
  const kept = {
    authorization: params.authorization ?? params.Authorization,
    [USER_HEADER]: params[USER_HEADER],
  };
  for (const key of Object.keys(params)) Reflect.deleteProperty(params, key);
  for (const [key, given] of Object.entries(kept))
    if (typeof given === 'string') params[key] = structuredClone(given.slice(0, MAX_AUTHORIZATION_LENGTH));
}

function isOnCdnHost(host: string | undefined, urls: Urls): boolean {
  const cdn = new URL(urls.cdn).host;
  return host === cdn && cdn !== new URL(urls.base).host;
}

/** Serves `graphql-transport-ws` at `/graphql`. Returns what closes every socket. */
export function serveWebSockets(
  server: Server,
  services: Services,
  originOf: (request: IncomingMessage) => Origin,
) {
  const { log } = services;
  const sockets = new WebSocketServer({
    server,
    path: '/graphql',
    handleProtocols,
    maxPayload: MAX_MESSAGE_BYTES,
    // A CDN's own host serves its paths and nothing else.
    verifyClient: ({ req }: { req: IncomingMessage }) => !isOnCdnHost(req.headers.host, services.urls),
  });

  const protocol = makeServer<Record<string, unknown>, Peer>({
    onConnect: ({ connectionParams }) => keepOnlyIdentity(connectionParams),
    async onSubscribe(
      { extra: { socket, request, keep }, connectionParams, subscriptions },
      id,
      { query, operationName, variables },
    ) {
      // Answers to queries pass no sink, so a client that asks without reading is cut off here.
      if (socket.bufferedAmount > MAX_UNREAD_BYTES) socket.terminate();
      try {
        if (Object.keys(subscriptions).length > MAX_OPERATIONS)
          throw invalid('socket', `may run ${MAX_OPERATIONS} operations at a time`);
        const origin = originOf(request);
        // Read before the next message arrives, whose weight it would then give.
        const { address, weight } = origin;
        const operation = await keep(operationFrom(query, operationName));
        const variableValues = variables ?? {};
        operation.check(variableValues);

        const given = connectionParams?.authorization;
        const isStream = operation.definition.operation === OperationTypeNode.SUBSCRIPTION;
        const contextValue = new Context(services, {
          address,
          weight,
          sameOrigin: origin.sameOrigin,
          authorization: typeof given === 'string' ? given : origin.authorization,
          // Any site can open a socket that carries the cookie.
          session: origin.sameOrigin ? origin.session : undefined,
          expectedUserId: connectionParams?.[USER_HEADER] as string | undefined,
          sink: isStream
            ? new SocketSink({ socket, tcp: request.socket, log }, id, operation, variableValues)
            : undefined,
        });
        return {
          schema: theSchema(),
          document: operation.document,
          operationName,
          operation,
          variableValues,
          contextValue,
          peer: { socket, request },
          id,
        } satisfies Prepared;
      } catch (error) {
        return toGraphqlErrors(error, log);
      }
    },
    subscribe: (args) => lifetimeOf(args as Prepared),
    execute: (args) => answer(args as Prepared),
    onError: (_ctx, _id, _payload, errors) =>
      errors.flatMap((error) => toGraphqlErrors(error, log)).map((error) => error.toJSON()),
  });
  sockets.on('connection', (socket, request) => serveSocket(protocol, socket, request, log));
  // These are the HTTP server's errors, which it reports itself.
  sockets.on('error', () => undefined);

  return () => {
    for (const socket of sockets.clients) socket.close(GOING_AWAY, 'Going away');
    return new Promise((resolve) => sockets.close(resolve));
  };
}
