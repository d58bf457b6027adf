import { readdirSync, readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';

export const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

/** A page's code blocks in order, fenced or indented, each `{ page, line, language, text }`. */
export const blocksOf = (page) =>
  new MarkdownIt()
    .parse(readFileSync(page, 'utf8'), {})
    .filter(({ type }) => type === 'fence' || type === 'code_block')
    .map(({ map, info, content }) => ({ page, line: map[0] + 1, language: info, text: content }));

/** The text of the block on a page that holds these words. */
export const example = (page, words) => blocksOf(page).find(({ text }) => text.includes(words)).text;

/** Whether an entry of a list means this block: by its `page`, by the words that it `holds`, or by both. */
export const means = ({ page, holds = '' }, block) =>
  (!page || page === block.page) && block.text.includes(holds);
