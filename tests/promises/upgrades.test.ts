import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { Client } from 'pg';
import { openDatabase } from '../../src/app/services';
import { restoreCommand } from '../../src/app/shell';
import { createLog } from '../../src/platform/log';
import { readSettings } from '../../src/platform/settings';
import { scratchFolder } from '../support/daemon';
import { JOBS, makeJobsDue } from '../support/jobs';
import { describeOnEmbedded, describeOnPostgres } from '../support/programs';
import { TestService } from '../support/service';
import { emptyStorage } from '../support/storage';
import { answersTo } from './reads';
import { PUBLIC_URL, rowCountsOf } from './stored-data';

// What each release itself stored and answered, as `record-release` kept it.
const RELEASES = 'tests/promises/releases';

const openFolder = async (kept) => {
  const storage = await emptyStorage({ embedded: true });
  rmSync(path.join(storage.env.DATA_DIR, 'database'), { recursive: true });
  cpSync(path.join(kept, 'data'), storage.env.DATA_DIR, { recursive: true });
  return storage;
};

async function openDump(kept) {
  const storage = await emptyStorage();
  cpSync(path.join(kept, 'data'), storage.env.DATA_DIR, { recursive: true });
  const client = new Client(storage.env.DATABASE_URL);
  await client.connect();
  // The lines with a backslash are for psql.
  const dump = readFileSync(path.join(kept, 'database.sql'), 'utf8').replace(/^\\(un)?restrict .*$/gm, '');
  await client.query(dump).finally(() => client.end());
  return storage;
}

async function openBackup(kept) {
  const storage = await emptyStorage();
  await restoreCommand(readSettings(storage.env), path.join(kept, 'backup.tar.gz'), () => {});
  return storage;
}

function opensWhole(archive, open) {
  const service = new TestService();
  let kept, facts, rowCounts, queued;

  beforeAll(async () => {
    kept = await scratchFolder('release');
    execFileSync('tar', ['-x', '-C', kept], { input: brotliDecompressSync(readFileSync(archive)) });
    facts = JSON.parse(readFileSync(path.join(kept, 'facts.json'), 'utf8'));
    service.clock.time = facts.time;
    service.storage = await open(kept);
    // Migrated and counted before any job has run.
    const { db } = await openDatabase(readSettings(service.storage.env), createLog('silent'));
    rowCounts = await rowCountsOf(db);
    queued = (await db.send({ text: `select id::text from ${JOBS}` })).rows.map(({ id }) => id);
    await db.close();
    await service.start({ env: { PUBLIC_URL } });
    await makeJobsDue(service);
    await service.settle();
  });
  afterAll(async () => {
    await service.stop();
    rmSync(kept, { recursive: true });
  });

  test('no table has lost a row', () => {
    expect(Object.entries(facts.rowCounts).filter(([table, rows]) => !(rowCounts[table] >= rows))).toEqual(
      [],
    );
  });

  test('every read gives what it gave, with at most fields added', async () => {
    expect(facts.reads.length).toBeGreaterThan(50);
    // It lists every source of files, also those that came later and hold nothing.
    const storage = facts.answers['GET /guilds/{guildId}/storage-usage'].body;
    storage.sources = expect.arrayContaining(storage.sources);
    expect(await answersTo(service, facts.reads)).toMatchObject(facts.answers);
  });

  test('its queued jobs are run', async () => {
    expect(await service.mailTo('late@example.com')).toHaveLength(1);
    expect(queued.length).toBeGreaterThan(2);
    const untried = `select task_identifier from ${JOBS} where attempts = 0 and id::text = any($1)`;
    expect(await service.sql(untried, [queued])).toEqual([]);
    expect(service.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
}

describe.each(readdirSync(RELEASES))('written by release %s', (release) => {
  const archive = (name) => path.join(RELEASES, release, `${name}.tar.br`);
  describeOnEmbedded('an embedded data folder', () => opensWhole(archive('embedded'), openFolder));
  describeOnPostgres('a PostgreSQL database', () => opensWhole(archive('postgres'), openDump));
  describe('a backup', () => opensWhole(archive('postgres'), openBackup));
});
