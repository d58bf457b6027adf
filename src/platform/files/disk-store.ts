import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import type { ByteRange, FileStore } from './store';

/** A new name is durable only once its folder is. Windows cannot open a folder, and journals names anyway. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

export class DiskStore implements FileStore {
  constructor(private readonly root: string) {}

  async put(key: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    const file = this.pathOf(key);
    const folder = path.dirname(file);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(file, bytes, { flush: true, mode: 0o600 });
    await Promise.all([folder, this.root, path.dirname(this.root)].map(syncFolder));
  }

  async open(key: string, range?: ByteRange): Promise<Readable | null> {
    try {
      return (await open(this.pathOf(key), 'r')).createReadStream(range);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
      throw error;
    }
  }

  remove(key: string): Promise<void> {
    return rm(this.pathOf(key), { force: true });
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  /** A UUIDv7 begins with the time, so it is its end that spreads files over folders. */
  private pathOf(key: string): string {
    return path.join(this.root, key.slice(-2), key);
  }
}
