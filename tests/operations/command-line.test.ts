import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { version } from '../../package.json';
import { Client } from '../support/client';
import { guildhall, serve } from '../support/process';
import { OPERATOR_KEY } from '../support/service';
import { emptyStorage, onPostgres } from '../support/storage';
import { closeStreams } from '../support/stream';
import { until } from '../support/waiting';
import { rawSocket, requestHead } from './sockets';

const run = (args, env) => guildhall(args, env).exited;
const oneLine = (pattern) => ({ code: 1, stderr: expect.stringMatching(new RegExp(`^.*${pattern}.*\n$`)) });

let storage, server;
beforeAll(async () => (storage = await emptyStorage()));
afterAll(async () => {
  await closeStreams();
  await server?.stop('SIGKILL');
  await storage.remove();
});

test('--help names every command, and --version the version', async () => {
  const { stdout } = await run(['--help']);
  for (const command of ['serve', 'worker', 'migrate', 'sign-in-link', 'backup', 'restore'])
    expect(stdout).toMatch(new RegExp(`^  ${command}`, 'm'));
  expect(await run(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

test.each([
  ['PORT', 'eighty'],
  ['DATABASE_URL', 'mysql://user:hunter2@127.0.0.1/db'],
  ['DATABASE_URL', 'postgres://user:hunter2#1@127.0.0.1/db'],
  ['BOOTSTRAP_API_KEY', 'hunter2'],
  ['PLANS_FILE', 'no-such-file.json'],
  ['DATA_DIR', 'package.json'],
])('a bad %s stops the start with one line that names it', async (name, value) => {
  const result = await run(['serve'], { DATA_DIR: storage.env.DATA_DIR, [name]: value });
  expect(result).toMatchObject(oneLine(name));
  expect(result.stderr).not.toContain('hunter2');
});

test('the roles cannot be split on the embedded database', async () => {
  expect(await run(['worker'], { DATA_DIR: storage.env.DATA_DIR })).toMatchObject(oneLine('DATABASE_URL'));
});

test("a data folder of another PostgreSQL's format is refused, with the way across", async () => {
  const { env, remove } = await emptyStorage({ embedded: true });
  writeFileSync(path.join(env.DATA_DIR, 'database/PG_VERSION'), '16\n');
  expect(await run(['migrate'], env).finally(remove)).toMatchObject(oneLine('16.*guildhall backup'));
});

describe('one installation', () => {
  let operator;

  test('migrate applies every migration, and serve then makes the operator with the given key', async () => {
    const { code, stdout } = await run(['migrate'], storage.env);
    expect([code, stdout.match(/\S+\.sql/g)]).toEqual([0, readdirSync('migrations')]);
    server = await serve({ ...storage.env, BOOTSTRAP_API_KEY: OPERATOR_KEY });
    operator = new Client(server, { key: OPERATOR_KEY });
    expect(await operator.ok.get('/me')).toMatchObject({ is_operator: true });
  });

  test(`a second server on the same ${onPostgres ? 'port' : 'data folder'} is refused`, async () => {
    const second = await run(['serve'], { ...storage.env, PORT: server.port });
    expect(second).toMatchObject(oneLine(onPostgres ? 'PORT.*EADDRINUSE' : 'Another Guildhall process'));
  });

  const signInWith = async ({ stdout }) => {
    const token = /\/sign-in\/(\S+)\n$/.exec(stdout)[1];
    return new Client(server).graphql(SIGN_IN, { token }, { origin: server.url });
  };
  const SIGN_IN = 'mutation ($token: String!) { signInWithLink(token: $token) { __typename } }';

  test('sign-in-link works while the server runs, and says so of an unknown address', async () => {
    const answer = await signInWith(await run(['sign-in-link'], storage.env));
    expect(answer.headers.get('set-cookie')).toContain('guildhall_session=');
    expect(await run(['sign-in-link', 'nobody@example.com'], storage.env)).toMatchObject(oneLine('no such'));
  });

  test('SIGTERM finishes a request in flight, closes sockets as going away, and exits with 0', async () => {
    const [guild] = (await operator.ok.get('/me')).guilds;
    const tasks = `/guilds/${guild.id}/projects/default/tasks`;
    const stream = await operator.watch(guild);
    await operator.ok.post(tasks, { text: 'Before' });
    await stream.received(1);

    const body = JSON.stringify({ text: 'During' });
    const [inFlight, unused] = [await rawSocket(server), await rawSocket(server)];
    const headers = { authorization: operator.authorization, 'content-type': 'application/json' };
    inFlight.write(
      requestHead(`POST /consumer/v1${tasks}`, {
        ...headers,
        'content-length': body.length,
        expect: '100-continue',
      }),
    );
    await until(() => inFlight.text);
    const exited = server.stop();
    await until(() => unused.closed);
    server.child.kill('SIGTERM');
    await expect(rawSocket(server)).rejects.toThrow('ECONNREFUSED');
    inFlight.write(body);

    expect((await exited).code).toBe(0);
    await until(() => inFlight.closed);
    expect(inFlight.text).toMatch(/HTTP\/1.1 20[01].*connection: close.*"During"/is);
    expect(await stream.ended()).toEqual({ code: 1001 });
    const lines = server.stdout.split('\n').filter((line) => line.startsWith('{'));
    expect(JSON.parse(lines.at(-1))).toMatchObject({ msg: 'request', method: 'POST' });
    expect(lines.join()).not.toContain(OPERATOR_KEY);
  });

  test('sign-in-link works while no server runs', async () => {
    const printed = await run(['sign-in-link'], storage.env);
    server = await serve({ ...storage.env, LOG_LEVEL: 'Debug' });
    expect((await signInWith(printed)).errors).toBeUndefined();
    expect((await signInWith(printed)).errors).toHaveLength(1);
  });

  test('LOG_LEVEL=debug adds a line for each finished job', async () => {
    const line = await until(() => /.*"job done".*/.exec(server.stdout)?.[0]);
    expect(JSON.parse(line)).toMatchObject({ level: 'debug', job: expect.any(String), attempt: 1 });
  });
});
