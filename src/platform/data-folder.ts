import { access, constants, mkdir } from 'node:fs/promises';
import { StartupError } from './errors';

/** Uploads pass through it whatever the database and the store, so a folder that is of no use stops the start. */
export async function makeDataFolder(dataDir: string): Promise<void> {
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await access(dataDir, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new StartupError(`Bad setting: DATA_DIR: cannot write to ${dataDir} (${code}).`);
  }
}
