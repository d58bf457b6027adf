import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { references } from '../../../entities/references';
import { Database } from '../../platform/database/database';
import { migrate, MIGRATIONS_FOLDER } from '../../platform/database/migrate';
import { schemaDrift } from '../../platform/database/schema-drift';
import { createLog } from '../../platform/log';
import { readSettings } from '../../platform/settings';

/** Migrates a scratch database, and writes what the entities still need as the next migration. */
async function main(name = 'change'): Promise<void> {
  const DATA_DIR = await mkdtemp(path.join(tmpdir(), 'guildhall-'));
  const db = await Database.open(readSettings({ DATA_DIR }), createLog('silent'));
  try {
    await migrate(db);
    const sql = await schemaDrift(db, references);
    const file = path.join(
      MIGRATIONS_FOLDER,
      `${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}-${name}.sql`,
    );
    if (sql)
      await writeFile(
        file,
        `${sql.replaceAll(' ;', ';').replace(/^(create table "\w+") \((.*)\);$/gm, oneColumnPerLine)}\n`,
      );
    console.log(sql ? `Wrote ${file}` : 'The migrations already match the entities.');
  } finally {
    await db.close();
    await rm(DATA_DIR, { recursive: true });
  }
}

const oneColumnPerLine = (_: string, head: string, columns: string) =>
  `${head} (\n  ${columns.replace(/, (?="\w+" |constraint )/g, ',\n  ')}\n);`;

void main(process.argv[2]);
