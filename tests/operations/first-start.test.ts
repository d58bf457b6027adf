import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { Client } from '../support/client';
import { serve } from '../support/process';
import { emptyStorage } from '../support/storage';
import { closeStreams } from '../support/stream';
import { race } from '../support/waiting';

let storage, server;
beforeAll(async () => (storage = await emptyStorage()));
afterAll(async () => {
  await closeStreams();
  await server?.stop();
  await storage.remove();
});

test('from the first start to a restart, 1,000 racing creates reach a resuming subscriber once each, in order', async () => {
  server = await serve(storage.env);
  const [curl, key, guildId] = /curl .*Bearer (\S+)' .*\/guilds\/([^/]+)\/.*/.exec(server.stdout);
  const samples = JSON.parse((await promisify(exec)(curl)).stdout).tasks;
  expect(samples.length).toBeGreaterThan(0);

  const operator = new Client(server, { key });
  const tasks = `/guilds/${guildId}/projects/default/tasks`;
  const first = await operator.watch({ id: guildId });
  const writing = race(8, async (writer) => {
    for (let index = 0; index < 125; index++) await operator.ok.post(tasks, { text: `${writer}-${index}` });
  });
  const firstHalf = (await first.received(500)).slice(0, 500);
  await first.close();
  const second = operator.subscribe({ guildId, after: firstHalf.at(-1).cursor });
  await writing;
  const received = [...firstHalf, ...(await second.received(500))];

  expect((await server.stop()).code).toBe(0);
  server = await serve(storage.env);
  expect(server.stdout).not.toContain(key);

  const stored = [];
  for (let page = { has_more: true }; page.has_more; stored.push(...page.tasks)) {
    page = await operator
      .with({ server })
      .ok.get(
        `${tasks}?order=asc&after_task_id=${(stored.at(-1) ?? samples.toSorted((a, b) => b.number - a.number)[0]).id}`,
      );
  }
  expect(stored.map(({ number }) => number)).toEqual(
    Array.from({ length: 1000 }, (_, index) => samples.length + index + 1),
  );
  expect(received.map(({ type, task }) => [type, task.id, task.text])).toEqual(
    stored.map(({ id, text }) => ['task.created', id, text]),
  );
});
