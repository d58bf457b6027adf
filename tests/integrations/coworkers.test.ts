import { coworkerTurn } from '../../src/domain/integrations/coworkers/coworkers.jobs';
import { Mentions } from '../../src/domain/text/mentions';
import { newId } from '../../src/platform/ids';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';
import { promptOf, useModel } from './stand-ins';

const model = useModel();
const service = useService(() => ({ env: model.env(), plans: { ai_tokens: { free: 0 } } }));

let guild, sponsor, path;
beforeEach(async () => {
  guild = await service.guild();
  sponsor = await guild.member({ name: 'Sponsor' });
  path = `${guild.path}/virtual-coworkers`;
});
afterEach(() => service.settle());

const hire = (fields = {}) =>
  guild.owner.ok.post(path, { name: 'Reviewer', sponsor_seat_id: sponsor.id, ...fields });
const pathOf = (task) => `${guild.tasksOf(task.project_id)}/${task.id}`;
const say = (task, text, user = guild.owner) => user.ok.post(`${pathOf(task)}/comments`, { text });
const settled = (task) => service.settle().then(() => guild.owner.ok.get(pathOf(task)));
const reasonOf = async (task) => (await settled(task)).history.at(-1).changes?.reason?.to;
const used = async (user) => (await user.ok.get(`/chat/usage?workspaceId=${guild.id}`)).usedTokens;
const seat = (user, seat) => guild.owner.ok.put(`${guild.path}/members/${user.id}`, { seat });

describe('managing coworkers', () => {
  test('one can be read, sent back, changed in part and deleted, and the stream tells of each change', async () => {
    const stream = await sponsor.watch(guild);
    const coworker = await hire({ department: 'QA', project_ids: ['default'] });
    expect(coworker).toMatchObject({ project_ids: [guild.project.id], enabled: true, status: 'ready' });
    expect(await sponsor.ok.get(path)).toEqual({ virtual_coworkers: [coworker] });
    expect(await guild.owner.ok.put(`${path}/${coworker.id}`, coworker)).toEqual(coworker);
    const changed = await guild.owner.ok.put(`${path}/${coworker.id}`, { department: '', project_ids: [] });
    expect(changed).toEqual({ ...coworker, department: undefined, project_ids: [] });
    await guild.owner.ok.delete(`${path}/${coworker.id}`);
    await stream.received(3);
    expect(stream.types).toEqual(['coworker.created', 'coworker.updated', 'coworker.deleted']);
  });

  test('of racing coworkers with one name, in any letter case, one is made', async () => {
    const answers = await race(4, (index) =>
      guild.owner.post(path, { name: index % 2 ? 'Straße' : 'STRASSE' }),
    );
    expect(answers.map(({ body }) => body.code).sort()).toEqual([
      'NAME_TAKEN',
      'NAME_TAKEN',
      'NAME_TAKEN',
      undefined,
    ]);
  });

  test('a name is given without its @, or no mention would reach it', async () => {
    expect(await guild.owner.post(path, { name: '@Reviewer' })).toBeRefused('VALIDATION_FAILED', 'name');
  });

  test('setting a scope needs view of all that it covers', async () => {
    await guild.close();
    const admin = await guild.member({ permissions: ['MANAGE_SETTINGS'] });
    expect((await admin.post(path, { name: 'All' })).body.permission).toBe('VIEW_TASKS');
    for (const { project } of [guild, await service.guild()])
      expect(await admin.post(path, { name: 'One', project_ids: [project.id] })).toBeRefused(
        'UNKNOWN_REFERENCE',
        'project_ids',
      );
  });

  test('a project that the reader cannot see is counted, never named, and survives their edits', async () => {
    const admin = await guild.member({ preset: 'admin' });
    const personal = await guild.newProject({ is_personal: true });
    const { id } = await hire();
    const edit = (fields, by = admin) => by.ok.put(`${path}/${id}`, fields);
    await edit({ project_ids: [personal.id], enabled: false }, guild.owner);
    const [seen] = (await admin.ok.get(path)).virtual_coworkers;
    expect(seen).toMatchObject({ project_ids: [], hidden_project_count: 1 });
    expect(await edit({ ...seen, enabled: true })).toMatchObject({ enabled: true, hidden_project_count: 1 });
    expect(await admin.put(`${path}/${id}`, { project_ids: [personal.id] })).toBeRefused('UNKNOWN_REFERENCE');
    await edit({ project_ids: ['default'] });
    expect((await edit({}, guild.owner)).project_ids).toEqual([guild.project.id, personal.id]);
    await edit({ project_ids: null });
    expect((await edit({}, guild.owner)).project_ids).toEqual([personal.id]);

    const log = 'query ($id: ID!) { guild(id: $id) { changes { nodes { type fields { field from to } } } } }';
    const told = JSON.stringify(await admin.ok.graphql(log, { id: guild.id }));
    expect(told).toContain('projectIds');
    expect(told).not.toContain(personal.id);
  });

  test('deleting its last project switches it off, and switching it on needs view of every project', async () => {
    const project = await guild.newProject();
    const { id } = await hire({ project_ids: [project.id] });
    await hire({ name: 'Tester', project_ids: [project.id, guild.project.id] });
    await guild.owner.ok.delete(`${guild.path}/projects/${project.id}`);
    expect((await guild.owner.ok.get(path)).virtual_coworkers).toMatchObject([
      { project_ids: [], status: 'disabled' },
      { project_ids: [guild.project.id], status: 'ready' },
    ]);
    await guild.close();
    const admin = await guild.member({ permissions: ['MANAGE_SETTINGS'] });
    expect(await admin.put(`${path}/${id}`, { enabled: true })).toBeRefused('MISSING_PERMISSION');
  });

  test('only a pro seat sponsors, and only while it is one', async () => {
    const seats = async () => (await guild.owner.ok.get(`${path}/eligible-ai-sponsor-seats`)).seats;
    expect(await seats()).toContainEqual({ seat_id: sponsor.id, user_id: sponsor.id, name: 'Sponsor' });
    const coworker = await hire();
    await seat(sponsor, 'starter');
    expect((await seats()).map(({ user_id }) => user_id)).toEqual([guild.owner.id]);
    expect(await guild.owner.post(path, { name: 'Other', sponsor_seat_id: sponsor.id })).toBeRefused(
      'UNKNOWN_REFERENCE',
      'sponsor_seat_id',
    );
    expect((await guild.owner.ok.put(`${path}/${coworker.id}`, coworker)).status).toBe('no_sponsor');
    expect(await reasonOf(await guild.newTask({ assigned_user_ids: [coworker.id] }))).toBe('NO_SPONSOR');
  });

  test('a member who is removed stops being a sponsor', async () => {
    await hire();
    await guild.owner.ok.delete(`${guild.path}/members/${sponsor.id}`);
    expect((await guild.owner.ok.get(path)).virtual_coworkers[0]).not.toHaveProperty('sponsor_seat_id');
  });

  test("a deleted one is unassigned and its comments stay; another guild's cannot be assigned", async () => {
    const { id } = await hire();
    const task = await guild.newTask({ assigned_user_ids: [id, sponsor.id] });
    await service.settle();
    const other = await service.guild();
    expect(await other.owner.post(other.tasks, { text: 'Task', assigned_user_ids: [id] })).toBeRefused(
      'UNKNOWN_REFERENCE',
    );
    await guild.owner.ok.delete(`${path}/${id}`);
    expect(await settled(task)).toMatchObject({
      assigned_user_ids: [sponsor.id],
      comments: [{ author_id: id }],
    });
  });
});

describe('a coworker', () => {
  test("answers a mention at the writer's expense, marked as AI, having read that task only", async () => {
    await guild.newTask({ text: 'Another matter' });
    const task = await guild.newTask({ text: 'Fix the import', description: 'It drops rows.' });
    const { id } = await hire({ instructions: 'Ask for a test.' });
    await say(task, 'What do you think, @reviewer?');
    expect((await settled(task)).comments[1]).toMatchObject({
      author_id: id,
      text: 'Answer 1.',
      is_ai: true,
    });
    expect([await used(guild.owner), await used(sponsor)]).toEqual([100, 0]);

    const [system, data] = model.calls[0].messages;
    expect(system.content).toContain('Ask for a test.');
    expect(JSON.parse(data.content)).toMatchObject({
      task: { description: 'It drops rows.' },
      mention: { author: 'Owner' },
    });
    expect(promptOf(model.calls[0])).not.toContain('Another matter');

    const query = `query ($guildId: ID!, $id: ID!) {
      guild(id: $guildId) { task(id: $id) { comments(last: 1) { nodes { byAi author { __typename name } } } } } }`;
    expect(
      (await guild.owner.ok.graphql(query, { guildId: guild.id, id: task.id })).guild.task.comments.nodes,
    ).toEqual([{ byAi: true, author: { __typename: 'Coworker', name: 'Reviewer' } }]);
  });

  test("comments once when it is assigned, at its sponsor's expense", async () => {
    const { id } = await hire();
    const task = await guild.newTask();
    expect((await settled(task)).comments).toEqual([]);
    await guild.owner.ok.put(pathOf(task), { assigned_user_ids: [id] });
    await service.settle();
    await guild.owner.ok.put(pathOf(task), { assigned_user_ids: [id, sponsor.id] });
    expect((await settled(task)).comments).toHaveLength(1);
    expect([await used(guild.owner), await used(sponsor)]).toEqual([0, 100]);
  });

  test('reviews each new task once, and keeps out of personal projects', async () => {
    const before = await guild.newTask();
    const { id } = await hire({ review_new_tasks: true });
    const personal = await guild.newProject({ is_personal: true });
    const tasks = [
      before,
      await guild.newTask(),
      await guild.newTask({ assigned_user_ids: [id] }),
      await guild.newTask({ project_id: personal.id }),
    ];
    expect((await Promise.all(tasks.map(settled))).map(({ comment_count }) => comment_count)).toEqual([
      0, 1, 1, 0,
    ]);
    await say(tasks[3], '@Reviewer');
    expect(await reasonOf(tasks[3])).toBe('OUT_OF_SCOPE');
    expect(model.calls).toHaveLength(2);
  });

  test('never answers a coworker, and is silent while disabled', async () => {
    await Promise.all([hire(), hire({ name: 'Tester' }), hire({ name: 'Sleeper', enabled: false })]);
    model.answer = () => ({ body: { choices: [{ message: { content: 'Ask @Tester or @Reviewer.' } }] } });
    const task = await guild.newTask();
    await say(task, '@Reviewer and @Sleeper, please look.');
    expect((await settled(task)).comments).toHaveLength(2);
  });

  test('tries again when the provider fails, and in the end notes that it gave up', async () => {
    await hire();
    const [first, second] = [await guild.newTask(), await guild.newTask()];
    const fail = () => (model.answer = () => ({ status: 429, body: {} }));
    fail();
    await say(first, '@Reviewer');
    await service.settle();
    model.answer = model.usual;
    await service.travel(60_000);
    expect((await settled(first)).comments).toHaveLength(2);

    fail();
    await say(second, '@Reviewer');
    for (let retry = 0; retry < 3; retry++) await service.travel(60_000);
    expect(await reasonOf(second)).toBe('AI_PROVIDER_FAILED');
    expect(await used(guild.owner)).toBe(100);
  });

  test('does not fall back on its sponsor when the writer has no allowance', async () => {
    await hire();
    const [task, writer] = [await guild.newTask(), await guild.member()];
    await seat(writer, 'none');
    await say(task, '@Reviewer', writer);
    expect(await reasonOf(task)).toBe('AI_ALLOWANCE_EXHAUSTED');
    expect(model.calls).toEqual([]);
  });

  test('says nothing if it is deleted while the model thinks', async () => {
    const [{ id }, release] = [await hire(), model.hold()];
    const task = await guild.newTask({ assigned_user_ids: [id] });
    await until(() => model.calls.length);
    await guild.owner.ok.delete(`${path}/${id}`);
    release();
    expect((await settled(task)).comments).toEqual([]);
  });

  test('keeps a slow model to four calls at a time, so that other work goes on', async () => {
    await hire({ review_new_tasks: true });
    const release = model.hold();
    await race(6, () => guild.newTask());
    const jobs = () => service.sql('select locked_at from graphile_worker.jobs');
    await until(async () => model.calls.length >= 4 && (await jobs()).length === 6);
    // Jobs are taken in order, so by the time this one is done, the six have had their chance.
    await service.anonymous.ok.post('/sign-in-links', { email: 'nobody@example.com' });
    await until(async () => (await jobs()).length === 6);
    const running = (await jobs()).filter(({ locked_at }) => locked_at);
    release();
    expect(running).toHaveLength(4);
    await service.settle();
    expect(model.calls).toHaveLength(6);
  });

  test('comments once though its job runs twice', async () => {
    const [{ id }, task] = [await hire(), await guild.newTask()];
    const turn = { guildId: guild.id, coworkerId: id, taskId: task.id, cause: 'review', commentId: newId() };
    await race(2, () => coworkerTurn.enqueue({ sql: service.services.db, services: service.services }, turn));
    expect((await settled(task)).comments).toHaveLength(1);
  });
});

test.each([
  ['@qa, look', ['QA']],
  ['@QA  Lead and (@qa)', ['QA Lead', 'QA']],
  ['mail team@qa.example or @qatar', []],
  ['请@助手看一下', ['助手']],
  ['@c++ (beta)?', ['C++ (beta)']],
])('%j mentions %j', (text, names) => {
  const coworkers = ['QA', 'QA Lead', '助手', 'C++ (beta)'].map((name) => ({ name }));
  expect(new Mentions(coworkers).in(text).map(({ name }) => name)).toEqual(names);
});
