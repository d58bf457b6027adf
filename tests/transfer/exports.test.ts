import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { MINUTE } from '../../src/platform/clock';
import { filesOf } from '../support/files';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { contentOf, exportOf, recordsIn, repack, unpack } from './archives';
import { importsOf, tasksIn } from './importing';

const newReceiver = useReceivers();
const service = useService({ env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' } });

let guild;
beforeEach(async () => (guild = await service.guild()));

const newDocument = (project_id, title) =>
  guild.owner.ok.post(`${guild.path}/documents`, { project_id, title, content: 'Text' });
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

describe('an archive', () => {
  test('holds only what the caller may see, and no secret', async () => {
    const [shared, closed] = [
      await guild.newProject({ name: 'Shared' }),
      await guild.newProject({ name: 'HIDDEN project' }),
    ];
    const hidden = await guild.newTask({ project_id: closed.id, text: 'HIDDEN task' });
    await guild.owner.ok.post(`${guild.tasksOf(closed.id)}/${hidden.id}/comments`, {
      text: 'HIDDEN comment',
    });
    await guild.newTask({ project_id: shared.id, text: 'Seen', parent_id: hidden.id });
    await newDocument(shared.id, 'HIDDEN document');
    await filesOf(guild).onTask(hidden, 'HIDDEN attachment');
    await filesOf(guild).inFolder(await filesOf(guild).newFolder({ name: 'HIDDEN folder' }), 'HIDDEN file');
    await filesOf(guild).newTicket(shared.id, { title: 'HIDDEN ticket' });
    await guild.member({ email: `hidden-${guild.id}@example.com` });
    await guild.owner.ok.put(`${guild.path}/projects/${shared.id}`, {
      logging_webhook_url: `${(await newReceiver()).url}/hidden`,
    });
    await guild.close();
    const by = await guild.member({ permissions: ['VIEW_TASKS'], projectId: shared.id });

    const entries = await unpack(await exportOf(guild, { by }));
    expect(recordsIn(entries, 'tasks')).toMatchObject([{ text: 'Seen', parentId: null }]);
    expect(Object.values(entries).join()).not.toMatch(new RegExp(`hidden|${hidden.id}|${closed.id}`, 'i'));
  });

  test('can keep to one project, and its import names the links that lead out of it', async () => {
    const { id } = await guild.newProject({ name: 'Only' });
    const outside = await guild.newTask();
    await guild.newTask({ project_id: id, parent_id: outside.id });
    await filesOf(guild).upload();
    const report = await importsOf(await service.guild()).run(
      await exportOf(guild, { query: `?project_id=${id}` }),
    );
    expect(report.counts).toMatchObject({ projects: 1, tasks: 1, files: 0, created: 1 });
    expect(report.problems).toEqual([{ where: 'task #2', message: expect.stringContaining('link') }]);
  });

  test('withholds a file that the scanner has blocked, and its import says so', async () => {
    const { id } = await filesOf(guild).upload('Malware', 'bad.exe');
    await service.sql(`update files set scan_status = 'INFECTED' where id = $1`, [id]);
    const archive = await exportOf(guild);
    expect(Object.values(await unpack(archive)).join()).not.toContain('Malware');
    const { problems } = await importsOf(await service.guild()).run(archive);
    expect(problems).toEqual([{ where: 'file bad.exe', message: expect.stringContaining('malware') }]);
  });

  test('brings documents and files only for somebody who may make them, and frees the bytes of the rest', async () => {
    await Promise.all([guild.newTask(), newDocument('default', 'Plan'), filesOf(guild).upload()]);
    const other = await service.guild();
    await other.close();
    const by = await other.member({ permissions: ['MANAGE_PROJECTS'] });
    const { problems } = await importsOf(other, by).run(await exportOf(guild));
    expect(problems.map(({ where }) => where)).toEqual(['document Plan', 'file hello.txt']);
    expect(await contentOf(await exportOf(other))).toMatchObject({
      tasks: [{ number: 1 }],
      documents: [],
      files: [],
    });
    await service.travel(MINUTE);
    expect(await service.sql('select from loose_objects')).toEqual([]);
  });

  test('with bad records gives problems, and the rest is imported', async () => {
    const [first, second] = [await guild.newTask({ text: 'First' }), await guild.newTask({ text: 'Second' })];
    const entries = await unpack(await exportOf(guild));
    const [one, two] = recordsIn(entries, 'tasks');
    const tasks = [
      { ...one, dependencyIds: [second.id], parentId: first.id },
      { ...two, dependencyIds: [first.id] },
      { ...two, text: 'Twin' },
      { ...two, id: 'a', priority: 'NOW' },
      { ...two, id: 'b', number: 9, deadline: 'soon' },
      { ...two, id: 'c', number: null, text: 'A \0 in it' },
    ];
    const other = await service.guild();
    const report = await importsOf(other).run(
      await repack({ ...entries, 'tasks/000001.json': JSON.stringify(tasks) }),
    );
    expect(report.problems.map(({ message }) => message)).toEqual(
      [/earlier record/, /priority/, /deadline/, /parentId/, /depend on itself/].map((cause) =>
        expect.stringMatching(cause),
      ),
    );
    expect((await tasksIn(other)).map(({ number, text }) => `${number} ${text}`)).toEqual([
      '1 First',
      '2 Second',
      '3 A \uFFFD in it',
    ]);
  });

  test('that is cut off, newer, foreign or unpacks past the limit is refused', async () => {
    const [imports, archive] = [importsOf(guild), await exportOf(guild)];
    const manifests = [{ format: 'guildhall', version: 2 }, { format: 1 }];
    const others = await Promise.all(
      manifests.map((each) => repack({ 'manifest.json': JSON.stringify(each) })),
    );
    for (const file of [archive.subarray(0, -9), gzipSync('No tar file'), ...others])
      expect(await imports.send(file)).toBeRefused('VALIDATION_FAILED', 'file');
    expect(await imports.send(archive, { project_id: 'default' })).toBeRefused(
      'VALIDATION_FAILED',
      'project_id',
    );
    const bomb = Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(2 ** 20))));
    expect(await imports.send(bomb)).toBeRefused('PAYLOAD_TOO_LARGE');
  });

  test('has a link that needs no credential, and ends with the key that asked for it or after 15 minutes', async () => {
    const { id, key } = await guild.owner.ok.post('/apikeys', { name: 'Brief' });
    const linkOf = async (by) =>
      (await by.ok.graphql('query ($id: ID!) { guild(id: $id) { export { url } } }', { id: guild.id })).guild
        .export.url;
    const [own, brief] = [await linkOf(guild.owner), await linkOf(guild.owner.with({ key }))];
    const { headers, bytes } = await service.anonymous.get(brief);
    expect(headers.get('content-disposition')).toMatch(
      /^attachment; filename="Test-guild-2027-01-15.tar.gz"/,
    );
    expect(await unpack(bytes)).toHaveProperty(['manifest.json']);

    await guild.owner.ok.delete(`/apikeys/${id}`);
    expect(await service.anonymous.get(brief)).toBeRefused('NOT_FOUND');
    expect(await service.anonymous.get(own.replace('token=', 'token=e'))).toBeRefused('NOT_FOUND');
    service.clock.time += 15 * MINUTE;
    expect(await service.anonymous.get(own)).toBeRefused('NOT_FOUND');
  });
});

describe('tasks as CSV', () => {
  const csvOf = (from, query = '') => from.owner.ok.get(`${from.path}/tasks/export?format=csv${query}`);

  test("takes the list's filters over many pages, and refuses bad ones before it begins", async () => {
    const create = Array.from({ length: 230 }, (_, n) => ({ text: `Task ${n}`, priority: n % 2 }));
    await guild.owner.ok.post(`${guild.path}/tasks/batch`, { create });
    const rows = rowsOf(await csvOf(guild, '&priority=1&order_by=created&order=desc'));
    expect(rows.map(({ Number }) => +Number)).toEqual(Array.from({ length: 115 }, (_, n) => 230 - 2 * n));
    expect(await guild.owner.get(`${guild.path}/tasks/export?due_from=soon`)).toBeRefused(
      'VALIDATION_FAILED',
      'due_from',
    );
    expect(await guild.owner.get(`${guild.path}/tasks/export?format=pdf`)).toBeRefused(
      'VALIDATION_FAILED',
      'format',
    );
  });

  test('brings back the longest external id whole', async () => {
    const external_id = 'x'.repeat(255);
    await guild.newTask({ external_id });
    const other = await service.guild();
    const { problems } = await importsOf(other).run(await csvOf(guild));
    expect(problems).toEqual([]);
    expect(await tasksIn(other)).toMatchObject([{ external_id }]);
  });

  test('keeps formulas as text, and comes back as it was', async () => {
    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: '+1, really' });
    const parent = await guild.newTask({
      text: '=HYPERLINK("x")',
      description: `@all\n${'Long. '.repeat(300)}End`,
      status: 2,
    });
    await guild.newTask({
      ...{ text: "'=Quoted", deadline: '2027-03-04', effort: 0.5, priority: 3, external_id: 'OLD-1' },
      ...{ parent_id: parent.id, label_ids: [label.id], subtasks: [{ text: '-1', done: true }] },
    });
    const csv = await csvOf(guild);
    expect(
      rowsOf(csv)
        .flatMap(Object.values)
        .filter((cell) => /^[=+@-]/.test(cell)),
    ).toEqual([]);

    const other = await service.guild();
    expect(await importsOf(other).run(csv, { project_id: 'default' })).toMatchObject({
      format: 'guildhall-csv',
      problems: [],
    });
    const unnumbered = (text) =>
      rowsOf(text).map((row) => ({ ...row, Number: 0, Parent: Boolean(row.Parent) }));
    expect(unnumbered(await csvOf(other))).toEqual(unnumbered(csv));
  });

  test('that is edited and imported where it came from updates those tasks', async () => {
    for (const text of ['Order toner', 'Pay rent']) await guild.newTask({ text });
    const edited = (await csvOf(guild)).replace('Order toner', 'Order paper');
    const { counts } = await importsOf(guild).run(edited, { project_id: 'default' });
    expect(counts).toMatchObject({ created: 0, updated: 1 });
    expect(await tasksIn(guild)).toMatchObject([
      { text: 'Order paper', version: 2 },
      { text: 'Pay rent', version: 1 },
    ]);
  });
});
