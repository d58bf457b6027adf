const LENGTH = 200;
const LEAD = 60;
const MAX_WORDS = 32;
const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;

const plainLetters = new Map<string, string>();

function plainLetter(letter: string): string {
  let plain = plainLetters.get(letter);
  if (plain === undefined) {
    const base = letter.normalize('NFKD').charAt(0);
    plain = UNSPACED.test(letter) ? letter : base.toUpperCase().toLowerCase().charAt(0);
    plainLetters.set(letter, plain);
  }
  return plain;
}

/** Drops letter case and accents, and keeps every character at its offset. */
const plain = (text: string) => text.replace(/[\u0080-\uD7FF\uE000-\uFFFF]/g, plainLetter).toLowerCase();

const lettersOf = (word: string) => Array.from(word.replace(/\p{M}/gu, '')).slice(0, 64).join('\\p{M}{0,4}');

/** Each word where it begins one, and then each anywhere. */
const patternsOf = (words: string[]) =>
  [
    ...words.map((word) => `${UNSPACED.test(word) ? '' : '(?<![\\p{L}\\p{N}])'}${lettersOf(word)}`),
    ...words.filter((word) => word.length >= 3).map(lettersOf),
  ].map((source) => new RegExp(source, 'u'));

/** Makes plain-text excerpts around the longest word of the query that a text holds, or else from its start. */
export function snippetFinder(query: string): (text: string) => string {
  const words = [...new Set(plain(query).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu))]
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_WORDS);
  let patterns: RegExp[] | undefined;

  function offsetIn(text: string): number {
    const haystack = plain(text);
    for (const pattern of (patterns ??= patternsOf(words))) {
      const offset = haystack.search(pattern);
      if (offset >= 0) return offset;
    }
    return 0;
  }

  return (text) => {
    const start = text.length <= LENGTH ? 0 : Math.max(0, offsetIn(text) - LEAD);
    const excerpt = text
      .slice(start, start + LENGTH)
      .replace(/\p{Surrogate}/gu, '')
      .replace(/\s+/g, ' ');
    // Where it is cut, it is cut between words if one ends nearby.
    const head = start > 0 ? excerpt.replace(/^(\S{0,20} )?/, '…') : excerpt;
    return (start + LENGTH < text.length ? head.replace(/( \S{0,20})?$/, '…') : head).trim();
  };
}
