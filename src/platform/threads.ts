import path from 'node:path';
import { type ResourceLimits, Worker } from 'node:worker_threads';

const EXTENSION = path.extname(__filename);
/** Under `npm run dev` the source is run by tsx, whose hooks a thread does not inherit. */
const LOADER = EXTENSION === '.ts' ? ['--require', 'tsx/cjs'] : undefined;

/** Runs one of our modules, named without its extension, in a thread of its own. */
export const startThread = (module: string, workerData: unknown, resourceLimits: ResourceLimits) =>
  new Worker(module + EXTENSION, { workerData, execArgv: LOADER, resourceLimits });
