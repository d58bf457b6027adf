import type { Socket } from 'node:net';
import { Kind, print, visit } from 'graphql';
import type { WebSocket } from 'ws';
import type { Context } from '../../domain/kernel/context';
import type { Payload, Sink } from '../../domain/kernel/streams/subscriber';
import type { Log } from '../../platform/log';
import { digest } from '../../platform/secrets';
import { jsonIfLarge } from './answer-size';
import { toResult } from './errors';
import type { Operation } from './operation';
import type { Variables } from './variables';

/** The most that waits to be sent to one client, beside the message that crosses the line. */
export const MAX_BUFFERED_BYTES = 256 * 1024;
export const TRY_AGAIN_LATER = 1013;

/** What decides a result: the selection and the variables used in it, but not where the stream starts. */
function shapeOf({ document, definition }: Operation, variables: Variables): string {
  const rootFields = new Set(definition.selectionSet.selections);
  const used = new Map<string, unknown>();
  const selection = visit(document, {
    [Kind.VARIABLE_DEFINITION]: (node) => (node.defaultValue ? false : null),
    [Kind.FIELD]: (node) => (rootFields.has(node) ? { ...node, arguments: [] } : undefined),
    [Kind.VARIABLE]: ({ name }) => void used.set(name.value, variables[name.value]),
  });
  return digest(JSON.stringify([definition.name?.value, print(selection), [...used]]));
}

/** A longer payload is not copied for each of its recipients. */
const MAX_COPIED = 16_000;

export const prefixOfNext = (id: string) => `{"id":${JSON.stringify(id)},"type":"next","payload":`;

/** Bytes go out as a fragment of the message, as they are. */
export function sendNext(socket: WebSocket, prefix: string, payload: Payload): void {
  if (socket.readyState !== socket.OPEN) return;
  if (typeof payload === 'string') return socket.send(`${prefix}${payload}}`);
  socket.send(prefix, { fin: false });
  socket.send(payload, { fin: false });
  socket.send('}');
}

/** Writes a subscription's `next` messages itself, so that a payload shared by many is serialised once. */
export class SocketSink implements Sink {
  readonly shape: string;
  private readonly stopping = new AbortController();
  readonly signal = this.stopping.signal;
  private readonly prefix: string;

  constructor(
    private readonly connection: { socket: WebSocket; tcp: Socket; log: Log },
    id: string,
    private readonly operation: Operation,
    private readonly variables: Variables,
  ) {
    this.shape = shapeOf(operation, variables);
    this.prefix = prefixOfNext(id);
  }

  async render(root: object, ctx: Context): Promise<Payload> {
    const answer = toResult(await this.operation.run(ctx, this.variables, root), this.connection.log);
    const json = jsonIfLarge(answer) ?? JSON.stringify(answer);
    return typeof json === 'string' && json.length > MAX_COPIED ? Buffer.from(json) : json;
  }

  send(rendered: Payload): void {
    sendNext(this.connection.socket, this.prefix, rendered);
  }

  isCongested(): boolean {
    return this.connection.socket.bufferedAmount > MAX_BUFFERED_BYTES;
  }

  onDrain(callback: () => void): void {
    this.connection.tcp.once('drain', callback);
  }

  drop(): void {
    this.stop();
    this.connection.socket.close(TRY_AGAIN_LATER, 'Too slow. Resume from the last cursor.');
  }

  stop(): void {
    this.stopping.abort();
  }
}
