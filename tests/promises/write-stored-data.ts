// `record-release` runs this inside a checkout of a release, on that release's service and test helpers.
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { backupCommand } from '../../src/app/shell';
import { readSettings } from '../../src/platform/settings';
import { useFeedServer } from '../calendar/feed-server';
import { useDiscord } from '../integrations/discord/stand-in';
import { useChatApi, useModel } from '../integrations/stand-ins';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { onPostgres } from '../support/storage';
import { CHAT_SECRET, withEveryRecord } from './every-record';
import { answersTo, prepareReads } from './reads';
import { PUBLIC_URL, rowCountsOf } from './stored-data';

const into = (name) => path.join(process.env.STORED_DATA, name);

const [model, chat, newReceiver, feeds] = [useModel(), useChatApi(), useReceivers(), useFeedServer()];
const discord = useDiscord();
const service = useService(() => ({
  env: {
    ...model.env(),
    ...discord.env(),
    PUBLIC_URL,
    SLACK_SIGNING_SECRET: CHAT_SECRET,
    SLACK_BOT_TOKEN: 'test-token',
    SLACK_API_URL: chat.url,
    WEBHOOK_ALLOWED_HOSTS: '127.0.0.1',
  },
}));

test('every kind of record is stored, and read', async () => {
  Object.assign(service, { receiver: await newReceiver(), feeds });
  const reads = await prepareReads(service);
  // Some reads store what they show, such as a feed's address.
  await answersTo(service, reads);
  const failingReceiver = await newReceiver((response) => response.writeHead(500).end());
  const { env } = service.storage;
  let rowCounts;

  // With work under way, so the embedded folder is as a power cut would leave it.
  await withEveryRecord(service, { model, failingReceiver }, async () => {
    rowCounts = await rowCountsOf(service.services.db);
    cpSync(env.DATA_DIR, into('data'), { recursive: true, filter: (file) => path.basename(file) !== 'lock' });
    if (!onPostgres) return;
    const options = ['--inserts', '--no-owner', '--file', into('database.sql')];
    execFileSync('pg_dump', [...options, env.DATABASE_URL]);
    await backupCommand(readSettings(env), into('backup.tar.gz'), () => {});
  });
  expect(Object.keys(rowCounts).filter((table) => rowCounts[table] === 0)).toEqual([]);

  await service.restart({ env: { PUBLIC_URL } });
  await service.sql(
    'select from graphile_worker.reschedule_jobs(array(select id from graphile_worker.jobs), now())',
  );
  await service.settle();
  const answers = await answersTo(service, reads);
  writeFileSync(into('facts.json'), JSON.stringify({ time: service.clock.time, rowCounts, reads, answers }));
}, 600_000);
