import GithubSlugger from 'github-slugger';
import markdownIt, { type StateCore, type StateInline, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';

// The one renderer of users' Markdown. It imports nothing of the server's, so that a page can use it too.

/** The only tag that is not shown as text: a table's cell has no other way to break a line. */
function lineBreakTag(state: StateInline, silent: boolean): boolean {
  const tag = /^<br ?\/?>/i.exec(state.src.slice(state.pos, Math.min(state.pos + 6, state.posMax)));
  if (!tag) return false;
  if (!silent) state.push('hardbreak', 'br', 0);
  state.pos += tag[0].length;
  return true;
}

/** `- [x] done`. It runs before inline text is parsed, where `[x]` could become a link. */
function findTaskItems({ tokens }: StateCore): void {
  for (const [index, token] of tokens.entries()) {
    const item = tokens[index - 2];
    const box =
      token.type === 'inline' &&
      item?.type === 'list_item_open' &&
      /^\[([ xX])\](?:\s+|$)/.exec(token.content);
    if (!box) continue;
    token.content = token.content.slice(box[0].length);
    token.meta = { ticked: box[1] !== ' ' };
    item.attrJoin('class', 'task');
  }
}

function addCheckboxes(state: StateCore): void {
  for (const { meta, children } of state.tokens) {
    const { ticked } = (meta ?? {}) as { ticked?: boolean };
    if (ticked === undefined) continue;
    const box = new state.Token('checkbox', 'input', 0);
    box.attrs = [
      ['type', 'checkbox'],
      ['disabled', ''],
      ['aria-label', ticked ? 'Done' : 'Not done'],
    ];
    if (ticked) box.attrSet('checked', '');
    children?.unshift(box);
  }
}

export const textOf = (inline: Token | undefined) =>
  (inline?.children ?? [])
    .flatMap(({ type, content }) => (type === 'text' || type === 'code_inline' ? content : []))
    .join('');

/** Headings get the ids that GitHub would give them, since that is what people's links are written for. */
function addAnchors({ tokens }: StateCore): void {
  const slugger = new GithubSlugger();
  for (const [index, token] of tokens.entries()) {
    const id = token.type === 'heading_open' && slugger.slug(textOf(tokens[index + 1]));
    if (id) token.attrSet('id', id);
  }
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A block takes its direction from its own first letter. One inside another would hide that letter from the outer. */
function addDirections({ tokens, src }: StateCore): void {
  if (!RIGHT_TO_LEFT.test(src)) return;
  for (const token of tokens) {
    const isCell = token.tag === 'td' || token.tag === 'th';
    if (token.nesting === 1 && (isCell || (token.level === 0 && token.tag !== 'table')))
      token.attrSet('dir', 'auto');
  }
}

/** The pages' policy forbids the style attribute by which the library aligns a cell. */
function alignCells({ tokens }: StateCore): void {
  for (const token of tokens) {
    const style = token.attrGet('style');
    if (style) token.attrs = [['align', String(style).replace('text-align:', '')]];
  }
}

/** Raw HTML is escaped, and the library drops `javascript:` and similar links. */
export function newRenderer() {
  const renderer = markdownIt({ html: false, linkify: true }).use(cjkFriendly);
  renderer.inline.ruler.push('line_break_tag', lineBreakTag);
  renderer.core.ruler.before('inline', 'find_task_items', findTaskItems);
  for (const [name, rule] of Object.entries({ addCheckboxes, addAnchors, alignCells, addDirections }))
    renderer.core.ruler.push(name, rule);
  return renderer;
}

export const MENTION_TAG = /^<@!?([\w.:@-]{1,64})>/;

/** It holds the id until `nameMentions`, since a name can change while the text stays. */
function unnamedMention(state: StateInline, silent: boolean): boolean {
  const [tag, id] =
    MENTION_TAG.exec(state.src.slice(state.pos, Math.min(state.pos + 70, state.posMax))) ?? [];
  if (!tag) return false;
  if (!silent) state.push('html_inline', '', 0).content = `<span class="mention">@${id}</span>`;
  state.pos += tag.length;
  return true;
}

const renderer = newRenderer();
renderer.inline.ruler.before('autolink', 'mention', unnamedMention);

export const render = (markdown: string): string => renderer.render(markdown);

const UNNAMED = /(?<=<span class="mention">@)[^<]+/g;

/** Puts names in place of the ids in what `render` gave. */
export async function nameMentions(
  html: string,
  peopleWith: (ids: string[]) => Promise<{ id: string; name: string }[]>,
): Promise<string> {
  const ids = [...new Set(html.match(UNNAMED))];
  if (ids.length === 0) return html;
  const names = new Map((await peopleWith(ids)).map(({ id, name }) => [id, renderer.utils.escapeHtml(name)]));
  return html.replace(UNNAMED, (id) => names.get(id) ?? 'a former member');
}
