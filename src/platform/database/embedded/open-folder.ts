import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import type { ThreadData } from './messages';
import { SyncingFiles, watchForCrash } from './pglite-internals';
import { syncFile, syncFolder } from './sync';

/** That of the pinned PGlite, which cannot read the files of another. */
const POSTGRES_MAJOR = '19';

const SETTINGS = {
  // PGlite ignores fdatasync.
  wal_sync_method: 'fsync',
  // Its fallocate reserves nothing, so a full disk would be noticed only later, by some read.
  file_extend_method: 'write_zeros',
  min_wal_size: '32MB',
  max_wal_size: '64MB',
  // All that is printed is then the reason for a crash, without the statement and the users' text in it.
  log_min_messages: 'fatal',
  log_line_prefix: '',
};

const START_PARAMS = [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
];

/** Made and synced beside its place, then renamed: a kill or a power cut leaves no half-made database. */
async function create({ folder, wasm }: ThreadData): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft, { pgliteWasmModule: wasm })).close();
  for (const entry of readdirSync(draft, { recursive: true, withFileTypes: true }))
    (entry.isDirectory() ? syncFolder : syncFile)(path.join(entry.parentPath, entry.name));
  syncFolder(draft);
  renameSync(draft, folder);
  // The data folder may be as new as the database.
  for (const above of ['..', '../..']) syncFolder(path.resolve(folder, above));
}

function whyUnreadable(folder: string): string | undefined {
  const file = path.join(folder, 'PG_VERSION');
  const major = existsSync(file) && readFileSync(file, 'utf8').trim();
  if (!major) return `${folder} holds no database. Restore a backup, or move it away.`;
  if (major === POSTGRES_MAJOR) return undefined;
  return (
    `${folder} is in the format of PostgreSQL ${major}, and this Guildhall embeds ${POSTGRES_MAJOR}. ` +
    'Run `guildhall backup` with the version that wrote it, then `guildhall restore` with this one.'
  );
}

/** Opens the database, making it first if need be. `fail` is told why, if that fails or if it crashes later. */
export async function openFolder(data: ThreadData, fail: (reason: string) => never): Promise<PGlite> {
  const { folder, wasm } = data;
  let lastWords: string | undefined;
  const onStderr = (line: string) => {
    if (/^(FATAL|PANIC):/.test(line)) lastWords ??= line;
    return false;
  };
  // The errors of PGlite's file system have no message.
  const reasonOf = (error: unknown) =>
    lastWords ?? (error as Partial<Error>).message ?? 'a file could not be written. Is the disk full?';
  try {
    if (!existsSync(folder)) await create(data);
    const unreadable = whyUnreadable(folder);
    if (unreadable) fail(unreadable);
    const fs = new SyncingFiles(folder);
    const db = await PGlite.create({ fs, startParams: START_PARAMS, pgliteWasmModule: wasm, onStderr });
    watchForCrash(db, (error) => fail(reasonOf(error)));
    return db;
  } catch (error) {
    return fail(`Cannot open the database in ${folder}: ${reasonOf(error)}`);
  }
}
