import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { until } from '../../support/waiting';

/** Keeps a copy of the board from the stream alone, resuming from its last cursor on any node. */
class Subscriber {
  /** Each task's text, by id. */
  copy = new Map();
  cursors = [];
  resumes = -1;
  #stopping = false;

  constructor(guild, nodes, cursor) {
    this.cursor = cursor;
    this.finished = this.#follow(guild, nodes).catch((error) => (this.failure = error));
  }

  async stop() {
    this.#stopping = true;
    await this.finished;
  }

  async #follow(guild, nodes) {
    while (!this.#stopping) {
      const client = guild.owner.with({ server: nodes[randomInt(nodes.length)] });
      const stream = client.subscribe({ guildId: guild.id, after: this.cursor });
      const before = this.cursors.length;
      await until(() => {
        for (const change of stream.changes.splice(0)) this.#apply(change);
        return stream.end || this.#stopping;
      }, Infinity);
      await stream.close();
      if (this.cursors.length > before) this.resumes++;
      const refusal = stream.end?.errors?.find(({ extensions }) => extensions.code !== 'UNAVAILABLE');
      if (refusal) throw new Error(`A stream ended with ${JSON.stringify(refusal)}`);
      await pause(100);
    }
  }

  #apply({ cursor, type, entityId, task, errors }) {
    if (errors) throw new Error(`A change came with ${JSON.stringify(errors)}`);
    this.cursors.push((this.cursor = cursor));
    if (!type.startsWith('task.')) return;
    if (task) this.copy.set(entityId, task.text);
    else this.copy.delete(entityId);
  }
}

/** Each subscriber must get every change once and in order. */
export async function subscriberWork(site) {
  const { cursor: after } = await site.select('cursor');
  const subscribers = [1, 2, 3].map(() => new Subscriber(site.guild, site.nodes, after));

  return {
    workers: [],
    async verify() {
      const log = (await site.all('changes', 'cursor', { after })).map(({ cursor }) => cursor);
      const tasks = await site.all('tasks', 'id text');
      for (const subscriber of subscribers) {
        await until(() => subscriber.failure ?? subscriber.cursors.length >= log.length);
        await subscriber.stop();
        assert.ifError(subscriber.failure);
        assert.deepEqual(subscriber.cursors, log);
        assert.deepEqual(subscriber.copy, new Map(tasks.map(({ id, text }) => [id, text])));
      }
      return {
        'changes to each subscriber': log.length,
        'resumed streams': subscribers.reduce((sum, { resumes }) => sum + resumes, 0),
      };
    },
  };
}
