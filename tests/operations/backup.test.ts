import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { readArchive, textEntry, writeArchive } from '../../src/app/backup/archive';
import { backUp as snapshot } from '../../src/app/backup/back-up';
import { backupCommand, restoreCommand } from '../../src/app/shell';
import { sendMail } from '../../src/domain/messages/mail/mail.jobs';
import { Database } from '../../src/platform/database/database';
import { applyMigrations, knownMigrations } from '../../src/platform/database/migrate';
import { migrateJobs } from '../../src/platform/jobs/worker';
import { createLog } from '../../src/platform/log';
import { readSettings } from '../../src/platform/settings';
import { answersTo, prepareReads } from '../promises/reads';
import { scratchFolder } from '../support/daemon';
import { filesOf } from '../support/files';
import { makeJobsDue } from '../support/jobs';
import { guildhall } from '../support/process';
import { describeWith } from '../support/programs';
import { useReceivers } from '../support/receiver';
import { useFeedServer } from '../calendar/feed-server';
import { startS3 } from '../support/s3';
import { TestService, useService } from '../support/service';
import { emptyStorage, onPostgres } from '../support/storage';

const env = { PUBLIC_URL: 'http://guildhall.invalid', WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' };
const newReceiver = useReceivers();
const source = Object.assign(useService({ env }), { feeds: useFeedServer() });
const cleanUps = [];
const quietly = () => {};
const FEED = 'GET /guilds/{guildId}/changes';
const BYTES = randomBytes(300_000);
const TEXT = 'Tab\t, "quotes", \\N, NULL, {braces} and 中文 😀\r\n';

let folder, archive, reads, answers, guild, task, file, cursor, printed;

async function newTarget(options, settings = {}) {
  const storage = await emptyStorage(options);
  Object.assign(storage.env, settings);
  const target = Object.assign(new TestService(), { storage, clock: source.clock });
  cleanUps.push(() => target.stop());
  return target;
}

const restoreInto = ({ storage }, from) => restoreCommand(readSettings(storage.env), from, quietly);
const backUp = ({ storage }, to, report = quietly) => backupCommand(readSettings(storage.env), to, report);
const contentOf = async (server, { id }) =>
  (await guild.owner.with({ server }).get(`${guild.path}/files/${id}/content`)).bytes;

/** A sound archive like the first, with each entry's bytes passed through `change`. */
async function rewritten(change) {
  const copy = path.join(folder, 'rewritten.tar.gz');
  await writeArchive(copy, async (add) => {
    for await (const { name, bytes } of readArchive(archive)) {
      const content = await buffer(bytes);
      await add(textEntry(name, change(name, content) ?? content));
    }
  });
  return copy;
}

const withManifest = (changes) =>
  rewritten((name, content) =>
    name === 'manifest.json' ? JSON.stringify({ ...JSON.parse(content), ...changes }) : undefined,
  );

beforeAll(async () => {
  folder = await scratchFolder('backup');
  archive = path.join(folder, 'backup.tar.gz');
  source.receiver = await newReceiver();
  reads = await prepareReads(source);
  guild = await source.guild();
  task = await guild.newTask({ description: TEXT, effort: 0.1 + 0.2, subtasks: ['null'] });
  file = await filesOf(guild).upload(BYTES);
  await filesOf(guild).upload('');
  ({ cursor } = (await guild.owner.ok.graphql(`{ guild(id: "${guild.id}") { cursor } }`)).guild);
  const { services } = source;
  const mail = { to: 'queued@example.com', subject: 'Queued', text: 'Hello' };
  await sendMail.enqueue({ sql: services.db, services }, mail, { delayMs: 600_000 });
  await source.settle();
  answers = await answersTo(source, reads);
  await services.meter.flush();
  printed = await guildhall(['backup', archive], source.storage.env).exited;
});

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});
afterAll(() => rmSync(folder, { recursive: true }));

async function expectEveryReadTheSame(target) {
  const { 'GET /apikeys/{key}/usage': usage, ...others } = answers;
  const { 'GET /apikeys/{key}/usage': usageNow, ...othersNow } = await answersTo(target, reads);
  // A restore lets the log's cursors lapse.
  const changes = others[FEED];
  const { next_cursor } = othersNow[FEED].body;
  expect(next_cursor).not.toBe(changes.body.next_cursor);
  expect(othersNow).toEqual({ ...others, [FEED]: { ...changes, body: { ...changes.body, next_cursor } } });
  expect(usageNow.body.monthly_usage).toBeGreaterThan(usage.body.monthly_usage);
  expect(await guild.owner.with({ server: target }).ok.get(`${guild.tasks}/${task.id}`)).toEqual(task);
  expect((await contentOf(target, file)).equals(BYTES)).toBe(true);
}

test('the command backs up a running server, with progress, to a file that only its owner can read', () => {
  expect(printed).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Backed up [\d,]+ rows and \d+ files/),
  });
  expect(printed.stderr).toMatch(/Rows: ([\d,]+) of \1\n.*Files: (\d+) of \2\n$/s);
  expect(statSync(archive).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder)).toEqual(['backup.tar.gz']);
});

test('restored on the embedded database, every read is the same, jobs run, and old cursors lapse', async () => {
  const target = await newTarget({ embedded: true });
  const restored = await guildhall(['restore', archive], target.storage.env).exited;
  expect(restored).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Restored/) });
  await target.start({ env });
  expect(target.node.welcome).toBeUndefined();
  await expectEveryReadTheSame(target);

  const owner = guild.owner.with({ server: target });
  expect(await owner.subscribe({ guildId: guild.id, after: cursor }).ended()).toBeRefused('CURSOR_EXPIRED');
  expect(await guild.newTask({ text: 'Findable' }, owner)).toMatchObject({ number: task.number + 1 });
  expect((await owner.ok.get(`${guild.path}/search?q=findable`)).results).toHaveLength(1);
  await target.sql('checkpoint');
  expect(target.logs.filter(({ level, msg }) => level !== 'info' && !msg.includes('time zone data'))).toEqual(
    [],
  );
  expect(await target.mailTo('queued@example.com')).toHaveLength(0);
  await makeJobsDue(target);
  expect(await target.mailTo('queued@example.com')).toHaveLength(1);
});

if (onPostgres) {
  describeWith('weed', 'moving up', (weed) => {
    test('from the embedded database to PostgreSQL and S3, and from there again', async () => {
      const s3 = await startS3(weed);
      cleanUps.push(() => s3.remove());
      const [small, large] = [await newTarget({ embedded: true }), await newTarget({}, s3.env)];
      const moved = path.join(folder, 'moved.tar.gz');
      await restoreInto(small, archive);
      await backUp(small, moved);
      await restoreInto(large, moved);
      await expectEveryReadTheSame(await large.start({ env }));
      expect(await s3.keys()).toContain(file.id);

      const again = await newTarget();
      await backUp(large, moved);
      await restoreInto(again, moved);
      expect((await contentOf(await again.start({ env }), file)).equals(BYTES)).toBe(true);
    });
  });
}

test('a backup under writes and deletions is of one moment, and has the bytes of every file in it', async () => {
  const busy = path.join(folder, 'busy.tar.gz');
  const doomed = await filesOf(guild).upload('Deleted during the backup');
  const { store } = source.services;
  let writing = true;
  const writes = (async () => {
    while (writing) await guild.newTask();
  })();

  // The first file that the backup opens waits for a deletion, and for the sweep that frees deleted bytes.
  const db = source.services.db.embedded
    ? source.services.db
    : await Database.open(
        readSettings({ ...source.storage.env, DATABASE_POOL_SIZE: '1' }),
        createLog('silent'),
      );
  let deleted;
  const slowStore = {
    async open(key) {
      writing = false;
      await (deleted ??= guild.owner.ok
        .delete(`${guild.path}/files/${doomed.id}`)
        .then(() => source.travel(61_000)));
      return store.open(key);
    },
  };
  await snapshot(db, slowStore, busy, quietly).finally(() => db.embedded ?? db.close());
  await writes;

  const target = await newTarget();
  await restoreInto(target, busy);
  await target.start({ env });
  expect(String(await contentOf(target, doomed))).toBe('Deleted during the backup');
  expect(
    await target.sql(`
      select guild_id from guild_counters c
      where counter <> (select coalesce(max(seq), 0) from changes where guild_id = c.guild_id)
         or last_task_number <> (select count(*) from tasks where guild_id = c.guild_id)`),
  ).toEqual([]);
  await source.travel(3_600_000);
  expect(await store.open(doomed.id)).toBeNull();
});

test('a backup from before later migrations is loaded at its own, and then migrated', async () => {
  const [old, target] = [await newTarget(), await newTarget()];
  const [first, ...later] = await knownMigrations();
  const db = await Database.open(readSettings(old.storage.env), createLog('silent'));
  await db.transaction((sql) => applyMigrations(sql, [first]));
  await migrateJobs(db);
  await db.send(
    `insert into instance values (1, 'key'); insert into users values ('u', 'Early', null, true, false, now())`,
  );
  await db.close();

  const early = path.join(folder, 'early.tar.gz');
  await backUp(old, early);
  const lines = [];
  await restoreCommand(readSettings(target.storage.env), early, (line) => lines.push(line));
  expect(lines.filter((line) => line.startsWith('Applied'))).toEqual(later.map((name) => `Applied ${name}`));
  expect(await (await target.start()).sql('select name from users')).toEqual([{ name: 'Early' }]);
});

describe('a restore changes nothing', () => {
  const spoilt = (change) => () => {
    const copy = path.join(folder, 'spoilt.tar.gz');
    writeFileSync(copy, change(readFileSync(archive)));
    return copy;
  };
  const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
  const inside = (change) => spoilt((bytes) => gzipSync(change(gunzipSync(bytes))));

  test.each([
    ['is missing', () => path.join(folder, 'missing'), /Cannot read.*ENOENT/],
    ['is empty', spoilt(() => ''), /damaged/],
    ['is another kind of file', spoilt(() => 'Dear diary'), /not a Guildhall backup/],
    ['is cut short', spoilt((bytes) => bytes.subarray(0, bytes.length / 2)), /damaged/],
    ['lacks its last byte', spoilt((bytes) => bytes.subarray(0, -1)), /damaged/],
    ['has a bit flipped', spoilt((bytes) => flipped(bytes, bytes.length >> 1)), /damaged/],
    [
      'had a file changed and was zipped again',
      inside((tar) => flipped(tar, tar.indexOf(BYTES))),
      /checksum/,
    ],
    [
      'lacks its checksum',
      inside((tar) => tar.subarray(0, tar.lastIndexOf('sha256\0'))),
      /without a checksum/,
    ],
    ['is of a later format', () => withManifest({ format: 2 }), /format 2.*Upgrade/],
    ['is from a later version', () => withManifest({ migrations: ['9999-future.sql'] }), /newer.*Upgrade/],
  ])('when the archive %s', async (_, make, reason) => {
    const DATA_DIR = path.join(folder, 'untouched');
    await expect(restoreCommand(readSettings({ DATA_DIR }), await make(), quietly)).rejects.toThrow(reason);
    expect(existsSync(DATA_DIR)).toBe(false);
  });

  test('when the store fails halfway, or when the target is not empty', async () => {
    const target = await newTarget();
    const files = path.join(target.storage.env.DATA_DIR, 'files');
    const obstacle = path.join(files, file.id.slice(-2), file.id);
    const stored = () => readdirSync(files, { recursive: true }).filter((name) => name.length > 2);
    mkdirSync(obstacle, { recursive: true });
    await expect(restoreInto(target, archive)).rejects.toThrow(`Cannot write the file ${file.id}`);
    rmSync(obstacle, { recursive: true });
    expect(stored()).toEqual([]);

    await target.start();
    expect(target.node.welcome).toBeDefined();
    await target.node.stop();
    await expect(restoreInto(target, archive)).rejects.toThrow('not empty');
    await target.start();
    expect(await target.sql('select name from guilds')).toEqual([{ name: 'My workspace' }]);
    expect(stored()).toEqual([]);
  });
});

describe('a backup', () => {
  test('says so when it cannot write its file, or has nothing to back up', async () => {
    await expect(backUp(source, path.join(folder, 'no/such/folder'))).rejects.toThrow(/Cannot write.*ENOENT/);
    await expect(backUp(await newTarget(), archive)).rejects.toThrow('nothing to back up');
    await expect(backUp({ storage: { env: { DATA_DIR: folder } } }, archive)).rejects.toThrow('no database');
    expect(readdirSync(folder).filter((name) => name.endsWith('.part'))).toEqual([]);
  });

  test('warns of a file that the store has lost', async () => {
    await source.services.store.remove(file.id);
    const lines = [];
    await backUp(source, path.join(folder, 'lacking.tar.gz'), (line) => lines.push(line));
    expect(lines.at(-1)).toBe(`Warning: the store lacks 1 file, such as ${file.id}.`);
  });
});
