import type { StateCore, Token } from 'markdown-it';
import { newRenderer, textOf } from './render';
import { imageAsLink, mention, type Person } from './render-note';

// A document as members read it, inside a page that has other things on it.

export interface Heading {
  id: string;
  level: number;
  text: string;
}

/** Keeps a heading's id apart from the page's own. */
const ANCHOR_PREFIX = 'heading-';
/** A link by name repeats its address, so a short text can ask for more HTML than a tab holds. */
const MOST_ADDRESS_CHARACTERS = 5_000_000;
const OWN_IMAGE = /\/documents\/images\/[\w.:@%-]+\/[\da-f-]{36}\/[\da-f-]{36}$/;

/** An uploaded image is fetched from `cdn`, where the cookie counts. Any other has no address here. */
export function ownImageAddress(url: string, cdn: string): string | undefined {
  const path = OWN_IMAGE.exec(url)?.[0];
  return path && cdn + path;
}

function placeImage(state: StateCore, image: Token): Token[] {
  const src = ownImageAddress(String(image.attrGet('src')), String(state.env.cdn));
  if (!src) return imageAsLink(state, image);
  image.attrSet('src', src);
  return [image];
}

function placeLink(link: Token): void {
  const href = String(link.attrGet('href'));
  if (href.startsWith('#')) link.attrSet('href', `#${ANCHOR_PREFIX}${href.slice(1)}`);
  else link.attrSet('target', '_blank');
}

/** A box that can be ticked knows its line in the text, and is named by what stands beside it. */
function enableBox(item: Token): void {
  const [box] = item.children ?? [];
  if (box?.type !== 'checkbox' || !item.map) return;
  box.attrs = box.attrs?.filter(([name]) => name !== 'disabled') ?? null;
  box.attrSet('data-line', String(item.map[0]));
  box.attrSet('aria-label', textOf(item) || 'Done');
}

function fitIntoPage(state: StateCore): void {
  for (const block of state.tokens) {
    if (block.attrGet('id')) block.attrSet('id', ANCHOR_PREFIX + String(block.attrGet('id')));
    block.children &&= block.children.flatMap((token) =>
      token.type === 'image' ? placeImage(state, token) : token,
    );
    block.children?.filter(({ type }) => type === 'link_open').forEach(placeLink);
    if (state.env.mayTick) enableBox(block);
  }
}

const renderer = newRenderer();
renderer.inline.ruler.before('autolink', 'mention', mention);
renderer.core.ruler.push('fit_into_page', fitIntoPage);

export function renderDocument(markdown: string, env: { people: Person[]; cdn: string; mayTick: boolean }) {
  const tokens = renderer.parse(markdown, env);
  const headings = tokens.flatMap((token, index): Heading | [] => {
    const id = token.attrGet('id');
    return id ? { id: String(id), level: Number(token.tag.slice(1)), text: textOf(tokens[index + 1]) } : [];
  });
  const attributes = tokens.flatMap(({ children }) => children ?? []).flatMap(({ attrs }) => attrs ?? []);
  if (attributes.reduce((sum, [, value]) => sum + String(value).length, 0) > MOST_ADDRESS_CHARACTERS)
    return { html: `<pre>${renderer.utils.escapeHtml(markdown)}</pre>`, headings: [] };
  return { html: renderer.renderer.render(tokens, renderer.options, env), headings };
}
