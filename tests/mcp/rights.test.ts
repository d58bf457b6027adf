import { useService } from '../support/service';
import { assistantOf, closeAssistants } from './assistant';

const service = useService();
afterEach(closeAssistants);

/** For each tool, a call that succeeds. */
const CALLS = {
  add_comment: { task: '#1', text: 'Noted' },
  create_document: { title: 'New', content: 'Text' },
  create_event: { title: 'Meeting', start: '2027-01-16T10:00', end: '2027-01-16T11:00' },
  create_tasks: { tasks: [{ text: 'Another' }] },
  edit_document: { document: 'Plan', content: 'Replaced', version: 1 },
  fetch: { id: '#1' },
  get_task_history: { task: '#1' },
  get_workspace: {},
  list_activity: {},
  list_comments: { task: '#1' },
  list_documents: {},
  list_members: {},
  list_notifications: { include_read: true },
  list_tasks: {},
  my_work: {},
  save_task: { task: '#1', text: 'Renamed' },
  search: { query: 'plan' },
  bin_task: { task: '#1' },
};

let guild, tools;
beforeEach(async () => {
  guild = await service.guild();
  await guild.newTask({ text: 'Open task' });
  const assistant = await assistantOf(guild.owner);
  await assistant.ok('create_document', { title: 'Plan', content: 'The plan' });
  ({ tools } = await assistant.client.listTools());
});

const annotationsOf = (name) => tools.find((tool) => tool.name === name).annotations;
const changesSoFar = async () =>
  (await service.sql('select type from changes where guild_id = $1 order by seq', [guild.id])).map(
    ({ type }) => type,
  );

test('there are at most 20 tools, and each is tried here', () => {
  expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(CALLS).sort());
  expect(tools.length).toBeLessThanOrEqual(20);
});

test('each tool does what its annotations say', async () => {
  const assistant = await assistantOf(guild.owner);
  for (const [name, input] of Object.entries(CALLS)) {
    const before = await changesSoFar();
    await assistant.ok(name, input);
    const made = (await changesSoFar()).slice(before.length);
    expect({ name, ...annotationsOf(name) }).toMatchObject({
      name,
      readOnlyHint: made.length === 0,
      destructiveHint: made.some((type) => !type.endsWith('.created')),
      openWorldHint: false,
    });
    if (!annotationsOf(name).idempotentHint) continue;
    await assistant.ok(name, input);
    expect(await changesSoFar()).toEqual([...before, ...made]);
  }
});

test('a read-only token reads, and changes nothing', async () => {
  const app = await service.anonymous.ok.post('/oauth/register', {
    redirect_uris: ['https://app.example/back'],
  });
  const request = {
    client_id: app.client_id,
    redirect_uri: app.redirect_uris[0],
    resource: `${service.url}/mcp`,
  };
  const back = await guild.owner.ok.get(
    `/oauth/authorize?redirect=false&scope=read&${new URLSearchParams(request)}`,
  );
  const code = new URL(back.redirect_uri).searchParams.get('code');
  const tokens = await service.anonymous.ok.post('/oauth/token', {
    ...request,
    grant_type: 'authorization_code',
    code,
    client_secret: app.client_secret,
  });

  const assistant = await assistantOf(service.anonymous.with({ key: tokens.access_token }));
  const before = await changesSoFar();
  for (const [name, input] of [...Object.entries(CALLS), ['save_task', { text: 'New' }]]) {
    if (annotationsOf(name).readOnlyHint) await assistant.ok(name, input);
    else expect(await assistant.refused(name, input)).toMatch(/scope "write".*connect this app again/);
  }
  expect(await changesSoFar()).toEqual(before);
});

test("a member's assistant may do only what the member may, and a stranger's nothing", async () => {
  await guild.close();
  const reader = await assistantOf(await guild.member({ permissions: ['VIEW_TASKS'] }));
  const stranger = await assistantOf((await service.guild()).owner);
  const before = await changesSoFar();
  await reader.ok('fetch', CALLS.fetch);
  expect(await reader.refused('save_task', CALLS.save_task)).toMatch(
    /EDIT_TASKS.*trying again will not help/,
  );
  for (const [name, input] of Object.entries(CALLS)) {
    if (!annotationsOf(name).readOnlyHint) await reader.refused(name, input);
    expect(await stranger.refused(name, { ...input, workspace: guild.id })).toMatch(
      /^workspace .* names nothing/,
    );
  }
  expect(await changesSoFar()).toEqual(before);
});

test('a workspace in which the user may see nothing does not spoil what is read from all', async () => {
  const other = await service.guild();
  await other.close();
  await other.newTask({ text: 'Open task' });
  await service.operator.ok.put(`${other.path}/members/${guild.owner.id}`, {});
  const assistant = await assistantOf(guild.owner);
  expect((await assistant.ok('my_work')).workspaces).toHaveLength(2);
  expect((await assistant.ok('search', { query: 'open' })).results).toHaveLength(1);
  for (const id of ['#1', 'Task #1', 'Open task'])
    expect((await assistant.ok('fetch', { id })).url).toContain(guild.id);
});

test("a hidden project is in no tool's answer", async () => {
  await guild.close();
  const member = await guild.member({ name: 'Mo', preset: 'admin', projectId: guild.project.id });
  const project = await guild.newProject({
    name: 'Merger SECRET',
    columns: [{ name: 'SECRET column', status: 0 }],
  });
  const sight = { user_id: member.id, project_id: project.id };
  await guild.owner.ok.put(`${guild.path}/permissions/preset`, { ...sight, preset: 'admin' });
  await guild.owner.ok.post(`${guild.path}/projects/${project.id}/milestones`, {
    name: 'SECRET milestone',
    due_date: '2027-02-01',
  });
  await guild.owner.ok.post(`${guild.path}/topics`, { name: 'SECRET topic', project_id: project.id });
  const owners = await assistantOf(guild.owner);
  await owners.ok('save_task', {
    text: 'SECRET plan',
    project: project.id,
    assignees: ['Mo'],
    deadline: '2027-01-16',
    milestone: 'SECRET milestone',
  });
  await owners.ok('save_task', {
    text: 'SECRET child',
    project: project.id,
    parent: '#1',
    blocked_by: ['#1'],
  });
  await owners.ok('save_task', { task: '#1', parent: '#2', blocked_by: ['#2'] });
  await owners.ok('add_comment', { task: '#2', text: 'SECRET remark for @Mo' });
  const { created: document } = await owners.ok('create_document', {
    title: 'SECRET plan B',
    content: 'SECRET',
    project: project.id,
    topic: 'SECRET topic',
  });
  await service.settle();

  const assistant = await assistantOf(member);
  const reads = Object.entries(CALLS).filter(([name]) => annotationsOf(name).readOnlyHint);
  const shownBy = async (calls) => {
    const shown = [];
    for (const [name, input] of calls)
      if (JSON.stringify(await assistant.call(name, input)).includes('SECRET')) shown.push(name);
    return shown;
  };
  // While the member may see it, these very calls show it.
  expect(await shownBy(reads)).toEqual(
    expect.arrayContaining([
      'fetch',
      'get_workspace',
      'list_activity',
      'list_documents',
      'list_notifications',
      'list_tasks',
      'my_work',
      'search',
    ]),
  );

  await guild.owner.ok.put(`${guild.path}/permissions/preset`, { ...sight, preset: 'none' });
  const aimed = [
    ...['#2', 'child', document.id, document.url].map((id) => ['fetch', { id }]),
    ...['list_comments', 'get_task_history', 'bin_task', 'save_task'].map((name) => [name, { task: '#2' }]),
    ...['Merger', project.id].flatMap((given) =>
      ['list_tasks', 'list_documents', 'list_activity'].map((name) => [name, { project: given }]),
    ),
    ['list_tasks', { milestone: 'milestone' }],
    ['list_documents', { topic: 'topic' }],
    ['add_comment', { task: 'child', text: 'Hello' }],
    ['edit_document', { document: document.id, append: 'Hello' }],
    ['save_task', { text: 'Mine', project: 'Merger' }],
  ];
  for (const [name, input] of aimed) await assistant.refused(name, input);
  expect(await shownBy([...aimed, ...Object.entries(CALLS)])).toEqual([]);
});

test('a fault of ours tells the model nothing of its cause', async () => {
  const assistant = await assistantOf(guild.owner);
  const logged = jest.spyOn(service, 'write').mockImplementation(() => {});
  const failing = jest
    .spyOn(service.services.db, 'transaction')
    .mockRejectedValue(new Error('relation "tasks" is on fire'));
  const refusal = await assistant.refused('save_task', { text: 'New' }).finally(() => failing.mockRestore());
  expect(refusal).toMatch(/^Something went wrong on our side/);
  expect(refusal).not.toContain('fire');
  expect(JSON.stringify(logged.mock.calls)).toContain('on fire');
  logged.mockRestore();
});
