import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describeOnEmbedded } from '../support/programs';
import { useService } from '../support/service';
import { until } from '../support/waiting';

const MB = 1024 * 1024;

describeOnEmbedded('the embedded database', () => {
  const service = useService();
  const logged = (text) => service.logs.filter(({ msg }) => msg.includes(text));
  afterEach(() => jest.restoreAllMocks());

  test('leaves the node free to answer beside a slow statement, which no time-out ends', async () => {
    const { db } = service.services;
    const ended = [];
    const slow = db.transaction(async (sql) => {
      await sql.send('set local statement_timeout = 100');
      const sleeping = sql.send('select pg_sleep(1.5)').then(() => ended.push('statement'));
      for (const page of ['healthz', 'sign-in']) ended.push((await fetch(`${service.url}/${page}`)).status);
      await sleeping;
    });
    await slow;
    expect(ended).toEqual([200, 200, 'statement']);
  });

  test('has the stack for a statement that recurses deeply', async () => {
    await expect(service.sql(`select repeat('[', 200000)::jsonb`)).rejects.toMatchObject({ code: '22P02' });
    expect(logged('crashed')).toEqual([]);
  });

  test('gives a new connection nothing of the one before', async () => {
    const guild = await service.guild();
    await guild.newTask();
    const client = await service.services.db.pool.connect();
    await client.query(`begin; update tasks set text = 'Never committed'`);
    client.release(true);

    await guild.newTask();
    expect(await service.sql(`select from tasks where text = 'Never committed'`)).toEqual([]);
  });

  test('starts again after a crash, with what was committed, and streams carry on', async () => {
    const guild = await service.guild();
    const stream = await guild.owner.watch(guild);
    // One that is still opening is refused, like any other request in an outage.
    await until(() => service.services.streams.subscriberCount === 1);
    await guild.newTask({ text: 'Before' });
    await expect(service.services.db.send('set exit_on_error = on; select 1 / 0')).rejects.toThrow(
      'has stopped',
    );
    await until(() => logged('has recovered').length > 0);

    await guild.newTask({ text: 'After' });
    expect((await stream.received(2)).map(({ task }) => task.text)).toEqual(['Before', 'After']);
    expect(logged('crashed')).toMatchObject([{ reason: expect.stringContaining('FATAL') }]);
  });

  test('does not grow with repeated saves of one document', async () => {
    const { owner, path: guildPath } = await service.guild();
    const text = () => ({ content: randomBytes(100_000).toString('hex') });
    const { id } = await owner.ok.post(`${guildPath}/documents`, {
      project_id: 'default',
      title: 'Long',
      ...text(),
    });
    for (let round = 0; round < 4; round++) {
      for (let save = 0; save < 10; save++) await owner.ok.put(`${guildPath}/documents/${id}`, text());
      await service.sql('select pg_stat_force_next_flush()');
      await service.travel(10_000);
    }
    // Each round writes 2 MB. How far the table has shrunk in between depends on when the timer's own sweep came.
    const [{ bytes }] = await service.sql(`select pg_total_relation_size('documents') as bytes`);
    expect(bytes).toBeLessThan(3.5 * MB);
  });

  test('gives back the space of its log after a burst of writes', async () => {
    const logBytes = async () =>
      (await service.sql('select sum(size)::bigint as bytes from pg_ls_waldir()'))[0].bytes;
    await service.sql(`select pg_logical_emit_message(true, 'filler', repeat('x', 100000000))`);
    await until(async () => (await logBytes()) <= 80 * MB);
    expect(
      await service.sql(`select from pg_current_wal_lsn() at where at - '0/0' > 100000000`),
    ).toHaveLength(1);
  });

  describe('on a full disk', () => {
    /** With SMALL_DISK set, TMPDIR is taken to be a small file system of this test's own, and is really filled. */
    function fillDisk() {
      if (!process.env.SMALL_DISK) {
        const statfs = jest.spyOn(fs, 'statfsSync').mockReturnValue({ blocks: 1000, bavail: 10, bsize: MB });
        return () => statfs.mockRestore();
      }
      const filler = path.join(service.storage.env.DATA_DIR, 'filler');
      const { bavail, bsize } = fs.statfsSync(service.storage.env.DATA_DIR);
      fs.writeFileSync(filler, Buffer.alloc(bavail * bsize));
      return () => fs.rmSync(filler);
    }

    test('refuses writes, says so once, serves reads, and recovers when there is room', async () => {
      const guild = await service.guild();
      const task = await guild.newTask();
      const makeRoom = fillDisk();
      for (const text of ['One', 'Two']) {
        const refusal = await guild.owner.post(guild.tasks, { text });
        expect(refusal).toBeRefused('UNAVAILABLE');
        expect(refusal.status).toBe(503);
      }
      expect(await guild.owner.ok.get(`${guild.tasks}/${task.id}`)).toEqual(task);
      expect((await guild.owner.ok.get(`${guild.path}/search?q=task`)).results).toHaveLength(1);
      expect((await fetch(`${service.url}/readyz`)).status).toBe(200);
      expect(logged('the disk is full')).toMatchObject([{ level: 'error', neededMb: 32 }]);

      makeRoom();
      expect(await guild.newTask()).toMatchObject({ number: task.number + 1 });
      expect(logged('the disk has room')).toHaveLength(1);
      await service.settle();
    });

    test('stops a transaction that is under way at its next write', async () => {
      let makeRoom;
      const writing = service.services.db.transaction(async (sql) => {
        await sql.send(`update tasks set text = 'Half done'`);
        makeRoom = fillDisk();
        await sql.send(`update tasks set text = 'Done'`);
      });
      await expect(writing).rejects.toMatchObject({ code: '25006' });
      makeRoom();
      expect(await service.sql(`select from tasks where text ilike '%done'`)).toEqual([]);
    });

    test('a start is refused in one line', async () => {
      await service.node.stop();
      jest.spyOn(fs, 'statfsSync').mockReturnValue({ blocks: 1000, bavail: 10, bsize: MB });
      await expect(service.start()).rejects.toThrow(/^The disk of .* is full: it needs 32 MB free\.$/);
    });
  });
});
