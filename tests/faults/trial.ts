import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { Client } from '../support/client';
import { newGuild } from '../support/guild';
import { until } from '../support/waiting';
import { Subscriber } from './subscriber';
import { Writers } from './writers';

export const OPERATOR_KEY = 'the-operator-key-of-this-fault-run-0123456789';

/** A scan whose node was killed is taken up again after five minutes. */
const BACKLOG_MS = 7 * 60_000;

/** Writers and subscribers on one installation: things are broken under them, and then all is compared. */
export class Trial {
  faults = new Map();
  slowestRecoveryMs = 0;

  constructor(name, nodes, mail) {
    Object.assign(this, { name, nodes, mail });
  }

  async start() {
    this.guild = await newGuild(new Client(this.nodes[0], { key: OPERATOR_KEY }));
    this.writers = new Writers(
      this.guild,
      await this.guild.member({ email: 'assignee@example.com' }),
      this.nodes,
    );
    this.firstCursor = (await this.#read('cursor')).cursor;
    this.subscribers = [1, 2, 3].map(() => new Subscriber(this.guild, this.nodes, this.firstCursor));
    this.writers.start(4);
    await until(this.writers.progressCheck());
    return this;
  }

  /** Stops a server at a random moment, starts it again after a while, and waits for every writer to get through. */
  async inflict(fault, server, signal) {
    await pause(randomInt(300));
    await server.stop(signal);
    await pause(randomInt(300, 1500));
    await server.start();
    const start = performance.now();
    await until(this.writers.progressCheck(), 120_000);
    const ms = performance.now() - start;
    this.slowestRecoveryMs = Math.max(this.slowestRecoveryMs, ms);
    this.faults.set(fault, (this.faults.get(fault) ?? 0) + 1);
    console.log(`${this.name}: ${fault}; writing again after ${(ms / 1000).toFixed(1)} s`);
  }

  async verify() {
    const { writers, guild, mail } = this;
    await writers.stop();
    const files = await until(async () => {
      const all = await this.#allFiles();
      return all.some(({ scan_status }) => scan_status === 'pending') ? pause(500) : all;
    }, BACKLOG_MS);
    assert.deepEqual(files.map(({ id }) => id).sort(), [...writers.files.keys()].sort(), 'the files differ');
    for (const [id, bytes] of writers.files)
      assert(
        (await guild.owner.get(`${guild.path}/files/${id}/content`)).bytes.equals(bytes),
        `file ${id} differs`,
      );

    const tasks = await this.#all('tasks', 'id text comments { nodes { text } }');
    const stored = tasks.map(({ id, text, comments }) => [
      id,
      { text, comments: comments.nodes.map((each) => each.text) },
    ]);
    assert.deepEqual(new Map(stored), writers.tasks);

    const log = (await this.#all('changes', 'cursor', this.firstCursor)).map(({ cursor }) => cursor);
    for (const subscriber of this.subscribers) {
      await until(() => subscriber.failure ?? subscriber.cursors.length >= log.length);
      await subscriber.stop();
      assert.ifError(subscriber.failure);
      assert.deepEqual(subscriber.cursors, log);
      assert.deepEqual(subscriber.copy, new Map(tasks.map(({ id, text }) => [id, text])));
    }

    const mailsFor = (text) =>
      mail.subjects.filter((subject) => /assigned/.test(subject) && subject.includes(text)).length;
    await until(() => writers.assigned.every(mailsFor) || pause(500), BACKLOG_MS);
    assert.deepEqual(
      this.nodes.flatMap((node) => node.complaints()),
      [],
    );

    return {
      ...Object.fromEntries(this.faults),
      'acknowledged writes': writers.acknowledged,
      'uploads among them': writers.files.size,
      'retried requests': writers.retries,
      'changes to each subscriber': log.length,
      'resumed streams': this.subscribers.reduce((sum, { resumes }) => sum + resumes, 0),
      'mails owed and received': writers.assigned.length,
      'mails received twice': writers.assigned.filter((text) => mailsFor(text) > 1).length,
      'slowest 503, ms': Math.round(writers.slowestRefusalMs),
      'slowest recovery, ms': Math.round(this.slowestRecoveryMs),
    };
  }

  async #read(selection) {
    return (await this.guild.owner.ok.graphql(`{ guild(id: "${this.guild.id}") { ${selection} } }`)).guild;
  }

  async #all(connection, selection, after = null) {
    const { [connection]: page } = await this.#read(
      `${connection}(first: 100, after: ${JSON.stringify(after)}) { nodes { ${selection} } pageInfo { hasNextPage endCursor } }`,
    );
    const { hasNextPage, endCursor } = page.pageInfo;
    return [...page.nodes, ...(hasNextPage ? await this.#all(connection, selection, endCursor) : [])];
  }

  async #allFiles(query = '') {
    const { files, next_cursor } = await this.guild.owner.ok.get(`${this.guild.path}/files${query}`);
    return [...files, ...(next_cursor ? await this.#allFiles(`?after_cursor=${next_cursor}`) : [])];
  }
}
