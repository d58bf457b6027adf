import { closeSync, fsyncSync, openSync } from 'node:fs';

function sync(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export const syncFile = (file: string) => sync(file, 'r+');

/** How a system says that this folder cannot be synced: Windows for any, others for one that is not ours to read. */
const CANNOT_SYNC = /^E(PERM|ISDIR|ACCES|INVAL|BADF)$/;

/** Makes the names in a folder last. Syncing a file does that only for its contents. */
export function syncFolder(folder: string): void {
  try {
    sync(folder, 'r');
  } catch (error) {
    if (!CANNOT_SYNC.test(String((error as NodeJS.ErrnoException).code))) throw error;
  }
}
