import { once } from 'node:events';
import path from 'node:path';
import { type ResourceLimits, Worker } from 'node:worker_threads';

const EXTENSION = path.extname(__filename);
/** Under `npm run dev` the source is run by tsx, whose hooks a thread does not inherit. */
const LOADER = EXTENSION === '.ts' ? ['--require', 'tsx/cjs'] : undefined;

/** Runs one of our modules, named without its extension, in a thread of its own. */
export const startThread = (module: string, workerData: unknown, resourceLimits: ResourceLimits) =>
  new Worker(module + EXTENSION, { workerData, execArgv: LOADER, resourceLimits });

/** Whether a thread failed for want of time or memory. */
export const isPastBounds = (error: unknown) =>
  error instanceof RangeError ||
  ['ABORT_ERR', 'ERR_WORKER_OUT_OF_MEMORY'].includes((error as NodeJS.ErrnoException).code ?? '');

/** The one message that such a module posts, or null if it runs out of time or memory first. */
export async function answerOfThread<T>(
  module: string,
  workerData: unknown,
  bounds: { ms: number; heapMb: number },
): Promise<T | null> {
  const worker = startThread(module, workerData, { maxOldGenerationSizeMb: bounds.heapMb });
  try {
    const [answer] = (await once(worker, 'message', { signal: AbortSignal.timeout(bounds.ms) })) as [T];
    return answer;
  } catch (error) {
    if (isPastBounds(error)) return null;
    throw error;
  } finally {
    // It may yet run out of memory while it is being stopped.
    await worker.on('error', () => undefined).terminate();
  }
}
