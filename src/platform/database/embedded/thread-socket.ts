import { Duplex } from 'node:stream';
import type { PoolConfig } from 'pg';

/** What `pg` takes for a socket. It writes a statement's messages together, and they reach `send` as one. */
export class ThreadSocket extends Duplex {
  constructor(private readonly send: (bytes: Uint8Array) => void) {
    super();
  }

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    try {
      // A copy, since a small buffer is a view of a shared pool, all of which would be sent.
      this.send(new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk))));
    } catch (error) {
      return done(error as Error);
    }
    done();
  }

  override _final(done: () => void): void {
    this.push(null);
    done();
  }

  // Answers are pushed as they come, and there is no network to dial or tune.
  override _read = () => undefined;
  connect = () => process.nextTick(() => this.emit('connect'));
  setNoDelay = () => this;
  setKeepAlive = () => this;
  ref = () => this;
  unref = () => this;
}

/** PGlite has one session, so there is one connection. Callers wait their turn however long it takes. */
export const poolOver = (stream: () => ThreadSocket): PoolConfig => ({
  stream,
  user: 'postgres',
  max: 1,
  connectionTimeoutMillis: 0,
});
