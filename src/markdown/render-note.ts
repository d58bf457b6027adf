import type { StateCore, StateInline, Token } from 'markdown-it';
import { MENTION_TAG, newRenderer } from './render';
import { WORD_CHARACTER } from './words';

// Descriptions and comments, which stand inside a page that has other things on it.

export interface Person {
  id: string;
  name: string;
}

/** Who is named at a place in a text, by `<@id>` or by an `@Name` that fits only them. */
function mentionAt(text: string, at: number, people: Person[]): { name: string; length: number } | undefined {
  const [tag, id] = MENTION_TAG.exec(text.slice(at, at + 70)) ?? [];
  if (tag)
    return { name: people.find((person) => person.id === id)?.name ?? 'a former member', length: tag.length };
  if (text[at] !== '@' || WORD_CHARACTER.test(text.charAt(at - 1))) return undefined;

  const [longest, next] = people
    .filter(({ name }) => text.slice(at + 1, at + 1 + name.length).toLowerCase() === name.toLowerCase())
    .filter(({ name }) => !WORD_CHARACTER.test(text.charAt(at + 1 + name.length)))
    .sort((a, b) => b.name.length - a.name.length);
  if (!longest || longest.name.length === next?.name.length) return undefined;
  return { name: longest.name, length: 1 + longest.name.length };
}

export function mention(state: StateInline, silent: boolean): boolean {
  const found = mentionAt(state.src, state.pos, state.env.people as Person[]);
  if (!found || state.pos + found.length > state.posMax) return false;
  if (!silent) {
    state.push('mention_open', 'span', 1).attrSet('class', 'mention');
    state.push('text', '', 0).content = `@${found.name}`;
    state.push('mention_close', 'span', -1);
  }
  state.pos += found.length;
  return true;
}

export function imageAsLink({ Token }: StateCore, image: Token): Token[] {
  const [open, text] = [new Token('link_open', 'a', 1), new Token('text', '', 0)];
  open.attrSet('href', image.attrGet('src') ?? '');
  text.content = image.content || 'Image';
  return [open, text, new Token('link_close', 'a', -1)];
}

/** A link leaves the board where it is. An image is a link too: loading it would tell its host who is reading. */
function openElsewhere(state: StateCore): void {
  for (const inline of state.tokens) {
    inline.children &&= inline.children.flatMap((token) =>
      token.type === 'image' ? imageAsLink(state, token) : token,
    );
    for (const link of inline.children ?? []) if (link.type === 'link_open') link.attrSet('target', '_blank');
  }
}

// People end a line where they mean it to end. Headings get no ids, which could be the page's own.
const renderer = newRenderer().set({ breaks: true }).disable('addAnchors');
renderer.inline.ruler.before('autolink', 'mention', mention);
renderer.core.ruler.push('open_elsewhere', openElsewhere);

export const renderNote = (markdown: string, people: Person[]): string =>
  renderer.render(markdown, { people });
