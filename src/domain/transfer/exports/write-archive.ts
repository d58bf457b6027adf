import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { pack } from 'tar-stream';
import { ArchiveEntries } from './archive-entries';
import type { ReadAfresh } from './pages';

/** A gzipped tar file. After a failure it breaks off without gzip's checksum, so it cannot pass for whole. */
export function writeArchive(readAfresh: ReadAfresh, projectId?: string): Readable {
  const [tar, gzip] = [pack(), createGzip({ level: 3 })];
  async function fill(): Promise<void> {
    for await (const { name, size, bytes } of new ArchiveEntries(readAfresh, projectId).all()) {
      try {
        await pipeline(bytes, tar.entry({ name, size }));
      } finally {
        bytes.destroy();
      }
    }
    tar.finalize();
  }
  Promise.all([fill(), pipeline(tar, gzip)]).catch((error: unknown) => gzip.destroy(error as Error));
  return gzip;
}
