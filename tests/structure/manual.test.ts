import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { PAGES } from '../manual/blocks';

const ROOTS = ['.', 'src', 'src/domain', 'src/web', 'tests'];

const anchorsOf = (page) =>
  Array.from(readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe.each(PAGES)('%s', (page) => {
  const text = readFileSync(page, 'utf8');

  test('links to pages and headings that exist', () => {
    const broken = [...text.matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? path.join(path.dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  test('is linked from the README', () => {
    expect(page === 'README.md' || readFileSync('README.md', 'utf8').includes(`](${page}`)).toBe(true);
  });

  test('names source files that exist', () => {
    const named = Array.from(text.matchAll(/`([\w.-]+\/[\w./-]+\.(?:tsx?|mjs))`/g), ([, file]) => file);
    // Sprints are the recipe's invented example.
    const missing = named.filter(
      (file) => !/sprint/.test(file) && !ROOTS.some((root) => existsSync(path.join(root, file))),
    );
    expect(missing).toEqual([]);
  });
});
