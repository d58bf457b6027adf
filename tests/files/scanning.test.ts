import { once } from 'node:events';
import { createServer } from 'node:net';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { HOUR, MINUTE } from '../../src/platform/clock';
import { Clamd } from '../../src/platform/files/scanner';
import { MARKER, SIGNATURE, startClamd } from '../support/clamd';
import { filesOf, PNG } from '../support/files';
import { removeJobs } from '../support/jobs';
import { describeWith } from '../support/programs';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';

const MB = 1024 * 1024;

test.each(["stream: Can't allocate memory ERROR", 'stream: NOT OK', 'UNKNOWN COMMAND'])(
  'a scanner that answers "%s" has given no verdict',
  async (answer) => {
    const server = createServer((socket) =>
      socket
        .on('error', () => {})
        .resume()
        .write(`${answer}\0`),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const scanning = new Clamd(`127.0.0.1:${server.address().port}`).scan(
      Readable.from([Buffer.from('Hello')]),
    );
    await expect(scanning.finally(() => server.close())).rejects.toThrow(`clamd answered: ${answer}`);
  },
);

describeWith('clamd', 'virus scanning', (program) => {
  let clamd;
  beforeAll(async () => (clamd = await startClamd(program)));
  afterAll(() => clamd?.remove());
  const service = useService(() => ({ env: clamd.env }));

  let guild, files, owner;
  beforeEach(async () => {
    guild = await service.guild();
    ({ owner } = guild);
    files = filesOf(guild);
  });
  afterEach(() => jest.restoreAllMocks());

  const queuePath = () => `${guild.path}/ticket-attachment-scan-queue`;
  const queue = () => owner.ok.get(queuePath());
  const statusOf = async ({ id }) => (await owner.ok.get(`${guild.path}/files/${id}`)).scan_status;
  const exportAs = (format, by = owner) => by.post(`${guild.path}/malware-remediation/export`, { format });

  async function restartClamd(options) {
    await clamd.stop();
    await clamd.configure(options);
    await clamd.start();
  }

  test('an upload is pending, then clean, which is a change that cached reads show', async () => {
    const task = await guild.newTask();
    const stream = await owner.watch(guild);
    const attachment = await files.onTask(task);
    expect(attachment.scan_status).toBe('pending');
    expect(await owner.ok.get(attachment.url)).toBe('Hello');
    const { attachments, history } = await owner.ok.get(`${guild.tasks}/${task.id}`);
    expect(attachments[0].scan_status).toBe('clean');
    expect(history.at(-1).changes).toEqual({ scan_status: { from: 'pending', to: 'clean' } });
    expect((await stream.received(2))[1]).toMatchObject({
      type: 'attachment.updated',
      actorId: null,
      task: { id: task.id },
    });
    expect(await queue()).toMatchObject({ scanner: 'ready', pending: 0, retrying: 0, failed: 0 });
  });

  test('each of many uploads at once gets its own verdict, deep in a file and in an archive too', async () => {
    const contents = [
      '',
      'Hello',
      MARKER,
      gzipSync(MARKER),
      Buffer.concat([Buffer.alloc(3 * MB, 'a'), Buffer.from(MARKER)]),
    ];
    const uploaded = await race(10, (index) => files.upload(contents[index % 5]));
    await service.travel(MINUTE);
    const expected = ['clean', 'clean', 'infected', 'infected', 'infected'];
    expect(await Promise.all(uploaded.map(statusOf))).toEqual([...expected, ...expected]);
  });

  test('an infected file cannot be fetched by any route', async () => {
    const cloud = await files.upload(MARKER);
    const logo = await files.asLogo(await files.newDomain(), Buffer.concat([PNG, Buffer.from(MARKER)]));
    const infected = [
      cloud,
      await files.onTask(await guild.newTask(), MARKER),
      await files.onTicket(await files.newTicket(), MARKER),
      logo,
      await files.inDocument(Buffer.concat([PNG, Buffer.from(MARKER)])),
    ];
    await service.settle();
    const query =
      'query ($id: ID!) { guild(id: $id) { storageUsage { sources { items { downloadUrl } } } } }';
    const { sources } = (await owner.ok.graphql(query, { id: guild.id })).guild.storageUsage;
    const urls = [...infected.map(({ url }) => url), ...sources.map(({ items }) => items[0].downloadUrl)];

    for (const url of urls) {
      for (const headers of [{}, { range: 'bytes=0-3' }, { 'if-none-match': '*' }])
        expect(await owner.get(url, undefined, headers)).toBeRefused('MALWARE_BLOCKED');
      expect((await owner.request('HEAD', url)).status).toBe(403);
    }
    const download =
      'query ($g: ID!, $id: ID!) { download(guildId: $g, source: CLOUD_FILE, id: $id) { downloadUrl } }';
    expect(await owner.graphql(download, { g: guild.id, id: cloud.id })).toBeRefused('MALWARE_BLOCKED');
    await owner.ok.put(`${guild.path}/files/${cloud.id}`, { name: 'harmless.txt', scan_status: 'clean' });
    expect(await owner.ok.post(`${queuePath()}/retry`)).toEqual({ requeued: 0 });
    expect(await owner.get(cloud.url)).toBeRefused('MALWARE_BLOCKED');
  });

  test('the malware report lists what the caller may see, until it is deleted', async () => {
    await filesOf(await service.guild()).upload(MARKER);
    const member = await guild.member();
    const personal = await guild.newProject({ is_personal: true }, member);
    await filesOf(guild, member).onTask(
      await guild.newTask({ project_id: personal.id }, member),
      MARKER,
      'private.txt',
    );
    const { id } = await files.upload(MARKER, 'invoice.txt');
    await files.upload();
    await service.settle();

    const report = await owner.ok.get(`${guild.path}/malware-remediation`);
    const facts = {
      name: 'invoice.txt',
      size: MARKER.length,
      signature: SIGNATURE,
      detected_at: service.now,
      uploader_id: owner.id,
    };
    expect(report).toEqual({ incidents: [{ id, source: 'cloud_file', ...facts }], restricted_count: 1 });
    const download = await exportAs('JSON');
    expect(download.body).toEqual(report);
    expect(download.headers.get('content-disposition')).toBe('attachment; filename="malware-incidents.json"');

    await owner.ok.post(`${guild.path}/storage-usage/cleanup`, { items: report.incidents });
    expect(await owner.ok.get(`${guild.path}/malware-remediation`)).toEqual({
      incidents: [],
      restricted_count: 1,
    });
  });

  test('the CSV export keeps names as text', async () => {
    const header = '\ufeffid,source,name,size,signature,detected_at,uploader_id\r\n';
    expect((await exportAs('csv')).body).toBe(header);
    const cells = { '=1+1': "'=1+1", '+1': "'+1", '-1': "'-1", '@a': "'@a", 'a,"b" 中': '"a,""b"" 中"' };
    const rows = [];
    for (const [name, cell] of Object.entries(cells)) {
      const { id } = await files.upload(MARKER, name);
      rows.unshift(`${id},cloud_file,${cell},${MARKER.length},${SIGNATURE},${service.now},${owner.id}\r\n`);
    }
    await service.settle();
    const { body, headers } = await exportAs('csv');
    expect(body).toBe(header + rows.join(''));
    expect(headers.get('content-type')).toBe('text/csv; charset=utf-8');
    expect(await exportAs('xml')).toBeRefused('VALIDATION_FAILED', 'format');
  });

  test('a download waits for a scan that is under way, but not for ever', async () => {
    const { scanner } = service.services;
    const scan = scanner.scan.bind(scanner);
    let proceed;
    const held = new Promise((resolve) => (proceed = resolve));
    jest.spyOn(scanner, 'scan').mockImplementation((...args) => held.then(() => scan(...args)));
    const { url } = await files.upload();

    const realNow = performance.now.bind(performance);
    const hurried = jest.spyOn(performance, 'now').mockImplementation(() => realNow() * 100);
    expect(await owner.get(url)).toBeRefused('SCAN_PENDING');
    hurried.mockRestore();

    const { statementsSent } = service.services.db;
    const waiting = owner.get(url);
    await until(() => service.services.db.statementsSent > statementsSent + 4);
    proceed();
    expect((await waiting).body).toBe('Hello');
  });

  test('with the scanner down uploads wait, however long and across a restart, and are scanned when it returns', async () => {
    await clamd.stop();
    const since = service.now;
    const [good, bad] = [await files.upload(), await files.upload(MARKER)];
    await files.onTicket(await files.newTicket());
    await filesOf(await service.guild()).upload();
    for (let round = 0; round < 8; round++) await service.travel(6 * HOUR);
    await service.restart();

    const refused = await owner.get(good.url);
    expect(refused).toBeRefused('SCAN_PENDING');
    expect(refused.headers.get('retry-after')).toBe('15');
    const waiting = (count) => ({ pending: count, retrying: count, failed: 0 });
    expect(await queue()).toEqual({
      scanner: 'unreachable',
      ...waiting(3),
      oldest_pending_at: since,
      by_source: {
        cloud_file: waiting(2),
        task_attachment: waiting(0),
        ticket_attachment: waiting(1),
        page_asset: waiting(0),
        document_image: waiting(0),
      },
    });

    await service.settle();
    await clamd.start();
    await service.travel(MINUTE);
    expect([await statusOf(good), await statusOf(bad)]).toEqual(['clean', 'infected']);
    expect(await queue()).toMatchObject({ scanner: 'ready', pending: 0 });
  });

  test.each(['MaxFileSize', 'StreamMaxLength'])(
    'a file past %s fails, and is scanned on a retry once that is raised',
    async (limit) => {
      await restartClamd({ [limit]: '1M' });
      const file = await files.upload(Buffer.alloc(3 * MB, 'a'));
      await service.settle();
      expect(await owner.get(file.url)).toBeRefused('SCAN_FAILED');
      expect(await queue()).toMatchObject({ pending: 0, failed: 1 });
      expect((await owner.ok.get(`${guild.path}/malware-remediation`)).incidents).toEqual([]);

      await restartClamd({});
      expect(await owner.ok.post(`${queuePath()}/retry`)).toEqual({ requeued: 1 });
      await service.settle();
      expect(await statusOf(file)).toBe('clean');
    },
  );

  test('a scan that keeps going wrong is tried five times, and never counts as clean', async () => {
    const scan = jest.spyOn(service.services.scanner, 'scan').mockRejectedValue(new Error('No verdict'));
    const file = await files.upload();
    await service.settle();
    expect(await queue()).toMatchObject({ pending: 1, retrying: 1 });
    for (let round = 0; round < 6; round++) await service.travel(HOUR);
    expect([await statusOf(file), scan.mock.calls.length]).toEqual(['failed', 5]);
  });

  test('a file whose job is lost is still scanned', async () => {
    jest.spyOn(service.services.scanner, 'isReady').mockRejectedValue(new Error('The job dies'));
    const file = await files.upload();
    await service.settle();
    await removeJobs(service);
    jest.restoreAllMocks();
    await service.travel(5 * MINUTE);
    expect(await statusOf(file)).toBe('clean');
  });

  test('files are unscanned while no scanner is set up, and scanned once one appears, over TCP', async () => {
    jest.spyOn(Clamd.prototype, 'isReady').mockResolvedValue(false);
    const stranded = await files.upload();
    await service.restart({ env: {} });
    jest.restoreAllMocks();
    const bad = await files.upload(MARKER);
    await service.travel(5 * MINUTE);
    expect([await statusOf(stranded), await statusOf(bad)]).toEqual(['unscanned', 'unscanned']);
    expect(await queue()).toMatchObject({ scanner: 'not_configured', pending: 0 });
    const link = await files.signedUrl(bad);
    expect(await service.anonymous.ok.get(link)).toBe(MARKER);

    await service.restart({ env: { CLAMD_ADDRESS: clamd.tcpAddress } });
    await service.settle();
    expect([await statusOf(stranded), await statusOf(bad)]).toEqual(['clean', 'infected']);
    expect(await service.anonymous.get(link)).toBeRefused('MALWARE_BLOCKED');
  });
});
