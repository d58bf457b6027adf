import fc from 'fast-check';
import { mergeText } from '../../src/client/merge-text';

test.each([
  ['lines next to each other', 'a b c', 'A b c', 'a B c', 'A B c'],
  ['an edit of the last line, and a line after it', 'a b', 'a B', 'a b c', 'a B c'],
  ['lines that both add at the end', 'a', 'a mine', 'a theirs', 'a theirs mine'],
  ['an edit that both make', 'a b c', 'A B c', 'a B C', 'A B C'],
  ['a deletion beside an edit', 'a b c', 'b c', 'a B c', 'B c'],
  ['one line, edited by both', 'a b', 'a mine', 'a theirs', undefined],
  ['a line that one edits and one deletes', 'a b c', 'a c', 'a B c', undefined],
  ['two first texts', '', 'mine', 'theirs', undefined],
])('%s', (_, ...texts) => {
  const [base, mine, theirs, merged] = texts.map((text) => text?.replaceAll(' ', '\n'));
  expect(mergeText(base, mine, theirs)).toBe(merged);
});

test("a text saved with Windows' line ends merges with a browser's", () => {
  expect(mergeText('a\r\nb\r\nc', 'A\nb\nc', 'a\r\nb\r\nC')).toBe('A\nb\nC');
});

test('a merge never loses a line that either wrote', () => {
  const steps = fc.array(fc.constantFrom('keep', 'keep', 'keep', 'edit', 'delete', 'add'), {
    minLength: 6,
    maxLength: 6,
  });
  const base = ['a', '', 'b', '', 'c', 'd'];
  const edited = (who, chosen) =>
    base.flatMap(
      (line, at) => ({ keep: line, edit: who + at, delete: [], add: [line, who + at] })[chosen[at]],
    );
  const property = fc.property(steps, steps, (first, second) => {
    const texts = [base, edited('mine', first), edited('theirs', second)];
    const merged = mergeText(...texts.map((lines) => lines.join('\n')));
    fc.pre(merged !== undefined);
    expect(merged.split('\n')).toEqual(
      expect.arrayContaining(texts.flat().filter((line) => /\d/.test(line))),
    );
  });
  fc.assert(property, { seed: 15, numRuns: 300 });
});
