import { randomUUID } from 'node:crypto';
import { DAY, later, MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const pathOf = (task) => `${guild.tasksOf(task.project_id)}/${task.id}`;
const read = (task, by = owner) => by.ok.get(pathOf(task));
const update = (task, body, by = owner) => by.ok.put(pathOf(task), body);
const add = (collection, body, to = guild) => to.owner.ok.post(`${to.path}/${collection}`, body);
const newMilestone = (to) => add('projects/default/milestones', { name: 'Beta', due_date: '2027-06-30' }, to);

async function edit(task, input, selection) {
  const mutation = `mutation ($guildId: ID!, $id: ID!, $input: TaskUpdateInput!) {
    taskUpdate(guildId: $guildId, id: $id, input: $input) { ${selection} }
  }`;
  return (await owner.ok.graphql(mutation, { guildId: guild.id, id: task.id, input })).taskUpdate;
}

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
      ...{ creator_id: owner.id, creation_date: service.now, updated_at: service.now },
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

describe('dependencies', () => {
  test('cross projects, and form no cycle of any length', async () => {
    const first = await guild.newTask();
    const second = await guild.newTask({
      project_id: (await guild.newProject()).id,
      dependencies: [first.id],
    });
    const third = await guild.newTask({ dependencies: [first.id, second.id] });
    for (const { id } of [first, second, third])
      expect(await owner.put(pathOf(first), { dependencies: [id] })).toBeRefused('DEPENDENCY_CYCLE');
    expect(await edit(second, {}, 'blockedBy { id } blocks { id }')).toEqual({
      blockedBy: [{ id: first.id }],
      blocks: [{ id: third.id }],
    });
  });

  test('form no cycle when both of its halves are asked for at once', async () => {
    const pair = await race(2, () => guild.newTask());
    const answers = await race(2, (index) =>
      owner.put(pathOf(pair[index]), { dependencies: [pair[1 - index].id] }),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
  });

  test('that the caller cannot see are not shown, cannot be named, and survive an update', async () => {
    const member = await guild.member();
    const hidden = await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id });
    const [task, seen] = await race(2, () => guild.newTask());
    await update(task, { dependencies: [hidden.id, seen.id] });

    expect(JSON.stringify(await read(task, member))).not.toContain(hidden.id);
    expect(await member.put(pathOf(seen), { dependencies: [hidden.id] })).toBeRefused('UNKNOWN_REFERENCE');
    await update(task, { dependencies: [] }, member);
    expect((await read(task)).dependencies).toEqual([hidden.id]);
  });
});

describe('subtasks', () => {
  test('keep their id and tick when sent again by id or by text', async () => {
    const task = await guild.newTask({ subtasks: ['Draft', { text: 'Review', done: true }, 'Drop'] });
    const [draft, review] = task.subtasks;
    const { subtasks } = await update(task, {
      subtasks: ['Review', { id: draft.id, text: 'Write' }, 'Review'],
    });
    expect(subtasks).toEqual([
      { id: review.id, text: 'Review', done: true },
      { id: draft.id, text: 'Write', done: false },
      { id: expect.not.stringContaining(review.id), text: 'Review', done: false },
    ]);
    expect(await owner.put(pathOf(task), { subtasks: ['Fine', ' '] })).toBeRefused(
      'VALIDATION_FAILED',
      'subtasks.1.text',
    );
  });

  test('are ticked, added and removed one at a time in GraphQL', async () => {
    const task = await guild.newTask({ subtasks: ['Draft', 'Drop'] });
    const [draft, drop] = task.subtasks;
    const input = {
      upsertSubtasks: [{ id: draft.id, done: true }, { text: 'Ship' }],
      removeSubtaskIds: [drop.id],
    };
    expect((await edit(task, input, 'subtasks { text done }')).subtasks).toEqual([
      { text: 'Draft', done: true },
      { text: 'Ship', done: false },
    ]);
  });
});

describe('comments', () => {
  const comment = async (task, text, by = owner) =>
    (await by.ok.post(`${pathOf(task)}/comments`, { text })).comments.at(-1);

  test('written in one instant get distinct dates, by which each is edited and deleted', async () => {
    const task = await guild.newTask();
    const path = `${pathOf(task)}/comments`;
    await race(5, () => comment(task, 'Same'));
    const { comments } = await read(task);
    expect(new Set(comments.map(({ date }) => date)).size).toBe(5);

    await owner.ok.patch(path, { ...comments[1], text: 'Edited' });
    expect(await owner.delete(path, comments[1])).toBeRefused('NOT_FOUND');
    const after = await owner.ok.delete(path, comments[2]);
    expect(after.comments).toEqual(
      comments.with(1, { ...comments[1], text: 'Edited', edited_at: service.now }).toSpliced(2, 1),
    );
    expect(after.comment_count).toBe(4);
  });

  test('are edited by their author alone, and deleted by the author or a project manager', async () => {
    const [author, other] = await race(2, () => guild.member());
    const task = await guild.newTask();
    const path = `${pathOf(task)}/comments`;
    const [first, second] = [await comment(task, 'First', author), await comment(task, 'Second', author)];

    expect(await owner.patch(path, { ...first, text: 'Forged' })).toBeRefused('MISSING_PERMISSION');
    expect(await other.patch(path, { ...first, author_id: other.id })).toBeRefused('NOT_FOUND');
    expect(await other.delete(path, first)).toBeRefused('MISSING_PERMISSION');
    await author.ok.delete(path, first);
    expect((await owner.ok.delete(path, second)).comments).toEqual([]);
  });

  test('come whole with one task, as the newest 100 in a list, and by pages in GraphQL', async () => {
    const task = await guild.newTask();
    const texts = Array.from({ length: 105 }, (_, index) => `Comment ${index}`);
    const fields = texts.map(
      (text, index) => `c${index}: commentCreate(guildId: $g, taskId: $t, input: { text: "${text}" }) { id }`,
    );
    await owner.ok.graphql(`mutation ($g: ID!, $t: ID!) { ${fields.join(' ')} }`, {
      g: guild.id,
      t: task.id,
    });
    const textsOf = (comments) => comments.map(({ text }) => text);

    const whole = await read(task);
    expect(textsOf(whole.comments)).toEqual(texts);
    expect(whole.history.map(({ type }) => type)).toEqual(Array(100).fill('comment.created'));
    const [listed] = (await owner.ok.get(guild.tasks)).tasks;
    expect([textsOf(listed.comments), listed.comment_count]).toEqual([texts.slice(5), 105]);

    const page = (args) =>
      edit(
        task,
        {},
        `comments(${args}) { nodes { text } pageInfo { startCursor endCursor } } history { totalCount }`,
      );
    const { comments, history } = await page('last: 60');
    expect(history.totalCount).toBe(106);
    const earlier = await page(`last: 60, before: "${comments.pageInfo.startCursor}"`);
    expect(textsOf([...earlier.comments.nodes, ...comments.nodes])).toEqual(texts);
    const onward = await page(`first: 2, after: "${earlier.comments.pageInfo.endCursor}"`);
    expect(textsOf(onward.comments.nodes)).toEqual(texts.slice(45, 47));
  });

  test('stop at 2,000 a task', async () => {
    const task = await guild.newTask();
    await service.sql('update tasks set comment_count = 1999 where id = $1', [task.id]);
    const answers = await race(3, () => owner.post(`${pathOf(task)}/comments`, { text: 'Last' }));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 400, 400]);
  });
});

test('history tells who changed what, in REST names and numbers, without copying long text', async () => {
  const member = await guild.member();
  const task = await guild.newTask({ text: 'Old' });
  const body = {
    text: 'New',
    priority: 3,
    deadline: '2027-03-04',
    description: 'Long',
    watchers_user_ids: [member.id],
  };
  expect((await update(task, body, member)).history.at(-1)).toEqual({
    type: 'task.updated',
    date: service.now,
    author_id: member.id,
    changes: {
      text: { from: 'Old', to: 'New' },
      priority: { from: 1, to: 3 },
      deadline: { to: '2027-03-04' },
      description: { changed: true },
      watchers_user_ids: { from: [], to: [member.id] },
    },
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
