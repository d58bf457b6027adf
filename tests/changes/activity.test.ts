import { DAY } from '../../src/platform/clock';
import { useService } from '../support/service';
import { taskCalls } from '../work/task-calls';

const service = useService();

let guild, owner;
beforeEach(async () => ({ owner } = guild = await service.guild()));
const { update, read } = taskCalls(() => guild);

const ask = async (selection, by = owner) =>
  (await by.ok.graphql(`{ guild(id: "${guild.id}") { ${selection} } }`)).guild;
const LABELS = 'fields { field fromLabel toLabel }';
const lastFields = async (by) =>
  (await ask(`changes(last: 1, filter: { types: ["task.updated"] }) { nodes { ${LABELS} } }`, by)).changes
    .nodes[0].fields;
const historyOf = async (task, selection, by) =>
  (await ask(`task(id: "${task.id}") { history { nodes { ${selection} } } }`, by)).task.history.nodes;

describe('the activity feed', () => {
  test('pages backwards from the newest', async () => {
    for (const text of 'ABCDE') await guild.newTask({ text });
    const page = async (more = '') =>
      (
        await ask(
          `changes(last: 2, filter: { types: ["task.*"] } ${more}) { nodes { title } totalCount pageInfo { hasPreviousPage startCursor } }`,
        )
      ).changes;
    const pages = [await page()];
    while (pages.at(-1).pageInfo.hasPreviousPage)
      pages.push(await page(`before: "${pages.at(-1).pageInfo.startCursor}"`));
    expect(pages.map(({ nodes }) => nodes.map(({ title }) => title).join(''))).toEqual(['DE', 'BC', 'A']);
    expect(pages[0].totalCount).toBe(5);
  });

  test('filters by type, project, actor and time, within what the caller may see', async () => {
    const [member, project, personal] = [
      await guild.member(),
      await guild.newProject(),
      await guild.newProject({ is_personal: true }),
    ];
    await guild.newTask({ text: 'Old' }, member);
    service.clock.time += DAY;
    await guild.newTask({ text: 'Secret', project_id: personal.id });
    await update(await guild.newTask({ text: 'Moved', project_id: project.id }), { project_id: personal.id });
    const found = async (filter) =>
      (
        await ask(`changes(last: 20, filter: { ${filter} }) { nodes { action title } }`, member)
      ).changes.nodes.map(({ action, title }) => `${action} ${title}`);

    expect(await found('types: ["task.created"]')).toEqual(['created Old', 'created Moved']);
    expect(await found(`types: ["task.*"], projectId: "${project.id}"`)).toEqual([
      'created Moved',
      'updated Moved',
    ]);
    expect(await found(`actorId: "${member.id}"`)).toEqual(['created Old']);
    expect(await found(`since: "${service.now}"`)).toEqual(['created Moved', 'updated Moved']);
    const refusal = (filter) =>
      member.graphql(`{ guild(id: "${guild.id}") { changes(filter: { ${filter} }) { totalCount } } }`);
    expect(await refusal(`projectId: "${personal.id}"`)).toBeRefused('MISSING_PERMISSION');
    expect(await refusal('types: ["task.*", "task.made"]')).toBeRefused('VALIDATION_FAILED', 'types.1');
  });
});

describe('a changed id has its name', () => {
  test('as it was at the time', async () => {
    const member = await guild.member({ name: 'Ada' });
    const label = await owner.ok.post(`${guild.path}/labels`, { name: 'Bug' });
    const milestone = await owner.ok.post(`${guild.path}/projects/default/milestones`, {
      name: 'Beta',
      due_date: '2027-06-30',
    });
    const task = await guild.newTask();
    await update(task, {
      status: 1,
      label_ids: [label.id],
      assigned_user_ids: [owner.id, member.id],
      milestone_id: milestone.id,
    });
    await owner.ok.put(`${guild.path}/labels/${label.id}`, { name: 'Defect' });
    await owner.ok.delete(`${guild.path}/members/${member.id}`);

    const [from, to] = guild.project.columns.map(({ name }) => name);
    const expected = expect.arrayContaining([
      { field: 'columnId', fromLabel: from, toLabel: to },
      { field: 'labelIds', fromLabel: null, toLabel: 'Bug' },
      { field: 'assignedUserIds', fromLabel: null, toLabel: 'Owner, Ada' },
      { field: 'milestoneId', fromLabel: null, toLabel: 'Beta' },
    ]);
    expect([await lastFields(), (await historyOf(task, LABELS))[1].fields]).toEqual([expected, expected]);
  });

  test('unless that is in a project which the reader cannot see', async () => {
    const member = await guild.member();
    const columns = [{ name: 'Secret ideas' }, { name: 'Secret work' }, { name: 'Secret end' }];
    const personal = await guild.newProject({ name: 'Secret project', is_personal: true, columns });
    const task = await update(await guild.newTask({ project_id: personal.id }), { status: 1 });
    await update(task, { project_id: 'default' });
    expect(await lastFields()).toContainEqual({
      field: 'projectId',
      fromLabel: 'Secret project',
      toLabel: guild.project.name,
    });
    expect(await lastFields(member)).toContainEqual({
      field: 'projectId',
      fromLabel: null,
      toLabel: guild.project.name,
    });
    expect(JSON.stringify(await historyOf(task, LABELS, member))).not.toContain('Secret');

    await update({ ...task, project_id: 'default' }, { project_id: personal.id });
    expect(JSON.stringify(await lastFields(member))).not.toContain('Secret');
  });
});

test("a task's history tells when its column changed under it", async () => {
  const columns = ['To do', 'Doing', 'Review', 'Done'].map((name, n) => ({ name, status: [0, 1, 1, 2][n] }));
  const project = await guild.newProject({ columns });
  const [todo, doing, review, done] = project.columns;
  const task = await guild.newTask({ project_id: project.id, column_id: review.id });
  const arrange = (kept) => owner.ok.put(`${guild.path}/projects/${project.id}`, { columns: kept });
  await arrange([todo, doing, { ...review, status: 2 }, done]);
  await arrange([todo, doing, done]);

  expect((await read(task)).history.slice(1)).toMatchObject([
    { author_id: owner.id, changes: { status: { from: 1, to: 2 } } },
    { changes: { column_id: { from: review.id, to: done.id } } },
  ]);
  const history = await historyOf(task, `id ${LABELS}`);
  expect(history[2].fields).toEqual([{ field: 'columnId', fromLabel: 'Review', toLabel: 'Done' }]);
  expect(new Set(history.map(({ id }) => id)).size).toBe(3);
});

describe('the REST feed', () => {
  const poll = (query, by = owner) => by.ok.get(`${guild.path}/changes?${new URLSearchParams(query)}`);

  test('starts now, and always has a cursor to poll with', async () => {
    await guild.newTask();
    const start = await poll({ after_cursor: 'now' });
    expect(start).toEqual({ changes: [], has_more: false, next_cursor: expect.any(String) });
    const [kept, gone] = [await guild.newTask(), await guild.newTask()];
    await owner.ok.delete(`${guild.tasks}/${gone.id}`);

    const first = await poll({ after_cursor: start.next_cursor, limit: 2 });
    const entry = {
      cursor: expect.any(String),
      project_id: guild.project.id,
      actor_id: owner.id,
      at: service.now,
      source: 'api',
    };
    expect(first).toEqual({
      changes: [
        { ...entry, type: 'task.created', entity_id: kept.id, task: kept },
        { ...entry, type: 'task.created', entity_id: gone.id },
      ],
      has_more: true,
      next_cursor: first.changes[1].cursor,
    });
    const second = await poll({ after_cursor: first.next_cursor });
    expect(second).toMatchObject({ changes: [{ type: 'task.deleted' }], has_more: false });
    expect(await poll({ after_cursor: second.next_cursor })).toEqual({ ...second, changes: [] });
  });

  test('moves past hidden changes, so that a cursor in use outlives pruning', async () => {
    const [member, personal] = [await guild.member(), await guild.newProject({ is_personal: true })];
    const stale = (await poll({ after_cursor: 'now' }, member)).next_cursor;
    await guild.newTask({ project_id: personal.id });
    const { changes, next_cursor } = await poll({ after_cursor: stale }, member);
    expect(changes).toEqual([]);
    await service.travel(91 * DAY);
    await poll({ after_cursor: next_cursor }, member);
    expect(await member.get(`${guild.path}/changes?after_cursor=${stale}`)).toBeRefused('CURSOR_EXPIRED');
    expect(await member.get(`${guild.path}/changes?after_cursor=x`)).toBeRefused(
      'VALIDATION_FAILED',
      'after_cursor',
    );
  });
});
