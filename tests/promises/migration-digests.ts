import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/** Each migration's digest, whichever line ends it was checked out with. */
export const migrationDigests = () =>
  Object.fromEntries(
    readdirSync('migrations').map((name) => {
      const text = readFileSync(`migrations/${name}`, 'utf8').replaceAll('\r\n', '\n');
      return [name, createHash('sha256').update(text).digest('hex')];
    }),
  );
