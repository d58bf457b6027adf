import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { startNode } from '../../src/app/node';
import { sendMail } from '../../src/domain/messages/mail/mail.jobs';
import { addJob } from '../../src/platform/jobs/queue';
import { Worker } from '../../src/platform/jobs/worker';
import { createLog } from '../../src/platform/log';
import { readSettings } from '../../src/platform/settings';
import { Client } from '../support/client';
import { abandonJob, removeJobs } from '../support/jobs';
import { describeOnPostgres } from '../support/programs';
import { OPERATOR_KEY, TestService, useService } from '../support/service';
import { emptyStorage } from '../support/storage';
import { race, until } from '../support/waiting';
import { databaseLine } from './database-line';
import { scrape } from './metrics';

const queueMail = ({ services }, to, options) =>
  sendMail.enqueue({ sql: services.db, services }, { to, subject: 'Hello', text: 'Hello' }, options);

describe('one node', () => {
  const service = useService();

  test('stopping waits for a short job, and hands a long one back with its attempt', async () => {
    const { db, log } = service.services;
    const [started, finished] = [[], []];
    const work = (name, lasting) => [
      name,
      async (_, { signal }) => {
        started.push(name);
        await lasting(signal);
        signal.throwIfAborted();
        finished.push(name);
      },
    ];
    let stopping;
    const handlers = [
      work('short', () => until(() => stopping !== undefined)),
      work('long', (signal) => once(signal, 'abort')),
    ];
    const worker = new Worker(db, log, new Map(handlers));
    for (const [name] of handlers) await addJob(db, name, {}, { maxAttempts: 1 });
    await worker.start();
    await until(() => started.length === 2);
    await (stopping = worker.stop());

    expect(finished).toEqual(['short']);
    expect(await removeJobs(service, `task_identifier in ('short', 'long')`)).toMatchObject([
      { attempts: 0, locked_at: null },
    ]);
  });

  test('a worker can be stopped in the moment that it starts', async () => {
    const { worker } = service.services;
    await worker.stop();
    await worker.start();
    await worker.stop();
    await worker.start();
    await queueMail(service, 'restarted@example.com');
    expect(await service.mailTo('restarted@example.com')).toHaveLength(1);
  });

  test('a database that is newer than the code is refused', async () => {
    await service.sql(`insert into migrations values ('99990101000000-future.sql')`);
    await expect(service.restart()).rejects.toThrow(/newer than this Guildhall.*future/);
  });
});

describeOnPostgres('nodes that start together', () => {
  test('migrate once and make one operator', async () => {
    const { env, remove } = await emptyStorage();
    const nodes = await race(3, () =>
      startNode(readSettings({ ...env, PORT: '0' }), { log: createLog('silent') }),
    );
    const { rows } = await nodes[0].services.db.send(
      'select (select count(*) from users) as users, (select count(*) from migrations) as migrations',
    );
    await Promise.all(nodes.map((node) => node.stop())).finally(remove);

    expect(rows).toEqual([{ users: 1, migrations: readdirSync('migrations').length }]);
    expect(nodes.filter(({ welcome }) => welcome)).toHaveLength(1);
    expect(new Set(nodes.map(({ services }) => services.signingKey)).size).toBe(1);
  });
});

describeOnPostgres('two nodes', () => {
  const service = useService({ plans: { free_labels: 5, labels_per_seat: 0, max_hourly_usage: 300 } });
  let peer;
  beforeAll(async () => (peer = await service.addNode()));
  const either = (client, index) => client.with({ server: index % 2 ? peer : service });

  test('a subscriber of each gets the writes made on both, once and in the same order', async () => {
    const guild = await service.guild();
    const streams = await race(2, (index) => either(guild.owner, index).watch(guild));
    const tasks = await race(40, (index) => guild.newTask({}, either(guild.owner, index)));
    const inOrder = tasks.sort((a, b) => a.number - b.number).map(({ id }) => id);

    expect(tasks.at(-1).number).toBe(40);
    for (const stream of streams)
      expect((await stream.received(40)).map(({ entityId }) => entityId)).toEqual(inOrder);
  });

  test('what one has cached gives way at once to a write on the other', async () => {
    const guild = await service.guild();
    const member = (await guild.member()).with({ server: peer });
    const task = `${guild.tasks}/${(await guild.newTask()).id}`;
    for (let reads = 0; reads < 3; reads++) await member.ok.get(task);

    await guild.owner.ok.put(task, { text: 'Changed' });
    expect(await member.ok.get(task)).toMatchObject({ text: 'Changed' });
    await guild.close();
    expect(await member.get(task)).toBeRefused('MISSING_PERMISSION');
  });

  test('a quota holds under requests that race on both', async () => {
    const { owner, path } = await service.guild();
    const answers = await race(20, (index) =>
      either(owner, index).post(`${path}/labels`, { name: `Label ${index}` }),
    );
    expect(answers.filter(({ body }) => body.code === 'QUOTA_EXCEEDED')).toHaveLength(15);
    expect((await owner.ok.get(`${path}/labels`)).labels).toHaveLength(5);
  });

  test('one idempotency key sent to both has one effect', async () => {
    const { owner, tasks } = await service.guild();
    const made = await race(6, (index) =>
      either(owner, index).ok.post(tasks, { text: 'Once' }, { 'idempotency-key': 'k' }),
    );
    expect((await owner.ok.get(tasks)).task_ids).toEqual([...new Set(made.map(({ id }) => id))]);
    expect(made.map(({ number }) => number)).toEqual([1, 1, 1, 1, 1, 1]);
  });

  test("a key's requests count against one limit", async () => {
    const user = await service.user();
    for (let index = 0; index < 300; index++) await either(user, index).ok.get('/apikeys');
    for (const { services } of [service, peer, service, peer]) await services.meter.flush();
    for (const index of [0, 1]) expect(await either(user, index).get('/apikeys')).toBeRefused('RATE_LIMITED');
  });

  test('each job runs once', async () => {
    await race(30, (index) => queueMail(index % 2 ? peer : service, 'once@example.com'));
    await Promise.all([service.settle(), peer.settle()]);
    expect(await service.mailTo('once@example.com')).toHaveLength(30);
  });

  test('a job whose node died is taken over', async () => {
    await service.services.db.transaction(async (sql) => {
      await addJob(
        sql,
        sendMail.name,
        { to: 'orphan@example.com', subject: 'Hello', text: 'Hello' },
        { maxAttempts: 1, delayMs: -60_000 },
      );
      await abandonJob(sql, sendMail.name, 31_000);
    });
    await peer.restart();
    expect(await peer.mailTo('orphan@example.com')).toHaveLength(1);
  });
});

describeOnPostgres('separate roles', () => {
  const service = useService({ role: 'api' });

  test('an API node leaves jobs to a worker, which serves only its health and metrics', async () => {
    await queueMail(service, 'later@example.com');
    await service.services.worker.drain();
    expect((await scrape(service.operator))('guildhall_queue_depth')).toBe(1);

    const worker = await service.addNode({ role: 'worker', workerPort: 0 });
    const operator = new Client(worker, { key: OPERATOR_KEY });
    expect(await worker.mailTo('later@example.com')).toHaveLength(1);
    expect((await scrape(operator))('guildhall_queue_depth')).toBe(0);
    expect((await operator.get(`${worker.url}/readyz`)).status).toBe(200);
    expect(await operator.get('/me')).toBeRefused('NOT_FOUND');
  });
});

describeOnPostgres('while the database is away', () => {
  const service = new TestService();
  let line;
  beforeAll(async () => {
    service.storage = await emptyStorage();
    line = await databaseLine(service.storage.env.DATABASE_URL);
    await service.start({ env: { DATABASE_URL: line.url } });
  });
  afterAll(async () => {
    await line.mend();
    await service.stop();
    line.cut();
  });

  test.each(['cut', 'silence'])('callers get 503, and all carries on afterwards (%s)', async (fault) => {
    const guild = await service.guild();
    const stream = await guild.owner.watch(guild);
    await guild.newTask();
    await stream.received(1);

    line[fault]();
    const answers = await Promise.all([
      ...Array.from({ length: 30 }, () => guild.owner.post(guild.tasks, { text: 'Refused' })),
      service.anonymous.get(`${service.url}/readyz`),
    ]);
    for (const answer of answers) {
      expect(answer).toBeRefused('UNAVAILABLE');
      expect([answer.status, answer.headers.get('retry-after')]).toEqual([503, '2']);
    }
    expect((await service.anonymous.get(`${service.url}/healthz`)).status).toBe(200);

    const listening = once(service.services.wakeUps, 'missed');
    await line.mend();
    await until(async () => (await service.anonymous.get(`${service.url}/readyz`)).status === 200);
    if (fault === 'cut') await listening;
    await guild.newTask({ text: 'Afterwards' });
    expect((await stream.received(2)).map(({ task }) => task.text)).toEqual(['Task', 'Afterwards']);
  });

  test('a job that ends meanwhile is recorded as done afterwards, and not run again', async () => {
    const { db, log } = service.services;
    let runs = 0;
    const worker = new Worker(db, log, new Map([['cuts-the-line', async () => ++runs && line.cut()]]));
    await addJob(db, 'cuts-the-line', {});
    await worker.start();
    await until(async () => (await service.anonymous.get(`${service.url}/readyz`)).status === 503);
    await line.mend();
    await until(
      async () =>
        (await service.sql(`select from graphile_worker.jobs where task_identifier = 'cuts-the-line'`))
          .length === 0,
    );
    await worker.stop();
    expect(runs).toBe(1);
  });
});
