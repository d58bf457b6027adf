import { whileBackingUp } from '../../platform/database/backup-lock';
import type { Database, Sql } from '../../platform/database/database';
import { appliedMigrations } from '../../platform/database/migrate';
import { listTables, measure, openCursor, readRows } from '../../platform/database/tables';
import { StartupError } from '../../platform/errors';
import type { FileStore } from '../../platform/files/store';
import { QUEUED_JOBS, type QueuedJob } from '../../platform/jobs/queue';
import { findUntrackedJobs, trackJobs } from '../../platform/jobs/tracking';
import { VERSION } from '../../platform/package';
import { type AddEntry, textEntry, writeArchive } from './archive';
import { type KeptFile, keptFiles, measureFiles } from './backup.sql';
import { FORMAT, MANIFEST, type Manifest, rowsIn } from './manifest';
import { counted, progressOf, type Report } from './progress';

const SNAPSHOT =
  'begin isolation level repeatable read read only; set local idle_in_transaction_session_timeout = 0';
const BATCH = 200;

/** Writes the manifest, the tables and the queue, all as of one moment. Returns a cursor over that moment's files too. */
async function addDatabase(sql: Sql, add: AddEntry, report: Report) {
  const tables = [];
  for (const table of await listTables(sql)) tables.push({ ...table, ...(await measure(sql, table)) });
  if (!tables.some(({ name, rows }) => name === 'instance' && rows > 0))
    throw new StartupError('There is nothing to back up: Guildhall has never started on this database.');

  const files = await measureFiles(sql, keptFiles(tables));
  const manifest: Manifest = {
    format: FORMAT,
    version: VERSION,
    createdAt: new Date().toISOString(),
    migrations: await appliedMigrations(sql),
    tables: tables.map(({ name, columns, rows }) => ({
      name,
      columns: columns.map((each) => each.name),
      rows,
    })),
    files,
  };
  await add(textEntry(MANIFEST, JSON.stringify(manifest, null, 2)));

  const advance = progressOf(report, 'Rows', rowsIn(manifest));
  let part = 0;
  for (const table of tables) {
    for await (const rows of readRows(sql, table, table.batch)) {
      await add(textEntry(`tables/${table.name}/${++part}.json`, `[\n${rows.join(',\n')}\n]`));
      advance(rows.length);
    }
  }
  for await (const jobs of (await openCursor<QueuedJob>(sql, QUEUED_JOBS))(sql, BATCH))
    await add(textEntry(`jobs/${++part}.json`, JSON.stringify(jobs)));
  const untracked = await findUntrackedJobs(sql);
  if (untracked.length > 0)
    report(`Warning: left out ${counted(untracked.length, 'job')} that an older server has just queued.`);
  return { manifest, files: await openCursor<KeptFile>(sql, keptFiles(tables), { hold: true }) };
}

/** Returns whether the store had the file. */
async function addFile(store: FileStore, add: AddEntry, { id, size }: KeptFile): Promise<boolean> {
  try {
    const bytes = await store.open(id);
    if (bytes) await add({ name: `files/${id}`, size, bytes });
    return bytes !== null;
  } catch (error) {
    throw new StartupError(`Cannot copy the file ${id} from the store: ${(error as Error).message}.`);
  }
}

/** Writes the whole installation to `file`, and returns a line that sums it up. `db` must have one connection. */
export function backUp(db: Database, store: FileStore, file: string, report: Report): Promise<string> {
  async function fill(add: AddEntry): Promise<string> {
    await trackJobs(db);
    // The files are copied after the commit, so that an embedded database is held no longer than it must be.
    const { manifest, files } = await db.transaction((sql) => addDatabase(sql, add, report), {
      begin: SNAPSHOT,
    });
    const advance = progressOf(report, 'Files', manifest.files.count);
    const missing = { count: 0, first: '' };
    for await (const batch of files(db, BATCH)) {
      for (const kept of batch) {
        if (!(await addFile(store, add, kept)) && missing.count++ === 0) missing.first = kept.id;
        advance(1);
      }
    }
    const copied = manifest.files.count - missing.count;
    if (missing.count > 0 && copied === 0)
      throw new StartupError(
        'The store has none of the files. Give the DATA_DIR or S3_BUCKET that the server has.',
      );
    if (missing.count > 0)
      report(`Warning: the store lacks ${counted(missing.count, 'file')}, such as ${missing.first}.`);
    return `Backed up ${counted(rowsIn(manifest), 'row')} and ${counted(copied, 'file')} to ${file}.`;
  }
  return whileBackingUp(db, () => writeArchive(file, fill));
}
