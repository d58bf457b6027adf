import path from 'node:path';
import { json } from 'node:stream/consumers';
import { dependencies } from '../../package.json';
import { jobHandlers } from '../../src/app/background';
import { readArchive } from '../../src/app/backup/archive';
import { backUp } from '../../src/app/backup/back-up';
import { Job, Sweep } from '../../src/domain/kernel/background';
import { laneOpener } from '../../src/platform/jobs/lanes';
import { releaseLocksOlderThan, renewLocks } from '../../src/platform/jobs/locks';
import { addJob } from '../../src/platform/jobs/queue';
import { forgetEndedJobs } from '../../src/platform/jobs/tracking';
import { abandonJob, JOBS, makeJobsDue, removeJobs } from '../support/jobs';
import { useService } from '../support/service';

const service = useService();
const nothing = async () => undefined;
const queue = () => ({ sql: service.services.db, services: service.services });
const jobsNamed = (name) =>
  service.sql(
    `select *, extract(epoch from run_at - now())::float as seconds from ${JOBS} where task_identifier = $1 order by id`,
    [name],
  );
afterEach(() => removeJobs(service));

describe('queueing many jobs at once', () => {
  test("gives each the job's delay, attempts and flag", async () => {
    const job = new Job('many', nothing, { delayMs: 3_600_000, maxAttempts: 3, mails: true });
    const payloads = Array.from({ length: 1001 }, (_, index) => ({ index }));
    await job.enqueueAll(queue(), payloads);

    const jobs = await jobsNamed('many');
    expect(jobs.map(({ payload }) => payload)).toEqual(payloads);
    for (const queued of [jobs[0], jobs.at(-1)])
      expect(queued).toMatchObject({
        seconds: expect.closeTo(3600, -3),
        max_attempts: 3,
        flags: { mail: true },
      });
  });

  test("leaves only the last under the job's key", async () => {
    const job = new Job('keyed', nothing, { key: 'one', delayMs: 3_600_000 });
    await job.enqueue(queue(), { index: 0 });
    await job.enqueueAll(queue(), [{ index: 1 }, { index: 2 }]);
    expect(await jobsNamed('keyed')).toMatchObject([{ key: 'one', payload: { index: 2 } }]);
  });
});

test.each([
  ['two jobs', new Job('twin', nothing), new Job('twin', nothing)],
  ['two sweeps', new Sweep('twin', 1000, nothing), new Sweep('twin', 1000, nothing)],
  ['a job and a sweep', new Job('twin', nothing), new Sweep('twin', 1000, nothing)],
])('%s of one name stop the start', (_, ...declared) => {
  expect(() => jobHandlers(() => service.services, declared)).toThrow('Two jobs or sweeps are named twin.');
});

test('a lock that is renewed is kept, and one that is not is freed with a last attempt', async () => {
  const { db, worker } = service.services;
  await worker.stop();
  for (const name of ['alive', 'dead']) {
    await addJob(db, name, {}, { maxAttempts: 1, delayMs: -120_000 });
    await abandonJob(db, name, 60_000);
  }
  const [alive] = await jobsNamed('alive');
  await renewLocks(db, [alive.id]);
  await releaseLocksOlderThan(db, 30_000);

  expect(await jobsNamed('alive')).toMatchObject([{ locked_by: alive.locked_by, attempts: 1 }]);
  expect(await jobsNamed('dead')).toMatchObject([{ locked_by: null, attempts: 0 }]);
  await releaseLocksOlderThan(db, 0);
  await removeJobs(service);
  await worker.start();
});

test('the payload of a job that has ended is not kept', async () => {
  await addJob(service.services.db, 'send-mail', {
    to: 'ended@example.com',
    subject: 'Hello',
    text: 'Hello',
  });
  expect(await service.mailTo('ended@example.com')).toHaveLength(1);
  await forgetEndedJobs(service.services.db);
  expect(await service.sql(`select from guildhall_jobs.tracking where payload ->> 'to' is not null`)).toEqual(
    [],
  );
});

describe('jobs that a version without the tracking table has queued', () => {
  const addUntracked = (payload, runAt) =>
    service.sql(`select from graphile_worker.add_job('send-mail', $1, run_at := now() + $2::interval)`, [
      { subject: 'Hello', text: 'Hello', ...payload },
      runAt,
    ]);

  test('are backed up, also while they run, and are not disturbed by that', async () => {
    const { db, store, worker } = service.services;
    await worker.stop();
    await addUntracked({ to: 'running@example.com' }, '-1 minute');
    await abandonJob(db, 'send-mail');
    await addUntracked({ to: 'waiting@example.com' }, '1 hour');
    await service.sql('drop schema guildhall_jobs cascade');

    const file = path.join(service.storage.env.DATA_DIR, 'backup.tar.gz');
    await backUp(db, store, file, nothing);
    const kept = [];
    for await (const { name, bytes } of readArchive(file))
      if (name.startsWith('jobs/')) kept.push(...(await json(bytes)));

    expect(kept.filter(({ name }) => name === 'send-mail')).toMatchObject([
      { payload: { to: 'running@example.com' }, attempts: 0 },
      { payload: { to: 'waiting@example.com' }, attempts: 0 },
    ]);
    expect(await jobsNamed('send-mail')).toMatchObject([
      { locked_by: expect.any(String) },
      { locked_by: null },
    ]);
    await releaseLocksOlderThan(db, 0);
    await worker.start();
  });

  test('run, or go with their guild', async () => {
    const guild = await service.guild({ name: 'Doomed' });
    await addUntracked({ to: 'kept@example.com' }, '1 hour');
    await addUntracked({ to: 'gone@example.com', guildId: guild.id }, '1 hour');
    await service.restart();
    await guild.owner.ok.delete(guild.path, { confirm_name: 'Doomed' });
    await makeJobsDue(service);

    expect(await service.mailTo('kept@example.com')).toHaveLength(1);
    expect(await service.mailTo('gone@example.com')).toHaveLength(0);
  });
});

describe("what lanes rely on beyond graphile-worker's manual", () => {
  test('was checked for this version of it', () => {
    expect(dependencies['graphile-worker']).toBe('0.17.3');
  });

  test('a run sends single statements outside any transaction, whether its job succeeds or fails', async () => {
    const { db } = service.services;
    const sent = [];
    const send = (query) => sent.push(query.text) && db.send(query);
    const taskList = { succeeds: nothing, fails: () => Promise.reject(new Error('No.')) };
    for (const name of Object.keys(taskList)) await addJob(db, name, {});
    await laneOpener({ taskList, send, forbiddenFlags: () => null })().ended;

    expect(await jobsNamed('succeeds')).toEqual([]);
    expect(await jobsNamed('fails')).toMatchObject([{ attempts: 1, locked_by: null, last_error: 'No.' }]);
    expect(sent.filter((text) => !/^\s*(select|insert|update|delete|with)\b[^;]*;?\s*$/i.test(text))).toEqual(
      [],
    );
  });
});
