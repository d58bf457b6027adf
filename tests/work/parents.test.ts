import { useService } from '../support/service';
import { race } from '../support/waiting';
import { taskCalls } from './task-calls';

const service = useService();

let guild, owner;
beforeEach(async () => ({ owner } = guild = await service.guild()));
const { pathOf, read, update } = taskCalls(() => guild);

async function family(task, by = owner) {
  const selection = 'parentId parent { id } children { id text } dependencyIds';
  return (await by.ok.graphql(`{ guild(id: "${guild.id}") { task(id: "${task.id}") { ${selection} } } }`))
    .guild.task;
}

async function chain(length) {
  const tasks = [];
  while (tasks.length < length) tasks.push(await guild.newTask({ parent_id: tasks.at(-1)?.id }));
  return tasks;
}

test('a parent may be in another project, and lists its children outside the bin', async () => {
  const parent = await guild.newTask({ project_id: (await guild.newProject()).id });
  const [child, binned] = [
    await guild.newTask({ parent_id: parent.id }),
    await guild.newTask({ parent_id: parent.id }),
  ];
  await update(binned, { in_bin: true });
  expect(await family(parent)).toMatchObject({ parent: null, children: [{ id: child.id, text: 'Task' }] });
  expect(await family(child)).toMatchObject({ parentId: parent.id, parent: { id: parent.id }, children: [] });
  expect(await update(child, { parent_id: null })).not.toHaveProperty('parent_id');
});

test('a hidden parent or child is left out, cannot be named, and stays', async () => {
  const member = await guild.member();
  const project_id = (await guild.newProject({ is_personal: true })).id;
  const secret = await guild.newTask({ project_id });
  const task = await guild.newTask({ parent_id: secret.id, dependencies: [secret.id] });
  await guild.newTask({ project_id, parent_id: task.id });

  expect(await family(task, member)).toEqual({
    parentId: null,
    parent: null,
    children: [],
    dependencyIds: [],
  });
  await update(task, { parent_id: null, text: 'Edited' }, member);
  expect(await family(task)).toMatchObject({ parentId: secret.id, dependencyIds: [secret.id] });
  const foreign = await (await service.guild()).newTask();
  for (const parent_id of [secret.id, foreign.id, 'nothing'])
    expect(await member.post(guild.tasks, { text: 'Task', parent_id })).toBeRefused(
      'UNKNOWN_REFERENCE',
      'parent_id',
    );
  // Or a guess at the hidden parent would be told apart.
  expect(await member.put(pathOf(task), { parent_id: secret.id })).toBeRefused(
    'UNKNOWN_REFERENCE',
    'parent_id',
  );
});

test('no task is part of itself, also when two try at once', async () => {
  const [top, , bottom] = await chain(3);
  for (const { id } of [top, bottom])
    expect(await owner.put(pathOf(top), { parent_id: id })).toBeRefused('DEPENDENCY_CYCLE', 'parent_id');
  const pair = [await guild.newTask(), await guild.newTask()];
  const answers = await race(2, (n) => owner.put(pathOf(pair[n]), { parent_id: pair[1 - n].id }));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
});

test('tasks nest ten deep, counting what hangs below the one that moves', async () => {
  const [long, short] = [await chain(10), await chain(3)];
  const tooDeep = await owner.post(guild.tasks, { text: 'Task', parent_id: long[9].id });
  expect(tooDeep).toBeRefused('VALIDATION_FAILED', 'parent_id');
  expect(await owner.put(pathOf(short[0]), { parent_id: long[7].id })).toBeRefused(
    'VALIDATION_FAILED',
    'parent_id',
  );
  expect(await update(short[0], { parent_id: long[6].id })).toHaveProperty('parent_id', long[6].id);
});

test('children outlive a parent that is deleted, alone or with its project', async () => {
  const project = await guild.newProject();
  const parents = [await guild.newTask(), await guild.newTask({ project_id: project.id })];
  const children = await Promise.all(parents.map(({ id }) => guild.newTask({ parent_id: id })));
  await owner.ok.delete(pathOf(parents[0]));
  await owner.ok.delete(`${guild.path}/projects/${project.id}`);
  for (const child of children) expect(await read(child)).not.toHaveProperty('parent_id');
  expect(
    await service.sql('select from tasks where guild_id = $1 and parent_id is not null', [guild.id]),
  ).toEqual([]);
});

test('a task keeps the time at which it was first started', async () => {
  const task = await guild.newTask();
  const first = service.now;
  await update(task, { status: 1 });
  service.clock.time += 1000;
  await update(task, { status: 0 });
  await owner.ok.put(guild.tasks, { task_ids: [task.id], status: 1 });
  expect(await update(task, { status: 2 })).toMatchObject({ started_at: first, completed_at: service.now });
});
