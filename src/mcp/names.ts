import { invalid } from '../platform/errors';

export interface Named {
  id: string;
  name: string;
  /** What tells it from others of its name, such as its kind or its project. */
  detail?: string;
}

const MAX_CANDIDATES = 20;

/** Letter case, accents and spacing do not count. */
export const folded = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();

export const wordsOf = (text: string): string[] => folded(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

export function listed(candidates: Named[], total = candidates.length): string {
  const shown = candidates
    .slice(0, MAX_CANDIDATES)
    .map(({ id, name, detail }) => `${JSON.stringify(name)} (${detail ? `${detail}, ` : ''}id ${id})`);
  return shown.join(', ') + (total > shown.length ? `, and ${total - shown.length} more` : '');
}

/** Those that fit best: by id, else by the whole name, else by whole words of it, as "Ada" fits "Ada Lovelace". */
function bestFits<T extends Named>(given: string, all: T[], whole: boolean): T[] {
  const name = folded(given);
  const bare = name.replace(/^(@|the )/, '');
  const words = [...new Set(wordsOf(bare))];
  const tests: ((record: T) => boolean)[] = [
    (record) => record.id === given,
    (record) => folded(record.name) === name,
    (record) => folded(record.name) === bare,
    (record) => !whole && words.length > 0 && words.every((word) => wordsOf(record.name).includes(word)),
  ];
  for (const test of tests) {
    const fits = all.filter(test);
    if (fits.length > 0) return fits;
  }
  return [];
}

/** Those with a word that begins like one of the given words. */
function similarTo<T extends Named>(given: string, all: T[]): T[] {
  const starts = new Set(wordsOf(given).flatMap((word) => (word === 'the' ? [] : word.slice(0, 3))));
  return all.filter(({ name }) =>
    wordsOf(name).some((word) => [1, 2, 3].some((length) => starts.has(word.slice(0, length)))),
  );
}

export const unclear = (field: string, given: string, fits: Named[]) =>
  invalid(
    field,
    `${JSON.stringify(given)} fits several: ${listed(fits)}. Send the id of the one that is meant, or ask the user`,
  );

/**
 * The one record that a name stands for. It never guesses: what is unclear is refused with the candidates.
 * With `whole`, a part of a name will not do.
 */
export function pick<T extends Named>(field: string, given: string, all: T[], { whole = false } = {}): T {
  const fits = bestFits(given, all, whole);
  if (fits[0] && fits.length === 1) return fits[0];
  if (fits.length > 1) throw unclear(field, given, fits);
  const similar = similarTo(given, all);
  const choice =
    similar.length > 0 ? `Similar are: ${listed(similar)}` : `There are: ${listed(all) || 'none'}`;
  throw invalid(field, `${JSON.stringify(given)} names nothing that the user can see. ${choice}`);
}
