import { execSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Client as PgClient } from 'pg';
import { Client } from '../support/client';
import { emptyStorage } from '../support/storage';
import { until } from '../support/waiting';

const KEY = 'the-operator-key-of-this-benchmark-0123456789';
const cleanUps = [];

export async function cleanUp() {
  for (const step of cleanUps.splice(0).reverse()) await step();
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server as a process of its own, with its log going to a file. */
async function start(file, argsFor, env) {
  const port = await freePort();
  const folder = mkdtempSync(path.join(tmpdir(), 'guildhall-bench-'));
  const child = fork(file, argsFor(port), {
    execArgv: ['--require', path.join(__dirname, 'probe.cjs'), ...(env.BENCH_NODE_FLAGS?.split(' ') ?? [])],
    env: { PATH: process.env.PATH, NODE_ENV: 'production', PORT: String(port), ...env },
    stdio: ['ignore', openSync(path.join(folder, 'log'), 'w'), 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const stop = () => child.kill() && exited;
  cleanUps.push(() => rmSync(folder, { recursive: true }), stop);

  const url = `http://127.0.0.1:${port}`;
  await until(() => child.exitCode !== null || fetch(`${url}/healthz`).catch(() => false), 120_000);
  if (child.exitCode !== null) throw new Error(`${file} did not start.`);
  const probe = async (request = 'probe') => child.send(request) && (await once(child, 'message'))[0];
  return { url, pid: child.pid, probe, stop };
}

export function startProduct(env) {
  const { BENCH_NODE_FLAGS } = process.env;
  return start('dist/src/app/cli.js', () => ['serve'], { BOOTSTRAP_API_KEY: KEY, BENCH_NODE_FLAGS, ...env });
}

export const startFloor = ({ env, product }) =>
  start(path.join(__dirname, 'floor.mjs'), () => [], { ...env, PUBLIC_URL: product.url });

/** Stores a list's answer in tables of its own shape, and serves that. */
export async function startStrictFloor({ env, sql }, { tasks }) {
  const childrenOf = (list) =>
    tasks.flatMap((task) => task[list].map((child) => ({ ...child, task_id: task.id })));
  await sql(`
    create schema shaped;
    create table shaped.tasks (
      place int, id uuid primary key, number int, version int, url text, project_id uuid, column_id uuid, status int,
      text text, description text, priority int, deadline text, assigned_user_ids text[], assigned_role_ids text[],
      watchers_user_ids text[], label_ids uuid[], dependencies uuid[], subtasks jsonb, comment_count int, attachments jsonb,
      in_bin boolean, creator_id text, creator_name text, creation_date timestamptz, started_at timestamptz,
      completed_at timestamptz, updated_at timestamptz, unique (project_id, place));
    create table shaped.comments (
      place int, task_id uuid, id uuid, text text, date timestamptz, author_id text, author_name text, unique (task_id, place));
    create table shaped.history (
      place int, task_id uuid, type text, date timestamptz, author_id text, changes jsonb, unique (task_id, place))`);
  const tables = { tasks, comments: childrenOf('comments'), history: childrenOf('history') };
  for (const [table, rows] of Object.entries(tables)) {
    await sql(
      `insert into shaped.${table} select * from json_populate_recordset(null::shaped.${table}, $1)`,
      [JSON.stringify(rows.map((row, place) => ({ ...row, place })))],
    );
    await sql(`vacuum analyze shaped.${table}`);
  }
  return start(path.join(__dirname, 'strict-floor.mjs'), () => [], env);
}

export async function startPostGraphile({ env, sql }) {
  const folder = '.cache/postgraphile';
  const cli = `${folder}/node_modules/postgraphile/cli.js`;
  if (!existsSync(cli)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/package.json`, '{}');
    execSync('npm install --ignore-scripts --no-audit --no-fund postgraphile@4', {
      cwd: folder,
      stdio: 'ignore',
    });
  }
  // History outlives its task, so there is no real key for PostGraphile to find.
  await sql(`comment on table changes is '@foreignKey (guild_id, task_id) references tasks (guild_id, id)'`);
  const flags = [
    '--host',
    '127.0.0.1',
    '--dynamic-json',
    '--disable-query-log',
    '--disable-default-mutations',
  ];
  return start(cli, (port) => ['-c', env.DATABASE_URL, '--port', String(port), ...flags], {});
}

/** The product on an empty database of its own. An embedded one is made inside `folder`. */
export async function install({ embedded = false, folder = tmpdir(), env = {} } = {}) {
  const DATA_DIR = embedded && mkdtempSync(path.join(folder, 'guildhall-bench-'));
  const storage = DATA_DIR
    ? { env: { DATA_DIR }, remove: () => rmSync(DATA_DIR, { recursive: true }) }
    : await emptyStorage();
  cleanUps.push(storage.remove);
  const product = await startProduct({ ...storage.env, ...env });
  /** A new process on the same data. Clients follow it to its new port. */
  async function restart() {
    await product.stop();
    return Object.assign(product, await startProduct({ ...storage.env, ...env }));
  }
  const site = { env: storage.env, product, restart, operator: new Client(product, { key: KEY }) };
  if (embedded) return site;

  const connection = new PgClient(storage.env.DATABASE_URL);
  await connection.connect();
  cleanUps.push(() => connection.end());
  return { ...site, sql: async (text, values) => (await connection.query(text, values)).rows };
}
