import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { DAY } from '../../src/platform/clock';
import { FORM_TYPE, partStart } from '../files/raw-upload';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { cursorOf, importForm, importsOf, sheetOf, tasksIn } from './importing';

const service = useService();

let guild, imports;
beforeEach(async () => {
  guild = await service.guild();
  imports = importsOf(guild);
});

const titles = async () => (await tasksIn(guild)).map(({ text }) => text);
const projectNames = async () =>
  (await guild.owner.ok.get(`${guild.path}/projects`)).projects.map(({ name }) => name);
const rowsOf = async (table) =>
  (await service.sql(`select from ${table} where guild_id = $1`, [guild.id])).length;

describe('beginning an import', () => {
  test('answers 202 with a project named after the file, and reports once it is done', async () => {
    const { status, body } = await imports.send(sheetOf(3), { name: 'Office move.csv' });
    expect([status, body]).toMatchObject([
      202,
      { state: 'queued', format: 'spreadsheet', total: 3, processed: 0 },
    ]);
    const report = await imports.ended(body);
    expect(report).toMatchObject({
      state: 'done',
      processed: 3,
      counts: { tasks: 3, created: 3, updated: 0 },
    });
    expect(await projectNames()).toContain('Office move');
    expect(await tasksIn(guild)).toMatchObject(
      [1, 2, 3].map((number) => ({ number, text: `Task ${number}`, project_id: body.project_id })),
    );
    expect((await guild.owner.ok.get(imports.path)).imports).toEqual([report]);
  });

  test('works through GraphQL, and its changes have the source IMPORT', async () => {
    const form = new FormData();
    const query = `mutation ($guildId: ID!, $file: Upload!) {
      importCreate(guildId: $guildId, file: $file, input: { projectName: "Moved" }) { id } }`;
    form.set('operations', JSON.stringify({ query, variables: { guildId: guild.id } }));
    form.set('map', JSON.stringify({ 0: ['variables.file'] }));
    form.set('0', new Blob([sheetOf(1)]), 'a.csv');
    const stream = await guild.owner.watch(guild);
    const { data } = await guild.owner.ok.post(`${service.url}/graphql`, form, {
      'apollo-require-preflight': '1',
    });
    await imports.ended(data.importCreate);
    await stream.received(4);
    expect(stream.types).toEqual(['project.created', 'import.created', 'task.created', 'import.finished']);
    const { guild: read } = await guild.owner.ok.graphql(
      'query ($id: ID!) { guild(id: $id) { changes(filter: { types: ["task.*"] }) { nodes { source actorId } } } }',
      { id: guild.id },
    );
    expect(read.changes.nodes).toEqual([{ source: 'IMPORT', actorId: guild.owner.id }]);
  });

  test('a dry run reports, changes nothing, and is gone after a day', async () => {
    const cursor = await cursorOf(guild);
    const report = await imports.begin(sheetOf(12), { dry_run: true });
    expect(report).toMatchObject({ state: 'done', dry_run: true, counts: { tasks: 12, created: 0 } });
    expect(report.preview).toMatchObject({ project_name: 'Tasks', table: { column_names: ['Title'] } });
    expect(report.preview.tasks.map(({ title }) => title)).toEqual(sheetOf(10).split('\n').slice(1));
    expect(await imports.get(report)).toEqual(report);
    expect((await guild.owner.ok.post(`${imports.path}?dry_run=1`, importForm(sheetOf(1)))).dry_run).toBe(
      true,
    );
    expect([await cursorOf(guild), (await guild.owner.ok.get(imports.path)).imports]).toEqual([cursor, []]);
    expect(await guild.owner.post(`${imports.path}/${report.id}/undo`)).toBeRefused('INVALID_TRANSITION');

    await service.travel(DAY);
    expect(await rowsOf('imports')).toBe(0);
  });

  test.each([
    ['file', '', {}],
    ['format', sheetOf(1), { format: 'basecamp' }],
    ['dry_run', sheetOf(1), { dry_run: 'perhaps' }],
    ['mapping', sheetOf(1), { mapping: '{"columns":' }],
    ['mapping', sheetOf(1), { mapping: { colums: {} } }],
    ['mapping.date_order', sheetOf(1), { mapping: { date_order: 'YDM' } }],
    ['project_name', sheetOf(1), { project_id: 'default', project_name: 'Both' }],
    ['file', Buffer.from([0x1f, 0x8b, 8, 0, 1, 2]), {}],
  ])('refuses a bad %s, and leaves nothing behind', async (field, content, options) => {
    expect(await imports.send(content, options)).toBeRefused('VALIDATION_FAILED', field);
    expect([await rowsOf('imports'), await rowsOf('projects')]).toEqual([0, 1]);
    expect(await service.sql('select from loose_objects')).toEqual([]);
  });

  test('refuses a file that is announced as larger than 200 MB without waiting for it', async () => {
    const headers = { ...FORM_TYPE, authorization: guild.owner.authorization, 'content-length': 2 ** 28 };
    const sending = request(`${service.url}/consumer/v1${imports.path}`, { method: 'POST', headers });
    sending.on('error', () => {}).write(partStart());
    const [response] = await once(sending, 'response');
    sending.destroy();
    expect(response.statusCode).toBe(413);
  });

  test('refuses a sixth while five are under way', async () => {
    await race(5, () => imports.run(sheetOf(1)));
    await service.sql(`update imports set state = 'RUNNING' where guild_id = $1`, [guild.id]);
    expect(await imports.send(sheetOf(1))).toBeRefused('RATE_LIMITED');
    expect([await rowsOf('imports'), await rowsOf('projects')]).toEqual([5, 6]);
  });

  test("refuses another's personal project, another guild's, and one in the bin", async () => {
    const personal = await guild.newProject({ is_personal: true }, await guild.member());
    const binned = await guild.newProject();
    await guild.owner.ok.put(`${guild.path}/projects/${binned.id}`, { in_bin: true });
    for (const { id } of [personal, (await service.guild()).project])
      expect(await imports.send(sheetOf(1), { project_id: id })).toBeRefused(
        'UNKNOWN_REFERENCE',
        'project_id',
      );
    expect(await imports.send(sheetOf(1), { project_id: binned.id })).toBeRefused('PROJECT_IN_BIN');
  });

  test('the report of an import into a personal project is only for whoever began it', async () => {
    const { id } = await guild.newProject({ is_personal: true });
    const [personal, shared] = [
      await imports.run(sheetOf(1), { project_id: id }),
      await imports.run(sheetOf(1)),
    ];
    const admin = await guild.member({ preset: 'admin' });
    expect((await admin.ok.get(imports.path)).imports).toEqual([shared]);
    expect(await admin.post(`${imports.path}/${personal.id}/undo`)).toBeRefused('NOT_FOUND');
  });

  test('a repeat under an idempotency key begins no second import', async () => {
    const send = (content) =>
      guild.owner.post(imports.path, importForm(content), { 'idempotency-key': 'once' });
    const [first, second] = await race(2, () => send(sheetOf(2)));
    expect(second.body.id).toBe(first.body.id);
    expect(await send(sheetOf(3))).toBeRefused('IDEMPOTENCY_KEY_REUSED');
    await imports.ended(first.body);
    expect([await rowsOf('imports'), await titles()]).toEqual([1, ['Task 1', 'Task 2']]);
  });

  test('one file that is sent twice at once into a project gives each task once', async () => {
    const reports = await race(2, () => imports.run(sheetOf(250), { project_id: 'default' }));
    expect(reports[0].counts.created + reports[1].counts.created).toBe(250);
    expect(await rowsOf('tasks')).toBe(250);
  });
});

const SAMPLES = path.join(__dirname, 'samples');

test.each(readdirSync(SAMPLES))(
  '%s is written as its dry run counts it, and changes nothing a second time',
  async (name) => {
    const file = readFileSync(path.join(SAMPLES, name));
    const { counts, problems, mapping } = await imports.begin(file, { dry_run: true });
    const report = await imports.run(file, { mapping });
    expect(problems).toEqual(expect.arrayContaining(report.problems));
    const tasks = await tasksIn(guild);
    const sum = (count) => tasks.reduce((all, task) => all + count(task), 0);
    expect(counts).toMatchObject({
      tasks: tasks.length,
      comments: sum((task) => task.comments.length),
      subtasks: sum((task) => task.subtasks.length),
      parents: sum((task) => Number('parent_id' in task)),
      blockers: sum((task) => task.dependencies.length),
      labels: await rowsOf('labels'),
      milestones: await rowsOf('milestones'),
    });
    await imports.run(file, { project_id: report.project_id });
    expect(await tasksIn(guild)).toEqual(tasks);
  },
);
