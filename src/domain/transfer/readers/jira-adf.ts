import { z } from 'zod';
import { markdownLink } from './board/fit-text';

// What wiki markup cannot say, Jira embeds as JSON in the Atlassian Document Format. Its words, links and ticks are kept.

const node = z.object({
  type: z.string(),
  text: z.string().optional(),
  attrs: z.record(z.string(), z.unknown()).optional(),
  marks: z.array(z.object({ attrs: z.object({ href: z.string().optional() }).optional() })).optional(),
  get content() {
    return z.array(node).optional();
  },
});

const INLINE_CONTENT = ['paragraph', 'heading', 'codeBlock', 'taskItem', 'decisionItem'];
const LISTS = ['bulletList', 'orderedList', 'taskList', 'decisionList'];

function convert({ type, text, attrs = {}, marks, content = [] }: z.infer<typeof node>): string {
  const href = marks?.find((mark) => mark.attrs?.href)?.attrs?.href;
  if (text !== undefined) return href ? markdownLink(text, href) : text;
  if (type === 'hardBreak') return '<br>';
  if (type === 'date') return new Date(Number(attrs.timestamp)).toISOString().slice(0, 10);
  const between = INLINE_CONTENT.includes(type) ? '' : LISTS.includes(type) ? '\n' : '\n\n';
  const inner = content.map(convert).join(between);
  if (type === 'taskItem') return `- [${attrs.state === 'DONE' ? 'x' : ' '}] ${inner}`;
  if (type === 'listItem' || type === 'decisionItem') return `- ${inner.replaceAll('\n', '\n  ')}`;
  if (type === 'codeBlock') return `~~~~\n${inner}\n~~~~`;
  const caption = [attrs.title, attrs.text, attrs.url, attrs.shortName, attrs.alt].find(
    (each) => typeof each === 'string',
  );
  return [caption, inner].filter(Boolean).join('\n\n');
}

/** Undefined for what is not that format. */
export function adfToMarkdown(json: string): string | undefined {
  try {
    return convert(node.parse(JSON.parse(json))) || undefined;
  } catch {
    return undefined;
  }
}
