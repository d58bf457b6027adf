import { WORD_CHARACTER } from '../../markdown/words';
import { folded } from './plain-text';

/** Markdown that calls on nobody: fenced, indented and inline code, and addresses. Each is found in linear time. */
const NOT_PROSE = [
  /^[ \t>]{0,40}(`{3,}(?![^`\n]*`)|~{3,})[^]*?(?:^[ \t>]{0,40}\1|$(?![^]))/gm,
  /(?:^|\n\n)(?:(?: {4}|\t)(?![ \t]{0,40}(?:[-*+]|\d{1,9}\.) ).*(?:\n|$))+/g,
  /(?<!`)(`{1,10})(?!`)(?:(?!\n\n)[^]){1,2000}?(?<!`)\1(?!`)/g,
  /\bhttps?:\/\/\S+/g,
];

/** Past this many signs in one text, the rest call on nobody. */
const MAX_SIGNS = 2000;

interface Person {
  id: string;
  name: string;
}

/** Finds who is mentioned in texts, by `<@id>` or by an `@Name` in any letter case that fits only them. */
export class Mentions<T extends Person> {
  private readonly byId: Map<string, T>;
  /** Null where several people share the name. */
  private readonly byName: Map<string, T | null>;
  private readonly lengths: number[];

  /** With `firstNames`, `@Ada` also stands for the only Ada Something, unless somebody is called just that. */
  constructor(people: T[], { firstNames = false } = {}) {
    const namedBy = (spell: (name: string) => string) => {
      const names = new Map<string, T | null>();
      for (const person of people) {
        const name = spell(folded(person.name));
        names.set(name, names.has(name) ? null : person);
      }
      return names;
    };
    this.byId = new Map(people.map((person) => [person.id, person]));
    this.byName = new Map([
      ...(firstNames ? namedBy((name) => name.replace(/ .*/, '')) : []),
      ...namedBy(String),
    ]);
    this.lengths = [...new Set([...this.byName.keys()].map(({ length }) => length))].sort((a, b) => b - a);
  }

  /** `@Ada Two` does not also call on `Ada`. */
  in(markdown: string): T[] {
    const prose = NOT_PROSE.reduce(
      (text, pattern) => text.replace(pattern, ' '),
      markdown.replaceAll('\r\n', '\n'),
    );
    const found = new Set(
      Array.from(prose.matchAll(/<@!?([\w.:@-]{1,64})>/g), ([, id = '']) => this.byId.get(id)),
    );
    const text = folded(prose);
    let signs = 0;
    for (const { index } of text.matchAll(/(?<!<)@/g)) {
      if (++signs > MAX_SIGNS) break;
      if (WORD_CHARACTER.test(text.charAt(index - 1))) continue;
      const start = index + 1;
      const length = this.lengths.find(
        (n) => this.byName.has(text.slice(start, start + n)) && !WORD_CHARACTER.test(text.charAt(start + n)),
      );
      if (length) found.add(this.byName.get(text.slice(start, start + length)) ?? undefined);
    }
    return [...found].filter((person) => person !== undefined);
  }
}
