import { markdownLink } from './board/fit-text';
import { adfToMarkdown } from './jira-adf';

// Jira's wiki markup as Markdown. Every pattern's reach is bounded, so no text takes more than linear time.

type NameOf = (accountId: string) => string;

/** A mark counts only at the edge of a word, which spares `snake_case`, or in braces. */
const EMPHASIS =
  /(?<![\p{L}\p{N}\\])(?<mark>[*_+-]|\?\?)(?!\s|\k<mark>)(?<inner>.{1,500}?)(?<![\s\\])\k<mark>(?![\p{L}\p{N}])|\{(?<braced>[*_+-])\}(?<within>.{1,500}?)\{\k<braced>\}/u;

const INLINE = new RegExp(
  [
    /\{\{(?:\{\})?(?<code>.{1,500}?)(?:\{\})?\}\}/u,
    /\[~(?:accountid:)?(?<account>[^[\]]{1,200})\]/u,
    /\[\^(?<attachment>[^[\]]{1,255})\]/u,
    /\[(?:(?<label>[^[\]|]{0,500})\|)?(?<url>(?:https?:\/\/|mailto:)[^[\]|\s]{1,2000})(?:\|[^[\]]{0,200})?\]/u,
    /!(?<image>https?:\/\/[^\s!|]{1,2000}|[^\s!|][^!|]{0,255}\.(?:png|jpe?g|gif|svg|webp|mp4|mov|PNG|JPE?G))(?:\|[^!]{0,300})?!/u,
    /(?<verbatim>https?:\/\/[^\s*|]+|\\[^\\\s])/u,
    /(?<lineBreak>\\\\(?!\S))/u,
    /(?<decoration>\{(?:color|anchor)(?::[^{}]{0,50})?\})/u,
    EMPHASIS,
    /(?<=[\p{L}\p{N}])(?<star>\*)/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** Markdown has no underline. */
const MARKS: Record<string, string> = { '*': '**', _: '*', '-': '~~', '??': '*', '+': '' };

/** More backticks than the code has in a row. */
const fenceFor = (code: string, least: number) =>
  '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

function inline(text: string, nameOf: NameOf): string {
  return text.replace(INLINE, (whole: string, ...rest: unknown[]) => {
    const { code, account, attachment, label, url, image, lineBreak, decoration, star, ...emphasis } =
      rest.at(-1) as Partial<Record<string, string>>;
    if (code) return code.includes('`') ? `${fenceFor(code, 1)} ${code} ${fenceFor(code, 1)}` : `\`${code}\``;
    if (account) return `@${nameOf(account)}`;
    if (url) return markdownLink(label ?? url, url);
    // An image is a link, so that showing the task fetches nothing. An attached one is listed at the foot.
    const file = image ?? attachment;
    if (file) return markdownLink(file, file);
    if (lineBreak) return '<br>';
    if (decoration) return '';
    if (star) return '\\*';
    const mark = MARKS[emphasis.mark ?? emphasis.braced ?? ''];
    if (mark === undefined) return whole;
    return mark + inline(emphasis.inner ?? emphasis.within ?? '', nameOf) + mark;
  });
}

/** A link holds bars too. */
const CELL = /(?:\[[^[\]]{0,2500}\]|![^\s!|][^!|]{0,255}\|[^!|]{0,300}!|\\\||[^|]){1,100000}/g;

function tableRow(line: string, isFirst: boolean, nameOf: NameOf): string {
  const cells = (line.trim().match(CELL) ?? []).map((cell) =>
    inline(cell.trim(), nameOf).replace(/(?<!\\)\|/g, '\\|'),
  );
  const rowOf = (texts: string[]) => `| ${texts.join(' | ')} |`;
  if (!isFirst) return rowOf(cells);
  // Markdown has no table without a header.
  const rule = rowOf(cells.map(() => '---'));
  return (
    line.trim().startsWith('||') ? [rowOf(cells), rule] : [rowOf(cells.map(() => '')), rule, rowOf(cells)]
  ).join('\n');
}

type Kind = 'blank' | 'text' | 'item' | 'row' | 'block';

function convertLine(line: string, before: Kind, nameOf: NameOf): [Kind, string] {
  const [start = '', heading, bullets] = /^\s*(?:h([1-6])\. *|([*#]{1,10}|-) +|bq\. +)/.exec(line) ?? [];
  if (!line.trim()) return ['blank', ''];
  if (/^-{4,}$/.test(line.trim())) return ['block', '---'];
  if (/^\|.*\|$/.test(line.trim())) return ['row', tableRow(line, before !== 'row', nameOf)];
  const text = inline(line.slice(start.length).trim(), nameOf);
  if (heading) return ['block', `${'#'.repeat(Number(heading))} ${text}`];
  if (!bullets) return start ? ['block', `> ${text}`] : ['text', text];
  const markers = [...bullets].map((bullet) => (bullet === '#' ? '1. ' : '- '));
  return ['item', `${' '.repeat(markers.slice(0, -1).join('').length)}${markers.at(-1)}${text}`];
}

function convertLines(markup: string, nameOf: NameOf): string {
  let markdown = '';
  let before: Kind = 'blank';
  for (const line of markup.split('\n')) {
    const [kind, text] = convertLine(line, before, nameOf);
    // Jira breaks the line where Markdown would run on.
    if (kind === before && kind !== 'blank' && kind !== 'block')
      markdown += `${kind === 'text' ? '  ' : ''}\n${text}`;
    else if (text) markdown += `\n\n${text}`;
    before = kind;
  }
  return markdown.trimStart();
}

const MACRO = /(?<!\{)\{(code|noformat|adf|quote|panel)(?::([^{}\n]{0,300}))?\}/g;

function convertMacro(name: string, options: string, body: string, nameOf: NameOf): string {
  if (name === 'quote' || name === 'panel') {
    const title = /(?:^|\|)title=([^|]+)/.exec(options)?.[1];
    const text = jiraToMarkdown(body, nameOf);
    return (title ? `**${title.trim()}**\n\n${text}` : text).replace(/^/gm, '> ');
  }
  const language = name === 'adf' ? 'json' : (/(?:^|language=)([\w+#-]+)(?:\||$)/.exec(options)?.[1] ?? '');
  const fence = fenceFor(body, 3);
  return (
    (name === 'adf' ? adfToMarkdown(body) : undefined) ??
    `${fence}${language}\n${body.replace(/^\n|\n$/g, '')}\n${fence}`
  );
}

export function jiraToMarkdown(markup: string, nameOf: NameOf): string {
  const blocks: string[] = [];
  const unclosed = new Set<string>();
  let done = 0;
  for (const { 0: tag, 1: name = '', 2: options = '', index } of markup.matchAll(MACRO)) {
    if (index < done || unclosed.has(name)) continue;
    const end = markup.indexOf(`{${name}}`, index + tag.length);
    if (end < 0) unclosed.add(name);
    else {
      blocks.push(
        convertLines(markup.slice(done, index), nameOf),
        convertMacro(name, options, markup.slice(index + tag.length, end), nameOf),
      );
      done = end + `{${name}}`.length;
    }
  }
  return [...blocks, convertLines(markup.slice(done), nameOf)].filter(Boolean).join('\n\n');
}
