import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { startNode } from '../../src/app/node';
import { createLog } from '../../src/platform/log';
import { readSettings } from '../../src/platform/settings';
import { Client } from './client';
import { newGuild, newUser } from './guild';
import { emptyStorage } from './storage';
import { closeStreams } from './stream';

export const OPERATOR_KEY = 'the-operator-key-of-this-test-run-0123456789';

/** A real node on a free port, on an empty database, under a clock that moves only when it is told to. */
export class TestService {
  /** The lines logged so far, parsed. */
  logs = [];
  anonymous = new Client(this);
  operator = new Client(this, { key: OPERATOR_KEY });
  clock = { time: Date.parse('2027-01-15T12:00:00Z'), now: () => this.clock.time };
  peers = [];

  get services() {
    return this.node.services;
  }

  get now() {
    return new Date(this.clock.time).toISOString();
  }

  /** `env` holds settings, `plans` the contents of a plans file, and anything else is passed in to the node. */
  async start({ env = {}, plans, ...overrides } = {}) {
    this.storage ??= await emptyStorage({ migrated: true });
    this.options = { env, plans, ...overrides };
    const PLANS_FILE = plans && path.join(this.storage.env.DATA_DIR, 'plans.json');
    if (plans) await writeFile(PLANS_FILE, JSON.stringify(plans));

    const given = {
      PORT: String(this.node?.port ?? 0),
      BOOTSTRAP_API_KEY: OPERATOR_KEY,
      PLANS_FILE,
      ...this.storage.env,
      ...env,
    };
    const log = createLog('info', { write: (line) => this.write(JSON.parse(line)) });
    this.node = await startNode(readSettings(given), {
      clock: this.clock,
      log,
      resolveTxt: async () => [],
      ...overrides,
    });
    this.url = `http://127.0.0.1:${this.node.port}`;
    return this;
  }

  write(line) {
    this.logs.push(line);
    if (line.level === 'error' || (process.env.TEST_LOG && line.level === 'warn'))
      process.stderr.write(`${line.msg}: ${line.err?.stack}\n`);
  }

  /** Stops and starts on the same port and data, with these options changed. */
  async restart(options = {}) {
    await this.node.stop();
    return this.start({ ...this.options, ...options });
  }

  /** Another node on the same PostgreSQL and clock. Reach it with `client.with({ server: peer })`. */
  async addNode(options = {}) {
    const peer = Object.assign(new TestService(), { storage: this.storage, clock: this.clock });
    this.peers.push(peer);
    return peer.start({ ...this.options, ...options });
  }

  async stop() {
    await closeStreams();
    for (const { node } of [...this.peers, this]) await node?.stop();
    await this.storage?.remove();
  }

  guild(fields) {
    return newGuild(this.operator, fields);
  }

  user(fields) {
    return newUser(this.operator, fields);
  }

  async sql(text, values) {
    return (await this.services.db.send({ text, values })).rows;
  }

  /** How many reads of the guild `work` takes. Sweeps and the job queue, which run beside it, do not name a guild. */
  async readsOf(guild, work) {
    await this.settle();
    const send = jest.spyOn(this.services.db, 'send');
    await work();
    const reads = send.mock.calls.filter((call) => JSON.stringify(call).includes(guild.id));
    send.mockRestore();
    return reads.length;
  }

  /** Waits until the dispatcher and the job queue have nothing left to do. */
  settle() {
    return this.node.background.settle();
  }

  /** Moves the clock to a time, or on by milliseconds. Waiting jobs come nearer by as much, and every sweep runs. */
  async travel(to) {
    await this.settle();
    const ms = typeof to === 'number' ? to : Date.parse(to) - this.clock.time;
    this.clock.time += ms;
    await this.sql(
      `select from graphile_worker.jobs j, graphile_worker.reschedule_jobs(array[j.id], j.run_at - $1 * interval '1 ms')`,
      [Math.max(ms, 0)],
    );
    await Promise.all([this, ...this.peers].map(({ node }) => node.background.sweep()));
    await this.settle();
  }

  /** The mail in the outbox for an address, oldest first, as `mailparser` reads it. */
  async mailTo(address) {
    await this.settle();
    const { simpleParser } = await import('mailparser');
    const folder = path.join(this.storage.env.DATA_DIR, 'outbox');
    const files = (await readdir(folder).catch(() => [])).filter((file) => file.endsWith('.eml')).sort();
    const mails = await Promise.all(
      files.map(async (file) => simpleParser(await readFile(path.join(folder, file)))),
    );
    return mails.filter(({ to }) => to.text === address);
  }
}

/** One service for the enclosing file or suite. `options` may be a function, to use what earlier hooks have started. */
export function useService(options = {}) {
  const service = new TestService();
  beforeAll(async () => service.start(typeof options === 'function' ? await options() : options));
  afterEach(closeStreams);
  afterAll(() => service.stop());
  return service;
}
