/** Going through upper case first also equates `ß` with `ss` and the two sigmas. */
export const folded = (text: string) =>
  text.trim().normalize('NFKC').toUpperCase().toLowerCase().replaceAll('ς', 'σ').replace(/\s+/g, ' ');

/** A letter or digit that would make a name part of a longer word. Some scripts put no space between words. */
const WORD_CHARACTER = /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}])[\p{L}\p{N}\p{M}_]/u;

/** Those whose `@name` stands in the text, in any letter case. `@Ada Two` does not also call on `Ada`. */
export function mentionedIn<T extends { name: string }>(text: string, candidates: T[]): T[] {
  const haystack = folded(text);
  const longestFirst = candidates
    .map((candidate) => ({ candidate, name: folded(candidate.name) }))
    .sort((a, b) => b.name.length - a.name.length);
  const found = new Set<T>();
  for (const { index } of haystack.matchAll(/@/g)) {
    if (WORD_CHARACTER.test(haystack.charAt(index - 1))) continue;
    const match = longestFirst.find(
      ({ name }) =>
        haystack.startsWith(name, index + 1) &&
        !WORD_CHARACTER.test(haystack.charAt(index + 1 + name.length)),
    );
    if (match) found.add(match.candidate);
  }
  return [...found];
}
