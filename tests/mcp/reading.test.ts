import { assistantOf } from './assistant';
import { assistant, guild, newDocument, newRole, owner, service, taskOf, textsOf } from './studio';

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
