import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { verifyBackup } from '../../src/app/backup/restore';
import { backupCommand, restoreCommand } from '../../src/app/shell';
import { readSettings } from '../../src/platform/settings';
import { useFeedServer } from '../calendar/feed-server';
import { useChatApi, useModel } from '../integrations/stand-ins';
import { makeJobsDue } from '../support/jobs';
import { useReceivers } from '../support/receiver';
import { TestService, useService } from '../support/service';
import { emptyStorage } from '../support/storage';
import { CHAT_SECRET, withEveryRecord } from './every-record';
import { answersTo, prepareReads } from './reads';

// The archive stands for the backups that people already have, so it stays as it is when migrations are added.
// `npm run baseline:backup` makes it anew, which is right only while no release has written this format.

const ARCHIVE = path.resolve('tests/promises/baseline/format-1.tar.gz');
const READS = 'tests/promises/baseline/format-1.reads.json';
const PUBLIC_URL = 'http://guildhall.invalid';
const quietly = () => {};

/** What a read says of stored records, whatever the settings and the clock: its status and the ids in it. */
const gistOf = ({ status, body }) => ({
  status,
  ids: [...new Set(JSON.stringify(body).match(/[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[\da-f]{4}-[\da-f]{12}/g))],
});

if (process.env.REWRITE_BACKUP) {
  describe('the committed backup', () => {
    const [model, chat, newReceiver, feeds] = [useModel(), useChatApi(), useReceivers(), useFeedServer()];
    const service = useService(() => ({
      env: {
        ...model.env(),
        PUBLIC_URL,
        SLACK_SIGNING_SECRET: CHAT_SECRET,
        SLACK_BOT_TOKEN: 'test-token',
        SLACK_API_URL: chat.url,
        WEBHOOK_ALLOWED_HOSTS: '127.0.0.1',
      },
    }));

    test('is written anew', async () => {
      service.receiver = await newReceiver();
      service.feeds = feeds;
      const reads = await prepareReads(service);
      const answers = await answersTo(service, reads);
      const failingReceiver = await newReceiver((response) => response.writeHead(500).end());
      await withEveryRecord(service, { model, failingReceiver }, () =>
        backupCommand(readSettings(service.storage.env), ARCHIVE, quietly),
      );
      const lines = reads.map((read) => JSON.stringify({ ...read, gist: gistOf(answers[read.title]) }));
      writeFileSync(READS, `[\n${lines.join(',\n')}\n]\n`);
      expect(lines.length).toBeGreaterThan(50);
    }, 600_000);
  });
}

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
