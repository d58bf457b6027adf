import { useService } from '../support/service';
import { race } from '../support/waiting';
import { assistantOf, closeAssistants } from './assistant';

// The clock stands at noon on Friday, 15 January 2027.
const service = useService();
afterEach(closeAssistants);

let guild, owner, assistant;
beforeEach(async () => {
  guild = await service.guild({ name: 'Studio' });
  owner = guild.owner;
  assistant = await assistantOf(owner);
});

const taskOf = (number) => owner.ok.get(`${guild.path}/tasks/${number}`);
const textsOf = ({ tasks }) => tasks.map(({ text }) => text);
const newDocument = async (title, content) =>
  (await assistant.ok('create_document', { title, content })).created;
const newRole = async (name) =>
  (
    await owner.ok.graphql(
      'mutation ($id: ID!, $name: String!) { roleCreate(guildId: $id, input: { name: $name }) { id } }',
      { id: guild.id, name },
    )
  ).roleCreate;

describe('one call answers', () => {
  test('"what is mine this week?"', async () => {
    await owner.ok.graphql(
      'mutation ($id: ID!) { guildUpdate(guildId: $id, input: { timezone: "Europe/Berlin", weekStartDay: MONDAY }) { id } }',
      { id: guild.id },
    );
    const mine = { assignees: ['me'] };
    await assistant.ok('create_tasks', {
      tasks: [
        { text: 'Late', deadline: '2027-01-10', ...mine },
        { text: 'Sunday', deadline: '2027-01-17', ...mine },
        { text: 'Tonight', deadline: '2027-01-15T18:00', ...mine },
        { text: 'Monday', deadline: '2027-01-18', priority: 'LOW', ...mine },
        { text: 'Undated', priority: 'URGENT', ...mine },
        { text: 'Finished', deadline: '2027-01-16', status: 'DONE', ...mine },
        { text: "Nobody's", deadline: '2027-01-16' },
      ],
    });
    await assistant.ok('create_event', {
      title: 'Review',
      start: '2027-01-15T15:00',
      end: '2027-01-15T16:00',
    });
    await assistant.ok('create_event', { title: 'Retreat', start: '2027-01-19', end: '2027-01-20' });
    expect(
      await assistant.refused('create_event', {
        title: 'Trip',
        start: '2027-01-19T09:00',
        end: '2027-01-20',
      }),
    ).toMatch(/^end must be of the same kind/);

    const [week] = (await assistant.ok('my_work')).workspaces;
    expect(week).toMatchObject({ today: 'Friday 2027-01-15', to: '2027-01-17', timezone: 'Europe/Berlin' });
    expect([week.overdue, week.due, week.other_open_tasks].map(textsOf)).toEqual([
      ['Late'],
      ['Tonight', 'Sunday'],
      ['Undated', 'Monday'],
    ]);
    expect(week.due.tasks[0].deadline).toBe('2027-01-15T18:00:00+01:00');
    expect(week.events).toEqual([
      { title: 'Review', start: '2027-01-15T15:00:00+01:00', end: '2027-01-15T16:00:00+01:00' },
    ]);

    const [next] = (await assistant.ok('my_work', { from: '2027-01-18' })).workspaces;
    expect([next.to, textsOf(next.due)]).toEqual(['2027-01-24', ['Monday']]);
    expect(next.events).toEqual([{ title: 'Retreat', start: '2027-01-19', end: '2027-01-20' }]);
    expect(await assistant.refused('my_work', { to: '2027-01-01' })).toMatch(
      /^to cannot be before 2027-01-15/,
    );
  });

  test('"make a task for that and give it to the designer"', async () => {
    const [role, dana] = [await newRole('Designer'), await guild.member({ name: 'Dana Díaz' })];
    await service.operator.ok.put(`${guild.path}/members/${dana.id}`, { role_ids: [role.id] });
    const { created } = await assistant.ok('save_task', { text: 'New logo', assignees: ['the designer'] });
    expect(created).toMatchObject({ task: '#1', assigned_roles: ['Designer'], url: (await taskOf(1)).url });
    expect(created).not.toHaveProperty('assignees');

    expect(textsOf(await (await assistantOf(dana)).ok('list_tasks', { assignee: 'me' }))).toEqual([
      'New logo',
    ]);
    expect((await assistant.ok('list_members', { query: 'design' })).members).toEqual([
      { id: dana.id, name: 'Dana Díaz', roles: ['Designer'] },
    ]);
    const { updated } = await assistant.ok('save_task', { task: '#1', assignees: ['diaz'] });
    expect([updated.assignees, updated.assigned_roles]).toEqual([['Dana Díaz'], undefined]);
  });

  test('"summarise the release notes"', async () => {
    const notes = await newDocument('Release notes 2.0', `# Faster\n\nThanks, <@${owner.id}>.`);
    await newDocument('Handbook', 'Write the release notes on Fridays.');
    expect(await assistant.ok('fetch', { id: 'release notes' })).toMatchObject({
      id: notes.id,
      title: 'Release notes 2.0',
      text: expect.stringContaining('# Faster'),
      metadata: { type: 'DOCUMENT', mentions: { [owner.id]: 'Owner' } },
    });
  });
});

describe('a name', () => {
  test('that fits several lists them, changes nothing, and their ids settle it', async () => {
    const [, sam] = [await guild.member({ name: 'Sam Ito' }), await guild.member({ name: 'Sam Okafor' })];
    const refusal = await assistant.refused('save_task', { text: 'Call', assignees: ['sam'] });
    expect(refusal).toMatch(/^assignees "sam" fits several: .*"Sam Ito"/);
    expect(refusal).toContain(`"Sam Okafor" (member, id ${sam.id})`);
    expect((await assistant.ok('list_tasks')).total).toBe(0);
    expect(
      (await assistant.ok('save_task', { text: 'Call', assignees: [sam.id] })).created.assignees,
    ).toEqual(['Sam Okafor']);
  });

  test('of digits is read as a title if no task has that number', async () => {
    await guild.newTask({ text: 'Plan' });
    await newDocument('2027', 'The year');
    await newDocument('1', 'The first');
    expect((await assistant.ok('fetch', { id: '2027' })).text).toBe('The year');
    expect((await assistant.ok('fetch', { id: '1' })).title).toBe('Plan');
    expect(await assistant.refused('fetch', { id: '#2027' })).toContain('names no task or document');
  });

  test('that only resembles one is never taken for it', async () => {
    await guild.member({ name: 'Dana' });
    await owner.ok.post(`${guild.path}/labels`, { name: 'not a bug' });
    await guild.newTask({ text: 'Fix the login page' });
    expect(await assistant.refused('save_task', { text: 'A', assignees: ['Dan'] })).toContain(
      'Similar are: "Dana"',
    );
    expect(await assistant.refused('save_task', { text: 'A', labels: ['bug'] })).toContain(
      'Similar are: "not a bug"',
    );
    expect(await assistant.refused('save_task', { text: 'A', column: 'Nowhere' })).toContain(
      `There are: "${guild.project.columns[0].name}"`,
    );
    expect(await assistant.refused('bin_task', { task: 'login' })).toContain('"Fix the login page" (task #1');
    expect(await assistant.refused('fetch', { id: '#99' })).toMatch(/^id "#99" names no task or document/);
  });

  test('that is a title is found, and so is its twin, behind a page of titles with the same words', async () => {
    const long = { text: 'Deploy', description: 'Check the logs, the queue and every dashboard afterwards.' };
    await assistant.ok('save_task', long);
    for (const batch of ['a', 'b', 'c'])
      await assistant.ok('create_tasks', {
        tasks: Array.from({ length: 40 }, (_, index) => ({ text: `Deploy ${batch}${index}` })),
      });
    expect((await assistant.ok('fetch', { id: 'deploy' })).metadata.task).toBe('#1');
    await assistant.ok('save_task', { text: 'Deploy' });
    expect(await assistant.refused('bin_task', { task: 'Deploy' })).toContain('fits several');
  });

  test('is found beyond the first page of members, and they can all be listed', async () => {
    await service.sql(
      `insert into users select (json_populate_record(u, json_build_object('id', u.id || n, 'name', 'Person ' || n))).* from users u, generate_series(1, 150) n where u.id = $1`,
      [owner.id],
    );
    await service.sql(
      `insert into members select (json_populate_record(m, json_build_object('id', m.id || n))).* from members m, generate_series(1, 150) n where m.id = $1`,
      [owner.id],
    );
    const first = await assistant.ok('list_members');
    const rest = await assistant.ok('list_members', { offset: first.next_offset });
    expect([first.total, first.members.length, rest.members.length, rest.next_offset]).toEqual([
      151,
      100,
      51,
      undefined,
    ]);
    const { name } = rest.members.at(-1);
    expect((await assistant.ok('save_task', { text: 'Far', assignees: [name] })).created.assignees).toEqual([
      name,
    ]);
  });
});

test('with two workspaces, reading looks through both and making something asks which', async () => {
  const other = await service.guild({ name: 'Choir' });
  await service.operator.ok.put(`${other.path}/members/${owner.id}`, {});
  await guild.newTask({ text: 'Print posters' });
  const programmes = await other.newTask({ text: 'Print programmes' });

  expect((await assistant.ok('get_workspace')).workspaces.map(({ name }) => name).sort()).toEqual([
    'Choir',
    'Studio',
  ]);
  expect((await assistant.ok('my_work')).workspaces).toHaveLength(2);
  const { results } = await assistant.ok('search', { query: 'print' });
  expect(results).toHaveLength(2);
  for (const { id, url, title } of results)
    for (const reference of [id, url])
      expect((await assistant.ok('fetch', { id: reference })).title).toBe(title);

  expect(await assistant.refused('save_task', { text: 'Where?' })).toMatch(/^workspace is needed.*"Choir"/);
  expect(await assistant.refused('add_comment', { task: '#1', text: 'Which?' })).toMatch(
    /fits several.*in Choir/,
  );
  expect((await assistant.ok('fetch', { id: `${service.url}/g/${other.id}/task/1` })).id).toBe(programmes.id);
  expect((await assistant.ok('fetch', { id: 1, workspace: 'choir' })).id).toBe(programmes.id);
});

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

describe('nothing is cut short silently', () => {
  async function everyPage(tool, input, key) {
    const items = [];
    for (let page = {}; page.total === undefined || page.next_cursor; items.push(...page[key]))
      page = await assistant.ok(tool, { ...input, cursor: page.next_cursor });
    return items;
  }

  test('in lists', async () => {
    const tasks = Array.from({ length: 40 }, (_, index) => ({ text: `Chore ${index}`, assignees: ['me'] }));
    await assistant.ok('create_tasks', { tasks });
    expect(await assistant.ok('list_tasks')).toMatchObject({ total: 40, next_cursor: expect.any(String) });
    for (const [tool, input, key] of [
      ['list_tasks', {}, 'tasks'],
      ['search', { query: 'chore' }, 'results'],
      ['list_activity', {}, 'activity'],
    ])
      expect(new Set((await everyPage(tool, input, key)).map(({ task }) => task)).size).toBe(40);
    expect((await assistant.ok('my_work')).workspaces[0].other_open_tasks).toMatchObject({
      total: 40,
      note: expect.stringContaining('list_tasks'),
    });
  });

  test('in a discussion', async () => {
    await guild.newTask();
    for (let index = 0; index < 12; index++)
      await assistant.ok('add_comment', { task: 1, text: `No. ${index}` });
    const { metadata } = await assistant.ok('fetch', { id: '#1' });
    const older = await assistant.ok('list_comments', {
      task: 1,
      cursor: metadata.comments_note.split(' ').at(-1),
    });
    expect([...older.comments, ...metadata.comments].map(({ text }) => text)).toEqual(
      Array.from({ length: 12 }, (_, index) => `No. ${index}`),
    );
  });

  test('in a long text, whose parts end between characters', async () => {
    const content = `${'🙂 word '.repeat(3749)}1234567🙂${'more '.repeat(7000)}`;
    const { id } = await newDocument('Long', content);
    const parts = [];
    for (let offset = 0; offset !== undefined; offset = parts.at(-1).next_offset)
      parts.push(await assistant.ok('fetch', { id, offset }));
    expect(parts.map(({ text, note }) => [text.isWellFormed(), Boolean(note)])).toEqual([
      [true, true],
      [true, true],
      [true, false],
    ]);
    expect(parts.map(({ text }) => text).join('')).toBe(content);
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
