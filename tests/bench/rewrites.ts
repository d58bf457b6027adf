import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { ask, newBoard } from './boards';
import { alternate, report } from './measure';
import { addTasks } from './scale';
import { install } from './servers';

const TASKS = 20_000;

/** Commands that rewrite every task of a board, and how long another writer of the guild waits meanwhile. */
export async function rewrites() {
  const site = await install();
  const board = await addTasks(site, await newBoard(site), TASKS, { bare: true });
  const { owner, path, tasks } = board;

  async function beside(command) {
    await site.sql('vacuum analyze');
    const start = performance.now();
    let ms;
    const running = command().finally(() => (ms = performance.now() - start));
    let longest = 0;
    while (ms === undefined) {
      const sent = performance.now();
      await ask(site.product, board.create());
      longest = Math.max(longest, performance.now() - sent);
      await pause(10);
    }
    await running;
    return { ms, longest };
  }

  let round = 0;
  const rounds = await alternate({
    'are sorted': () =>
      beside(() => owner.ok.post(`${tasks}/sort`, { by: 'text', order: round++ % 2 ? 'asc' : 'desc' })),
    'lose a label': async () => {
      const { id } = await owner.ok.post(`${path}/labels`, { name: 'On every task' });
      await site.sql('update tasks set label_ids = label_ids || $1::uuid where guild_id = $2', [
        id,
        board.id,
      ]);
      const times = await beside(() => owner.ok.delete(`${path}/labels/${id}`));
      assert.deepEqual(await site.sql('select from tasks where $1 = any(label_ids)', [id]), []);
      return times;
    },
  });
  for (const [what, times] of Object.entries(rounds)) {
    const pick = (figure) => times.map((each) => each[figure]);
    report(`20,000 tasks ${what}`, ' ms', pick('ms'));
    report('Meanwhile, longest wait of another writer', ' ms', pick('longest'), { atMost: 500 });
  }
}
