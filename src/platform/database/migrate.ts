import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { StartupError } from '../errors';
import { migrateJobs } from '../jobs/worker';
import { PACKAGE_ROOT } from '../package';
import { type Database, inBackground, type Sql } from './database';

export const MIGRATIONS_FOLDER = path.join(PACKAGE_ROOT, 'migrations');

export const knownMigrations = async () =>
  (await readdir(MIGRATIONS_FOLDER)).filter((file) => file.endsWith('.sql')).sort();

export const appliedMigrations = async (sql: Sql) =>
  (await sql.send('select name from migrations')).rows.map(({ name }: { name: string }) => name).sort();

/** Waits for any other process that is migrating, keeps the turn until the commit, and returns what was applied. */
export async function takeMigrationTurn(sql: Sql): Promise<string[]> {
  await sql.send(`select pg_advisory_xact_lock(hashtext('guildhall.migrations'))`);
  await sql.send('create table if not exists migrations (name text primary key)');
  return appliedMigrations(sql);
}

export async function refuseNewer(what: string, migrations: string[]): Promise<void> {
  const known = await knownMigrations();
  const unknown = migrations.find((name) => !known.includes(name));
  if (unknown)
    throw new StartupError(`${what} is newer than this Guildhall: it has had ${unknown}. Upgrade.`);
}

/** Applies those of the migrations that are still pending, and returns their names. */
export async function applyMigrations(sql: Sql, wanted: string[]): Promise<string[]> {
  const applied = await takeMigrationTurn(sql);
  await refuseNewer('The database', applied);
  const pending = wanted.filter((name) => !applied.includes(name));
  for (const name of pending) {
    await sql.send(await readFile(path.join(MIGRATIONS_FOLDER, name), 'utf8'));
    await sql.send({ text: 'insert into migrations values ($1)', values: [name] });
  }
  return pending;
}

/** Applies the pending migrations, all or none, and returns their names. */
export async function migrate(database: Database): Promise<string[]> {
  database.embedded?.disk.requireRoom();
  const known = await knownMigrations();
  const pending = await inBackground(() => database.transaction((sql) => applyMigrations(sql, known)));
  await migrateJobs(database);
  return pending;
}
