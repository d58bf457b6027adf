import { randomBytes, randomUUID } from 'node:crypto';
import dns from 'node:dns';
import { once } from 'node:events';
import fs, { readdir } from 'node:fs/promises';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { dirname } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock';
import { whileBackingUp } from '../../src/platform/database/backup-lock';
import { createStore } from '../../src/platform/files/store';
import { Client } from '../support/client';
import { freePorts } from '../support/daemon';
import { filesOf, formWith } from '../support/files';
import { newGuild } from '../support/guild';
import { serve } from '../support/process';
import { describeOnPostgres, describeWith } from '../support/programs';
import { startS3 } from '../support/s3';
import { OPERATOR_KEY, TestService, useService } from '../support/service';
import { emptyStorage } from '../support/storage';
import { race, until } from '../support/waiting';
import { beginUpload, keysOnDisk, partStart } from './raw-upload';

const MB = 1024 * 1024;
const LIMIT = 6 * MB;
const QUOTA = 10 * MB;
const options = (env = {}) => ({
  env: { MAX_UPLOAD_BYTES: String(LIMIT), ...env },
  plans: { free_storage_bytes: QUOTA, storage_bytes_per_seat: 0 },
});

function behavesAsAStore(service, keys) {
  let guild, files, task, before;
  const orphanKeys = async () => (await service.sql('select key from loose_objects')).map(({ key }) => key);
  const newKeys = async () => (await keys()).filter((key) => !before.includes(key)).sort();

  async function expectNothingLeft() {
    expect((await files.usage()).total_bytes).toBe(0);
    expect(await newKeys()).toEqual([]);
    expect(await orphanKeys()).toEqual([]);
  }

  beforeEach(async () => {
    guild = await service.guild();
    files = filesOf(guild);
    task = await guild.newTask();
    before = await keys();
  });

  test.each([0, 1, 70_000, LIMIT])('gives back a file of %i bytes exactly', async (size) => {
    const content = randomBytes(size);
    const file = await files.onTask(task, content, 'data.bin', 'application/octet-stream');
    expect(file.size).toBe(size);
    expect(await newKeys()).toEqual([file.id]);
    expect((await guild.owner.get(file.url)).bytes.equals(content)).toBe(true);
  });

  test('keeps a name in any script, in the list and in filename*', async () => {
    const { url } = await files.onTask(task, 'Hello', '中文.txt');
    expect((await guild.owner.ok.get(`${guild.tasks}/${task.id}`)).attachments[0].name).toBe('中文.txt');
    expect((await guild.owner.get(url)).headers.get('content-disposition')).toBe(
      `attachment; filename="__.txt"; filename*=UTF-8''%E4%B8%AD%E6%96%87.txt`,
    );
  });

  test('serves one range, and the whole file for a header that it cannot honour', async () => {
    const { url, id } = await files.upload('0123456789');
    const cases = [
      [{ range: 'bytes=2-4' }, 206, '234', 'bytes 2-4/10'],
      [{ range: 'bytes=7-' }, 206, '789', 'bytes 7-9/10'],
      [{ range: 'bytes=-2' }, 206, '89', 'bytes 8-9/10'],
      [{ range: 'bytes=8-99', 'if-range': `"${id}"` }, 206, '89', 'bytes 8-9/10'],
      [{ range: 'bytes=10-' }, 416, '', 'bytes */10'],
      [{ range: 'bytes=-99' }, 200, '0123456789', null],
      [{ range: 'bytes=0-1,5-6' }, 200, '0123456789', null],
      [{ range: 'lines=1-2' }, 200, '0123456789', null],
      [{ range: 'bytes=2-4', 'if-range': '"another"' }, 200, '0123456789', null],
      [{ 'if-none-match': `"${id}"` }, 304, '', null],
    ];
    for (const [sent, ...expected] of cases) {
      const { status, body, headers } = await guild.owner.get(url, undefined, sent);
      expect([sent, status, body, headers.get('content-range')]).toEqual([sent, ...expected]);
    }
    const head = await guild.owner.request('HEAD', url);
    expect([head.status, head.headers.get('content-length')]).toEqual([200, '10']);
  });

  test('refuses a file that claims 1 byte and sends twice the limit, and keeps nothing', async () => {
    const upload = beginUpload(
      guild.owner,
      files.taskUrl(task),
      partStart(undefined, 'Content-Length: 1\r\n'),
    );
    upload.write(Buffer.alloc(2 * LIMIT));
    expect(await upload.finish()).toBeRefused('PAYLOAD_TOO_LARGE');
    await expectNothingLeft();
  });

  test.each([LIMIT + 1, 3 * LIMIT])('refuses an announced file of %i bytes', async (size) => {
    expect(await guild.owner.post(files.taskUrl(task), formWith(Buffer.alloc(size)))).toBeRefused(
      'PAYLOAD_TOO_LARGE',
    );
    await expectNothingLeft();
  });

  test('keeps nothing of an upload that its client aborts', async () => {
    const upload = beginUpload(guild.owner, files.taskUrl(task));
    upload.write(Buffer.alloc(MB));
    await until(async () => (await orphanKeys()).length === 1);
    upload.abort();
    await until(async () => (await orphanKeys()).length === 0);
    await expectNothingLeft();
  });

  test('keeps nothing when the task is deleted during the upload', async () => {
    const upload = beginUpload(guild.owner, files.taskUrl(task));
    upload.write(Buffer.alloc(MB));
    await until(async () => (await orphanKeys()).length === 1);
    await guild.owner.ok.delete(`${guild.tasks}/${task.id}`);
    expect(await upload.finish()).toBeRefused('NOT_FOUND');
    await expectNothingLeft();
  });

  test('lets the sweep spare an upload under way, and refuses one that takes hours', async () => {
    for (const [ms, status] of [
      [HOUR, 201],
      [DAY, 400],
    ]) {
      const upload = beginUpload(guild.owner, files.taskUrl(task));
      upload.write('begun');
      await until(async () => (await orphanKeys()).length === 1);
      await service.travel(ms);
      upload.write(' and ended');
      expect((await upload.finish()).status).toBe(status);
    }
    const { attachments } = await guild.owner.ok.get(`${guild.tasks}/${task.id}`);
    expect(await newKeys()).toEqual(attachments.map(({ id }) => id));
    expect(await guild.owner.ok.get(attachments[0].url)).toBe('begun and ended');
  });

  test('holds the quota under racing uploads, to the byte', async () => {
    const send = (size) => guild.owner.post(files.taskUrl(task), formWith(Buffer.alloc(size)));
    const answers = await race(6, () => send(3 * MB));
    expect(answers.map(({ body }) => body.code ?? 'stored').sort()).toEqual([
      ...Array(3).fill('QUOTA_EXCEEDED'),
      ...Array(3).fill('stored'),
    ]);
    expect(await send(MB + 1)).toBeRefused('QUOTA_EXCEEDED');
    expect((await send(MB)).status).toBe(201);
    expect((await files.usage()).total_bytes).toBe(QUOTA);
    expect(await newKeys()).toHaveLength(4);
  });

  test('stores a repeated upload once, and refuses its key for other bytes', async () => {
    const send = (text) =>
      guild.owner.post(files.taskUrl(task), formWith(text), { 'idempotency-key': task.id });
    const [first, ...repeats] = await race(3, () => send('Once'));
    expect(first.status).toBe(201);
    for (const repeat of repeats) expect(repeat.body).toEqual(first.body);
    expect(await send('Else')).toBeRefused('IDEMPOTENCY_KEY_REUSED');
    expect(await newKeys()).toEqual([first.body.id]);
  });

  test('frees the bytes of a deleted file, task, ticket, folder, domain, project and guild', async () => {
    const project = await guild.newProject();
    const [ticket, folder, domain] = [
      await files.newTicket(),
      await files.newFolder(),
      await files.newDomain(),
    ];
    const single = await files.onTask(task);
    const steps = [
      [single.url, single],
      [`${guild.tasks}/${task.id}`, await files.onTask(task)],
      [`${guild.path}/projects/default/tickets/${ticket.id}`, await files.onTicket(ticket)],
      [
        `${guild.path}/files/folder/${folder.id}`,
        await files.inFolder(await files.newFolder({ parent_id: folder.id })),
      ],
      [`${files.domains}/${domain.id}`, await files.asLogo(domain)],
      [
        `${guild.path}/projects/${project.id}`,
        await files.onTask(await guild.newTask({ project_id: project.id })),
        await files.onTicket(await files.newTicket(project.id)),
      ],
      [guild.path, await files.upload(), await files.onTask(await guild.newTask())],
    ];
    while (steps.length > 0) {
      const [target] = steps.shift();
      await guild.owner.ok.delete(target, { confirm_name: guild.name });
      const left = steps.flatMap(([, ...held]) => held.map(({ id }) => id)).sort();
      await service.travel(MINUTE);
      expect([target, await newKeys()]).toEqual([target, left]);
    }
    expect(await orphanKeys()).toEqual([]);
  });

  test('answers 404 for a file whose bytes are missing', async () => {
    const { id, url } = await files.upload();
    await service.services.store.remove(id);
    expect(await guild.owner.get(url)).toBeRefused('NOT_FOUND');
  });
}

describe('on disk', () => {
  const service = useService(options());
  const keys = () => keysOnDisk(service.storage.env.DATA_DIR);
  behavesAsAStore(service, keys);

  test('a file is flushed, with its name, before its row commits', async () => {
    const guild = await service.guild();
    const { open } = fs;
    const rowsAtSync = [];
    const writeFile = jest.spyOn(fs, 'writeFile');
    jest.spyOn(fs, 'open').mockImplementation(async (...args) => {
      const handle = await open(...args);
      const sync = handle.sync.bind(handle);
      return Object.assign(handle, {
        async sync() {
          await sync();
          rowsAtSync.push([
            args[0],
            await service.sql('select id from files where guild_id = $1', [guild.id]),
          ]);
        },
      });
    });
    const written = writeFile.mock.calls;
    const { id } = await filesOf(guild)
      .upload()
      .finally(() => jest.restoreAllMocks());

    const [file, , { flush }] = written.find(([name]) => name.endsWith(id));
    expect(flush).toBe(true);
    expect(rowsAtSync).toContainEqual([dirname(file), []]);
  });

  describeOnPostgres('during a backup', () => {
    test('the bytes of a deleted file stay until it ends', async () => {
      const guild = await service.guild();
      const { id } = await filesOf(guild).upload();
      const session = await service.services.db.pool.connect();
      await whileBackingUp({ send: (text) => session.query(text) }, async () => {
        await guild.owner.ok.delete(`${guild.path}/files/${id}`);
        await service.travel(MINUTE);
        expect(await keys()).toContain(id);
      }).finally(() => session.release());
      await service.travel(MINUTE);
      expect(await keys()).not.toContain(id);
    });
  });
});

test('a process killed during an upload keeps what it acknowledged, and after the sweep nothing else', async () => {
  const service = Object.assign(new TestService(), { storage: await emptyStorage() });
  const { DATA_DIR } = service.storage.env;
  const doomed = await serve({ ...service.storage.env, BOOTSTRAP_API_KEY: OPERATOR_KEY });
  try {
    const guild = await newGuild(new Client(doomed, { key: OPERATOR_KEY }));
    const kept = await filesOf(guild).upload('Acknowledged');
    beginUpload(guild.owner, `${doomed.url}/consumer/v1${guild.path}/files/upload`).write(Buffer.alloc(MB));
    await until(async () => (await keysOnDisk(DATA_DIR)).length === 2);
    await doomed.stop('SIGKILL');

    service.clock.time = Date.now();
    await service.start();
    const owner = guild.owner.with({ server: service });
    expect((await filesOf(guild, owner).usage()).total_bytes).toBe(kept.size);
    expect(await owner.ok.get(`${guild.path}/files/${kept.id}/content`)).toBe('Acknowledged');
    await service.travel(4 * HOUR);
    expect(await keysOnDisk(DATA_DIR)).toEqual([kept.id]);
  } finally {
    await doomed.stop('SIGKILL');
    await service.stop();
  }
});

describeWith('weed', 'on S3', (weed) => {
  let s3;
  beforeAll(async () => (s3 = await startS3(weed)));
  afterAll(() => s3?.remove());
  const service = useService(() => options(s3.env));
  behavesAsAStore(service, () => s3.keys());

  test('leaves nothing of an upload on the local disk', async () => {
    await filesOf(await service.guild()).upload();
    expect(
      (await readdir(service.storage.env.DATA_DIR)).filter((name) => /^(upload|files)/.test(name)),
    ).toEqual([]);
  });

  test('sends an upload again when its connection to the store breaks', async () => {
    let connections = 0;
    const relay = createServer((near) => {
      if (++connections === 1) return void near.once('data', () => near.resetAndDestroy());
      pipeline(near, connect(new URL(s3.env.S3_ENDPOINT).port, '127.0.0.1'), near, () => {});
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    const S3_ENDPOINT = `http://127.0.0.1:${relay.address().port}`;
    const store = createStore({ ...service.services.settings, S3_ENDPOINT });
    const [key, content] = [randomUUID(), randomBytes(200_000)];
    try {
      await store.put(key, Readable.from([content]));
      expect((await buffer(await store.open(key))).equals(content)).toBe(true);
      expect(connections).toBeGreaterThan(1);
    } finally {
      await store.close();
      relay.close();
    }
  });

  test('takes NoSuchKey, and no other refusal, as the end of a deletion', async () => {
    const strict = createHttpServer(({ url }, response) => {
      const code = url.includes('missing') ? 'NoSuchKey' : 'NoSuchBucket';
      response.writeHead(404).end(`<Error><Code>${code}</Code></Error>`);
    });
    await once(strict.listen(0, '127.0.0.1'), 'listening');
    const S3_ENDPOINT = `http://127.0.0.1:${strict.address().port}`;
    const store = createStore({ ...service.services.settings, S3_ENDPOINT });
    try {
      await expect(store.remove('missing')).resolves.toBeUndefined();
      await expect(store.remove('other')).rejects.toMatchObject({ name: 'NoSuchBucket' });
    } finally {
      await store.close();
      strict.close();
    }
  });

  test('says at the start that its bucket is missing, and nothing if it is there', async () => {
    const warnings = () => service.logs.filter(({ msg }) => msg.includes('S3_BUCKET'));
    expect(warnings()).toEqual([]);
    await service.restart(options({ ...s3.env, S3_BUCKET: 'mistyped' }));
    expect(warnings()).toMatchObject([{ msg: expect.stringMatching(/"mistyped" .* does not exist/) }]);
    await service.restart(options(s3.env));
  });

  test('names the bucket in the host with S3_FORCE_PATH_STYLE=false', async () => {
    const asked = [];
    const store = createHttpServer((request, response) => {
      asked.push(`${request.method} ${request.headers.host.split(':')[0]}${request.url.split('?')[0]}`);
      request.resume().on('end', () => response.end());
    });
    await once(store.listen(0, '127.0.0.1'), 'listening');
    const { lookup } = dns;
    jest.spyOn(dns, 'lookup').mockImplementation((_host, ...rest) => lookup('127.0.0.1', ...rest));
    try {
      const S3_ENDPOINT = `http://localhost:${store.address().port}`;
      await service.restart(options({ ...s3.env, S3_ENDPOINT, S3_FORCE_PATH_STYLE: 'false' }));
      const { id } = await filesOf(await service.guild()).upload();
      expect(asked).toContain(`PUT guildhall.localhost/${id}`);
    } finally {
      await service.restart(options(s3.env));
      jest.restoreAllMocks();
      store.close();
    }
  });

  test('answers 503 while the store is away, and frees deleted files once it is back', async () => {
    const guild = await service.guild();
    const files = filesOf(guild);
    const [kept, deleted] = [await files.upload(), await files.upload()];
    const [closedPort] = await freePorts(1);
    await service.restart(options({ ...s3.env, S3_ENDPOINT: `http://127.0.0.1:${closedPort}` }));

    const refused = await guild.owner.post(`${guild.path}/files/upload`, formWith());
    expect(refused).toBeRefused('UNAVAILABLE');
    expect(refused.headers.get('retry-after')).toBeTruthy();
    expect(await guild.owner.get(kept.url)).toBeRefused('UNAVAILABLE');
    await guild.owner.ok.delete(`${guild.path}/files/${deleted.id}`);
    await service.travel(MINUTE);
    expect((await files.usage()).total_bytes).toBe(kept.size);

    await service.restart(options(s3.env));
    await service.travel(MINUTE);
    expect(await guild.owner.ok.get(kept.url)).toBe('Hello');
    expect(await s3.keys()).not.toContain(deleted.id);
    expect(await service.sql('select key from loose_objects')).toEqual([]);
  });
});
