import { useService } from '../support/service';
import { race } from '../support/waiting';
import { taskCalls } from './task-calls';

const service = useService();

let guild, owner;
beforeEach(async () => ({ owner } = guild = await service.guild()));
const { read } = taskCalls(() => guild);

const batch = (body, by = owner, headers) => by.post(`${guild.path}/tasks/batch`, body, headers);
const board = async () => (await owner.ok.get(`${guild.path}/tasks?order_by=board`)).tasks;
const texts = (count) => Array.from({ length: count }, (_, n) => ({ text: `Task ${n}` }));

test('makes, changes and deletes in one go, by the rules for one', async () => {
  const [kept, dropped, project] = [await guild.newTask(), await guild.newTask(), await guild.newProject()];
  const stream = await owner.watch(guild);
  const { status, body } = await batch({
    create: [
      {
        text: 'One',
        watchers_user_ids: [owner.id],
        subtasks: ['Step'],
        dependencies: [dropped.id],
        effort: '',
      },
      { text: 'Two', project_id: project.id, parent_id: kept.id, status: 1 },
    ],
    update: [{ id: kept.id, priority: 3, expected_version: 1 }],
    delete: [dropped.id],
  });
  expect(status).toBe(200);
  expect(body).toEqual({
    created: await Promise.all(body.created.map((task) => read(task))),
    updated: [await read(kept)],
    deleted: [dropped.id],
  });
  expect(body.created).toMatchObject([
    { number: 3, watchers_user_ids: [owner.id], subtasks: [{ text: 'Step' }], dependencies: [] },
    { number: 4, project_id: project.id, parent_id: kept.id, started_at: service.now },
  ]);
  await stream.received(4);
  expect(stream.types).toEqual(['task.created', 'task.created', 'task.updated', 'task.deleted']);
});

test('500 tasks stand in the order given, and take few statements', async () => {
  const label = await owner.ok.post(`${guild.path}/labels`, { name: 'Label' });
  const create = texts(500).map((task, n) => ({
    ...task,
    external_id: `E${n}`,
    label_ids: [label.id],
    assigned_user_ids: [owner.id],
  }));
  await service.settle();
  const before = service.services.db.statementsSent;
  const { body } = await batch({ create });
  expect(service.services.db.statementsSent - before).toBeLessThan(100);
  const moved = await batch({ update: body.created.toReversed().map(({ id }) => ({ id, status: 2 })) });
  expect(moved.body.updated).toHaveLength(500);
  const stored = await service.sql('select text from tasks where guild_id = $1 order by position desc', [
    guild.id,
  ]);
  expect(stored).toEqual(texts(500));
});

test('a refusal names its item and changes nothing', async () => {
  const member = await guild.member();
  const secret = await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id });
  const [a, b] = [await guild.newTask({ external_id: 'A' }), await guild.newTask()];
  const foreign = await (await service.guild()).newTask();
  const before = await board();
  const good = { text: 'Good' };

  for (const [body, code, field] of [
    [{ update: [{ id: a.id }, { id: b.id, priority: 9 }] }, 'VALIDATION_FAILED', 'update.1.priority'],
    [{ create: [good, { text: ' ' }] }, 'VALIDATION_FAILED', 'create.1.text'],
    [{ create: [good, { ...good, deadline: 'soon' }] }, 'VALIDATION_FAILED', 'create.1.deadline'],
    [
      { create: [{ ...good, watchers_user_ids: ['nobody'] }] },
      'UNKNOWN_REFERENCE',
      'create.0.watchers_user_ids',
    ],
    [{ create: [{ ...good, project_id: secret.project_id }] }, 'UNKNOWN_REFERENCE', 'create.0.project_id'],
    [{ create: [{ ...good, external_id: 'A' }] }, 'NAME_TAKEN', 'create.0.external_id'],
    [
      { create: [{ ...good, external_id: 'B' }], update: [{ id: b.id, external_id: 'B' }] },
      'NAME_TAKEN',
      'update.0.external_id',
    ],
    [{ update: [{ id: secret.id }] }, 'UNKNOWN_REFERENCE', 'update.0.id'],
    [{ update: [{ id: a.id, expected_version: 7 }] }, 'VERSION_CONFLICT', 'update.0'],
    [
      {
        update: [
          { id: a.id, dependencies: [b.id] },
          { id: b.id, dependencies: [a.id] },
        ],
      },
      'DEPENDENCY_CYCLE',
      'update.1',
    ],
    [
      {
        update: [
          { id: a.id, parent_id: b.id },
          { id: b.id, parent_id: a.id },
        ],
      },
      'DEPENDENCY_CYCLE',
      'update.1.parent_id',
    ],
    [{ update: [{ id: a.id }, { id: a.id }] }, 'VALIDATION_FAILED', 'update.1'],
    [{ create: texts(150), delete: [a.id, foreign.id] }, 'UNKNOWN_REFERENCE', 'delete.1'],
    [{ create: texts(500), delete: [a.id] }, 'VALIDATION_FAILED', 'create'],
  ])
    expect(await batch(body, member)).toBeRefused(code, field);
  expect(await board()).toEqual(before);
  expect((await guild.newTask()).number).toBe(4);
});

test('each item needs its permission, and deleting its scope', async () => {
  const task = await guild.newTask();
  await guild.close();
  const editor = await guild.member({ permissions: ['VIEW_TASKS', 'EDIT_TASKS'] });
  const refused = await batch({ update: [{ id: task.id, text: 'New' }], delete: [task.id] }, editor);
  expect(refused).toBeRefused('MISSING_PERMISSION', 'delete.0');
  expect(refused.body.permission).toBe('MANAGE_TASKS');
  const writer = owner.with(await owner.ok.post('/apikeys', { name: 'Writer', scopes: ['write'] }));
  expect(await batch({ delete: [task.id] }, writer)).toBeRefused('INSUFFICIENT_SCOPE');
  expect(await board()).toEqual([task]);
});

test('an external id can pass from one task to another', async () => {
  const [a, b] = [await guild.newTask({ external_id: 'A' }), await guild.newTask()];
  const { body } = await batch({
    update: [
      { id: a.id, external_id: null },
      { id: b.id, external_id: 'A' },
    ],
  });
  expect(body.updated.map((task) => task.external_id)).toEqual([undefined, 'A']);
});

test('tasks that hold too much text are updated in smaller batches', async () => {
  const tasks = await Promise.all(texts(20).map((task) => guild.newTask(task)));
  const subtasks = JSON.stringify(Array(450).fill({ id: 'x', text: 'x'.repeat(2000), done: false }));
  await service.sql('update tasks set subtasks = $2 where guild_id = $1', [guild.id, subtasks]);
  expect(await batch({ update: tasks.map(({ id }) => ({ id, priority: 3 })) })).toBeRefused(
    'VALIDATION_FAILED',
    'update',
  );
});

test('a batch that is sent twice under one key is made once', async () => {
  const answers = await race(3, () => batch({ create: texts(3) }, owner, { 'idempotency-key': 'once' }));
  expect(answers.map(({ body }) => body)).toEqual(
    Array(3).fill({ created: await board(), updated: [], deleted: [] }),
  );
});

test('a repeat is refused once its tasks are out of sight', async () => {
  await guild.close();
  const [member, { id }] = [await guild.member({ permissions: ['VIEW_TASKS'] }), await guild.newTask()];
  const send = () => batch({ update: [{ id }] }, member, { 'idempotency-key': 'again' });
  expect((await send()).status).toBe(200);
  await owner.ok.put(`${guild.path}/permissions/revoke`, { user_id: member.id, permission: 'VIEW_TASKS' });
  expect(await send()).toBeRefused('MISSING_PERMISSION');
});

test('GraphQL has a mutation for each list', async () => {
  const run = async (call, variables) => (await owner.ok.graphql(`mutation ${call}`, variables)).result;
  const guildId = `guildId: "${guild.id}"`;
  const [{ id }] = await run(`{ result: tasksCreate(${guildId}, input: [{ text: "One" }]) { id } }`);
  expect(
    await run(
      `{ result: tasksUpdate(${guildId}, input: [{ id: "${id}", priority: HIGH }]) { text priority } }`,
    ),
  ).toEqual([{ text: 'One', priority: 'HIGH' }]);
  expect(await run(`{ result: tasksDelete(${guildId}, ids: ["${id}"]) }`)).toEqual([id]);
  expect(await board()).toEqual([]);
});
