import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { MINUTE } from '../../src/platform/clock';
import { filesOf, formWith } from '../support/files';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { FORM_END, FORM_TYPE, partStart } from './raw-upload';

const service = useService();

let guild, files, task, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
  files = filesOf(guild);
  task = await guild.newTask();
});

const readTask = () => owner.ok.get(`${guild.tasks}/${task.id}`);

describe('task attachments', () => {
  test('appear on the task and in its history, oldest first, without raising its version', async () => {
    expect(task.attachments).toEqual([]);
    const first = await files.onTask(task, 'Hello', 'a.txt');
    const second = await files.onTask(task, 'Hello again', 'b.txt');
    expect(first).toEqual({
      id: first.id,
      name: 'a.txt',
      size: 5,
      content_type: 'text/plain',
      url: `${files.taskUrl(task)}/${first.id}`,
      uploader_id: owner.id,
      created_at: service.now,
      scan_status: 'unscanned',
    });
    expect((await owner.ok.get(guild.tasks)).tasks[0].attachments).toEqual([first, second]);

    expect((await owner.delete(first.url)).status).toBe(204);
    expect(await owner.get(first.url)).toBeRefused('NOT_FOUND');
    const { attachments, version, history } = await readTask();
    expect([attachments, version]).toEqual([[second], 1]);
    expect(history.slice(-2)).toMatchObject([
      { type: 'attachment.created', changes: { name: { to: 'b.txt' } } },
      { type: 'attachment.deleted', changes: { name: { from: 'a.txt' } } },
    ]);
  });

  test('are all kept when uploads race, and deleted once when deletions do', async () => {
    const [{ url }] = await race(8, () => files.onTask(task));
    const statuses = (await race(3, () => owner.delete(url))).map(({ status }) => status);
    expect(statuses.sort()).toEqual([204, 404, 404]);
    expect((await readTask()).attachments).toHaveLength(7);
    expect(await service.sql('select attachment_count as n from tasks where id = $1', [task.id])).toEqual([
      { n: 7 },
    ]);
  });

  test('cost a list no statement without any, and one for all of its tasks', async () => {
    const send = jest.spyOn(service.services.db, 'send');
    async function readsOfFiles() {
      send.mockClear();
      await owner.ok.get(guild.tasks);
      return send.mock.calls.filter(
        ([query]) => /from "files"/.test(query.text ?? query) && JSON.stringify(query).includes(guild.id),
      ).length;
    }
    await owner.ok.delete((await files.onTask(task)).url);
    expect(await readsOfFiles()).toBe(0);
    await race(3, async () => files.onTask(await guild.newTask()));
    expect(await readsOfFiles()).toBe(1);
    send.mockRestore();
  });

  test('stop at 500 on a task', async () => {
    const { id } = await files.onTask(task);
    await service.sql(
      `insert into files select (jsonb_populate_record(f, jsonb_build_object('id', gen_random_uuid()))).*
       from files f, generate_series(2, 500) where f.id = $1`,
      [id],
    );
    expect(await owner.post(files.taskUrl(task), formWith())).toBeRefused('VALIDATION_FAILED', 'file');
    expect((await readTask()).attachments).toHaveLength(500);
  });

  test('take a paid seat to upload, but not to download or delete; cloud files take none', async () => {
    const member = await guild.member({ preset: 'manager' });
    await owner.ok.put(`${guild.path}/members/${member.id}`, { seat: 'none' });
    for (const url of [files.taskUrl(task), files.ticketUrl(await files.newTicket())])
      expect(await member.post(url, formWith())).toBeRefused('PREMIUM_SEAT_REQUIRED');
    const { url } = await files.onTask(task);
    expect(await member.ok.get(url)).toBe('Hello');
    await member.ok.delete(url);
    expect((await filesOf(guild, member).upload()).size).toBe(5);
  });

  test('are found only under their own guild, task and source', async () => {
    const other = await service.guild();
    const foreign = await filesOf(other).onTask(await other.newTask());
    const [neighbours, cloud] = [await files.onTask(await guild.newTask()), await files.upload()];
    for (const id of [foreign.id, neighbours.id, cloud.id, 'nonsense']) {
      expect(await owner.get(`${files.taskUrl(task)}/${id}`)).toBeRefused('NOT_FOUND');
      expect(await owner.delete(`${files.taskUrl(task)}/${id}`)).toBeRefused('NOT_FOUND');
    }
    expect(await owner.get(`${guild.path}/files/${neighbours.id}/content`)).toBeRefused('NOT_FOUND');
    expect(
      await service.anonymous.get(`${service.url}/cdn/pages/assets/${guild.id}/${cloud.id}`),
    ).toBeRefused('NOT_FOUND');
    expect(await other.owner.ok.get(foreign.url)).toBe('Hello');
  });

  test('follow their task out of sight, in downloads and in the stream', async () => {
    const member = await guild.member();
    const { url } = await files.onTask(task);
    const personal = await guild.newProject({ is_personal: true });
    await owner.ok.put(`${guild.tasks}/${task.id}`, { project_id: personal.id });
    expect(await member.get(url)).toBeRefused('MISSING_PERMISSION');

    const [theirs, owners] = [await member.watch(guild), await owner.watch(guild)];
    await files.onTask(task);
    await files.upload();
    expect(await owners.received(2)).toMatchObject([
      { type: 'attachment.created', projectId: personal.id, task: { id: task.id } },
      { type: 'file.created' },
    ]);
    expect(await theirs.received(1)).toMatchObject([{ type: 'file.created' }]);
  });

  test('are served so that an uploaded page or script never runs', async () => {
    const page = await owner.get((await files.onTask(task, '<script>1</script>', 'a.html', 'text/html')).url);
    expect(Object.fromEntries(page.headers)).toMatchObject({
      'content-disposition': 'attachment; filename="a.html"',
      'x-content-type-options': 'nosniff',
      'content-security-policy': "default-src 'none'; sandbox",
      'cache-control': 'private, no-cache',
    });
    const script = await owner.get((await files.onTask(task, '1', 'a.js', 'text/javascript')).url);
    expect(script.headers.get('content-type')).toBe('application/octet-stream');
  });
});

describe('the upload form', () => {
  const send = (body, headers = FORM_TYPE) => owner.post(files.taskUrl(task), Buffer.from(body), headers);
  const withName = (disposition) => `${partStart(`name="file"; ${disposition}`)}x${FORM_END}`;

  test.each([
    ['filename="../../notes.txt"', 'notes.txt'],
    ['filename="C:\\Users\\me\\notes.txt"', 'notes.txt'],
    ['filename="say %22hi%22.txt"', 'say "hi".txt'],
    ['filename="Größe 🎉.txt"', 'Größe 🎉.txt'],
    [`filename*=UTF-8''a%0D%0Ab%00.txt`, 'a  b .txt'],
  ])('reads %s as a name, never a path or a header', async (disposition, name) => {
    const { body } = await send(withName(disposition));
    expect(body.name).toBe(name);
    expect((await owner.get(body.url)).status).toBe(200);
  });

  test('ignores other fields', async () => {
    const answer = await send(`${partStart('name="note"')}x\r\n${withName('filename="a"')}`);
    expect(answer.status).toBe(201);
  });

  test.each([
    ['no file', `${partStart('name="file"')}text${FORM_END}`, 'file'],
    ['an empty body', '', 'file'],
    ['a file in another field', `${partStart('name="upload"; filename="a"')}x${FORM_END}`, 'file'],
    ['two files', `${partStart()}x\r\n${partStart()}y${FORM_END}`, 'file'],
    ['a form that breaks off', `${partStart()}half`, 'file'],
    ['a broken part header', `--edge\r\n\0\r\n\r\nx${FORM_END}`, 'file'],
    ['too many fields', `${partStart('name="a"')}x\r\n`.repeat(60) + withName('filename="a"'), 'body'],
    ['a name of 256 characters', withName(`filename="${'n'.repeat(256)}"`), 'filename'],
    ['a name that is only a path', withName('filename=".."'), 'filename'],
  ])('refuses %s', async (_, body, field) => {
    expect(await send(body)).toBeRefused('VALIDATION_FAILED', field);
    expect((await readTask()).attachments).toEqual([]);
  });

  test('refuses another type, or none with a boundary', async () => {
    expect(await owner.post(files.taskUrl(task), { file: 'x' })).toBeRefused('UNSUPPORTED_MEDIA_TYPE');
    expect(await send('x', { 'content-type': 'multipart/form-data' })).toBeRefused(
      'VALIDATION_FAILED',
      'Content-Type',
    );
  });
});

describe('through GraphQL', () => {
  const ATTACH = `mutation ($guild: ID!, $task: ID!, $file: Upload!) {
    taskAttachmentUpload(guildId: $guild, taskId: $task, file: $file) { id name size downloadUrl uploader { id } }
  }`;

  async function upload(client, { query = ATTACH, content = 'Hello', ...parts } = {}) {
    const form = new FormData();
    const variables = { guild: guild.id, task: task.id, file: null };
    form.set('operations', parts.operations ?? JSON.stringify({ query, variables }));
    form.set('map', parts.map ?? '{"0": ["variables.file"]}');
    form.set('0', new Blob([content]), '中文.txt');
    return (await client.post(`${service.url}/graphql`, form, { 'apollo-require-preflight': 'true' })).body;
  }

  test('a file is uploaded, also once the document is compiled, and downloaded by its link', async () => {
    for (let run = 0; run < 5; run++) {
      const file = (await upload(owner, { content: `Run ${run}` })).data.taskAttachmentUpload;
      expect(file).toMatchObject({ name: '中文.txt', size: 5, uploader: { id: owner.id } });
      expect(await service.anonymous.ok.get(file.downloadUrl)).toBe(`Run ${run}`);
    }
  });

  test('an upload is judged as over REST, and a refusal leaves the connection usable', async () => {
    const content = Buffer.alloc(3_000_000);
    expect(await upload(service.anonymous, { content })).toBeRefused('UNAUTHENTICATED');
    expect(await upload((await service.guild()).owner, { content })).toBeRefused('NOT_A_MEMBER');
    expect((await readTask()).attachments).toEqual([]);
  });

  test('a malformed request is refused by the part at fault', async () => {
    expect(await upload(owner, { operations: '{' })).toBeRefused('VALIDATION_FAILED', 'operations');
    for (const map of [
      '',
      '{"1": ["variables.file"]}',
      '{"0": ["query"]}',
      '{"0": ["variables.a", "variables.b"]}',
    ])
      expect(await upload(owner, { map })).toBeRefused('VALIDATION_FAILED', 'map');
    const forged = { guild: guild.id, task: task.id, file: { take: 'x' } };
    expect(await owner.graphql(ATTACH, forged)).toBeRefused('VALIDATION_FAILED');
    const query = `mutation ($guild: ID!, $file: Upload!) {
      a: fileUpload(guildId: $guild, file: $file) { id }  b: fileUpload(guildId: $guild, file: $file) { id }
    }`;
    expect(await upload(owner, { query })).toBeRefused('VALIDATION_FAILED', 'file');
  });

  test('a signed link opens its one file for 15 minutes, and is kept out of the log', async () => {
    const [file, other] = [await files.upload(), await files.upload()];
    const url = await files.signedUrl(file);
    const prolonged = url.replace(/token=\d/, 'token=9');
    for (const wrong of [
      url.replace(file.id, other.id),
      prolonged,
      url.slice(0, -1),
      url.replace(/=.*/, '='),
    ])
      expect(await service.anonymous.get(wrong)).toBeRefused('NOT_FOUND');
    await service.travel(15 * MINUTE - 1);
    expect(await service.anonymous.ok.get(url)).toBe('Hello');
    await service.travel(1);
    expect(await service.anonymous.get(url)).toBeRefused('NOT_FOUND');
    expect(JSON.stringify(service.logs)).not.toContain(url.split('.').at(-1));
  });

  test('a key that may only write gets no link to read by', async () => {
    const { id } = await files.upload();
    const { key } = await owner.ok.post('/apikeys', { name: 'Writer', scopes: ['write'] });
    const rename =
      'mutation ($g: ID!, $id: ID!) { fileUpdate(guildId: $g, id: $id, input: {}) { downloadUrl } }';
    expect(await owner.with({ key }).graphql(rename, { g: guild.id, id })).toBeRefused('INSUFFICIENT_SCOPE');
  });
});

describe('CDN_URL', () => {
  /** Asks the service on loopback, under another host name. */
  async function ask(host, path) {
    const [response] = await once(
      get(service.url + path, { headers: { host, authorization: owner.authorization } }),
      'response',
    );
    return [response.statusCode, await text(response)];
  }

  test('on a host of its own serves the CDN paths at its root, and nothing else', async () => {
    await service.restart({ env: { CDN_URL: 'https://cdn.example.test' } });
    const { url, id } = await files.onTask(task);
    const path = `/tasks/attachments/${guild.id}/${task.id}/${id}`;
    expect(url).toBe(`https://cdn.example.test${path}`);
    for (const host of ['cdn.example.test', 'CDN.Example.test:443'])
      expect(await ask(host, path)).toEqual([200, 'Hello']);
    for (const other of ['/', '/consumer/v1/me', '/graphql', '/openapi.json', '/healthz', `/cdn${path}`])
      expect([other, (await ask('cdn.example.test', other))[0]]).toEqual([other, 404]);
    expect((await ask('api.example.test', '/consumer/v1/me'))[0]).toBe(200);
  });

  test.each(['/media', ''])("may be the path '%s' on the service's host", async (prefix) => {
    await service.restart({ env: { PUBLIC_URL: service.url, CDN_URL: service.url + prefix } });
    const { url } = await files.onTask(task);
    expect(url.startsWith(`${service.url}${prefix}/tasks/`)).toBe(true);
    expect(await owner.ok.get(url)).toBe('Hello');
  });
});
