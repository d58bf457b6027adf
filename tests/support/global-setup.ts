import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename } from 'node:fs/promises';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { dependencies } from '../../package.json';
import { migrationDigests } from '../promises/migration-digests';
import { guildhall } from './process';

/** A data folder that is made once, beside its place so that an interrupted run leaves no half of one. */
async function template(name, make) {
  const folder = path.resolve(
    '.cache',
    `${name}-${hash('sha1', JSON.stringify([dependencies, migrationDigests()]))}`,
  );
  if (existsSync(folder)) return folder;
  await mkdir('.cache', { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  await make(draft);
  await rename(draft, folder);
  return folder;
}

/** Making and migrating an embedded database takes seconds, so one of each is kept for the test files to copy. */
export default async function globalSetup() {
  [process.env.EMPTY_TEMPLATE, process.env.MIGRATED_TEMPLATE] = await Promise.all([
    template('empty', async (folder) => (await PGlite.create(path.join(folder, 'database'))).close()),
    template('migrated', async (DATA_DIR) => {
      const { code, stderr } = await guildhall(['migrate'], { DATA_DIR }).exited;
      if (code !== 0) throw new Error(stderr);
    }),
  ]);
}
