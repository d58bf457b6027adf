/** A header or keyword without its letter case, accents, spaces and punctuation. */
export const fold = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]/gu, '');

/** Equal for two spellings of one name. Unlike `fold`, it tells `C++` from `C`. */
export const identityOf = (name: string) => name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** Looks words up however they are spelt. Each meaning has its words, with commas between them. */
export function vocabulary<Meaning extends string>(meanings: Partial<Record<Meaning, string>>) {
  const known = new Map<string, Meaning>();
  for (const [meaning, words] of Object.entries(meanings) as [Meaning, string][])
    for (const word of words.split(',')) known.set(fold(word) || word.trim(), meaning);
  return (text: string) => (text.length > 100 ? undefined : known.get(fold(text) || text.trim()));
}

/** The start of a value, for a message. */
export function quote(text: string): string {
  const start = text.length > 60 ? `${text.slice(0, 60)}…` : text;
  return `"${start.replace(/[\s\p{Cc}]+/gu, ' ').toWellFormed()}"`;
}

const MAX_QUOTED = 20;

export function quoteAll(texts: string[]): string {
  const quoted = texts.slice(0, MAX_QUOTED).map(quote).join(', ');
  return texts.length > MAX_QUOTED ? `${quoted} and ${texts.length - MAX_QUOTED} more` : quoted;
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
