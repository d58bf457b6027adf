import { once } from 'node:events';
import path from 'node:path';
import { SECOND } from '../../../platform/clock';
import { KeyedQueue } from '../../../platform/keyed-queue';
import { startThread } from '../../../platform/threads';

// Markdown can cost far more than its length: two kilobytes make a table of 65,000 cells, and every use of a link's
// name repeats its address. So it is rendered in a thread, with bounds on time, memory and the result.

const MAX_MS = 10 * SECOND;
const MAX_HEAP_MB = 128;

const isPastBounds = (error: unknown) =>
  error instanceof RangeError ||
  ['ABORT_ERR', 'ERR_WORKER_OUT_OF_MEMORY'].includes((error as NodeJS.ErrnoException).code ?? '');

async function inThread(markdown: string): Promise<string | null> {
  const worker = startThread(path.join(__dirname, 'render-thread'), markdown, {
    maxOldGenerationSizeMb: MAX_HEAP_MB,
  });
  try {
    const [html] = (await once(worker, 'message', { signal: AbortSignal.timeout(MAX_MS) })) as [
      string | null,
    ];
    return html;
  } catch (error) {
    if (isPastBounds(error)) return null;
    throw error;
  } finally {
    // It may yet run out of memory while it is being stopped.
    await worker.on('error', () => undefined).terminate();
  }
}

const threads = new KeyedQueue();

const asPlainText = (text: string) => `<pre>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</pre>\n`;

/** One at a time. A text that is past the bounds is shown as it was written. */
export async function renderMarkdown(text: string): Promise<string> {
  const markdown = text.replace(/^\uFEFF/, '');
  return (await threads.run('only', () => inThread(markdown))) ?? asPlainText(markdown);
}
