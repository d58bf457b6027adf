import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { formWith } from '../support/files';

const PAUSE_MS = 25;

/** Clients that write without end, each request under an idempotency key, on any node, until it is acknowledged. */
export class Writers {
  /** What the database must hold: each task's text and comments, and each file's bytes, by id. */
  tasks = new Map();
  files = new Map();
  /** The texts of the tasks that were assigned, for each of which a mail is owed. */
  assigned = [];
  acknowledged = 0;
  retries = 0;
  slowestRefusalMs = 0;
  #rounds = [];
  #stopping = false;

  constructor(guild, assignee, nodes) {
    Object.assign(this, { guild, assignee, nodes });
  }

  start(count) {
    const loops = Array.from({ length: count }, async (_, writer) => {
      for (this.#rounds[writer] = 0; !this.#stopping; this.#rounds[writer]++)
        await this.#round(this.#rounds[writer]);
    });
    this.finished = Promise.all(loops).catch((error) => (this.failure = error));
  }

  /** Returns a check for whether every writer has since begun and finished a round, an upload included. */
  progressCheck() {
    const before = [...this.#rounds];
    return () => {
      if (this.failure) throw this.failure;
      return this.#rounds.every((rounds, writer) => rounds >= before[writer] + 2);
    };
  }

  async stop() {
    this.#stopping = true;
    await this.finished;
    if (this.failure) throw this.failure;
  }

  async #round(number) {
    const { tasks, path } = this.guild;
    const text = randomUUID();
    const assigned_user_ids = number % 2 ? [this.assignee.id] : [];
    const { id } = await this.#write('POST', tasks, { text, assigned_user_ids });
    if (number % 2) this.assigned.push(text);
    await this.#write('POST', `${tasks}/${id}/comments`, { text: `On ${text}` });
    // Sent twice without its key, this would be a version conflict.
    await this.#write('PUT', `${tasks}/${id}`, { text: `${text} edited`, expected_version: 1 });
    this.tasks.set(id, { text: `${text} edited`, comments: [`On ${text}`] });

    const bytes = randomBytes(20_000);
    this.files.set((await this.#write('POST', `${path}/files/upload`, formWith(bytes, text))).id, bytes);

    if (number % 3 === 2) {
      await this.#write(
        'DELETE',
        `${tasks}/${(await this.#write('POST', tasks, { text: 'Short-lived' })).id}`,
      );
    }
  }

  async #write(method, path, body) {
    const headers = { 'idempotency-key': randomUUID() };
    for (; ; this.retries++) {
      await pause(PAUSE_MS);
      const client = this.guild.owner.with({ server: this.nodes[randomInt(this.nodes.length)] });
      const start = performance.now();
      const answer = await client.request(method, path, body, headers).catch((error) => {
        // That is how `fetch` tells of a connection that was refused or broke.
        if (!(error instanceof TypeError && error.cause)) throw error;
      });
      if (answer?.status < 300) return ++this.acknowledged && answer.body;
      if (!answer) continue;
      if (answer.status !== 503) throw new Error(`${method} ${path}: ${JSON.stringify(answer.body)}`);
      this.slowestRefusalMs = Math.max(this.slowestRefusalMs, performance.now() - start);
    }
  }
}
