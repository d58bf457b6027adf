import { race } from '../support/waiting';
import { assistantOf } from './assistant';
import { assistant, guild, newDocument, owner, service, taskOf, textsOf } from './studio';

describe('tasks', () => {
  test('every field is set by name, kept when left out, and cleared by null', async () => {
    const project = await guild.newProject({ name: 'Website relaunch' });
    for (const name of ['Bug', 'Copy']) await owner.ok.post(`${guild.path}/labels`, { name });
    await owner.ok.post(`${guild.path}/projects/${project.id}/milestones`, {
      name: 'Beta',
      due_date: '2027-03-01',
    });
    await assistant.ok('create_tasks', { tasks: [{ text: 'Epic' }, { text: 'Blocker' }] });
    const column = project.columns[1].name;
    const plain = {
      priority: 'HIGH',
      deadline: '2027-02-01',
      start_date: '2027-01-20',
      effort: 3,
      checklist: [{ text: 'Draft', done: true }],
    };
    await assistant.ok('save_task', {
      ...{ text: 'Home page', description: 'All of it', project: 'website', column, milestone: 'beta' },
      ...{ labels: ['bug'], assignees: ['me'], parent: 'Epic', blocked_by: ['#2'], ...plain },
    });
    await assistant.ok('save_task', {
      task: 3,
      text: 'Front page',
      add_labels: ['copy'],
      remove_labels: ['bug'],
    });
    expect(await assistant.ok('fetch', { id: '#3' })).toMatchObject({
      title: 'Front page',
      text: 'All of it',
      metadata: {
        ...plain,
        project: 'Website relaunch',
        column,
        milestone: 'Beta',
        labels: ['Copy'],
        assignees: ['Owner'],
        parent: { task: '#1' },
        blocked_by: [{ task: '#2' }],
      },
    });
    for (const filter of [
      { project: 'website' },
      { labels: ['copy'] },
      { milestone: 'Beta' },
      { assignee: 'me' },
      { blocked: true },
      { priorities: ['HIGH'] },
      { text: 'front' },
      { due_from: '2027-02-01', due_before: '2027-02-02' },
      { statuses: ['IN_PROGRESS'], creator: 'me' },
    ])
      expect([filter, textsOf(await assistant.ok('list_tasks', filter))]).toEqual([filter, ['Front page']]);
    expect((await assistant.ok('get_workspace')).projects).toContainEqual(
      expect.objectContaining({
        name: 'Website relaunch',
        milestones: [{ name: 'Beta', due: '2027-03-01' }],
      }),
    );

    await assistant.ok('save_task', {
      task: 3,
      deadline: null,
      parent: null,
      milestone: null,
      blocked_by: [],
      remove_assignees: ['me'],
      status: 'DONE',
      project: guild.project.name,
    });
    const { metadata } = await assistant.ok('fetch', { id: '#3' });
    expect(metadata).toMatchObject({ status: 'DONE', project: guild.project.name, effort: 3 });
    for (const field of ['deadline', 'parent', 'milestone', 'blocked_by', 'assignees'])
      expect(metadata).not.toHaveProperty(field);
    expect(textsOf(await assistant.ok('list_tasks'))).toEqual(['Epic', 'Blocker']);
    expect(textsOf(await assistant.ok('list_tasks', { completed_from: '2027-01-15' }))).toEqual([
      'Front page',
    ]);
  });

  test("a refusal names the tool's own argument, and says what to send", async () => {
    const { version } = await guild.newTask();
    await assistant.ok('save_task', { task: 1, text: 'Changed', version });
    for (const [input, expected] of [
      [{}, /^text is needed for a new task/],
      [{ text: 'A', start_date: 'next week' }, /^start_date must be a real date such as 2027-03-04/],
      [{ text: 'A', checklist: [{ text: ' ' }] }, /^checklist\.0\.text cannot be blank/],
      [{ text: 'A\0' }, /^text cannot contain the NUL character/],
      [{ text: 'A', add_labels: ['x'] }, /^add_labels is for changing a task/],
      [{ text: 'A', asignees: ['me'] }, /asignees/],
      [{ task: 1, blocked_by: [1] }, /cannot depend on itself/],
      [{ task: 1, text: 'Stale', version }, /Fetch it again/],
    ])
      expect(await assistant.refused('save_task', input)).toMatch(expected);
    expect(await assistant.refused('list_tasks', { cursor: 'junk' })).toMatch(/^cursor must be/);
    expect(textsOf(await assistant.ok('list_tasks'))).toEqual(['Changed']);
  });

  test('a description is replaced only with the version that was read', async () => {
    await guild.newTask();
    await assistant.ok('save_task', { task: 1, description: 'First' });
    for (const description of ['Second', null])
      expect(await assistant.refused('save_task', { task: 1, description })).toMatch(/^version is needed/);
    const { text, metadata } = await assistant.ok('fetch', { id: 1 });
    expect(text).toBe('First');
    await assistant.ok('save_task', { task: 1, description: 'Second', version: metadata.version });
    expect((await taskOf(1)).description).toBe('Second');
  });

  test('several are made all or none', async () => {
    expect(
      await assistant.refused('create_tasks', { tasks: [{ text: 'A' }, { text: 'B', deadline: 'soon' }] }),
    ).toMatch(/^tasks\.1\.deadline must/);
    expect(
      await assistant.refused('create_tasks', { tasks: [{ text: 'A' }, { text: 'B', project: 'Zzz' }] }),
    ).toMatch(/^tasks\.1\.project "Zzz"/);
    const crowded = Array(11).fill({ text: 'A', assignees: Array(50).fill('me') });
    expect(await assistant.refused('create_tasks', { tasks: crowded })).toMatch(
      /^tasks\.10\.assignees takes this call past 500 names/,
    );
    expect((await assistant.ok('list_tasks')).total).toBe(0);
  });

  test('one goes to the bin and comes back, and its history and the activity tell of it', async () => {
    await guild.newTask();
    await assistant.ok('bin_task', { task: '#1' });
    expect([
      (await assistant.ok('list_tasks')).total,
      (await assistant.ok('list_tasks', { in_bin: true })).total,
    ]).toEqual([0, 1]);
    await assistant.ok('bin_task', { task: '#1', restore: true });
    await assistant.ok('save_task', { task: '#1', add_assignees: ['me'] });

    const assigned = { by: 'Owner', app: 'Test key', changes: [expect.objectContaining({ to: 'Owner' })] };
    const { history, total } = await assistant.ok('get_task_history', { task: '#1' });
    expect([total, history[0]]).toMatchObject([4, assigned]);
    const { activity } = await assistant.ok('list_activity', { by: 'me', since: '2027-01-15' });
    expect([activity.length, activity[0]]).toMatchObject([4, { ...assigned, task: '#1' }]);
  });

  test('a mention reaches the inbox, which reading leaves unread', async () => {
    const ada = await guild.member({ name: 'Ada' });
    await guild.newTask();
    await assistant.ok('add_comment', { task: '#1', text: 'Over to @Ada' });
    await service.settle();
    const hers = await assistantOf(ada);
    expect((await hers.ok('list_notifications')).notifications).toMatchObject([
      { kind: 'MENTIONED', by: 'Owner', task: '#1', comment: 'Over to @Ada' },
    ]);
    expect((await hers.ok('my_work')).workspaces[0].unread_notifications).toBe(1);
  });
});

describe('a document', () => {
  const textOf = async (id) => (await assistant.ok('fetch', { id })).text;

  test('is edited by passages, added to, and replaced only at the version that was read', async () => {
    const { id, version } = await newDocument('Rota', 'Monday: Ada\nTuesday: Ada\n');
    const edit = (input) => ['edit_document', { document: 'rota', ...input }];
    expect(await assistant.refused(...edit({ edits: [{ find: 'Ada', replace: 'Bo' }] }))).toMatch(
      /^edits\.0\.find occurs more than once/,
    );
    expect(
      await assistant.refused(
        ...edit({
          edits: [
            { find: 'Monday', replace: '' },
            { find: 'Sunday', replace: '' },
          ],
        }),
      ),
    ).toMatch(/^edits\.1\.find is not in/);
    await assistant.ok(
      ...edit({ edits: [{ find: 'Tuesday: Ada', replace: 'Tuesday: $& Bo' }], append: 'Friday: all' }),
    );
    expect(await textOf(id)).toBe('Monday: Ada\nTuesday: $& Bo\n\nFriday: all');

    expect(await assistant.refused(...edit({ content: 'New' }))).toMatch(/^version is needed/);
    expect(await assistant.refused(...edit({ content: 'New', version }))).toMatch(/Fetch it again/);
    await assistant.ok(...edit({ content: 'New', title: 'Plan', version: version + 1 }));
    expect(await textOf('Plan')).toBe('New');
    expect(await assistant.ok('list_documents')).toMatchObject({
      total: 1,
      documents: [{ id, title: 'Plan' }],
    });
  });

  test('keeps every racing addition that was accepted', async () => {
    const { id } = await newDocument('Log', '');
    const results = await race(5, (index) =>
      assistant.call('edit_document', { document: id, append: `Entry ${index}` }),
    );
    const accepted = results.flatMap(({ isError }, index) => (isError ? [] : `Entry ${index}`));
    expect((await textOf(id)).split('\n\n').sort()).toEqual(accepted);
  });
});
