import { buffer, text } from 'node:stream/consumers';
import type { Database, Sql } from '../../platform/database/database';
import {
  applyMigrations,
  knownMigrations,
  refuseNewer,
  takeMigrationTurn,
} from '../../platform/database/migrate';
import { hasRows, insertRows, listTables, type Table, whileLoading } from '../../platform/database/tables';
import { StartupError } from '../../platform/errors';
import type { FileStore } from '../../platform/files/store';
import { isUuid } from '../../platform/ids';
import { type QueuedJob, requeue } from '../../platform/jobs/queue';
import { migrateJobs } from '../../platform/jobs/worker';
import { damaged, type Entry, readArchive } from './archive';
import { renewEpochs } from './backup.sql';
import { MANIFEST, type Manifest, readManifest, rowsIn } from './manifest';
import { counted, progressOf, type Report } from './progress';

/** Reads an archive to its end and returns its manifest, or says why it cannot be restored. It touches nothing. */
export async function verifyBackup(file: string, report: Report): Promise<Manifest> {
  report(`Checking ${file}`);
  let manifest: Manifest | undefined;
  let advance: ((more: number) => void) | undefined;
  for await (const entry of readArchive(file)) {
    manifest ??= await readManifest(entry);
    advance ??= progressOf(report, 'Files checked', manifest.files.count);
    if (entry.name.startsWith('files/')) advance(1);
  }
  if (!manifest) throw damaged('it is empty');
  await refuseNewer('The backup', manifest.migrations);
  return manifest;
}

async function requireEmpty(sql: Sql, { migrations }: Manifest): Promise<void> {
  const applied = await takeMigrationTurn(sql);
  for (const table of await listTables(sql)) {
    if (await hasRows(sql, table))
      throw new StartupError(`The database is not empty: ${table.name} has rows. Restore into a new one.`);
  }
  if (applied.some((name) => !migrations.includes(name)))
    throw new StartupError('The database has been migrated past the backup. Restore into a new one.');
}

/** The archive's tables with their columns in the archive's order, and the types that they have here. */
async function matchTables(sql: Sql, manifest: Manifest): Promise<Table[]> {
  const present = await listTables(sql);
  return manifest.tables.map(({ name, columns }) => ({
    name,
    columns: columns.map((column) => {
      const match = present
        .find((table) => table.name === name)
        ?.columns.find((each) => each.name === column);
      if (!match)
        throw new StartupError(`The backup has ${name}.${column}, which its migrations do not make.`);
      return match;
    }),
  }));
}

/** A key's bytes never change, so a store that has them whole, from before a move or a kill, is left alone. */
async function holds(store: FileStore, key: string, size: number): Promise<boolean> {
  const end = await store.open(key, size > 0 ? { start: size - 1, end: size - 1 } : undefined);
  return end !== null && (await buffer(end)).length === Math.min(size, 1);
}

class Restoration {
  /** The keys that were written, to be removed if the restore fails. */
  readonly written: string[] = [];
  files = 0;

  constructor(
    private readonly store: FileStore,
    private readonly manifest: Manifest,
    private readonly report: Report,
  ) {}

  async load(sql: Sql, tables: Table[], file: string): Promise<void> {
    const advanceRows = progressOf(this.report, 'Rows', rowsIn(this.manifest));
    const advanceFiles = progressOf(this.report, 'Files', this.manifest.files.count);
    for await (const entry of readArchive(file)) {
      const [kind, name = ''] = entry.name.split('/');
      const table = kind === 'tables' && tables.find((each) => each.name === name);
      if (table) {
        advanceRows(await insertRows(sql, table, await text(entry.bytes)));
      } else if (kind === 'jobs') {
        for (const job of JSON.parse(await text(entry.bytes)) as QueuedJob[]) await requeue(sql, job);
      } else if (kind === 'files' && isUuid(name)) {
        await this.putFile(name, entry);
        advanceFiles(1);
      } else if (kind !== MANIFEST) throw damaged(`it holds ${entry.name}, which is no part of a backup`);
    }
  }

  private async putFile(key: string, { size, bytes }: Entry): Promise<void> {
    this.files++;
    try {
      if (await holds(this.store, key, size)) return;
      this.written.push(key);
      await this.store.put(key, bytes);
    } catch (error) {
      throw new StartupError(`Cannot write the file ${key} to the store: ${(error as Error).message}.`);
    }
  }
}

/** Fills an empty installation from a verified archive, all or nothing, and returns a line that sums it up. */
export async function restore(
  db: Database,
  store: FileStore,
  { file, manifest }: { file: string; manifest: Manifest },
  report: Report,
): Promise<string> {
  db.embedded?.disk.requireRoom();
  // The queue's tables are made outside our transaction, so the target is judged before that as well as within it.
  await db.transaction((sql) => requireEmpty(sql, manifest));
  await migrateJobs(db);

  const restoration = new Restoration(store, manifest, report);
  await db.transaction(
    async (sql) => {
      try {
        await requireEmpty(sql, manifest);
        // The rows fit the schema of their day. Later migrations then change them as they would have in place.
        await applyMigrations(sql, manifest.migrations);
        const tables = await matchTables(sql, manifest);
        await whileLoading(sql, tables, () => restoration.load(sql, tables, file));
        for (const name of await applyMigrations(sql, await knownMigrations())) report(`Applied ${name}`);
        await renewEpochs(sql);
      } catch (error) {
        // Not after a failed commit, which may have gone through all the same.
        for (const key of restoration.written) await store.remove(key).catch(() => undefined);
        throw error;
      }
    },
    { begin: 'begin; set local idle_in_transaction_session_timeout = 0' },
  );

  const what = `${counted(rowsIn(manifest), 'row')} and ${counted(restoration.files, 'file')}`;
  return `Restored ${what}, as of ${manifest.createdAt}.`;
}
