import { once } from 'node:events';
import { SMTPServer } from 'smtp-server';
import { HOUR, MINUTE } from '../../src/platform/clock';
import { MARKER, startClamd } from '../support/clamd';
import { filesOf } from '../support/files';
import { describeWith } from '../support/programs';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { healthOf } from './read-health';

const PLANS = {
  ...{ free_projects: 5, free_topics: 5, free_labels: 5, free_milestones: 5, free_storage_bytes: 1000 },
  ...{
    projects_per_seat: 0,
    topics_per_seat: 0,
    labels_per_seat: 0,
    milestones_per_seat: 0,
    storage_bytes_per_seat: 0,
  },
};
const ENV = { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' };

let txtRecords = [];
const service = useService({ env: ENV, plans: PLANS, resolveTxt: async () => txtRecords });
const newReceiver = useReceivers();
const restartWith = (env, plans) =>
  service.restart({ env: { ...ENV, ...env }, plans: { ...PLANS, ...plans } });

let guild, owner, files, path, itemOf, act, stepsOf;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
  files = filesOf(guild);
  ({ path, itemOf, act, stepsOf } = healthOf(guild));
});

const removeFile = ({ id }) => owner.ok.delete(`${guild.path}/files/${id}`);

describe('a check opens and resolves its item for', () => {
  test.each([
    ['PROJECTS', 'projects', { is_personal: false }, 1],
    ['TOPICS', 'topics', { project_id: 'default' }, 0],
    ['LABELS', 'labels', {}, 0],
    ['MILESTONES', 'projects/default/milestones', { due_date: '2027-06-30' }, 0],
  ])(
    '%s at 80 %% and, though that was acknowledged, at 100 %%',
    async (quota, collection, body, existing) => {
      const made = [];
      const fillTo = async (count) => {
        while (existing + made.length < count)
          made.push(
            await owner.ok.post(`${guild.path}/${collection}`, { name: `No. ${made.length}`, ...body }),
          );
      };
      const items = async () => [await itemOf(`${quota}_NEAR_LIMIT`), await itemOf(`${quota}_AT_LIMIT`)];

      await fillTo(3);
      expect(await items()).toEqual([undefined, undefined]);
      await fillTo(4);
      expect(await items()).toMatchObject([{ severity: 'warning', affected_count: 4 }, undefined]);
      await act('acknowledge', (await items())[0]);
      await fillTo(5);
      expect(await items()).toMatchObject([undefined, { severity: 'critical', state: 'active' }]);
      for (const { id } of made.slice(0, 2)) await owner.ok.delete(`${guild.path}/${collection}/${id}`);
      expect(await items()).toEqual([undefined, undefined]);
    },
  );

  test('storage at 80 % and at 100 %', async () => {
    const storageCodes = async () =>
      (await owner.ok.get(path)).categories
        .find(({ category }) => category === 'storage')
        ?.items.map(({ code }) => code);
    const large = await files.upload('x'.repeat(799));
    expect(await storageCodes()).toBeUndefined();
    await files.upload('x');
    expect(await storageCodes()).toEqual(['STORAGE_NEARLY_FULL']);
    await files.upload('x'.repeat(200));
    expect(await storageCodes()).toEqual(['STORAGE_FULL']);
    await removeFile(large);
    expect(await storageCodes()).toBeUndefined();
  });

  test('a domain that is not verified', async () => {
    const { id, verification } = await files.newDomain();
    expect(await itemOf('DOMAIN_UNVERIFIED')).toBeDefined();
    txtRecords = [verification.value];
    await owner.ok.post(`${files.domains}/${id}/verify`);
    expect(await itemOf('DOMAIN_UNVERIFIED')).toBeUndefined();
  });

  test("a failing webhook, but not a personal project's", async () => {
    let status = 500;
    const { url } = await newReceiver((response) => response.writeHead(status).end());
    const personal = await guild.newProject({ is_personal: true, logging_webhook_url: `${url}/personal` });
    await guild.newTask({ project_id: personal.id });
    await owner.ok.put(guild.path, { logging_webhook_url: `${url}/guild` });
    await guild.newTask();
    await service.settle();
    expect(await itemOf('WEBHOOK_FAILING')).toMatchObject({ affected_count: 1 });
    status = 204;
    await service.travel(HOUR);
    expect(await itemOf('WEBHOOK_FAILING')).toBeUndefined();
  });

  test('a coworker without a model, and then without a sponsor', async () => {
    const coworkers = `${guild.path}/virtual-coworkers`;
    const { id } = await owner.ok.post(coworkers, { name: 'Reviewer' });
    const items = async () => [
      await itemOf('COWORKER_WITHOUT_MODEL'),
      await itemOf('COWORKER_WITHOUT_SPONSOR'),
    ];
    expect(await items()).toMatchObject([{ affected_count: 1 }, undefined]);
    await restartWith({ OPENAI_BASE_URL: (await newReceiver()).url, AI_MODEL: 'model' });
    expect(await items()).toMatchObject([undefined, { affected_count: 1 }]);
    await owner.ok.put(`${coworkers}/${id}`, { name: 'Reviewer', sponsor_seat_id: owner.id });
    expect(await items()).toEqual([undefined, undefined]);
  });

  describe('mail', () => {
    let refusal;
    const smtp = new SMTPServer({
      disabledCommands: ['STARTTLS', 'AUTH'],
      disableReverseLookup: true,
      onMailFrom: (_address, _session, done) => done(refusal),
      onData: (stream, _session, done) => stream.on('end', done).resume(),
    });
    beforeAll(() => once(smtp.listen(0, '127.0.0.1'), 'listening'));
    afterAll(() => smtp.close());

    test('that is not set up, and then fails', async () => {
      expect(await itemOf('MAIL_NOT_CONFIGURED')).toBeDefined();
      await restartWith({ SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}` });
      expect(await itemOf('MAIL_NOT_CONFIGURED')).toBeUndefined();

      refusal = Object.assign(new Error('Try later'), { responseCode: 451 });
      await owner.ok.post(`${guild.path}/invitations`, { email: 'invited@example.test' });
      await service.settle();
      expect(await itemOf('MAIL_FAILING')).toMatchObject({ severity: 'critical' });
      refusal = undefined;
      await service.travel(HOUR);
      expect(await itemOf('MAIL_FAILING')).toBeUndefined();
    });
  });

  test("a member's key near its cap, but not a stranger's or one bound to another guild", async () => {
    const [member, stranger] = [await guild.member(), await service.user()];
    const other = await service.operator.ok.post('/guilds', { name: 'Other', owner_id: member.id });
    const bound = member.with({
      key: (await member.ok.post('/apikeys', { name: 'Bound', guild_id: other.id })).key,
    });
    await service.travel(HOUR);
    await restartWith({}, { max_hourly_usage: 20 });
    const use = (client, count) => race(count, () => client.ok.get('/me'));

    await Promise.all([use(stranger, 20), use(bound, 20), use(member, 15)]);
    expect(await itemOf('API_KEY_NEAR_LIMIT')).toBeUndefined();
    await use(member, 1);
    expect(await itemOf('API_KEY_NEAR_LIMIT')).toMatchObject({ affected_count: 1 });
    await service.travel(HOUR);
    expect(await itemOf('API_KEY_NEAR_LIMIT')).toBeUndefined();
    await restartWith({});
  });
});

describeWith('clamd', 'a scanner check opens and resolves its item for', (program) => {
  let clamd;
  beforeAll(async () => (clamd = await startClamd(program)));
  afterAll(async () => {
    await service.settle();
    await clamd.remove();
  });

  const upload = async (content) => {
    const file = await files.upload(content);
    await service.settle();
    return file;
  };

  test('a scanner that is not set up', async () => {
    expect(await itemOf('SCANNER_NOT_CONFIGURED')).toBeDefined();
    await restartWith(clamd.env);
    expect(await stepsOf('SCANNER_NOT_CONFIGURED')).toEqual(['opened', 'resolved']);
  });

  test('blocked malware, which the history leaves out', async () => {
    const file = await upload(MARKER);
    expect(await itemOf('MALWARE_BLOCKED')).toMatchObject({ severity: 'critical', affected_count: 1 });
    await removeFile(file);
    expect(await itemOf('MALWARE_BLOCKED')).toBeUndefined();
    expect(await stepsOf('MALWARE_BLOCKED')).toEqual([]);
  });

  test('a scanner that is down, and then behind', async () => {
    const items = async () => [await itemOf('SCANNER_UNREACHABLE'), await itemOf('SCANNER_BEHIND')];
    await clamd.stop();
    await upload();
    await service.travel(11 * MINUTE);
    expect(await items()).toMatchObject([{ severity: 'critical' }, undefined]);
    await clamd.start();
    expect(await items()).toMatchObject([undefined, { affected_count: 1 }]);
    await service.travel(MINUTE);
    expect(await items()).toEqual([undefined, undefined]);
  });

  test('a scan that failed', async () => {
    await clamd.stop();
    await clamd.configure({ StreamMaxLength: 100 });
    await clamd.start();
    await upload('x'.repeat(500));
    expect(await itemOf('SCANS_FAILED')).toMatchObject({ affected_count: 1 });

    await clamd.stop();
    await clamd.configure({});
    await clamd.start();
    await owner.ok.post(`${guild.path}/ticket-attachment-scan-queue/retry`);
    await service.settle();
    expect(await itemOf('SCANS_FAILED')).toBeUndefined();
  });
});
