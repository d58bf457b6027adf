import fc from 'fast-check';
import { Change } from '../../entities/change';
import { Comment } from '../../entities/comment';
import { Label } from '../../entities/label';
import { Task } from '../../entities/task';
import { findRecords } from '../../src/domain/kernel/records.sql';
import { findChildren } from '../../src/domain/work/tasks/task-children.sql';
import { findTask, findTasks } from '../../src/domain/work/tasks/task-lists.sql';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

const AWKWARD = ['plain', '"quoted", \\slashed\\', "it's ? $1 {a,b} NULL", 'line\nbreak\t]', '中文 😀'];

let guild, member, foreign, hidden, labels;

const viaOrm = async (entity, where, orderBy) => {
  const entities = await service.services.db.em.fork().find(entity, where, { orderBy });
  return JSON.parse(JSON.stringify(entities.map((each) => ({ ...each }))));
};

beforeAll(async () => {
  [guild, foreign] = [await service.guild(), await service.guild()];
  member = await guild.member();
  labels = await race(
    2,
    async (n) => (await guild.owner.ok.post(`${guild.path}/labels`, { name: AWKWARD[n] })).id,
  );
  const [second, personal] = [await guild.newProject(), await guild.newProject({ is_personal: true })];
  for (let n = 0; n < 24; n++) {
    // Times that end in zeros are the ones that PostgreSQL spells differently.
    service.clock.time += [1, 9, 90, 900][n % 4];
    const task = await guild.newTask({
      project_id: [guild.project, guild.project, second, personal][n % 4].id,
      text: AWKWARD[n % 5],
      status: n % 3,
      priority: (n >> 1) % 4,
      effort: n % 2 ? n / 3 : null,
      deadline: [null, '2027-01-10', '2027-02-01T10:00:00Z'][(n >> 2) % 3],
      label_ids: labels.slice(0, (n >> 1) % 3),
      assigned_user_ids: n % 5 < 2 ? [member.id] : [],
      subtasks: AWKWARD.slice(0, n % 3),
    });
    const path = `${guild.tasksOf(task.project_id)}/${task.id}`;
    for (const text of AWKWARD.slice(n % 6)) await guild.owner.ok.post(`${path}/comments`, { text });
    const { comments } = await guild.owner.ok.put(path, { text: AWKWARD[(n + 1) % 5], in_bin: n % 7 === 0 });
    if (comments[0]) await guild.owner.ok.patch(`${path}/comments`, { ...comments[0], text: 'Edited' });
    if (task.project_id === personal.id) hidden = task;
  }
  foreign.task = await foreign.newTask();
});

test('the prepared reads of tasks, comments and history give what the ORM gives', async () => {
  const { db } = service.services;
  const guildId = guild.id;
  const tasks = await viaOrm(Task, { guildId }, { number: 'asc' });
  const latest = { comments: 101, history: 101 };
  const criteria = {
    reader: { guildId },
    projectIds: [...new Set(tasks.map(({ projectId }) => projectId))],
    conditions: [],
  };
  const listed = await findTasks(db, criteria, {
    order: { by: 'CREATED', descending: false },
    limit: 100,
    latest,
  });
  expect(listed).toHaveLength(24);

  for (const [index, task] of tasks.entries()) {
    const comments = await viaOrm(Comment, { guildId, taskId: task.id }, { createdAt: 'desc' });
    const changes = await viaOrm(Change, { guildId, taskId: task.id }, { seq: 'desc' });
    const history = changes.map(({ taskId, seq, type, actorId, source, appName, at, fields }) => ({
      guildId,
      taskId,
      seq,
      type,
      actorId,
      source,
      appName,
      at,
      fields,
    }));
    expect(listed[index]).toEqual({ ...task, comments, history, latest });
    expect(await findTask(db, guildId, { number: task.number }, latest)).toEqual(listed[index]);
    const [oldestFirst] = await findChildren(db, guildId, [task.id], 'comments', {
      limit: 101,
      fromEnd: false,
    });
    expect(oldestFirst.rows).toEqual(comments.reverse());
  }
  expect(
    await findRecords(
      db,
      Task,
      guildId,
      tasks.map(({ id }) => id),
    ),
  ).toEqual(tasks);
  expect(await findRecords(db, Label, guildId, labels)).toEqual(
    await viaOrm(Label, { guildId }, { id: 'asc' }),
  );
});

test('given another guild’s ids, they find nothing', async () => {
  const { db } = service.services;
  const { id, project_id } = foreign.task;
  const window = { order: { by: 'BOARD', descending: false }, limit: 10, latest: {} };
  expect(
    await findTasks(db, { reader: { guildId: guild.id }, projectIds: [project_id], conditions: [] }, window),
  ).toEqual([]);
  expect(await findTask(db, guild.id, { id }, {})).toBeUndefined();
  expect(await findRecords(db, Task, guild.id, [id])).toEqual([]);
  expect(await findChildren(db, guild.id, [id], 'history', { limit: 10, fromEnd: true })).toEqual([
    { id, rows: [] },
  ]);
});

test('a task of a hidden project is refused by id and by number', async () => {
  const query =
    'query ($g: ID!, $id: ID!, $n: Int!) { guild(id: $g) { task(id: $id) { text } taskByNumber(number: $n) { text } } }';
  const answer = await member.graphql(query, { g: guild.id, id: hidden.id, n: hidden.number });
  expect(answer).toBeRefused('MISSING_PERMISSION');
  expect(answer.data.guild).toEqual({ task: null, taskByNumber: null });
});

const LIST = `query ($g: ID!, $filter: TaskFilter, $by: TaskOrder, $direction: Direction, $after: String) { guild(id: $g) {
  tasks(first: 3, after: $after, filter: $filter, orderBy: $by, direction: $direction) {
    nodes { id } totalCount pageInfo { hasNextPage endCursor } } } }`;

test('every filter and order pages through what the ORM finds among the projects that the member sees', async () => {
  const some = (values) => fc.constantFrom(undefined, ...values);
  const filters = fc.record({
    statuses: some([['TODO'], ['TODO', 'DONE']]),
    priorities: some([['LOW', 'URGENT']]),
    labelId: some(labels),
    assignedUserId: some([member.id]),
    projectIds: some([[guild.project.id], [guild.project.id, hidden.project_id]]),
    dueBefore: some(['2027-01-20T00:00:00.000Z']),
  });
  const orders = fc.constantFrom('BOARD', 'CREATED', 'UPDATED', 'DEADLINE', 'PRIORITY');

  const property = fc.asyncProperty(
    filters,
    orders,
    fc.constantFrom('ASC', 'DESC'),
    async (filter, by, direction) => {
      const where = {
        guildId: guild.id,
        inBin: false,
        projectId: { $ne: hidden.project_id, ...(filter.projectIds && { $in: filter.projectIds }) },
        status: filter.statuses,
        priority: filter.priorities,
        labelIds: filter.labelId && { $contains: [filter.labelId] },
        assignedUserIds: filter.assignedUserId && { $contains: [filter.assignedUserId] },
        dueAt: filter.dueBefore && { $lt: filter.dueBefore },
      };
      const keys = {
        BOARD: ['projectId', 'columnRank', 'position'],
        UPDATED: ['updatedAt'],
        DEADLINE: ['dueAt'],
        PRIORITY: ['priority'],
      };
      const orderBy = [...(keys[by] ?? []), 'number'].map((key) => ({ [key]: `${direction} NULLS LAST` }));
      const expected = (await viaOrm(Task, where, orderBy)).map(({ id }) => id);

      const ids = [];
      for (let pageInfo = { hasNextPage: true }; pageInfo.hasNextPage;) {
        const { tasks } = (
          await member.ok.graphql(LIST, { g: guild.id, filter, by, direction, after: pageInfo.endCursor })
        ).guild;
        expect(tasks.totalCount).toBe(expected.length);
        ids.push(...tasks.nodes.map(({ id }) => id));
        ({ pageInfo } = tasks);
      }
      expect(ids).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 60 });
});

test('a table that has grown is analysed without waiting for autovacuum', async () => {
  await service.sql(
    `insert into labels (guild_id, id, name) select $1, gen_random_uuid(), 'Label ' || n from generate_series(1, 900) n`,
    [foreign.id],
  );
  await service.travel(0);
  const [{ reltuples }] = await service.sql(`select reltuples from pg_class where oid = 'labels'::regclass`);
  expect(reltuples).toBe(902);
});

test('a new guild with many tasks gets into the statistics, however little it adds to the table', async () => {
  const copyTask = (guildId, count) =>
    service.sql(
      `insert into tasks
       select (jsonb_populate_record(task, jsonb_build_object('id', gen_random_uuid(), 'number', 100 + n))).*
       from (select tasks as task from tasks where guild_id = $1 limit 1) t, generate_series(1, $2) n`,
      [guildId, count],
    );
  await copyTask(foreign.id, 1500);
  await service.sql('analyze tasks');
  const newcomer = await service.guild();
  await newcomer.newTask();
  await copyTask(newcomer.id, 400);
  await service.sql('update guild_counters set last_task_number = 500 where guild_id = $1', [newcomer.id]);

  await service.travel(0);
  const [{ known }] = await service.sql(
    `select most_common_vals::text as known from pg_stats where tablename = 'tasks' and attname = 'guild_id'`,
  );
  expect(known).toContain(newcomer.id);
});
