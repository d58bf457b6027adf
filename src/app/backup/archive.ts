import { createHash, type Hash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { extract, pack } from 'tar-stream';
import { StartupError } from '../../platform/errors';

// A gzipped tar file whose last entry is a SHA-256 over the names, sizes and bytes of all the others.

const SEAL = 'sha256';

export interface Entry {
  name: string;
  size: number;
  bytes: AsyncIterable<Buffer>;
}

export function textEntry(name: string, content: string | Buffer): Entry {
  const bytes = Buffer.from(content);
  return { name, size: bytes.length, bytes: Readable.from([bytes]) };
}

export const damaged = (why: string) => new StartupError(`The backup is damaged: ${why}.`);

async function* hashed(hash: Hash, { name, size, bytes }: Entry): AsyncGenerator<Buffer> {
  hash.update(`${name} ${size}\n`);
  for await (const chunk of bytes) {
    hash.update(chunk);
    yield chunk;
  }
}

export type AddEntry = (entry: Entry) => Promise<void>;

/** The file appears whole or not at all, and only its owner can read it: it holds every secret. */
export async function writeArchive<T>(file: string, fill: (add: AddEntry) => Promise<T>): Promise<T> {
  const draft = `${file}.${randomUUID().slice(0, 8)}.part`;
  const hash = createHash('sha256');
  const tar = pack();
  const written = pipeline(
    tar,
    createGzip({ level: 1 }),
    createWriteStream(draft, { mode: 0o600, flush: true }),
  );
  written.catch(() => undefined);
  const add: AddEntry = (entry) =>
    pipeline(hashed(hash, entry), tar.entry({ name: entry.name, size: entry.size, mode: 0o600 }));

  try {
    const result = await fill(add);
    await add(textEntry(SEAL, hash.copy().digest('hex')));
    tar.finalize();
    await written;
    await rename(draft, file);
    return result;
  } catch (error) {
    tar.destroy();
    const cause = await written.then(
      () => error,
      (failure: unknown) => failure,
    );
    await rm(draft, { force: true }).catch(() => undefined);
    const { syscall, code } = cause as NodeJS.ErrnoException;
    throw syscall ? new StartupError(`Cannot write ${file}: ${code}.`) : error;
  }
}

function unreadable(file: string, error: unknown): StartupError {
  if (error instanceof StartupError) return error;
  const { syscall, code, message } = error as NodeJS.ErrnoException;
  if (syscall) return new StartupError(`Cannot read ${file}: ${code}.`);
  return message === 'incorrect header check'
    ? new StartupError(`${file} is not a Guildhall backup.`)
    : damaged(message);
}

/** Yields the entries in order. The archive is known to be sound only once this has ended without an error. */
export async function* readArchive(file: string): AsyncGenerator<Entry> {
  const hash = createHash('sha256');
  const tar = extract();
  const read = pipeline(createReadStream(file), createGunzip(), tar);
  read.catch(() => undefined);
  let sealed = false;
  try {
    for await (const bytes of tar) {
      const { name, size = 0 } = bytes.header;
      if (sealed) throw damaged('it goes on after its checksum');
      if (name === SEAL) {
        if ((await text(bytes)) !== hash.digest('hex')) throw damaged('its checksum does not match');
        sealed = true;
        continue;
      }
      const chunks = hashed(hash, { name, size, bytes: bytes as AsyncIterable<Buffer> });
      yield { name, size, bytes: chunks };
      while (!(await chunks.next()).done);
    }
    await read;
  } catch (error) {
    throw unreadable(file, error);
  }
  if (!sealed) throw damaged('it ends without a checksum');
}
