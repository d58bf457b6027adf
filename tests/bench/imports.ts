import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { importForm } from '../transfer/importing';
import { race } from '../support/waiting';
import { ask, newBoard } from './boards';
import { report } from './measure';
import { install } from './servers';

const TASKS = 10_000;
const COMMENTS_A_TASK = 3;
/** Single requests are timed on this many of the tasks, since all of them would take minutes. */
const SAMPLE = 500;

const WORDS =
  'invoice customer export screen login report printer release backup search deadline server checkout upload refund contract'.split(
    ' ',
  );
const sentence = (seed, length) =>
  Array.from({ length }, (_, n) => WORDS[(seed * (n + 3) + n * n) % WORDS.length]).join(' ');

/** Issues as `gh` gives them. */
const issuesOf = (count) =>
  Array.from({ length: count }, (_, n) => ({
    number: n + 1,
    title: `${sentence(n, 5)} ${n}`,
    body: sentence(n + 1, 25),
    state: n % 3 ? 'OPEN' : 'CLOSED',
    author: { login: `user${n % 40}` },
    createdAt: new Date(1.75e12 + n * 600_000).toISOString(),
    comments: Array.from({ length: COMMENTS_A_TASK }, (_, c) => ({
      author: { login: `user${(n + c) % 40}` },
      body: sentence(n + c + 2, 12),
      createdAt: new Date(1.75e12 + n * 600_000 + (c + 1) * 60_000).toISOString(),
    })),
  }));

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Twenty clients post the tasks and their comments, one request each. */
function postSingly({ product }, board, issues) {
  const queue = issues.values();
  const post = (path, body) =>
    ask(product, { ...board.create(), path: `/consumer/v1${path}`, body: JSON.stringify(body) });
  return race(20, async () => {
    for (const { title, body, state, comments } of queue) {
      const { id } = await post(board.tasks, {
        text: title,
        description: body,
        status: state === 'OPEN' ? 0 : 2,
      });
      for (const comment of comments) await post(`${board.tasks}/${id}/comments`, { text: comment.body });
    }
  });
}

/** From the first byte of the upload to `done`, while another client writes to the guild ten times a second. */
async function timeImport(site, count) {
  const board = await newBoard(site);
  const path = `${board.path}/imports`;
  const form = importForm(issuesOf(count), { name: 'issues.json' });
  const { rss: before } = await site.product.probe();
  let [state, longestWait] = [undefined, 0];

  async function follow() {
    let now = await board.owner.ok.post(path, form);
    while (['queued', 'running'].includes(now.state))
      now = await pause(100).then(() => board.owner.ok.get(`${path}/${now.id}`));
    assert.deepEqual(
      [now.state, now.counts.created, now.counts.comments],
      ['done', count, COMMENTS_A_TASK * count],
    );
  }
  const timing = secondsOf(follow).finally(() => (state = 'ended'));
  timing.catch(() => undefined);
  while (!state) {
    longestWait = Math.max(longestWait, await secondsOf(() => ask(site.product, board.create())));
    await pause(100);
  }
  const { peakRss } = await site.product.probe();
  return { seconds: await timing, waitMs: 1000 * longestWait, addedMb: (peakRss - before) / 2 ** 20 };
}

/** One round, whatever `--rounds` says. Each measure has a database and a process of its own. */
export async function imports() {
  const fresh = async (measure) => {
    const site = await install();
    return measure(site).finally(() => site.product.stop());
  };
  const singly = await fresh(async (site) => {
    await postSingly(site, await newBoard(site), issuesOf(SAMPLE / 4));
    const board = await newBoard(site);
    return (TASKS / SAMPLE) * (await secondsOf(() => postSingly(site, board, issuesOf(SAMPLE))));
  });
  const { seconds, addedMb, waitMs } = await fresh((site) => timeImport(site, TASKS));
  report('Import 10,000 tasks with 30,000 comments', ' s', [seconds], {
    against: [singly],
    name: 'single requests',
    atMost: 0.2,
  });
  report('That import, memory added', ' MB', [addedMb], { atMost: 300 });
  report('That import, longest wait of a write to the guild', ' ms', [waitMs], { atMost: 1000 });

  const large = await fresh((site) => timeImport(site, 10 * TASKS));
  report('Import ten times that file', ' s', [large.seconds], {
    against: [seconds],
    name: '10,000 tasks',
    atMost: 12,
  });
  report('That import, memory added', ' MB', [large.addedMb]);
  report('That import, longest wait of a write to the guild', ' ms', [large.waitMs], { atMost: 1000 });
}
