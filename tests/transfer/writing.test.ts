import Papa from 'papaparse';
import { DAY, MINUTE } from '../../src/platform/clock';
import { useModel } from '../integrations/stand-ins';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { until } from '../support/waiting';
import { contentOf, exportOf } from './archives';
import { importsOf, sheetOf, tasksIn } from './importing';

const [model, newReceiver] = [useModel(), useReceivers()];
const service = useService(() => ({
  env: { ...model.env(), WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' },
  plans: { free_labels: 5, labels_per_seat: 0, free_labels_per_object: 3 },
}));

let guild, imports;
beforeEach(async () => {
  guild = await service.guild();
  imports = importsOf(guild);
});

const HERE = { project_id: 'default' };
const sheet = (...rows) => Papa.unparse(rows, { columns: [...new Set(rows.flatMap(Object.keys))] });
/** An issue as `gh` gives it. */
const issue = (number, fields = {}) => ({
  ...{ number, title: `Issue ${number}`, body: '', state: 'OPEN', labels: [], comments: [] },
  ...{ url: `https://github.com/acme/shop/issues/${number}`, createdAt: '2026-12-01T10:00:00Z', ...fields },
});
const comment = (login, body, createdAt = '2026-12-02T10:00:00Z') => ({ author: { login }, body, createdAt });
const pathOf = (task) => `${guild.tasksOf(task.project_id)}/${task.id}`;
const edit = (task, body) => guild.owner.ok.put(pathOf(task), body);
const titles = async () => (await tasksIn(guild)).map(({ text }) => text);
const content = async () => contentOf(await exportOf(guild));

describe('what is written', () => {
  test('authors are names that are marked as imported, also those that a member has', async () => {
    const comments = [comment('Owner', 'First'), comment('mara', 'In the same second')];
    await imports.run([issue(1, { author: { login: 'Owner' }, comments })]);
    const [task] = await tasksIn(guild);
    expect(task).toMatchObject({
      creator_name: 'Owner',
      creator_is_imported: true,
      creation_date: '2026-12-01T10:00:00.000Z',
    });
    expect(task.comments).toMatchObject([
      { text: 'First', author_name: 'Owner', is_imported: true, date: '2026-12-02T10:00:00.000Z' },
      {
        text: 'In the same second',
        author_name: 'mara',
        is_imported: true,
        date: '2026-12-02T10:00:00.001Z',
      },
    ]);
    const rewriting = { ...task.comments[0], text: 'Mine now' };
    expect(await guild.owner.patch(`${pathOf(task)}/comments`, rewriting)).toBeRefused('MISSING_PERMISSION');
  });

  test('assignees are matched by address or by the mapping, never by name', async () => {
    const email = `ada-${guild.id}@example.com`;
    const [ada, bo] = [await guild.member({ email }), await guild.member({ name: 'Cy' })];
    const file = sheet(
      ...[email.toUpperCase(), 'Bo', 'Cy'].map((Assignee, n) => ({ Title: `Task ${n}`, Assignee })),
    );
    const stranger = { people: { Bo: (await service.user()).id } };
    expect(await imports.send(file, { mapping: stranger })).toBeRefused(
      'UNKNOWN_REFERENCE',
      'mapping.people.Bo',
    );

    const assignees = async () => (await tasksIn(guild)).map((task) => task.assigned_user_ids);
    const { problems, project_id } = await imports.run(file, { mapping: { people: { Bo: bo.id } } });
    expect(await assignees()).toEqual([[ada.id], [bo.id], []]);
    expect(problems).toEqual([{ where: 'Cy', message: expect.stringContaining('mapping.people') }]);

    await imports.run(file, { project_id, mapping: { people: { Bo: bo.id, Cy: ada.id } } });
    expect(await assignees()).toEqual([[ada.id], [bo.id], [ada.id]]);
  });

  test('a name means whom it meant in the last import into the project, and in no other project', async () => {
    const bo = await guild.member();
    const file = sheet({ Title: 'Task', Assignee: 'Bo' });
    const assignees = async () => (await tasksIn(guild)).map((task) => task.assigned_user_ids);
    const { project_id } = await imports.run(file, { mapping: { people: { Bo: bo.id } } });
    expect((await imports.run(file, { project_id })).problems).toEqual([]);
    await imports.run(file);
    expect(await assignees()).toEqual([[bo.id], []]);

    await imports.run(file, { project_id, mapping: { people: { Bo: null } } });
    await imports.run(file, { project_id });
    expect(await assignees()).toEqual([[], []]);
  });

  test('links reach later rows, and leave the dates as the source has them', async () => {
    const Created = '2026-11-05T08:00:00.000Z';
    const rows = [
      { ID: 'A', Title: 'Child', Parent: 'C', 'Blocked by': 'B', Created },
      { ID: 'B', Title: 'Blocker' },
      { ID: 'C', Title: 'Epic' },
    ];
    await imports.run(sheet(...rows));
    const [child, blocker, epic] = await tasksIn(guild);
    expect(child).toMatchObject({
      external_id: 'A',
      parent_id: epic.id,
      dependencies: [blocker.id],
      updated_at: Created,
    });
  });

  test("the plan's quotas hold, with a problem for what they leave out, and the guild's defaults add nothing", async () => {
    await guild.owner.ok.put(guild.path, {
      auto_priority: true,
      auto_labeling_enabled: true,
      default_assignee: 1,
    });
    const own = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'BUG' });
    const labels = ['bug', 'b', 'c', 'd', 'e', 'f'].map((name) => ({ name }));
    const file = [issue(1, { labels }), issue(2, { title: 'Urgent bug' })];
    expect((await imports.begin(file, { dry_run: true })).problems).toEqual([
      { where: 'plan', message: expect.stringContaining('5 labels, so 1 of') },
      { where: 'plan', message: expect.stringContaining('3 labels on one item') },
    ]);
    const { problems } = await imports.run(file);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('5 labels'),
      expect.stringContaining('3 labels on one item'),
    ]);
    expect(await tasksIn(guild)).toMatchObject([
      { label_ids: [own.id, expect.any(String), expect.any(String)] },
      { label_ids: [], priority: 1, assigned_user_ids: [] },
    ]);
  });

  test('comments that do not fit one step follow their task, once', async () => {
    const comments = Array.from({ length: 30 }, (_, n) => comment('mara', `${n} ${'-'.repeat(9000)}`));
    const counts = async () => (await imports.run([issue(1, { comments })], HERE)).counts;
    expect([await counts(), await counts()]).toMatchObject([
      { created: 1, updated: 0 },
      { created: 0, updated: 0 },
    ]);
    const [task] = await tasksIn(guild);
    expect([task.comment_count, task.comments.map(({ text }) => parseInt(text))]).toEqual([
      30,
      [...comments.keys()],
    ]);
  });

  test('the insights are filled in from the dates', async () => {
    await imports.run([issue(1, { state: 'CLOSED', closedAt: '2026-12-03T10:00:00Z' }), issue(2)], HERE);
    const { days } = await guild.owner.ok.get(`${guild.path}/insights?from=2026-12-01&to=2026-12-03`);
    expect(days).toMatchObject([{ created: 2, todo: 2 }, { todo: 2 }, { completed: 1, todo: 1, done: 1 }]);
  });

  test('the cleanup policy spares a task, and counts its days from its first edit', async () => {
    await guild.owner.ok.put(guild.path, { task_cleanup_policy: 7 });
    await imports.run(
      [1, 2].map((number) => issue(number, { state: 'CLOSED', closedAt: '2026-12-03T10:00:00Z' })),
      HERE,
    );
    await service.travel(8 * DAY);
    const { columns } = await guild.owner.ok.get(`${guild.path}/projects/default`);
    await guild.owner.ok.put(`${guild.path}/projects/default`, {
      columns: [...columns.filter(({ status }) => status !== 2), { name: 'Finished', status: 2 }],
    });
    await edit((await tasksIn(guild))[0], { priority: 3 });
    await service.travel(7 * DAY - MINUTE);
    expect(await titles()).toEqual(['Issue 1', 'Issue 2']);
    await service.travel(MINUTE);
    expect(await titles()).toEqual(['Issue 2']);
  });

  test('nobody is notified, no coworker is called, and webhooks hear of the import only', async () => {
    const email = `ada-${guild.id}@example.com`;
    const ada = await guild.member({ name: 'Ada', email });
    const coworker = { name: 'Reviewer', sponsor_seat_id: ada.id, review_new_tasks: true };
    await guild.owner.ok.post(`${guild.path}/virtual-coworkers`, coworker);
    const [logging, subscribed] = [await newReceiver(), await newReceiver()];
    await guild.owner.ok.put(guild.path, { logging_webhook_url: logging.url });
    await guild.owner.ok.post(`${guild.path}/webhooks`, { url: subscribed.url });
    await service.travel(MINUTE);
    for (const { requests } of [logging, subscribed]) requests.length = 0;

    const Deadline = new Date(service.clock.time - MINUTE).toISOString();
    const row = {
      Title: 'Ask @Ada',
      Assignee: email,
      Deadline,
      Created: '2026-12-01',
      Comment: '@Reviewer and @Ada, look',
    };
    expect((await imports.run(sheet(row), HERE)).counts).toMatchObject({ created: 1, comments: 1 });
    await service.travel(MINUTE);
    expect([await service.mailTo(email), model.calls]).toEqual([[], []]);
    expect((await ada.ok.get(`${guild.path}/notifications`)).notifications).toEqual([]);
    for (const { requests } of [logging, subscribed])
      expect(requests.map(({ body }) => body.type).filter((type) => !/^health/.test(type))).toEqual([
        'import.created',
        'import.finished',
      ]);
  });
});

describe('a second import into a project', () => {
  const older = [
    issue(1, {
      body: 'Old\n\n- [ ] Test it',
      labels: [{ name: 'bug' }],
      comments: [comment('mara', 'Frist')],
    }),
    issue(2),
  ];
  const newer = [
    issue(1, {
      body: 'New\n\n- [x] Test it',
      comments: [comment('mara', 'First'), comment('jo', 'Second', '2026-12-09T10:00:00Z')],
    }),
    issue(2, { state: 'CLOSED', closedAt: '2026-12-10T10:00:00Z' }),
    issue(3, { labels: [{ name: 'idea' }] }),
  ];

  test('changes only what the source has changed', async () => {
    await imports.run(older, HERE);
    await edit((await tasksIn(guild))[0], { text: 'Renamed here' });
    const before = await tasksIn(guild);
    expect((await imports.run(older, HERE)).counts).toMatchObject({ created: 0, updated: 0 });
    expect(await tasksIn(guild)).toEqual(before);

    expect((await imports.run(newer, HERE)).counts).toMatchObject({ created: 1, updated: 2 });
    expect(await tasksIn(guild)).toMatchObject([
      {
        text: 'Renamed here',
        description: 'New',
        subtasks: [{ text: 'Test it', done: true }],
        label_ids: [],
        comments: [{ text: 'First' }, { text: 'Second' }],
      },
      { status: 2, completed_at: '2026-12-10T10:00:00.000Z' },
      { text: 'Issue 3' },
    ]);
  });

  test('can be undone to what the first left, and then be made again', async () => {
    await imports.run(older, HERE);
    const timeless = async () =>
      JSON.parse(
        JSON.stringify(await content(), (key, value) =>
          /^(updatedAt|position)$/.test(key) ? undefined : value,
        ),
      );
    const before = await timeless();
    await imports.undo(await imports.run(newer, HERE));
    expect(await timeless()).toEqual(before);
    expect((await imports.run(newer, HERE)).counts).toMatchObject({ created: 1, updated: 2 });
  });

  test('leaves the tasks of another project alone, which keep the external ids', async () => {
    await imports.run(older, HERE);
    const { project_id, problems } = await imports.run(older);
    expect(problems.filter(({ message }) => message.includes('no external id'))).toHaveLength(2);
    await imports.run(older, { project_id });
    expect((await tasksIn(guild)).map((task) => 'external_id' in task)).toEqual([true, true, false, false]);
  });
});

describe('undoing', () => {
  const file = [1, 2, 3].map((number) =>
    issue(number, {
      labels: [{ name: `label ${number}` }],
      milestone: { title: 'v1', dueOn: '2027-03-01T00:00:00Z' },
    }),
  );

  test('removes all that was made, and tells the stream of each', async () => {
    const [empty, report] = [await content(), await imports.run(file)];
    const stream = await guild.owner.watch(guild);
    expect(await imports.undo(report)).not.toHaveProperty('undoable_until');
    expect(await content()).toEqual(empty);
    await until(() => stream.types.includes('import.undone'));
    expect(
      stream.types
        .filter((type) => /deleted/.test(type))
        .map((type) => type.split('.')[0])
        .join(' '),
    ).toBe('task task task milestone label label label project');
    await service.travel(MINUTE);
    for (const table of ['import_steps', 'import_links'])
      expect(await service.sql(`select from ${table} where guild_id = $1`, [guild.id])).toEqual([]);
  });

  test('keeps what people have worked on since, and says so', async () => {
    const report = await imports.run(file);
    const [edited, discussed] = await tasksIn(guild);
    await edit(edited, { priority: 3 });
    await guild.owner.ok.post(`${pathOf(discussed)}/comments`, { text: 'On it.' });
    const { problems } = await imports.undo(report);
    expect(await titles()).toEqual(['Issue 1', 'Issue 2']);
    expect(
      problems
        .slice(report.problems.length)
        .map(({ where }) => where.replace(/^project .*/, 'project'))
        .sort(),
    ).toEqual(['label label 1', 'label label 2', 'milestone v1', 'project', 'task #1', 'task #2']);
  });

  test('is refused after 30 days', async () => {
    const report = await imports.run(sheetOf(1));
    await service.travel(30 * DAY);
    expect(await guild.owner.post(`${imports.path}/${report.id}/undo`)).toBeRefused('INVALID_TRANSITION');
    expect(await imports.get(report)).toEqual({ ...report, undoable_until: undefined });
  });
});

describe('while an import is under way', () => {
  async function underWay(by = imports) {
    const begun = await by.begin(sheetOf(2000));
    await until(async () => (await by.get(begun)).processed > 0);
    return begun;
  }

  test('others write between its steps, and undoing it stops it', async () => {
    const begun = await underWay();
    expect((await guild.newTask({ text: 'Between' })).number).toBeLessThan(2000);
    expect((await imports.undo(begun)).processed).toBeLessThan(2000);
    expect(await titles()).toEqual(['Between']);
  });

  test('it fails once its member may no longer manage projects, and keeps what it wrote', async () => {
    const member = await guild.member({ permissions: ['MANAGE_PROJECTS'] });
    const begun = await underWay(importsOf(guild, member));
    await guild.owner.ok.put(`${guild.path}/permissions/revoke`, {
      user_id: member.id,
      permission: 'MANAGE_PROJECTS',
    });
    const report = await imports.ended(begun);
    expect(report).toMatchObject({ state: 'failed', error: expect.stringContaining('MANAGE_PROJECTS') });
    expect(await service.sql('select from tasks where guild_id = $1', [guild.id])).toHaveLength(
      report.processed,
    );
  });

  test('its guild can be deleted', async () => {
    await underWay();
    await guild.owner.ok.delete(guild.path, { confirm_name: guild.name });
    await service.settle();
    expect(await service.sql('select from import_steps where guild_id = $1', [guild.id])).toEqual([]);
    expect(service.logs.filter(({ job }) => job === 'run-import')).toEqual([]);
  });
});
