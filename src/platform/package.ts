import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** Where the code runs from: the repository, or `dist` once built. */
export const CODE_ROOT = path.resolve(__dirname, '../..');

export const PACKAGE_ROOT = existsSync(path.join(CODE_ROOT, 'package.json'))
  ? CODE_ROOT
  : path.dirname(CODE_ROOT);

export const VERSION = (
  JSON.parse(readFileSync(path.join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string }
).version;

const EXTENSION = path.extname(__filename);

const modulesUnder = (folder: string) =>
  readdirSync(path.join(CODE_ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(EXTENSION))
    .sort()
    .map((file) => path.join(CODE_ROOT, folder, file));

/** Everything that the matching modules under a folder export, so that a new file needs no list to join. */
export const exportsUnder = (folder: string, name = /./): unknown[] =>
  modulesUnder(folder)
    .filter((file) => name.test(path.basename(file, EXTENSION)))
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- the path is only known at run time
    .flatMap((file) => Object.values(require(file) as Record<string, unknown>));

/** Differs between any two builds whose code does, whatever their version says. */
export function hashOfCode(): string {
  const modules = ['entities', 'schema', 'resolvers', 'rest-facade', 'src'].flatMap(modulesUnder);
  const hash = createHash('sha256');
  for (const file of [path.join(PACKAGE_ROOT, 'package.json'), ...modules]) hash.update(readFileSync(file));
  return hash.digest('base64url');
}
