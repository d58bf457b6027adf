import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Client as PgClient } from 'pg';
import { Client } from '../support/client';
import { newGuild } from '../support/guild';
import { guildhall, serve } from '../support/process';
import { OPERATOR_KEY } from '../support/service';
import { emptyStorage, onPostgres } from '../support/storage';
import { until } from '../support/waiting';
import { importsOf, sheetOf, tasksIn } from './importing';

let storage, env, server;
beforeAll(async () => {
  storage = await emptyStorage({ migrated: true });
  env = { ...storage.env, BOOTSTRAP_API_KEY: OPERATOR_KEY };
  server = await serve(env);
});
afterAll(async () => {
  await server?.stop();
  await storage.remove();
});

const aGuild = () => newGuild(new Client(server, { key: OPERATOR_KEY }));

/** On PostgreSQL a dead process keeps its jobs for half a minute, which this does not wait for. */
async function releaseJobs() {
  const client = new PgClient(env.DATABASE_URL);
  await client.connect();
  await client
    .query('select graphile_worker.force_unlock_workers(array(select locked_by from graphile_worker.jobs))')
    .finally(() => client.end());
}

test('an import that is killed with -9 goes on after the start, and ends with each task there once', async () => {
  const guild = await aGuild();
  const imports = importsOf(guild);
  const begun = await imports.begin(sheetOf(1500));
  const processed = await until(async () => (await imports.get(begun)).processed);
  await server.stop('SIGKILL');
  expect(processed).toBeLessThan(1500);

  if (onPostgres) await releaseJobs();
  server = await serve({ ...env, PORT: server.port });
  expect(await imports.ended(begun)).toMatchObject({
    state: 'done',
    processed: 1500,
    counts: { created: 1500, updated: 0 },
  });
  expect((await tasksIn(guild)).map(({ number, text }) => [number, text])).toEqual(
    Array.from({ length: 1500 }, (_, n) => [n + 1, `Task ${n + 1}`]),
  );
});

test('the command line imports a file, exports the guild, and imports that elsewhere', async () => {
  const [home, other] = [await aGuild(), await aGuild()];
  const [sheet, archive, csv] = ['Move.csv', 'all.tar.gz', 'tasks.csv'].map((name) =>
    path.join(env.DATA_DIR, name),
  );
  const run = ({ owner }, ...args) =>
    guildhall(args, { PORT: server.port, GUILDHALL_API_KEY: owner.key }).exited;
  await writeFile(sheet, sheetOf(3));

  expect(await run(home, 'import', sheet, '--dry-run')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Would import 3 tasks/),
  });
  expect(await run(home, 'import', sheet, '--project', 'default')).toMatchObject({
    stdout: expect.stringContaining('Made 3 tasks'),
    stderr: expect.stringContaining('Written: 3 of 3'),
  });
  await Promise.all([run(home, 'export', archive), run(home, 'export', csv)]);
  expect(await readFile(csv, 'utf8')).toContain('3,Task 3,');
  await run(other, 'import', archive, '--url', server.url, '--guild', other.id);
  expect((await tasksIn(other)).map(({ text }) => text)).toEqual(['Task 1', 'Task 2', 'Task 3']);

  const failures = await Promise.all([
    run(home, 'import', `${sheet}.gone`),
    run(home, 'import', sheet, '--mapping', '{"date_order":"?"}'),
    run(home, 'export', archive, '--guild', other.id),
  ]);
  expect(failures).toMatchObject(
    [/ENOENT/, /date_order must be one of/, /not a member/].map((cause) => ({
      code: 1,
      stderr: expect.stringMatching(cause),
    })),
  );
});
