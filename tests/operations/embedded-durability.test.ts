import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { dependencies } from '../../package.json';
import { Client } from '../support/client';
import { newGuild } from '../support/guild';
import { serve } from '../support/process';
import { describeOnEmbedded } from '../support/programs';
import { OPERATOR_KEY } from '../support/service';
import { until } from '../support/waiting';

test("the hooks into PGlite's module were checked for this version of it", () => {
  expect(dependencies['@electric-sql/pglite']).toBe('0.6.3');
});

describeOnEmbedded('the embedded database, from its first start', () => {
  const site = { url: '' };
  let scratch, env, server, guild;
  const recorded = (name) => path.join(env.RECORDING, String(name));

  async function start() {
    server = await serve(env);
    site.url = server.url;
  }

  function rebuild(folder, number) {
    fs.mkdirSync(folder, { mode: 0o700 });
    const entries = fs.existsSync(recorded(number))
      ? JSON.parse(fs.readFileSync(recorded(number), 'utf8'))
      : [];
    for (const [name, entry, isFolder] of entries) {
      const file = path.join(folder, name);
      if (isFolder) rebuild(file, entry);
      else fs.writeFileSync(file, fs.existsSync(recorded(entry)) ? fs.readFileSync(recorded(entry)) : '');
    }
  }

  /** Kills the server, and leaves it a data folder with only what was synced. */
  async function cutPower() {
    await server.stop('SIGKILL');
    const { ino } = fs.statSync(env.DATA_DIR, { bigint: true });
    env.DATA_DIR = path.join(scratch, 'after');
    rebuild(env.DATA_DIR, ino);
  }

  beforeAll(async () => {
    scratch = fs.mkdtempSync(path.join(tmpdir(), 'guildhall-test-'));
    env = {
      DATA_DIR: path.join(scratch, 'before'),
      RECORDED: path.join(scratch, 'before'),
      RECORDING: fs.mkdtempSync(path.join(scratch, 'recording-')),
      NODE_OPTIONS: '--require ./tests/operations/recording-disk.cjs',
      BOOTSTRAP_API_KEY: OPERATOR_KEY,
    };
    await start();
    guild = await newGuild(new Client(site, { key: OPERATOR_KEY }));
  });

  afterAll(async () => {
    await server?.stop('SIGKILL');
    fs.rmSync(scratch, { recursive: true, force: true });
  });

  test('has synced a write by the time that it is acknowledged, so a power cut loses none', async () => {
    const made = [[guild.tasks, await guild.newTask({ text: 'Before a checkpoint' })]];
    await server.stop();
    await start();

    const logFiles = () => fs.readdirSync(path.join(env.DATA_DIR, 'database/pg_wal')).join();
    for (const first = logFiles(); logFiles() === first;) {
      const content = randomBytes(240_000).toString('hex');
      const document = { project_id: 'default', title: 'Long', content };
      made.push([`${guild.path}/documents`, await guild.owner.ok.post(`${guild.path}/documents`, document)]);
    }
    fs.writeFileSync(recorded('slow'), '');
    made.push([guild.tasks, await guild.newTask({ text: 'In a new file of the log' })]);
    await cutPower();

    fs.rmSync(recorded('slow'));
    await start();
    for (const [list, record] of made)
      expect(await guild.owner.ok.get(`${list}/${record.id}`)).toEqual({
        ...record,
        ...(record.url && { url: expect.any(String) }),
      });
  });

  test('acknowledges no write that it could not sync, and recovers once it can', async () => {
    const kept = await guild.newTask();
    fs.writeFileSync(recorded('broken'), '');
    expect(await guild.owner.post(guild.tasks, { text: 'Unsure' })).toBeRefused('UNAVAILABLE');
    await until(() => /PANIC: +could not fsync.*the embedded database crashed/.test(server.stdout));
    expect((await guild.owner.get(`${site.url}/healthz`)).status).toBe(200);

    await until(() => server.stdout.includes('the embedded database does not start'));
    expect(await guild.owner.get(guild.tasks)).toBeRefused('UNAVAILABLE');
    fs.rmSync(recorded('broken'));
    await until(() => server.stdout.includes('the embedded database has recovered'));
    expect(await guild.owner.ok.get(`${guild.tasks}/${kept.id}`)).toEqual(kept);
  });
});
