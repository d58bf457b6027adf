import { gzipSync } from 'node:zlib';
import { DAY } from '../../src/platform/clock';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const taskCount = async () => (await owner.ok.get(guild.tasks)).tasks.length;

describe('a refusal', () => {
  test('names every bad field by its REST name, with what would be right', async () => {
    const { body } = await owner.post(guild.tasks, { text: 7, priority: 9, watchers_user_ids: [1] });
    expect(body).toEqual({
      statusCode: 400,
      code: 'VALIDATION_FAILED',
      message: expect.stringContaining('text must be a string.'),
      details: [
        { field: 'text', message: 'must be a string' },
        { field: 'priority', message: 'must be one of 0 low, 1 normal, 2 high, 3 urgent' },
        { field: 'watchers_user_ids.0', message: expect.stringContaining('lost digits') },
      ],
    });
  });

  test('is a 404 for an unknown route, a malformed id, and a record under another parent', async () => {
    const task = await guild.newTask();
    const other = await guild.newProject();
    for (const path of [
      '/nothing',
      `${guild.tasks}/42`,
      `${guild.tasks}/%ff`,
      `${guild.tasksOf(other.id)}/${task.id}`,
    ])
      expect(await owner.get(path)).toBeRefused('NOT_FOUND');
    expect(await owner.delete(`${guild.tasksOf(other.id)}/${task.id}`)).toBeRefused('NOT_FOUND');
    expect((await owner.get(`${guild.tasks}/42`)).body.message).toBe('There is no such task here.');
    expect((await owner.get(guild.tasksOf(42))).body.message).toBe('There is no such project here.');
  });

  test('names a bad page size or cursor', async () => {
    for (const query of [
      'limit=0',
      'limit=101',
      'limit=1.5',
      'limit=ten',
      'limit=1&limit=2',
      'after_cursor=',
      'after_cursor=abc',
    ])
      expect(await owner.get(`${guild.path}/projects?${query}`)).toBeRefused(
        'VALIDATION_FAILED',
        query.split('=')[0],
      );
  });
});

describe('a body', () => {
  const post = (body, type) => owner.post(guild.tasks, body, { 'content-type': type });

  test('may come with a charset, a byte-order mark and a trailing slash', async () => {
    const json = '{"text": "Größe"}';
    for (const [bytes, type] of [
      [Buffer.from(`\ufeff${json}`), 'Application/JSON; charset=UTF-8'],
      [Buffer.from(json, 'latin1'), 'application/json; charset="iso-8859-1"'],
      [Buffer.from(`\ufeff${json}`, 'utf16le'), 'application/json;charset=utf-16'],
    ])
      expect((await post(bytes, type)).body.text).toBe('Größe');
    expect((await owner.post(`${guild.tasks}/`, json)).status).toBe(201);
  });

  test('may be absent under a JSON content type', async () => {
    const path = `${guild.tasks}/${(await guild.newTask()).id}`;
    const headers = { 'content-type': 'application/json' };
    expect((await owner.get(path, undefined, headers)).status).toBe(200);
    expect((await owner.delete(path, undefined, headers)).status).toBe(204);
  });

  test('that is not a JSON object in its charset is refused with the cause', async () => {
    for (const body of ['{"text": "Task"', '[]', 'null', Buffer.from('{"text": "Größe"}', 'latin1')])
      expect(await post(body, 'application/json')).toBeRefused('VALIDATION_FAILED', 'body');
    expect(await post('text=Task', 'application/x-www-form-urlencoded')).toBeRefused(
      'UNSUPPORTED_MEDIA_TYPE',
    );
    const zipped = { 'content-type': 'application/json', 'content-encoding': 'gzip' };
    expect(await owner.post(guild.tasks, gzipSync('{}'), zipped)).toBeRefused('UNSUPPORTED_MEDIA_TYPE');
  });

  test('may be 2 MB and no more', async () => {
    const padded = (bytes) => '{"text": "Task"}'.padEnd(bytes);
    expect((await owner.post(guild.tasks, padded(2 * 1024 * 1024))).status).toBe(201);
    expect(await owner.post(guild.tasks, padded(2 * 1024 * 1024 + 1))).toBeRefused('PAYLOAD_TOO_LARGE');
  });
});

test('a size limit counts characters and items, and holds to the last one', async () => {
  const text = (length) => '😀'.repeat(length);
  const list = (length) => Array.from({ length }, (_, index) => `Item ${index}`);
  const comments = `${guild.tasks}/${(await guild.newTask()).id}/comments`;
  const projects = `${guild.path}/projects`;
  for (const [path, field, max, make] of [
    [projects, 'name', 200, text],
    [projects, 'columns', 50, list],
    [guild.tasks, 'text', 2000, text],
    [guild.tasks, 'description', 50_000, text],
    [guild.tasks, 'subtasks', 500, list],
    [comments, 'text', 10_000, text],
  ]) {
    const post = (length) =>
      owner.post(path, { name: 'Name', text: 'Text', is_personal: false, [field]: make(length) });
    expect((await post(max)).status).toBeLessThan(300);
    const refusal = await post(max + 1);
    expect(refusal).toBeRefused('VALIDATION_FAILED', field);
    expect(refusal.body.message).toContain(String(max));
  }
  expect(await owner.post(guild.tasks, { text: 'Task', label_ids: list(501) })).toBeRefused(
    'VALIDATION_FAILED',
    'label_ids',
  );
  expect(await owner.put(guild.tasks, { task_ids: list(10_001) })).toBeRefused(
    'VALIDATION_FAILED',
    'task_ids',
  );
});

describe('a time', () => {
  const stored = async (deadline, by) => (await guild.newTask({ deadline }, by)).deadline;
  const setGuild = (settings) => owner.ok.put(guild.path, settings);

  test('is read in each accepted spelling, and a date stays a date', async () => {
    await setGuild({ timezone: 'Europe/Berlin' });
    const spellings = {
      '2027-03-04T15:30:00Z': '2027-03-04T15:30:00.000Z',
      '2027-03-04t15:30:00.123456z': '2027-03-04T15:30:00.123Z',
      '2027-03-04 15:30+05:45': '2027-03-04T09:45:00.000Z',
      '2027-03-04T23:30:00-0800': '2027-03-05T07:30:00.000Z',
      '2027-03-04T15:30': '2027-03-04T14:30:00.000Z',
      '2027/07/04 15:30': '2027-07-04T13:30:00.000Z',
      '04.03.2027 15:30:15': '2027-03-04T14:30:15.000Z',
      '2028-02-29': '2028-02-29',
      '2027/03/04': '2027-03-04',
      '4.3.2027': '2027-03-04',
    };
    const read = {};
    for (const spelling of Object.keys(spellings)) read[spelling] = await stored(spelling);
    expect(read).toEqual(spellings);
  });

  test('that is ambiguous or unreal is refused with the accepted forms', async () => {
    for (const deadline of [
      '03/04/2027',
      '2027-02-30',
      '2027-03-04T25:00',
      '2027-03-04T10:00+24:00',
      '2027-03',
      'tomorrow',
      '9999-12-31',
      '1000-01-01T00:00+01:00',
    ]) {
      const answer = await owner.post(guild.tasks, { text: 'Task', deadline });
      expect(answer).toBeRefused('VALIDATION_FAILED', 'deadline');
      expect(answer.body.message).toContain('04.03.2027');
    }
  });

  test('that a clock change skips moves forward, and one that it repeats means the first', async () => {
    for (const [timezone, local, instant] of [
      ['Europe/Berlin', '2027-03-28 02:30', '2027-03-28T01:30:00.000Z'],
      ['Europe/Berlin', '2027-10-31 02:30', '2027-10-31T00:30:00.000Z'],
      ['America/New_York', '2027-03-14 02:30', '2027-03-14T07:30:00.000Z'],
      ['America/New_York', '2027-11-07 01:30', '2027-11-07T05:30:00.000Z'],
      ['Australia/Lord_Howe', '2027-04-04 01:45', '2027-04-03T14:45:00.000Z'],
    ]) {
      await setGuild({ timezone });
      expect(await stored(local)).toBe(instant);
    }
  });

  test("without an offset is in the member's zone only while the guild allows those", async () => {
    const member = await guild.member();
    await member.ok.put(`${guild.path}/members/${member.id}`, { timezone: 'Asia/Kolkata' });
    expect(await stored('2027-03-04 12:00', member)).toBe('2027-03-04T12:00:00.000Z');
    await setGuild({ user_timezones: true });
    expect(await stored('2027-03-04 12:00', member)).toBe('2027-03-04T06:30:00.000Z');
    expect(await stored('2027-03-04 12:00', owner)).toBe('2027-03-04T12:00:00.000Z');
  });

  test("that is a plain date falls due at that day's end in the guild's zone, also after the zone changes", async () => {
    await stored('2027-03-28');
    const query = 'query ($id: ID!) { guild(id: $id) { taskByNumber(number: 1) { dueAt } } }';
    const dueAt = async () => (await owner.ok.graphql(query, { id: guild.id })).guild.taskByNumber.dueAt;
    expect(await dueAt()).toBe('2027-03-28T23:59:59.999Z');
    await setGuild({ timezone: 'Europe/Berlin' });
    expect(await dueAt()).toBe('2027-03-28T21:59:59.999Z');
  });
});

describe('an Idempotency-Key', () => {
  const key = { 'idempotency-key': 'retry-1' };
  const create = (body = { text: 'Once' }, by = owner) => by.post(guild.tasks, body, key);

  test('gives racing repeats one effect and one answer', async () => {
    const answers = await race(10, () => create());
    expect(answers.map(({ status, body }) => [status, body])).toEqual(Array(10).fill([201, answers[0].body]));
    expect(await taskCount()).toBe(1);
  });

  test('gives the first answer again after the record has changed or gone, for 24 hours', async () => {
    const first = (await create()).body;
    const remove = () =>
      owner.delete(`${guild.tasks}/${first.id}`, undefined, { 'idempotency-key': 'retry-2' });
    await owner.ok.post(`${guild.tasks}/${first.id}/comments`, { text: 'Noted.' });
    expect((await create()).body).toEqual(first);
    expect([(await remove()).status, (await remove()).status]).toEqual([204, 204]);

    await service.travel(DAY - 1);
    expect((await create()).body).toEqual(first);
    await service.travel(1);
    expect((await create()).body.number).toBe(2);
  });

  test.each([
    ['the first release', `fingerprint = 'of its own document', answer = '{"taskCreate":{"old":true}}'`],
    ['a release with another document', `answer = '["other",{"taskCreate":{"old":true}}]'`],
  ])('that %s stored gives the first record after an upgrade', async (_, asStored) => {
    const first = (await create()).body;
    await service.sql(`update idempotency_keys set ${asStored} where guild_id = $1`, [guild.id]);
    expect((await create()).body).toEqual(first);
    expect(await owner.post(`${guild.path}/labels`, { name: 'bug' }, key)).toBeRefused(
      'IDEMPOTENCY_KEY_REUSED',
    );
    expect(await taskCount()).toBe(1);
  });

  test("is refused for another request, and is each caller's own", async () => {
    await create();
    expect(await create({ text: 'Other' })).toBeRefused('IDEMPOTENCY_KEY_REUSED');
    expect(await owner.post(`${guild.path}/labels`, { name: 'bug' }, key)).toBeRefused(
      'IDEMPOTENCY_KEY_REUSED',
    );
    expect((await create(undefined, await guild.member())).body.number).toBe(2);
  });

  test('is not used up by a refusal, and replays nothing to a caller who has lost the right', async () => {
    const member = await guild.member();
    expect(await create({ text: ' ' }, member)).toBeRefused('VALIDATION_FAILED');
    expect((await create(undefined, member)).status).toBe(201);
    await guild.close();
    expect(await create(undefined, member)).toBeRefused('MISSING_PERMISSION');
  });

  test('replays no task to a caller who can no longer see it', async () => {
    const member = await guild.member();
    const path = `${guild.tasks}/${(await guild.newTask()).id}`;
    await member.ok.put(path, {}, key);
    await guild.close();
    expect(await member.put(path, {}, key)).toBeRefused('MISSING_PERMISSION');
  });

  test('never replays a secret', async () => {
    const answers = await race(3, () => owner.post('/apikeys', { name: 'Script' }, key));
    const [made, ...repeats] = answers.toSorted((a, b) => a.status - b.status);
    for (const repeat of repeats) expect(repeat).toBeRefused('IDEMPOTENCY_KEY_REUSED');
    expect((await owner.ok.get('/apikeys')).api_keys).toHaveLength(2);
    expect(JSON.stringify(await service.sql('select * from idempotency_keys'))).not.toContain(made.body.key);
  });

  test('covers one mutation field in GraphQL', async () => {
    const field = `taskCreate(guildId: "${guild.id}", projectId: "default", input: { text: "Once" }) { number }`;
    const twice = await owner.graphql(`mutation { a: ${field} ... { b: ${field} } }`, {}, key);
    expect(twice).toBeRefused('VALIDATION_FAILED', 'Idempotency-Key');
    const results = await race(3, () => owner.ok.graphql(`mutation { ${field} }`, {}, key));
    expect(results).toEqual(Array(3).fill({ taskCreate: { number: 1 } }));
    expect(await taskCount()).toBe(1);
  });
});

test('a read carries an ETag, which holds until the answer changes', async () => {
  for (const [path, change] of [
    [guild.tasks, () => guild.newTask()],
    [`${guild.path}/members`, () => guild.member()],
  ]) {
    const headers = { 'if-none-match': (await owner.get(path)).headers.get('etag') };
    expect(await owner.get(path, undefined, headers)).toMatchObject({ status: 304, body: '' });
    await change();
    expect((await owner.get(path, undefined, headers)).status).toBe(200);
  }
});

describe('CORS', () => {
  const origin = 'https://board.example';
  const allowed = async (from) =>
    (await owner.get('/me', undefined, { origin: from })).headers.get('access-control-allow-origin');

  test('lets any origin call with a bearer token, and none with cookies', async () => {
    for (const path of [guild.tasks, `${service.url}/graphql`]) {
      const { status, headers } = await service.anonymous.request('OPTIONS', path, undefined, {
        origin,
        'access-control-request-method': 'PUT',
        'access-control-request-headers': 'authorization,idempotency-key',
      });
      expect([status, headers.get('access-control-allow-origin')]).toEqual([204, origin]);
      expect(headers.get('access-control-allow-headers')).toBe('authorization,idempotency-key');
      expect(headers.has('access-control-allow-credentials')).toBe(false);
    }
    const { headers } = await service.anonymous.get('/me', undefined, { origin });
    expect(headers.get('access-control-expose-headers')).toMatch(/ETag.*Retry-After/);
  });

  test('is narrowed by CORS_ORIGINS', async () => {
    await service.restart({ env: { CORS_ORIGINS: origin } });
    expect([await allowed(origin), await allowed('https://other.example')]).toEqual([origin, null]);
  });
});
