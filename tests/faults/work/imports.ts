import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { formWith } from '../../support/files';
import { caughtUp } from '../site';

/** Enough for several steps, so that a fault can fall between two. */
const ROWS = 250;

export async function importWork(site) {
  const { path, owner } = site.guild;
  const ids = [];

  async function round() {
    const texts = Array.from({ length: ROWS }, () => `Imported ${randomUUID()}`);
    const sheet = formWith(['Title,Status', ...texts.map((text) => `${text},To do`)].join('\n'), 'tasks.csv');
    const { id } = await site.write('POST', `${path}/imports?project_id=default`, sheet);
    ids.push(id);
    const { state, counts } = await caughtUp(async () => {
      const report = await site.sender.read(owner, `${path}/imports/${id}`);
      return !['queued', 'running'].includes(report.state) && report;
    });
    assert.deepEqual([state, counts.created], ['done', ROWS]);
    for (const text of texts) site.tasks.set(text, []);
    await pause(15_000);
  }

  return {
    // A killed node's job is taken over after half a minute.
    workers: [{ round, isSlow: true }],
    async verify() {
      const stored = await site.list(`${path}/imports`, 'imports');
      assert.deepEqual(stored.map(({ id }) => id).sort(), ids.sort(), 'the imports differ');
      return { imports: ids.length };
    },
  };
}
