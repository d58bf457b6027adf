import path from 'node:path';
import { SECOND } from '../../../platform/clock';
import { KeyedQueue } from '../../../platform/keyed-queue';
import { answerOfThread } from '../../../platform/threads';

// Markdown can cost far more than its length: two kilobytes make a table of 65,000 cells, and every use of a link's
// name repeats its address. So it is rendered in a thread, with bounds on time, memory and the result.

const BOUNDS = { ms: 10 * SECOND, heapMb: 128 };

const inThread = (markdown: string) =>
  answerOfThread<string | null>(path.join(__dirname, 'render-thread'), markdown, BOUNDS);

const threads = new KeyedQueue();

const asPlainText = (text: string) => `<pre>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</pre>\n`;

/** One at a time. A text that is past the bounds is shown as it was written. */
export async function renderMarkdown(text: string): Promise<string> {
  const markdown = text.replace(/^\uFEFF/, '');
  return (await threads.run('only', () => inThread(markdown))) ?? asPlainText(markdown);
}
