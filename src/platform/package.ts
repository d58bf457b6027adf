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

/** Everything that the matching modules under a folder export, so that a new file needs no list to join. */
export function exportsUnder(folder: string, name = /./): unknown[] {
  const extension = path.extname(__filename);
  return readdirSync(path.join(CODE_ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(extension) && name.test(path.basename(file, extension)))
    .sort()
    .flatMap((file) =>
      // eslint-disable-next-line @typescript-eslint/no-require-imports -- the path is only known at run time
      Object.values(require(path.join(CODE_ROOT, folder, file)) as Record<string, unknown>),
    );
}
