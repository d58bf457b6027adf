import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { FromThread, ThreadData, ToThread } from './messages';
import { openFolder } from './open-folder';
import { Session } from './session';

// The database's thread. PGlite computes and waits for the disk without yielding, so it is kept off the main one.

async function serve(port: MessagePort): Promise<void> {
  const tell = (message: FromThread) => port.postMessage(message);
  /** Ends this thread only, from however deep a call. */
  const fail = (failure: string): never => {
    tell({ failure });
    process.exit(1);
  };

  const db = await openFolder(workerData as ThreadData, fail);
  const session = new Session(db);
  tell('ready');
  for await (const [message] of on(port, 'message') as AsyncIterable<[ToThread]>) {
    if (message === 'close') break;
    const { connectionId, bytes, readOnly } = message;
    await session.run(bytes, readOnly, (answer) => tell({ connectionId, bytes: answer }));
  }
  await db.close();
  process.exit(0);
}

if (parentPort) void serve(parentPort);
