import { once } from 'node:events';
import { Socket, type SocketConnectOpts } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { MINUTE, SECOND } from '../clock';

export type Verdict =
  | { status: 'CLEAN' }
  | { status: 'INFECTED'; signature: string }
  /** The scanner will never judge this file as it is set up, so trying again is no use. */
  | { status: 'FAILED'; problem: string };

/** No connection could be made, which says nothing about the file. */
export class ScannerAway extends Error {}

export interface Scanner {
  isReady(): Promise<boolean>;
  /** Rejects when there is no verdict this time. */
  scan(bytes: AsyncIterable<Uint8Array>, signal?: AbortSignal): Promise<Verdict>;
}

const CONNECT_MS = 2 * SECOND;
/** clamd is silent while it scans, by default for two minutes at most. */
const SCAN_MS = 3 * MINUTE;
const MAX_ANSWER = 1000;

function targetOf(address: string): SocketConnectOpts {
  const [, host, port] = /^\[?([^/]*?)\]?:(\d+)$/.exec(address) ?? [];
  return port ? { host: host || undefined, port: Number(port) } : { path: address };
}

/** Each chunk is led by its length, and a length of zero ends the stream. */
async function* instream(bytes: AsyncIterable<Uint8Array>) {
  yield 'zINSTREAM\0';
  for await (const chunk of bytes) {
    if (chunk.length === 0) continue;
    const length = Buffer.alloc(4);
    length.writeUInt32BE(chunk.length);
    yield Buffer.concat([length, chunk]);
  }
  yield Buffer.alloc(4);
}

/**
 * clamd answers and hangs up in the middle of a stream that is too long for it. An ordinary socket would end at the
 * write that then fails, with the answer unread. This one ends when its reading does.
 */
class ListeningSocket extends Socket {
  override _write(chunk: unknown, encoding: BufferEncoding, done: () => void): void {
    super._write(chunk, encoding, () => done());
  }

  override _writev(chunks: { chunk: unknown; encoding: BufferEncoding }[], done: () => void): void {
    super._writev?.(chunks, () => done());
  }
}

function answerOn(socket: Socket): Promise<string> {
  return new Promise((resolve, reject) => {
    let text = '';
    socket.setEncoding('utf8').on('data', (part: string) => {
      text += part;
      if (text.includes('\0') || text.length > MAX_ANSWER) resolve(text.split('\0', 1).join().trim());
    });
    socket.on('close', () => reject(socket.errored ?? new Error('clamd hung up without an answer.')));
  });
}

function verdictOf(answer: string): Verdict {
  if (answer === 'stream: OK') return { status: 'CLEAN' };
  if (/^INSTREAM size limit exceeded|^stream: Heuristics\.Limits\.Exceeded/.test(answer))
    return { status: 'FAILED', problem: `The file is past a limit of the scanner: ${answer}` };
  const signature = /^stream: (.+) FOUND$/.exec(answer)?.[1];
  if (signature) return { status: 'INFECTED', signature };
  throw new Error(`clamd answered: ${answer.slice(0, 200)}`);
}

/** A clamd at `host:port` or on a Unix socket. */
export class Clamd implements Scanner {
  constructor(private readonly address: string) {}

  async isReady(): Promise<boolean> {
    return (await this.ask(['zPING\0'], CONNECT_MS).catch(() => undefined)) === 'PONG';
  }

  async scan(bytes: AsyncIterable<Uint8Array>, signal?: AbortSignal): Promise<Verdict> {
    return verdictOf(await this.ask(instream(bytes), SCAN_MS, signal));
  }

  private async ask(
    command: Iterable<string> | AsyncIterable<string | Buffer>,
    patienceMs: number,
    signal?: AbortSignal,
  ): Promise<string> {
    const socket = new ListeningSocket({ signal }).setTimeout(CONNECT_MS).connect(targetOf(this.address));
    socket.on('timeout', () => socket.destroy(new Error('clamd did not answer in time.')));
    // The error is read off the socket when it closes.
    socket.on('error', () => undefined);
    try {
      await once(socket, 'connect').catch((cause: unknown) => {
        throw new ScannerAway('The scanner is not reachable.', { cause });
      });
      socket.setTimeout(patienceMs);
      const answer = answerOn(socket);
      pipeline(command, socket, { end: false }).catch((error: Error) => socket.destroy(error));
      return await answer;
    } finally {
      socket.destroy();
    }
  }
}
