import { randomUUID } from 'node:crypto';
import { DAY, later, MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { taskCalls } from './task-calls';

const service = useService();

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const { pathOf, read, update, edit } = taskCalls(() => guild);
const add = (collection, body, to = guild) => to.owner.ok.post(`${to.path}/${collection}`, body);
const newMilestone = (to) => add('projects/default/milestones', { name: 'Beta', due_date: '2027-06-30' }, to);

async function everyField() {
  return {
    text: 'Ship 中文 <b>😀</b>',
    description: 'Line one\nLine two',
    status: 1,
    priority: 3,
    effort: 37.5,
    deadline: '2027-03-04T15:30:00.000Z',
    repeat_days_interval: 7,
    repeat_end_date: '2027-12-31',
    assigned_user_ids: [owner.id],
    assigned_role_ids: [(await add('roles', { name: 'Design' })).id],
    watchers_user_ids: [owner.id],
    label_ids: [(await add('labels', { name: 'bug' })).id],
    milestone_id: (await newMilestone()).id,
    dependencies: [(await guild.newTask()).id],
  };
}

describe('a new task', () => {
  test('has defaults, empty lists, and none of the optional fields', async () => {
    const { status, body } = await owner.post(guild.tasks, { text: 'Plain' });
    expect(status).toBe(201);
    expect(body).toEqual({
      id: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-7/),
      ...{ number: 1, version: 1, text: 'Plain', status: 0, priority: 1, in_bin: false, comment_count: 0 },
      ...{ project_id: guild.project.id, column_id: guild.project.columns[0].id },
      url: `${service.url}/?guild=${guild.id}&project=${guild.project.id}&task=${body.id}`,
      ...{ creator_id: owner.id, creator_name: 'Owner', creation_date: service.now, updated_at: service.now },
      ...{ assigned_user_ids: [], assigned_role_ids: [], watchers_user_ids: [], label_ids: [] },
      ...{ dependencies: [], subtasks: [], comments: [], attachments: [] },
      history: [{ type: 'task.created', date: service.now, author_id: owner.id }],
    });
  });

  test.each([null, ''])('takes %j for its status, column and priority as the default', async (nothing) => {
    const task = await guild.newTask({ status: nothing, column_id: nothing, priority: nothing });
    expect(task).toMatchObject({ status: 0, column_id: guild.project.columns[0].id, priority: 1 });
    const clearing = await owner.put(pathOf(task), { priority: nothing });
    expect(clearing).toBeRefused('VALIDATION_FAILED', 'priority');
  });

  test('keeps every field, alone and in a list', async () => {
    const fields = await everyField();
    const task = await guild.newTask(fields);
    expect(task).toMatchObject({ ...fields, column_id: guild.project.columns[1].id });
    expect(await read(task)).toEqual(task);
    expect((await owner.ok.get(guild.tasks)).tasks).toContainEqual(task);
  });

  test('gets the next number of its guild, also among 50 at once', async () => {
    const other = await guild.newProject();
    const tasks = await race(50, (index) => guild.newTask(index % 2 ? { project_id: other.id } : {}));
    const numbers = tasks.map(({ number }) => number).sort((a, b) => a - b);
    expect(numbers).toEqual(Array.from({ length: 50 }, (_, index) => index + 1));
  });

  test('uses up no number when it is refused, and none that a deleted task had', async () => {
    await owner.ok.delete(pathOf(await guild.newTask()));
    await owner.post(guild.tasks, { text: 'Refused', label_ids: [randomUUID()] });
    expect((await guild.newTask()).number).toBe(2);
  });

  test('is refused for a bad value, by the name of the field', async () => {
    for (const [field, values] of Object.entries({
      text: [undefined, null, '', ' \n', 7, 'a\0b'],
      status: [3, '1'],
      priority: [-1, 1.5],
      effort: [-1, '2'],
      repeat_days_interval: [0, -1, 0.5, 3651],
      repeat_at_day_of_month: [0, 32],
      watchers_user_ids: ['everyone'],
    })) {
      for (const value of values)
        expect(await owner.post(guild.tasks, { text: 'Task', [field]: value })).toBeRefused(
          'VALIDATION_FAILED',
          field,
        );
    }
    const both = { text: 'Task', repeat_days_interval: 7, repeat_at_day_of_month: 1 };
    expect(await owner.post(guild.tasks, both)).toBeRefused('VALIDATION_FAILED', 'repeat_at_day_of_month');
    expect((await owner.ok.get(guild.tasks)).tasks).toEqual([]);
  });
});

describe('an update', () => {
  test('changes nothing when empty, and only the status when given that', async () => {
    const fields = await everyField();
    const task = await guild.newTask(fields);
    await service.travel(MINUTE);
    expect(await update(task, {})).toEqual(task);
    expect(await update(task, { status: 2 })).toMatchObject({
      ...fields,
      status: 2,
      version: 2,
      updated_at: service.now,
    });
  });

  test('takes a whole task back, unchanged or edited', async () => {
    const task = await guild.newTask({ ...(await everyField()), subtasks: ['Draft'] });
    expect(await update(task, { ...task, number: 99, creator_id: 'someone', unknown: 1 })).toEqual(task);

    const [todo, , done] = guild.project.columns;
    const byStatus = await update(task, { ...task, status: 2 });
    expect(byStatus).toMatchObject({ status: 2, column_id: done.id, subtasks: task.subtasks });
    expect(await update(task, { ...byStatus, column_id: todo.id })).toMatchObject({
      status: 0,
      column_id: todo.id,
    });
  });

  test('changes the kind of repeat, though the stored one is sent back beside the new', async () => {
    const task = await guild.newTask({ repeat_days_interval: 7 });
    const monthly = await update(task, { ...task, repeat_at_day_of_month: 15 });
    expect([monthly.repeat_days_interval, monthly.repeat_at_day_of_month]).toEqual([undefined, 15]);
    const daily = await update(task, { ...monthly, repeat_days_interval: 1 });
    expect([daily.repeat_days_interval, daily.repeat_at_day_of_month]).toEqual([1, undefined]);
    const bothNew = { repeat_days_interval: 2, repeat_at_day_of_month: 2 };
    expect(await owner.put(pathOf(task), bothNew)).toBeRefused('VALIDATION_FAILED');
  });

  test.each([null, ''])('clears optional fields with %j', async (nothing) => {
    const task = await guild.newTask({ ...(await everyField()), subtasks: ['Draft'] });
    const values = [
      'description',
      'effort',
      'deadline',
      'repeat_days_interval',
      'repeat_end_date',
      'milestone_id',
    ];
    const lists = [
      'assigned_user_ids',
      'assigned_role_ids',
      'watchers_user_ids',
      'label_ids',
      'dependencies',
      'subtasks',
    ];
    const cleared = await update(
      task,
      Object.fromEntries([...values, ...lists].map((field) => [field, nothing])),
    );
    expect(values.filter((field) => field in cleared)).toEqual([]);
    expect(lists.flatMap((field) => cleared[field])).toEqual([]);
  });

  test('survives beside racing updates to other fields', async () => {
    const task = await guild.newTask();
    const changes = [{ description: 'More' }, { priority: 3 }, { status: 1 }, { effort: 0 }];
    await race(changes.length, (index) => update(task, changes[index]));
    expect(await read(task)).toMatchObject(Object.assign({ version: 5 }, ...changes));
  });

  test('with expected_version lets one of several racing editors win', async () => {
    const task = await guild.newTask();
    const answers = await race(5, (index) =>
      owner.put(pathOf(task), { text: `By ${index}`, expected_version: 1 }),
    );
    const [winner, ...losers] = answers.toSorted((a, b) => a.status - b.status);
    for (const loser of losers) expect(loser).toBeRefused('VERSION_CONFLICT');
    expect(await read(task)).toMatchObject({ text: winner.body.text, version: 2 });
  });

  test('finds the version unraised by comments and reordering', async () => {
    const [first, task] = [await guild.newTask(), await guild.newTask()];
    await owner.ok.post(`${pathOf(task)}/comments`, { text: 'Noted.' });
    await owner.ok.put(guild.tasks, { task_ids: [task.id, first.id] });
    expect((await update(task, { text: 'Edited', expected_version: 1 })).version).toBe(2);
  });

  test('to another project keeps the status and drops the milestone', async () => {
    const task = await guild.newTask(await everyField());
    const other = await guild.newProject();
    const moved = await update(task, { ...task, project_id: other.id });
    expect(moved).toMatchObject({ status: 1, column_id: other.columns[1].id, label_ids: task.label_ids });
    expect(moved).not.toHaveProperty('milestone_id');
    expect(await owner.get(pathOf(task))).toBeRefused('NOT_FOUND');
    expect((await update(moved, { project_id: 'default' })).project_id).toBe(guild.project.id);
  });

  test('in GraphQL adds to and removes from a list without losing a racing edit', async () => {
    const [old, ...added] = await race(
      4,
      async (index) => (await add('labels', { name: `Label ${index}` })).id,
    );
    const task = await guild.newTask({ label_ids: [old] });
    const inputs = [{ removeLabelIds: [old] }, ...added.map((id) => ({ addLabelIds: [id] }))];
    await race(inputs.length, (index) => edit(task, inputs[index], 'id'));
    expect((await read(task)).label_ids.sort()).toEqual(added.sort());
  });
});

describe('references', () => {
  test("to another guild's records are refused just as unknown ones are", async () => {
    const other = await service.guild();
    const task = await guild.newTask();
    for (const [field, foreign] of Object.entries({
      project_id: other.project.id,
      column_id: other.project.columns[1].id,
      milestone_id: (await newMilestone(other)).id,
      label_ids: [(await add('labels', { name: 'bug' }, other)).id],
      dependencies: [(await other.newTask()).id],
      assigned_user_ids: [other.owner.id],
      assigned_role_ids: [other.id],
      watchers_user_ids: [other.owner.id],
    })) {
      const put = (value) => owner.put(pathOf(task), { text: 'Changed', [field]: value });
      const refusal = await put(foreign);
      expect(refusal).toBeRefused('UNKNOWN_REFERENCE', field);
      for (const unknown of [randomUUID(), 'no such id'])
        expect((await put(Array.isArray(foreign) ? [unknown] : unknown)).body).toEqual(refusal.body);
    }
    expect(await read(task)).toEqual(task);
  });

  test("to a milestone must stay within the task's project", async () => {
    const body = { text: 'Task', milestone_id: (await newMilestone()).id };
    const answer = await owner.post(guild.tasksOf((await guild.newProject()).id), body);
    expect(answer).toBeRefused('UNKNOWN_REFERENCE', 'milestone_id');
  });

  test('count once, in whatever letter case a UUID comes', async () => {
    const { id } = await add('labels', { name: 'bug' });
    expect((await guild.newTask({ label_ids: [id, id.toUpperCase(), id] })).label_ids).toEqual([id]);
  });

  test('go when the record that they name is deleted', async () => {
    const member = await guild.member();
    const people = { assigned_user_ids: [member.id, owner.id], watchers_user_ids: [member.id] };
    const task = await guild.newTask({ ...(await everyField()), ...people });
    for (const path of [
      `labels/${task.label_ids[0]}`,
      `roles/${task.assigned_role_ids[0]}`,
      `members/${member.id}`,
      `projects/default/milestones/${task.milestone_id}`,
      `projects/default/tasks/${task.dependencies[0]}`,
    ])
      await owner.ok.delete(`${guild.path}/${path}`);

    const after = await read(task);
    expect(after).toMatchObject({
      label_ids: [],
      assigned_role_ids: [],
      watchers_user_ids: [],
      dependencies: [],
    });
    expect(after.assigned_user_ids).toEqual([owner.id]);
    expect(after).not.toHaveProperty('milestone_id');
  });
});

describe('the bin', () => {
  test('dates the purge 30 days from the first binning, and forgets it on restoring', async () => {
    const task = await guild.newTask();
    const binned = await update(task, { in_bin: true });
    expect(binned).toMatchObject({ in_bin: true, delete_at: later(service.now, 30 * DAY) });
    await service.travel(DAY);
    expect(await update(task, { in_bin: true })).toEqual(binned);
    expect(await update(task, { in_bin: false })).not.toHaveProperty('delete_at');
  });

  test('is listed in REST unless left out, and in GraphQL only if asked for', async () => {
    const [kept, binned] = [await guild.newTask(), await guild.newTask()];
    await update(binned, { in_bin: true });
    const listed = async (query) => (await owner.ok.get(guild.tasks + query)).task_ids;
    expect(await listed('')).toEqual([kept.id, binned.id]);
    expect(await listed('?in_bin=false')).toEqual([kept.id]);
    expect(await listed('?in_bin=true')).toEqual([binned.id]);
    expect(
      (await edit(kept, {}, 'project { tasks { nodes { id } } bin: tasks(bin: ONLY) { nodes { id } } }'))
        .project,
    ).toEqual({
      tasks: { nodes: [{ id: kept.id }] },
      bin: { nodes: [{ id: binned.id }] },
    });
  });
});

test('a deleted task is gone at once, with its comments', async () => {
  const task = await guild.newTask();
  await owner.ok.post(`${pathOf(task)}/comments`, { text: 'Noted.' });
  const answers = await race(2, () => owner.delete(pathOf(task)));
  expect(answers.map(({ status }) => status).sort()).toEqual([204, 404]);
  expect(await owner.get(pathOf(task))).toBeRefused('NOT_FOUND');
  expect(await service.sql('select id from comments where task_id = $1', [task.id])).toEqual([]);
});

test('the list filters by label, status, assignee, milestone and words', async () => {
  const fields = await everyField();
  const task = await guild.newTask(fields);
  for (const filter of [
    `label_id=${fields.label_ids[0]}`,
    'status=1',
    `assigned_user_id=${owner.id}`,
    `milestone_id=${fields.milestone_id}`,
    'q=SHIP',
    'q=two&status=1',
  ])
    expect([filter, (await owner.ok.get(`${guild.tasks}?${filter}`)).task_ids]).toEqual([filter, [task.id]]);
  expect((await owner.ok.get(`${guild.tasks}?status=0`)).task_ids).toEqual(fields.dependencies);
  expect((await owner.ok.get(`${guild.tasks}?label_id=none`)).task_ids).toEqual([]);
});
