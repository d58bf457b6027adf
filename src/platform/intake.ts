import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import { SECOND } from './clock';
import { AppError, invalid, rateLimited } from './errors';
import { loopTurn } from './loop-turns';
import { MB, weightOfBody } from './weight';

// Bodies and WebSocket messages are kept whole until they end. Each has a limit; this bounds them all together.
// From then on they count against their request's `MemoryAccount`.

const MAX_HELD_BYTES = 64 * MB;
/** Reading and parsing more than this takes long enough to wait for a turn. */
const LARGE_BYTES = 64 * 1024;
/** The header and mask of a client's control frame. */
const CONTROL_FRAME_BYTES = 6;

const holders = new Set<Holder>();
let held = 0;

class Holder {
  bytes = 0;

  constructor(private readonly evict: () => void) {}

  /** When there is no room the largest goes, so that ordinary requests are always served. */
  add(bytes: number): void {
    holders.add(this);
    this.bytes += bytes;
    held += bytes;
    while (held > MAX_HELD_BYTES) {
      const largest = [...holders].reduce((a, b) => (b.bytes > a.bytes ? b : a));
      largest.release();
      largest.evict();
    }
  }

  release(): void {
    holders.delete(this);
    held -= this.bytes;
    this.bytes = 0;
  }
}

const weights = new WeakMap<IncomingMessage, number>();

/** That of the request's body or, if it opened a WebSocket, of the latest message. */
export const weightReceived = (request: IncomingMessage) => weights.get(request) ?? 0;

export const noteReceived = (request: IncomingMessage, body: Buffer) =>
  void weights.set(request, weightOfBody(body));

export const tooLarge = (limit: number) =>
  new AppError('PAYLOAD_TOO_LARGE', `The body is larger than ${limit / MB} MB.`);

/** Is given each chunk of a body in turn, and returns what to keep of it. It may throw a refusal. */
export type Sieve = (chunk: Buffer) => Buffer;

/** Reads a request's body, of `limit` bytes at most. */
export function receiveBody(request: IncomingMessage, limit: number, sieve?: Sieve): Promise<Buffer> {
  const { 'content-length': length, 'transfer-encoding': chunked } = request.headers;
  if (Number(length) > limit) return Promise.reject(tooLarge(limit));
  return chunked || Number(length) > LARGE_BYTES
    ? turnOf(request).then(() => collect(request, limit, sieve))
    : collect(request, limit, sieve);
}

const turnOf = ({ headers }: IncomingMessage) => loopTurn(headers.authorization ?? headers.cookie ?? '');

function collect(request: IncomingMessage, limit: number, sieve?: Sieve): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let received = 0;
    const holder = new Holder(() => end(rateLimited('Too many large bodies are arriving at once.', SECOND)));
    const cutOff = () => end(invalid('body', 'was cut off'));

    function take(chunk: Buffer): void {
      if ((received += chunk.length) > limit) return end(tooLarge(limit));
      try {
        const kept = sieve?.(chunk) ?? chunk;
        chunks.push(kept);
        // A small body that came whole waits for nothing.
        if (!request.complete || received > LARGE_BYTES) holder.add(kept.length);
      } catch (refusal) {
        end(refusal as AppError);
      }
    }

    function arrive(): void {
      request.off('close', cutOff);
      if (holder.bytes <= LARGE_BYTES) end();
      // While it waits it may be evicted, which leaves it no bytes.
      else void turnOf(request).then(() => holder.bytes > 0 && end());
    }

    function end(error?: AppError): void {
      request.off('data', take).off('end', arrive).off('close', cutOff);
      holder.release();
      const arrived = chunks.splice(0);
      if (error) return reject(error);
      const body = Buffer.concat(arrived);
      noteReceived(request, body);
      resolve(body);
    }

    if (request.destroyed) cutOff();
    else request.on('data', take).on('end', arrive).on('close', cutOff);
  });
}

/** Counts what a WebSocket has sent towards its next message. */
export function meterMessages(socket: WebSocket, request: IncomingMessage): void {
  const holder = new Holder(() => socket.terminate());
  const discount = ({ length }: Buffer) => holder.add(-Math.min(holder.bytes, length + CONTROL_FRAME_BYTES));
  request.socket.prependListener('data', ({ length }: Buffer) => holder.add(length));
  socket.on('ping', discount).on('pong', discount);
  socket.on('message', (message: Buffer) => noteReceived(request, message));
  socket.on('message', () => holder.release()).on('close', () => holder.release());
}
