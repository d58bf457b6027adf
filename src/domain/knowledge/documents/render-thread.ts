import { parentPort, workerData } from 'node:worker_threads';
import { render } from '../../../markdown/render';

// The thread that `render-markdown.ts` starts for one text.

const MAX_HTML = 5_000_000;

const html = render(workerData as string);
parentPort?.postMessage(html.length > MAX_HTML ? null : html);
