import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { StartupError } from '../errors';
import { migrateJobs } from '../jobs/worker';
import { PACKAGE_ROOT } from '../package';
import type { Database } from './database';

export const MIGRATIONS_FOLDER = path.join(PACKAGE_ROOT, 'migrations');

export const knownMigrations = async () =>
  (await readdir(MIGRATIONS_FOLDER)).filter((file) => file.endsWith('.sql')).sort();

/** Applies the pending migrations, all or none, and returns their names. Nodes that start together take turns. */
export async function migrate(database: Database): Promise<string[]> {
  const known = await knownMigrations();
  const pending = await database.transaction(async (sql) => {
    await sql.send(`select pg_advisory_xact_lock(hashtext('guildhall.migrations'))`);
    await sql.send('create table if not exists migrations (name text primary key)');
    const applied = (await sql.send('select name from migrations')).rows.map(
      (row: { name: string }) => row.name,
    );

    const unknown = applied.find((name) => !known.includes(name));
    if (unknown)
      throw new StartupError(`The database is newer than this Guildhall: it has had ${unknown}. Upgrade.`);

    const names = known.filter((name) => !applied.includes(name));
    for (const name of names) {
      await sql.send(await readFile(path.join(MIGRATIONS_FOLDER, name), 'utf8'));
      await sql.send({ text: 'insert into migrations values ($1)', values: [name] });
    }
    return names;
  });
  await migrateJobs(database);
  return pending;
}
