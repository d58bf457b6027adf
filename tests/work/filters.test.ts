import fc from 'fast-check';
import { snakeCase } from '../../rest-facade/wire/names';
import { theSchema } from '../../src/app/graphql/schema';
import { DAY, HOUR } from '../../src/platform/clock';
import { description } from '../routes/examples';
import { useService } from '../support/service';

const service = useService();

const START = Date.parse('2027-01-15T12:00:00Z');
const STATUSES = ['TODO', 'IN_PROGRESS', 'DONE'];
const PRIORITIES = ['LOW', 'NORMAL', 'HIGH', 'URGENT'];
const WORDS = ['apple', 'birch', 'cedar'];
const TIMES = [0, 1, 2, 3, 4].map((days) => new Date(START + days * DAY).toISOString());

const LIST = `query ($id: ID!, $filter: TaskFilter, $by: TaskOrder = CREATED, $direction: Direction, $after: String) {
  guild(id: $id) { tasks(filter: $filter, orderBy: $by, direction: $direction, first: 7, after: $after) {
    nodes { id } pageInfo { hasNextPage endCursor } totalCount effortSum unassignedCount countsByColumn { count effort } } } }`;

let guild, member, role, labels, milestone, hidden, projects, all, visible;

/** Tasks with every kind of value, some of them in the bin or in a project that the member cannot see. */
beforeAll(async () => {
  guild = await service.guild();
  const { owner, path } = guild;
  member = await guild.member();
  role = await owner.ok.post(`${path}/roles`, { name: 'Role' });
  await owner.ok.put(`${path}/members/${member.id}`, { role_ids: [role.id] });
  labels = [
    await owner.ok.post(`${path}/labels`, { name: 'A' }),
    await owner.ok.post(`${path}/labels`, { name: 'B' }),
  ];
  milestone = await owner.ok.post(`${path}/projects/default/milestones`, {
    name: 'M',
    due_date: '2027-06-30',
  });
  hidden = await guild.newProject({ is_personal: true });
  projects = [guild.project, await guild.newProject(), hidden];

  all = [];
  const dice = fc.sample(fc.array(fc.nat(59), { minLength: 12, maxLength: 12 }), { seed: 1, numRuns: 45 });
  for (const [n, die] of dice.entries()) {
    service.clock.time += 2 * HOUR;
    const project = projects[n % 5 === 0 ? 2 : die[0] % 2];
    const some = (list, roll) => list.filter((_, index) => roll & (1 << index));
    const task = await guild.newTask(
      {
        project_id: project.id,
        text: `Task ${some(WORDS, die[1]).join(' ')}`,
        status: die[2] % 3,
        priority: die[3] % 4,
        effort: die[4] % 3 ? die[4] / 10 : undefined,
        deadline: TIMES[die[5] % 7],
        label_ids: some(labels, die[6]).map(({ id }) => id),
        assigned_user_ids: some([owner.id, member.id], die[7]),
        assigned_role_ids: die[8] % 4 ? [] : [role.id],
        watchers_user_ids: some([member.id], die[9]),
        milestone_id: project === guild.project && die[10] % 2 ? milestone.id : undefined,
        dependencies: n > 0 && die[11] % 2 ? [all[die[11] % n].id] : [],
        parent_id: n > 5 && die[10] % 3 === 0 ? all[n % 3].id : undefined,
      },
      owner,
    );
    all.push(task);
  }
  all.push(await guild.newTask({}, member));
  for (const n of [3, 7, 11, 13]) {
    const change = n < 10 ? { in_bin: true } : { status: 2 };
    all[n] = await owner.ok.put(`${guild.tasksOf(all[n].project_id)}/${all[n].id}`, change);
  }
  visible = all.filter((task) => task.project_id !== hidden.id && !task.in_bin);
});

const shares = (held, wanted) => held.some((id) => wanted.includes(id));
const dates = { due: 'deadline', created: 'creation_date', updated: 'updated_at', completed: 'completed_at' };

/** Each condition, the slow and obvious way, on a task as its owner reads it. */
const MEANINGS = {
  and: (task, filters) => filters.every((filter) => meets(task, filter)),
  or: (task, filters) => filters.some((filter) => meets(task, filter)),
  not: (task, filter) => !meets(task, filter),
  ids: (task, ids) => ids.includes(task.id),
  projectIds: (task, ids) =>
    ids.map((id) => (id === 'default' ? guild.project.id : id)).includes(task.project_id),
  columnId: (task, id) => task.column_id === id,
  statuses: (task, statuses) => statuses.includes(STATUSES[task.status]),
  priorities: (task, priorities) => priorities.includes(PRIORITIES[task.priority]),
  labelId: (task, id) => task.label_ids.includes(id),
  labelIds: (task, ids) => shares(task.label_ids, ids),
  milestoneId: (task, id) => task.milestone_id === id,
  hasMilestone: (task, wanted) => Boolean(task.milestone_id) === wanted,
  parentId: (task, id) =>
    task.parent_id === id && all.find((each) => each.id === id).project_id !== hidden.id,
  blocked: (task, wanted) =>
    visible.some(({ id, status }) => task.dependencies.includes(id) && status !== 2) === wanted,
  text: (task, word) => task.text.includes(word),
  assignedToMe: (task, wanted) =>
    !wanted || task.assigned_user_ids.includes(member.id) || task.assigned_role_ids.includes(role.id),
  assignedUserId: (task, id) => task.assigned_user_ids.includes(id),
  assignedUserIds: (task, ids) => shares(task.assigned_user_ids, ids),
  assignedRoleId: (task, id) => task.assigned_role_ids.includes(id),
  unassigned: (task, wanted) =>
    (task.assigned_user_ids.length + task.assigned_role_ids.length === 0) === wanted,
  watcherId: (task, id) => task.watchers_user_ids.includes(id),
  creatorId: (task, id) => task.creator_id === id,
  overdue: (task, wanted) => (task.deadline < service.now && task.status !== 2) === wanted,
  ...Object.fromEntries(
    Object.entries(dates).flatMap(([name, key]) => [
      [`${name}From`, (task, at) => task[key] >= at],
      [`${name}Before`, (task, at) => task[key] < at],
    ]),
  ),
};

const meets = (task, filter) =>
  Object.entries(filter).every(([name, value]) => value === null || MEANINGS[name](task, value));

function filters() {
  const one = (list) => fc.constantFrom(...list, 'nothing');
  const several = (list) => fc.subarray([...list, 'nothing']);
  const idsOf = (records) => records.map(({ id }) => id);
  const people = [guild.owner.id, member.id];
  const values = {
    ids: several(idsOf(all)),
    projectIds: several([...idsOf(projects), 'default']),
    columnId: one(idsOf(projects.flatMap(({ columns }) => columns))),
    statuses: fc.subarray(STATUSES),
    priorities: fc.subarray(PRIORITIES),
    labelId: one(idsOf(labels)),
    labelIds: several(idsOf(labels)),
    milestoneId: one([milestone.id]),
    parentId: one(idsOf(all.slice(0, 3))),
    text: one(WORDS),
    assignedUserId: one(people),
    assignedUserIds: several(people),
    assignedRoleId: one([role.id]),
    watcherId: one(people),
    creatorId: one(people),
  };
  const conditions = Object.keys(MEANINGS)
    .slice(3)
    .map((name) => {
      const value = values[name] ?? (/From|Before/.test(name) ? fc.constantFrom(...TIMES) : fc.boolean());
      return fc.record({ [name]: fc.option(value, { freq: 20 }) });
    });
  const nested = (depth) => {
    if (depth === 0) return fc.oneof(...conditions);
    const inner = nested(depth - 1);
    const list = fc.array(inner, { maxLength: 3 });
    const joined = fc.oneof(fc.record({ and: list }), fc.record({ or: list }), fc.record({ not: inner }));
    const withOwn = fc.tuple(joined, nested(0)).map((parts) => Object.assign({}, ...parts));
    return fc.oneof(nested(0), joined, joined, withOwn);
  };
  return nested(3);
}

async function list(variables) {
  const ids = [];
  for (let after; ;) {
    const { tasks } = (await member.ok.graphql(LIST, { id: guild.id, ...variables, after })).guild;
    ids.push(...tasks.nodes.map(({ id }) => id));
    if (!tasks.pageInfo.hasNextPage) return { ...tasks, ids };
    after = tasks.pageInfo.endCursor;
  }
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

test('every condition is tried here, and is open to REST', () => {
  const names = Object.keys(theSchema().getType('TaskFilter').getFields());
  expect(Object.keys(MEANINGS).sort()).toEqual(names.sort());
  const { parameters } = description.paths['/consumer/v1/guilds/{guildId}/tasks'].get;
  expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(names.map(snakeCase)));
});

test('a random nested filter lists and counts what a look at each visible task would', async () => {
  const sizes = new Set();
  const property = fc.asyncProperty(filters(), async (filter) => {
    const expected = visible.filter((task) => meets(task, filter));
    const found = await list({ filter });
    expect(found.ids).toEqual(expected.map(({ id }) => id));
    expect(found.totalCount).toBe(expected.length);
    expect(found.unassignedCount).toBe(expected.filter((task) => MEANINGS.unassigned(task, true)).length);
    const effort = sum(expected.map((task) => task.effort ?? 0));
    expect(found.effortSum).toBeCloseTo(effort);
    expect(sum(found.countsByColumn.map((column) => column.effort))).toBeCloseTo(effort);
    sizes.add(expected.length);
  });
  await fc.assert(property, { seed: 14, numRuns: 200 });
  expect(sizes.size).toBeGreaterThan(15);
});

test.each(['ASC', 'DESC'])('by completion, %s, unfinished tasks go last', async (direction) => {
  const { ids } = await list({ by: 'COMPLETED', direction });
  const times = ids.map((id) => all.find((task) => task.id === id).completed_at);
  const done = times.filter(Boolean).sort();
  if (direction === 'DESC') done.reverse();
  expect(times).toEqual([...done, ...Array(visible.length - done.length).fill(undefined)]);
});

describe('a filter is refused, with its place', () => {
  const ask = (filter) => member.graphql(LIST, { id: guild.id, filter });
  const nest = (depth) => (depth === 0 ? { overdue: true } : { not: nest(depth - 1) });
  const many = (count, filter) => Array(count).fill(filter);

  test('when it is too deep', async () => {
    expect((await ask(nest(5))).errors).toBeUndefined();
    expect(await ask(nest(6))).toBeRefused('VALIDATION_FAILED', 'not.not.not.not.not.not');
  });

  test('when it has too many conditions, empty ones included', async () => {
    expect((await ask({ or: many(50, { overdue: true }) })).errors).toBeUndefined();
    expect(await ask({ blocked: true, or: many(50, { overdue: true }) })).toBeRefused(
      'VALIDATION_FAILED',
      'or.49',
    );
    expect(await ask({ or: many(50, { and: many(50, {}) }) })).toBeRefused('VALIDATION_FAILED', 'or.1.and.0');
  });

  test('when a value is wrong', async () => {
    const filter = { or: [{}, { not: { createdFrom: 'yesterday' } }] };
    expect(await ask(filter)).toBeRefused('VALIDATION_FAILED', 'or.1.not.createdFrom');
  });
});

describe('over REST', () => {
  const get = (query) => member.get(`${guild.path}/tasks?in_bin=false&${query}`);
  const idsAt = async (query) => (await get(query)).body.task_ids;
  const expected = (filter) => visible.filter((task) => meets(task, filter)).map(({ id }) => id);

  test('a repeated parameter means any of its values', async () => {
    expect(await idsAt(`status=0&status=2&label_id=${labels[0].id}&label_id=${labels[1].id}`)).toEqual(
      expected({ statuses: ['TODO', 'DONE'], labelIds: labels.map(({ id }) => id) }),
    );
    expect(await idsAt(`updated_from=${TIMES[2]}&blocked=false`)).toEqual(
      expected({ updatedFrom: TIMES[2], blocked: false }),
    );
  });

  test('nested filters are written as JSON', async () => {
    const or = JSON.stringify([{ priorities: [3] }, { not: { has_milestone: false } }]);
    expect(await idsAt(new URLSearchParams({ or }))).toEqual(
      expected({ or: [{ priorities: ['URGENT'] }, { hasMilestone: true }] }),
    );
  });

  test.each([
    ['or=[{', 'or'],
    ['or=[{"priorities":[9]}]', 'or.0.priorities.0'],
    ['not={"asigned_to_me":true}', 'not'],
    ['not={"due_from":"soon"}', 'not.due_from'],
    [`not=${'{"not":'.repeat(500)}{}${'}'.repeat(500)}`, 'not'],
    ['order_by=size', 'order_by'],
  ])('the query %# is refused', async (query, field) => {
    expect(await get(query)).toBeRefused('VALIDATION_FAILED', field);
  });
});

test('a list that is only counted reads no page', async () => {
  const counted = (selection) =>
    service.readsOf(guild, () =>
      member.ok.graphql(`{ guild(id: "${guild.id}") { tasks { ${selection} } } }`),
    );
  await counted('totalCount');
  expect(await counted('totalCount effortSum unassignedCount')).toBe(
    (await counted('totalCount nodes { id }')) - 1,
  );
});
