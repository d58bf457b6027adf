import { readFileSync } from 'node:fs';
import path from 'node:path';
import { verifyBackup } from '../../src/app/backup/restore';
import { restoreCommand } from '../../src/app/shell';
import { readSettings } from '../../src/platform/settings';
import { makeJobsDue } from '../support/jobs';
import { TestService } from '../support/service';
import { emptyStorage } from '../support/storage';
import { answersTo } from './reads';
import { PUBLIC_URL } from './stored-data';

// The archive stands for the backups that people already have, so it stays as it is when migrations are added.

const ARCHIVE = path.resolve('tests/promises/baseline/format-1.tar.gz');
const READS = 'tests/promises/baseline/format-1.reads.json';
const quietly = () => {};

/** What a read says of stored records, whatever the settings and the clock: its status and the ids in it. */
const gistOf = ({ status, body }) => ({
  status,
  ids: [...new Set(JSON.stringify(body).match(/[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[\da-f]{4}-[\da-f]{12}/g))],
});

test('the committed backup is of format 1, and holds every kind of record', async () => {
  const { format, tables, files } = await verifyBackup(ARCHIVE, quietly);
  expect(format).toBe(1);
  expect(tables.filter(({ rows }) => rows === 0).map(({ name }) => name)).toEqual([]);
  expect(files.count).toBeGreaterThan(0);
});

describe('restored by this version', () => {
  const service = new TestService();
  afterAll(() => service.stop());

  test('it serves the same records to the same keys', async () => {
    service.storage = await emptyStorage();
    await restoreCommand(readSettings(service.storage.env), ARCHIVE, quietly);
    await service.start({ env: { PUBLIC_URL } });
    const reads = JSON.parse(readFileSync(READS, 'utf8'));
    const answers = await answersTo(service, reads);
    for (const { title, gist } of reads)
      expect({ title, ...gistOf(answers[title]) }).toEqual({
        title,
        ...gist,
        ids: expect.arrayContaining(gist.ids),
      });

    await makeJobsDue(service);
    expect(await service.mailTo('late@example.com')).toHaveLength(1);
    expect(service.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
});
