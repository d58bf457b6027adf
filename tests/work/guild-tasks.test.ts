import { useService } from '../support/service';
import { race } from '../support/waiting';
import { taskCalls } from './task-calls';

const service = useService();

let guild, owner;
beforeEach(async () => ({ owner } = guild = await service.guild()));
const { pathOf, update } = taskCalls(() => guild);

const external = (id) => `${guild.path}/tasks/external/${encodeURIComponent(id)}`;

test('a task is found by id or number, wherever it has moved', async () => {
  const member = await guild.member();
  const moved = await update(await guild.newTask(), {
    project_id: (await guild.newProject({ is_personal: true })).id,
  });
  for (const name of [moved.id, '1', '%231'])
    expect(await owner.ok.get(`${guild.path}/tasks/${name}`)).toEqual(moved);
  expect(await member.get(`${guild.path}/tasks/1`)).toBeRefused('MISSING_PERMISSION');
  for (const name of ['2', '99999999999', 'nothing'])
    expect(await owner.get(`${guild.path}/tasks/${name}`)).toBeRefused('NOT_FOUND');
});

test.each([
  ['a project', () => guild.tasks],
  ['the guild', () => `${guild.path}/tasks`],
])('a crawl of %s keeps its place when the last task of a page moves or goes', async (_, list) => {
  const { created } = await owner.ok.post(`${guild.path}/tasks/batch`, {
    create: Array(12).fill({ text: 'Task' }),
  });
  const seen = new Set();
  for (let page = { has_more: true }; page.has_more;) {
    page = await owner.ok.get(
      `${list()}?limit=4${page.next_cursor ? `&after_cursor=${page.next_cursor}` : ''}`,
    );
    for (const id of page.task_ids) seen.add(id);
    if (seen.size === 4) await update(page.tasks.at(-1), { status: 2 });
    if (seen.size === 8) await owner.ok.delete(pathOf(page.tasks.at(-1)));
  }
  expect([...seen]).toEqual(created.map(({ id }) => id));
});

describe('by external id', () => {
  test('a task is made, and then changed', async () => {
    const id = 'desk/7 #ü?';
    const made = await owner.put(external(id), { text: 'Jammed', priority: 2 });
    expect(made).toMatchObject({
      status: 201,
      body: { external_id: id, project_id: guild.project.id, priority: 2 },
    });
    const project = await guild.newProject();
    const changed = await owner.put(external(id), {
      ...made.body,
      column_id: undefined,
      status: 2,
      project_id: project.id,
    });
    expect(changed).toMatchObject({
      status: 200,
      body: { id: made.body.id, text: 'Jammed', status: 2, project_id: project.id },
    });
    expect(await owner.ok.get(external(id))).toEqual(changed.body);
  });

  test('of many callers at once, one makes it', async () => {
    const answers = await race(8, (n) => owner.put(external('A'), { text: `Text ${n}` }));
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(7).fill(200), 201]);
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
  });

  test("another guild's is another task, and a hidden one is neither changed nor doubled", async () => {
    const [other, member] = [await service.guild(), await guild.member()];
    await other.newTask({ external_id: 'A' });
    const project_id = (await guild.newProject({ is_personal: true })).id;
    expect((await owner.put(external('A'), { text: 'Secret', project_id, in_bin: true })).body).toMatchObject(
      { in_bin: true },
    );
    expect(await member.put(external('A'), { text: 'Mine' })).toBeRefused('MISSING_PERMISSION');
    expect(await member.post(guild.tasks, { text: 'Mine', external_id: 'A' })).toBeRefused(
      'NAME_TAKEN',
      'external_id',
    );
  });

  test('bad input is named', async () => {
    expect(await owner.put(external('A'), { priority: 1 })).toBeRefused('VALIDATION_FAILED', 'text');
    expect(await owner.put(external('A'), { text: 'T', external_id: 'B' })).toBeRefused(
      'VALIDATION_FAILED',
      'external_id',
    );
    expect(await owner.put(external('A'.repeat(256)), { text: 'T' })).toBeRefused(
      'VALIDATION_FAILED',
      'external_id',
    );
  });

  test('a task that was deleted is not made again by a write that expects it', async () => {
    const { body, headers } = await owner.put(external('A'), { text: 'Task' });
    await owner.ok.delete(pathOf(body));
    for (const etag of [headers.get('etag'), '*'])
      expect((await owner.put(external('A'), { text: 'Task' }, { 'if-match': etag })).status).toBe(412);
  });
});

describe.each([
  ['task', async () => pathOf(await guild.newTask()), 'text'],
  [
    'document',
    async () => {
      const { id } = await owner.ok.post(`${guild.path}/documents`, {
        project_id: 'default',
        title: 'T',
        content: '',
      });
      return `${guild.path}/documents/${id}`;
    },
    'title',
  ],
])('If-Match on a %s', (_, make, field) => {
  const matching = ({ headers }) => ({ 'if-match': headers.get('etag') });

  test('holds while other records change, and the ETag of a write serves for the next', async () => {
    const path = await make();
    const read = await owner.get(path);
    await make();
    const first = await owner.put(path, { [field]: 'One' }, matching(read));
    const second = await owner.put(
      path,
      { [field]: 'Two' },
      { 'if-match': `"x", W/${first.headers.get('etag')}` },
    );
    expect([first.status, second.status]).toEqual([200, 200]);
    expect((await owner.put(path, { [field]: 'Three' }, { 'if-match': '*' })).status).toBe(200);
  });

  test('lets one of two writers through, and stops a stale deletion', async () => {
    const path = await make();
    const read = await owner.get(path);
    const answers = await race(2, (n) => owner.put(path, { [field]: `Text ${n}` }, matching(read)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 412]);
    const stale = await owner.delete(path, undefined, matching(read));
    expect(stale.body).toMatchObject({ statusCode: 412, code: 'VERSION_CONFLICT' });
    expect((await owner.put(path, {}, { 'if-match': '"made up"' })).status).toBe(412);
    expect((await owner.put(path, { expected_version: 1 })).status).toBe(409);
    expect((await owner.delete(path, undefined, matching(await owner.get(path)))).status).toBe(204);
  });

  test('leaves If-None-Match working, also from the cache', async () => {
    const path = await make();
    const etags = [await owner.get(path), await owner.get(path), await owner.get(path)].map(({ headers }) =>
      headers.get('etag'),
    );
    expect(new Set(etags).size).toBe(1);
    const unchanged = await owner.get(path, undefined, { 'if-none-match': etags[0] });
    expect([unchanged.status, unchanged.headers.get('etag')]).toEqual([304, etags[0]]);
  });
});
