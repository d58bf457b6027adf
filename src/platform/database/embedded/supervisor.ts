import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Worker } from 'node:worker_threads';
import { SECOND } from '../../clock';
import { StartupError } from '../../errors';
import type { Log } from '../../log';
import { startThread } from '../../threads';
import type { DiskSpace } from './disk-space';
import type { FromThread, ThreadData, ToThread } from './messages';
import { ThreadSocket } from './thread-socket';

declare const WebAssembly: { compile(bytes: Uint8Array): Promise<object> };

const WASM_FILE = path.join(path.dirname(require.resolve('@electric-sql/pglite')), 'pglite.wasm');
const RETRY_START_MS = 2 * SECOND;
/** PostgreSQL cannot see how deep the thread's own stack is, and running out of that is a crash. */
const resourceLimits = { stackSizeMb: 64 };

/** Kept here, so that a later thread gets the code that earlier ones have optimised. */
let compiled: Promise<object> | undefined;

/** The code is that of a PostgreSQL which cannot be connected to for now. */
const away = () => Object.assign(new Error('The embedded database has stopped.'), { code: '57P03' });

/** Keeps the database's thread running. When one dies, its callers fail at once and another recovers from the log. */
export class Supervisor {
  private thread?: Worker;
  private ended: Promise<unknown> = Promise.resolve();
  private retry?: NodeJS.Timeout;
  private socket?: ThreadSocket;
  private connectionId = 0;
  private closing = false;

  constructor(
    private readonly folder: string,
    private readonly disk: DiskSpace,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    const wasm = await (compiled ??= readFile(WASM_FILE).then((bytes) => WebAssembly.compile(bytes)));
    await this.spawn({ folder: this.folder, wasm });
  }

  /** There is one session, which a new connection takes from the one before. */
  connect(): ThreadSocket {
    this.socket?.destroy();
    const connectionId = ++this.connectionId;
    return (this.socket = new ThreadSocket((bytes) => {
      if (!this.thread) throw away();
      this.thread.postMessage({ connectionId, bytes, readOnly: this.disk.isFull() } satisfies ToThread);
    }));
  }

  async close(): Promise<void> {
    this.closing = true;
    clearTimeout(this.retry);
    this.thread?.postMessage('close' satisfies ToThread);
    await this.ended;
  }

  /** Resolves when the database is open. What is sent before that waits. */
  private spawn(workerData: ThreadData): Promise<void> {
    const thread = (this.thread = startThread(path.join(__dirname, 'thread'), workerData, resourceLimits));
    this.ended = new Promise((resolve) => thread.once('exit', resolve));
    let opened = false;
    let failure = 'Its thread ended.';
    return new Promise((resolve, reject) => {
      thread.on('message', (message: FromThread) => {
        if (message === 'ready') {
          opened = true;
          resolve();
        } else if ('failure' in message) failure = message.failure;
        else if (message.connectionId === this.connectionId) this.socket?.push(message.bytes);
      });
      thread.on('error', (error) => (failure = error.message));
      thread.on('exit', () => {
        this.thread = undefined;
        this.socket?.destroy(away());
        if (!opened) reject(new StartupError(failure));
        else this.restart(workerData, 'the embedded database crashed', failure, 0);
      });
    });
  }

  private restart(data: ThreadData, what: string, reason: string, afterMs: number): void {
    if (this.closing) return;
    this.log.error({ reason }, what);
    this.retry = setTimeout(() => {
      this.spawn(data).then(
        () => this.log.info('the embedded database has recovered'),
        ({ message }: Error) =>
          this.restart(data, 'the embedded database does not start', message, RETRY_START_MS),
      );
    }, afterMs);
  }
}
