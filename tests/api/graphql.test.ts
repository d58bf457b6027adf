import { useService } from '../support/service';

const service = useService();

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const inGuild = (selection) => `{ guild(id: "${guild.id}") { ${selection} } }`;
const read = async (selection, by = owner) => (await by.ok.graphql(inGuild(selection))).guild;
const add = (collection, name) => owner.ok.post(`${guild.path}/${collection}`, { name });

test('one query gives my overdue tasks in all projects, with labels, assignees, blockers and counts', async () => {
  const me = await guild.member({ name: 'Me' });
  const [bug, design] = [await add('labels', 'bug'), await add('roles', 'Design')];
  await owner.ok.put(`${guild.path}/members/${me.id}`, { role_ids: [design.id] });
  const [site, binned, hidden] = [
    await guild.newProject(),
    await guild.newProject(),
    await guild.newProject({ is_personal: true }),
  ];
  const mine = { assigned_user_ids: [me.id], deadline: '2027-01-10' };

  const blocker = await guild.newTask({ text: 'Blocker' });
  await guild.newTask({ ...mine, text: 'Late', label_ids: [bug.id], dependencies: [blocker.id] });
  await guild.newTask({
    text: 'Later still',
    project_id: site.id,
    status: 1,
    deadline: '2027-01-02',
    assigned_role_ids: [design.id],
  });
  for (const notListed of [
    { status: 2 },
    { deadline: service.now.slice(0, 10) },
    { deadline: null },
    { assigned_user_ids: [owner.id] },
    { project_id: binned.id },
    { project_id: hidden.id },
  ])
    await guild.newTask({ ...mine, ...notListed });
  await owner.ok.put(`${guild.path}/projects/${binned.id}`, { in_bin: true });

  const { tasks } = await read(
    `tasks(filter: { assignedToMe: true, overdue: true }, orderBy: DEADLINE) {
      totalCount
      nodes { text labels { name } assignees { __typename name } blockedBy { text } }
      countsByColumn { count }
      countsByAssignee { assignee { name } count }
      countsByLabel { label { name } count }
    }`,
    me,
  );
  expect(tasks).toEqual({
    totalCount: 2,
    nodes: [
      { text: 'Later still', labels: [], assignees: [{ __typename: 'Role', name: 'Design' }], blockedBy: [] },
      {
        text: 'Late',
        labels: [{ name: 'bug' }],
        assignees: [{ __typename: 'Member', name: 'Me' }],
        blockedBy: [{ text: 'Blocker' }],
      },
    ],
    countsByColumn: [1, 0, 0, 0, 1, 0].map((count) => ({ count })),
    countsByAssignee: ['Me', 'Design'].map((name) => ({ assignee: { name }, count: 1 })),
    countsByLabel: [{ label: { name: 'bug' }, count: 1 }],
  });
});

test('filters narrow a list together', async () => {
  const site = await guild.newProject();
  await guild.newTask({
    text: 'A',
    priority: 3,
    deadline: '2027-03-04T10:00Z',
    watchers_user_ids: [owner.id],
  });
  await guild.newTask({ text: 'B', priority: 3, status: 1, project_id: site.id, deadline: '2027-03-05' });
  await guild.newTask({ text: 'C', status: 2, assigned_role_ids: [guild.id] });
  for (const [filter, expected] of [
    ['priorities: [URGENT]', 'AB'],
    ['priorities: [URGENT], projectIds: ["default"]', 'A'],
    ['statuses: [TODO, DONE]', 'AC'],
    ['statuses: []', ''],
    [`columnId: "${site.columns[1].id}"`, 'B'],
    [`watcherId: "${owner.id}"`, 'A'],
    [`assignedRoleId: "${guild.id}"`, 'C'],
    ['dueFrom: "2027-03-04T10:00Z"', 'AB'],
    ['dueBefore: "2027-03-05"', 'A'],
    ['overdue: false, labelId: null', 'ABC'],
  ]) {
    const { tasks } = await read(`tasks(filter: { ${filter} }, orderBy: CREATED) { nodes { text } }`);
    expect([filter, tasks.nodes.map(({ text }) => text).join('')]).toEqual([filter, expected]);
  }
});

test('a connection has edges whose cursors continue it, and the count of the whole list', async () => {
  for (const text of 'ABC') await guild.newTask({ text });
  const [edge] = (await read('tasks(first: 2) { edges { cursor } }')).tasks.edges;
  const page = `tasks(first: 1, after: "${edge.cursor}") { edges { node { text } } totalCount pageInfo { hasNextPage hasPreviousPage } }`;
  expect((await read(page)).tasks).toEqual({
    edges: [{ node: { text: 'B' } }],
    totalCount: 3,
    pageInfo: { hasNextPage: true, hasPreviousPage: true },
  });
  expect(await owner.graphql(inGuild('tasks(first: 101) { totalCount }'))).toBeRefused(
    'VALIDATION_FAILED',
    'first',
  );
  const reordered = inGuild(`tasks(orderBy: DEADLINE, after: "${edge.cursor}") { totalCount }`);
  expect(await owner.graphql(reordered)).toBeRefused('VALIDATION_FAILED', 'after');
});

test("a look-up is null for a malformed id and for another guild's", async () => {
  const other = await service.guild();
  const { id } = await other.newTask();
  const found =
    await read(`a: task(id: "${id}") { id } b: task(id: "42") { id } project(id: "${other.project.id}") { id }
    label(id: "42") { id } member(id: "${other.owner.id}") { id } role(id: "${other.id}") { id } taskByNumber(number: 1) { id }`);
  expect(Object.values(found)).toEqual(Array(7).fill(null));
});

test('each mutation of a request sees the ones before it', async () => {
  const create = `taskCreate(guildId: "${guild.id}", projectId: "default", input: { text: "Task" }) { project { name tasks { totalCount } } }`;
  const rename = `projectUpdate(guildId: "${guild.id}", id: "default", input: { name: "Inbox" }) { id }`;
  const { a, b } = await owner.ok.graphql(`mutation { a: ${create} ${rename} b: ${create} }`);
  expect([a.project, b.project]).toEqual([
    { name: 'General', tasks: { totalCount: 1 } },
    { name: 'Inbox', tasks: { totalCount: 2 } },
  ]);
});

test('a document answers the same however often it is sent', async () => {
  const task = await guild.newTask({ description: 'Kept' });
  const mutation = `mutation ($guildId: ID!, $id: ID!, $text: String, $description: String) {
    taskUpdate(guildId: $guildId, id: $id, input: { text: $text, description: $description }) { text description }
  }`;
  const update = (text) => owner.graphql(mutation, { guildId: guild.id, id: task.id, text });
  const refusal = (await update(' ')).errors;
  for (let run = 0; run < 6; run++) {
    expect((await update(`Run ${run}`)).data.taskUpdate).toEqual({ text: `Run ${run}`, description: 'Kept' });
    expect((await update(' ')).errors).toEqual(refusal);
  }
});

describe('an error', () => {
  test('has the code and facts that REST gives, beside the data that could be read', async () => {
    await guild.close();
    const member = await guild.member();
    const { status, data, errors } = await member.graphql(inGuild('name project(id: "default") { name }'));
    expect([status, data]).toEqual([200, { guild: { name: guild.name, project: null } }]);
    expect(errors).toMatchObject([{ path: ['guild', 'project'] }]);
    expect(errors[0].extensions).toEqual({
      code: 'MISSING_PERMISSION',
      permission: 'VIEW_TASKS',
      projectId: guild.project.id,
    });
    expect(await service.operator.graphql(inGuild('name'))).toBeRefused('NOT_A_MEMBER');
  });

  test('sets the status when it concerns the whole request', async () => {
    const anonymous = await service.anonymous.graphql('{ viewer { id } }');
    expect(anonymous).toBeRefused('UNAUTHENTICATED');
    expect([anonymous.status, anonymous.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);

    for (const [query, variables] of [
      ['{ viewer {'],
      ['{ nothing }'],
      ['query A { greeting } query B { greeting }'],
      ['query ($id: ID!) { guild(id: $id) { id } }', { id: {} }],
      ['query ($id: ID!) { guild(id: $id) { id } }', { id: 'a\0' }],
      ['{ guild(id: "a\\u0000") { id } }'],
      [`subscription { changes(guildId: "${guild.id}") { type } }`],
      [undefined],
    ]) {
      const answer = await owner.graphql(query, variables);
      expect(answer).toBeRefused('VALIDATION_FAILED');
      expect(answer.status).toBe(400);
    }
  });

  test('gives its place in the document, unless that is very long', async () => {
    const placeOf = async (query) => (await owner.graphql(query)).errors[0].locations;
    expect(await placeOf('# One\n{ nothing }')).toEqual([{ line: 2, column: 3 }]);
    expect(await placeOf(`${'\n'.repeat(2000)}{ nothing }`)).toBeUndefined();
  });

  test('refuses a JSON number as an id where it may have lost digits', async () => {
    const body =
      '{"query": "query ($id: ID!) { guild(id: $id) { id } }", "variables": {"id": 9007199254740993}}';
    await service.operator.ok.post('/guilds', {
      id: '9007199254740992',
      name: 'Neighbour',
      owner_id: owner.id,
    });
    expect((await owner.post(`${service.url}/graphql`, body)).body).toBeRefused('VALIDATION_FAILED');
    const filtered = `query ($filter: TaskFilter) ${inGuild('tasks(filter: $filter) { totalCount }')}`;
    const nested = await owner.graphql(filtered, { filter: { projectIds: [2 ** 53] } });
    expect(nested).toBeRefused('VALIDATION_FAILED', 'projectIds');
  });
});

describe.each([
  ['HTTP', (query, variables) => owner.graphql(query, variables)],
  ['WebSocket', (query, variables) => owner.subscribe(variables, query).ended()],
])('over %s an operation', (_, run) => {
  const nested = (depth) => `${'blockedBy { '.repeat(depth)}id${' }'.repeat(depth)}`;
  const doubling = Array.from(
    { length: 30 },
    (_, at) => `fragment F${at} on Query { ...F${at + 1} ...F${at + 1} }`,
  );

  test.each([
    ['tokens', () => `{ ${'greeting '.repeat(5001)} }`],
    ['deep', () => inGuild(`taskByNumber(number: 1) { ${nested(14)} }`)],
    ['costs', () => inGuild('projects { nodes { tasks { nodes { comments { nodes { id } } } } } }')],
    ['selections', () => `{ ...F0 } ${doubling.join(' ')}`],
    ['spreads itself', () => '{ ...Loop } fragment Loop on Query { ...Loop }'],
    ['repeats', () => `{ ${'greeting '.repeat(101)} }`],
    ['with arguments', () => inGuild('tasks(first: 1, orderBy: BOARD) { totalCount } '.repeat(100))],
  ])('past a limit is refused, saying "%s"', async (word, query) => {
    const result = await run(query());
    expect(result).toBeRefused('VALIDATION_FAILED');
    expect(result.errors[0].message).toContain(word);
  });

  test('may have 100,000 values in its variables', async () => {
    expect((await run('{ greeting }', { unused: Array(99_998).fill(0) })).errors).toBeUndefined();
    expect(await run('{ greeting }', { unused: Array(99_999).fill(0) })).toBeRefused(
      'VALIDATION_FAILED',
      'variables',
    );
  });

  test('is costed by the page sizes in its variables', async () => {
    const query = `query ($size: Int = 100) ${inGuild(
      'projects(first: $size) { nodes { tasks(first: $size) { nodes { comments(first: $size) { nodes { id } } } } } }',
    )}`;
    expect((await run(query, { size: 10 })).errors).toBeUndefined();
    expect(await run(query, {})).toBeRefused('VALIDATION_FAILED', 'query');
  });
});

test('an operation that goes round and round a list of untypical length is stopped while it runs', async () => {
  const columns = Array.from({ length: 50 }, (_, at) => `Column ${at}`);
  await owner.ok.put(`${guild.path}/projects/default`, { columns });
  const round = `${'columns { project { '.repeat(6)}id${' } }'.repeat(6)}`;
  const { errors } = await owner.graphql(inGuild(`project(id: "default") { ${round} }`));
  expect(errors[0].message).toContain('reaches more than');
});
