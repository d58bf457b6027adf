import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename } from 'node:fs/promises';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { dependencies } from '../../package.json';

/** Making an embedded database takes seconds, so one empty one is kept for every test file to copy. */
export default async function globalSetup() {
  const template = path.resolve('.cache', `pglite-${dependencies['@electric-sql/pglite']}`);
  process.env.EMBEDDED_TEMPLATE = template;
  if (existsSync(template)) return;
  await mkdir('.cache', { recursive: true });
  const draft = await mkdtemp(`${template}-`);
  await (await PGlite.create(draft)).close();
  await rename(draft, template);
}
