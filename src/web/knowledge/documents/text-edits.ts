import { type ChangeObject, diffLines, diffWordsWithSpace } from 'diff';
import { diff3Merge } from 'node-diff3';
import { mergeText } from '../../../client';

/** The old text from `from` up to `to` becomes `insert`. */
interface Edit {
  from: number;
  to: number;
  insert: string;
}

/** Texts that differ by more lines or words than this count as replaced, since comparing them would freeze the tab. */
const BOUND = { maxEditLength: 2000 };

const replaced = (before: string, after: string): ChangeObject<string>[] => [
  { value: before, added: false, removed: true, count: 1 },
  { value: after, added: true, removed: false, count: 1 },
];

export const lineChanges = (before: string, after: string) =>
  diffLines(before, after, BOUND) ?? replaced(before, after);

export const wordChanges = (before: string, after: string) =>
  diffWordsWithSpace(before, after, BOUND) ?? replaced(before, after);

function editsOf(changes: ChangeObject<string>[], start = 0): Edit[] {
  const edits: Edit[] = [];
  let at = start;
  for (const { value, added, removed } of changes) {
    const [from, last] = [at, edits.at(-1)];
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const insert = added ? value : '';
    if (last?.to === from) Object.assign(last, { to: at, insert: last.insert + insert });
    else edits.push({ from, to: at, insert });
  }
  return edits;
}

/** What turns one text into the other, word by word, so that a caret elsewhere stays where it is. */
export const editsBetween = (before: string, after: string): Edit[] =>
  editsOf(lineChanges(before, after)).flatMap(({ from, to, insert }) =>
    editsOf(wordChanges(before.slice(from, to), insert), from),
  );

function mergeWords(base: string, mine: string, theirs: string): string | undefined {
  const all = [...editsBetween(base, mine), ...editsBetween(base, theirs)];
  const edits = [...new Map(all.map((edit) => [JSON.stringify(edit), edit])).values()].sort(
    (a, b) => a.from - b.from,
  );
  let [text, done] = ['', -1];
  for (const { from, to, insert } of edits) {
    if (from <= done) return undefined;
    text += base.slice(Math.max(done, 0), from) + insert;
    done = to;
  }
  return text + base.slice(Math.max(done, 0));
}

/** Both people's edits, or `undefined` if they touch the same words. A paragraph is one line, so lines alone would not do. */
export const mergeEdits = (base: string, mine: string, theirs: string) =>
  mergeText(base, mine, theirs) ?? mergeWords(base, mine, theirs);

export interface Clash {
  mine: string[];
  theirs: string[];
}

/** The text as runs of lines: those that are settled, and those that both have changed in ways that do not merge. */
export const passagesOf = (base: string, mine: string, theirs: string): (string[] | Clash)[] =>
  diff3Merge(mine.split('\n'), base.split('\n'), theirs.split('\n')).map(({ ok, conflict }) => {
    if (!conflict) return ok ?? [];
    const { a, o, b } = conflict;
    return mergeEdits(o.join('\n'), a.join('\n'), b.join('\n'))?.split('\n') ?? { mine: a, theirs: b };
  });
