import { once } from 'node:events';
import WebSocket from 'ws';
import { Client } from '../support/client';
import { newGuild } from '../support/guild';
import { serve } from '../support/process';
import { TestService } from '../support/service';
import { closeStreams } from '../support/stream';
import { race, until } from '../support/waiting';
import {
  addBlockedTasks,
  addBusyHosts,
  addComments,
  addTasksLike,
  aliases,
  CHANGES_WITH_COMMENTS,
  editTimes,
  wideText,
} from './seed';

// The guilds are filled through a node in this process. A process with a heap of 512 MB then serves them.

const seeder = new TestService();
const server = {};
const COMMENT = wideText(10_000);
let capped, other, blocked, blockers, commented, edited, cursor, checklists, link;

beforeAll(async () => {
  await seeder.start();
  server.url = seeder.url;
  const sql = (text, values) => seeder.sql(text, values);
  [other, blocked, commented, edited, checklists] = await race(5, () =>
    newGuild(new Client(server, seeder.operator)),
  );

  blockers = await addBlockedTasks(sql, blocked, 60, { description: wideText(50_000) });
  const taskIds = await addTasksLike(sql, commented, 100);
  await addComments(sql, commented, taskIds, 300, COMMENT);

  const { id } = await edited.newTask();
  cursor = await editTimes(edited, id, 100);
  await addComments(sql, edited, [id], 300, COMMENT);

  const subtasks = Array(500).fill(wideText(2000));
  const listIds = await addTasksLike(sql, checklists, 300, { subtasks });
  await sql(`update tasks set dependency_ids = $2 where id = any($1)`, [
    listIds.slice(0, 100),
    listIds.slice(100),
  ]);

  link = await addBusyHosts(sql, await newGuild(new Client(server, seeder.operator)), 2, 10_000);

  await seeder.node.stop();
  capped = await serve({ ...seeder.storage.env, NODE_OPTIONS: '--max-old-space-size=512' });
  server.url = capped.url;
}, 120_000);

afterEach(async () => {
  // If the server has died, this says why.
  expect(capped.stderr).toBe('');
  await closeStreams();
  expect(await other.newTask({ text: 'Still served' })).toMatchObject({ text: 'Still served' });
  expect(capped.stdout).not.toContain('"level":"error"');
});

afterAll(async () => {
  await capped?.stop('SIGKILL');
  await seeder.storage.remove();
});

const ask = (guild, selection) => guild.owner.graphql(`{ guild(id: "${guild.id}") { ${selection} } }`);

test('a list of tasks that wait for thousands with long descriptions is served', async () => {
  const { tasks } = await blocked.owner.ok.get(blocked.tasks);
  expect(tasks.map(({ dependencies }) => dependencies)).toEqual(blockers);
  const { data } = await ask(blocked, 'project(id: "default") { tasks { nodes { blockedBy { text } } } }');
  expect(data.guild.project.tasks.nodes.flatMap(({ blockedBy }) => blockedBy)).toHaveLength(6000);
});

test('the ids of the last 101 comments are served, however long the comments are', async () => {
  const { data } = await ask(commented, 'tasks { nodes { comments(last: 101) { nodes { id } } } }');
  expect(data.guild.tasks.nodes.map(({ comments }) => comments.nodes.length)).toEqual(Array(100).fill(101));
});

test('readers of a huge list take turns and each get all of it, while others are served', async () => {
  const finished = [];
  const lists = race(3, async () => {
    const response = await fetch(`${server.url}/consumer/v1${commented.tasks}?limit=50`, {
      headers: { authorization: commented.owner.authorization },
    });
    finished.push('list');
    return Buffer.from(await response.arrayBuffer());
  });
  await other.owner.ok.get(other.tasks);
  await commented.owner.ok.get(`${commented.path}/labels`);
  expect(finished.length).toBeLessThan(3);

  const [first, ...others] = await lists;
  const texts = JSON.parse(first).tasks.flatMap(({ comments }) => comments.map(({ text }) => text));
  expect([texts.length, new Set(texts)]).toEqual([5000, new Set([COMMENT])]);
  expect(others.map((body) => body.equals(first))).toEqual([true, true]);
}, 120_000);

test("others are served while a year's booking page is worked out for very busy hosts", async () => {
  let isDone = false;
  let served = 0;
  const page = new Client(server)
    .get(`/calendar/booking/${link.calendarKey}?days=366`)
    .finally(() => (isDone = true));
  for (; !isDone; served++) await other.owner.ok.get(`${other.path}/labels`);
  expect((await page).status).toBe(200);
  expect(served).toBeGreaterThan(20);
});

test('hundreds of small reads at once wait for their permits', async () => {
  const pages = Array.from({ length: 8 }, (_, n) => `h${n}: history(first: ${20 + n}) { totalCount }`).join(
    ' ',
  );
  const selection = `tasks(first: 1) { nodes { comments(last: 60) { nodes { text } } } } ${aliases(8, 'tasks(first: 1) { totalCount }')}
    again: tasks(first: 1) { nodes { ${pages} } }`;
  const outcomes = await race(500, async () => {
    const { data, errors } = await ask(commented, selection);
    return errors?.[0].extensions.code ?? data.guild.tasks.nodes[0].comments.nodes.length;
  });
  // On a slow machine the last ones wait too long.
  expect(new Set(outcomes.filter((outcome) => outcome !== 'RATE_LIMITED'))).toEqual(new Set([60]));
});

test('a socket that asks for large answers and reads none is cut off', async () => {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  await once(
    socket.on('error', () => {}),
    'open',
  );
  socket.send(
    JSON.stringify({ type: 'connection_init', payload: { authorization: commented.owner.authorization } }),
  );
  await once(socket, 'message');
  socket.pause();
  const query = `{ guild(id: "${commented.id}") { tasks(first: 20) { nodes { comments(last: 100) { nodes { text } } } } } }`;
  for (let id = 0; id < 40; id++)
    socket.send(JSON.stringify({ id: String(id), type: 'subscribe', payload: { query } }));
  // A paused socket learns of its end only by writing.
  await until(() => socket.readyState !== socket.OPEN || socket.ping(), 60_000);
});

test('a stream that resumes far back with a heavy selection gets its changes in order', async () => {
  const stream = edited.owner.subscribe({ guildId: edited.id, after: cursor }, CHANGES_WITH_COMMENTS);
  const changes = (await stream.received(5)).slice(0, 5);
  expect(changes.map(({ fields, task }) => [fields[0].to, task.comments.nodes.length])).toEqual(
    [0, 1, 2, 3, 4].map((edit) => [`Edit ${edit}`, 300]),
  );
});

test.each([
  [
    'long text',
    () => ask(blocked, 'project(id: "default") { tasks { nodes { blockedBy { description } } } }'),
  ],
  [
    'a few rows repeated',
    () => ask(checklists, `tasks { nodes { blockedBy { ${aliases(500, 'number')} } } }`),
  ],
])('an answer that no heap could hold, of %s, is refused with advice', async (_, request) => {
  const answer = await request();
  expect(answer).toBeRefused('VALIDATION_FAILED', 'query');
  expect(answer.errors[0].message).toMatch(/would hold more than \d+ MB.*smaller page/);
});

test('a refused answer is built no further, and a mutation whose answer is too large says that it has written', async () => {
  await ask(checklists, `tasks { nodes { blockedBy { ${aliases(500, 'number')} } } }`);
  const { errors } = await blocked.owner
    .graphql(`mutation { labelCreate(guildId: "${blocked.id}", input: { name: "Made" }) { id }
    projectUpdate(guildId: "${blocked.id}", id: "default", input: {}) { tasks { nodes { blockedBy { description } } } } }`);
  expect(errors[0].message).toMatch(/has written, but its answer would hold more than/);
});

test('a command reads no checklist of the tasks that it names', async () => {
  const { data } = await ask(
    checklists,
    'tasks(first: 1) { nodes { id blockedBy { id } } } all: tasks { nodes { id } }',
  );
  const dependencies = [...data.guild.tasks.nodes[0].blockedBy, ...data.guild.all.nodes].map(({ id }) => id);
  const task = await checklists.newTask({ dependencies });
  expect(task.dependencies).toHaveLength(300);
  expect(
    (await checklists.owner.ok.put(`${checklists.tasks}/${task.id}`, { dependencies: [] })).dependencies,
  ).toEqual([]);
});
