import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

let guild, owner, member, views;
beforeEach(async () => {
  ({ owner } = guild = await service.guild());
  member = await guild.member();
  views = `${guild.path}/views`;
});

const namesFor = async (user, query = '') => (await user.ok.get(views + query)).views.map(({ name }) => name);
const shared = (project) => ({ name: 'Shared', project_id: project.id, shared: true });

test('a view keeps its filter as it was sent, and shows each member their own tasks', async () => {
  const filter = {
    assigned_to_me: true,
    not: { statuses: [2] },
    or: [{ priorities: [2, 3] }, { due_before: '2027-03-04' }],
  };
  const view = await owner.ok.post(views, {
    ...shared(guild.project),
    filter,
    order_by: 'priority',
    order: 'desc',
    layout: 'list',
    group_by: 'assignee',
  });
  expect(view.group_by).toBe('assignee');
  expect(view).toMatchObject({ filter, shared: true, order_by: 'priority', order: 'desc', layout: 'list' });
  expect(await owner.ok.put(`${views}/${view.id}`, view)).toEqual(view);

  const add = (user, priority) => guild.newTask({ assigned_user_ids: [user.id], priority });
  const [high, urgent, owners] = [
    await add(member, 2),
    await add(member, 3),
    await add(owner, 3),
    await add(member, 0),
  ];
  const shown = async (user) => (await user.ok.get(`${views}/${view.id}/tasks`)).task_ids;
  expect([await shown(member), await shown(owner)]).toEqual([[urgent.id, high.id], [owners.id]]);
});

test("a member's own view is theirs alone, also in the log, and goes with them", async () => {
  const stream = await owner.watch(guild);
  const view = await member.ok.post(views, { name: 'Mine' });
  const path = `${views}/${view.id}`;
  expect([await namesFor(member), await namesFor(owner)]).toEqual([['Mine'], []]);
  for (const answer of [
    await owner.get(path),
    await owner.put(path, { name: 'X' }),
    await owner.delete(path),
  ])
    expect(answer).toBeRefused('NOT_FOUND');
  await owner.ok.delete(`${guild.path}/members/${member.id}`);
  await stream.received(1);
  expect(stream.types[0]).toBe('member.deleted');
  expect(await service.sql('select from saved_views where guild_id = $1', [guild.id])).toEqual([]);
});

test("a shared view is seen with its project, changed by its maker or the project's managers, and outlives its maker", async () => {
  await owner.ok.post(views, shared(await guild.newProject({ is_personal: true })));
  const other = await guild.member();
  const path = `${views}/${(await member.ok.post(views, shared(guild.project))).id}`;
  expect([
    await namesFor(other),
    await namesFor(owner),
    await namesFor(owner, '?project_id=default'),
  ]).toEqual([['Shared'], ['Shared', 'Shared'], ['Shared']]);
  expect(await other.put(path, { name: 'Mine' })).toBeRefused('MISSING_PERMISSION');
  expect(await other.delete(path)).toBeRefused('MISSING_PERMISSION');
  expect(await owner.put(path, { shared: false })).toBeRefused('MISSING_PERMISSION');
  await owner.ok.delete(`${guild.path}/members/${member.id}`);
  expect(await owner.ok.put(path, { name: 'Renamed' })).toMatchObject({
    name: 'Renamed',
    creator_id: member.id,
  });
});

test('a view that is taken back leaves the others, who are not told its new name', async () => {
  const view = await member.ok.post(views, shared(guild.project));
  const selection =
    'subscription ($guildId: ID!, $after: String) { changes(guildId: $guildId, after: $after) { title node { __typename } } }';
  const stream = await owner.watch(guild, {}, selection);
  await member.ok.put(`${views}/${view.id}`, { shared: false, name: 'Private' });
  await guild.newTask();
  expect(await stream.received(2)).toEqual([
    { title: 'Shared', node: null },
    { title: 'Task', node: { __typename: 'Task' } },
  ]);
  expect([await namesFor(owner), await namesFor(member)]).toEqual([[], ['Private']]);
});

test.each([
  [{ shared: true }, 'VALIDATION_FAILED', 'project_id'],
  [{ project_id: 'nothing' }, 'UNKNOWN_REFERENCE', 'project_id'],
  [{ filter: { or: [{ due_from: 'soon' }] } }, 'VALIDATION_FAILED', 'filter.or.0.due_from'],
  [{ filter: { colour: 'red' } }, 'VALIDATION_FAILED', 'filter'],
  [
    { filter: { assigned_user_ids: Array.from({ length: 500 }, (_, n) => `${n}`.padEnd(50, 'x')) } },
    'VALIDATION_FAILED',
    'filter',
  ],
  [{ group_by: 'colour' }, 'VALIDATION_FAILED', 'group_by'],
  [{ layout: 'spiral' }, 'VALIDATION_FAILED', 'layout'],
])('bad input %# is refused', async (body, code, field) => {
  expect(await owner.post(views, { name: 'View', ...body })).toBeRefused(code, field);
});

test('a member has a hundred, however fast they are made', async () => {
  const answers = await race(102, () => member.post(views, { name: 'View' }));
  expect(answers.filter(({ body }) => body.code === 'QUOTA_EXCEEDED')).toHaveLength(2);
  await member.ok.post(views, shared(guild.project));
});

test("a member's own view is moved and renamed in one request", async () => {
  const { id } = await owner.ok.post(views, { name: 'Here', project_id: guild.project.id });
  const project = await guild.newProject();
  const moved = { name: 'There', project_id: project.id };
  expect(await owner.ok.put(`${views}/${id}`, moved)).toMatchObject(moved);
  expect((await owner.ok.get(`${guild.path}/changes`)).changes.at(-1)).toMatchObject({
    entity_id: id,
    project_id: project.id,
  });
});
