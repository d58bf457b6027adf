import { Webhook as Verifier } from 'standardwebhooks';
import { systemContext, readAsSystem } from '../../src/domain/kernel/read';
import { formOf } from '../../src/domain/webhooks/forms';
import { failingWebhooks } from '../../src/domain/webhooks/webhook-log';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/platform/clock';
import { postJson } from '../../src/platform/outgoing-http';
import { isAllowedHost, isPublicAddress } from '../../src/platform/public-addresses';
import { describeOnPostgres } from '../support/programs';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';

const newReceiver = useReceivers();
const service = useService({ env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' } });

const DISCORD = '/api/webhooks/123456/the-token';
const SLACK = '/services/T0001/B0001/the-token';

let guild;
beforeEach(async () => (guild = await service.guild()));
// What a test leaves failing would be retried whenever a later one moves the clock.
afterEach(() => service.sql('delete from webhooks'));

const answering = (status, headers?, body?) => (response) => response.writeHead(status, headers).end(body);
const pathOf = (project) => (project ? `${guild.path}/projects/${project.id}` : guild.path);

/** A receiver that has heard of its own setting up, and is past any pause after that. */
async function hook({ project, path = '/hook', by = guild.owner, ...settings } = {}) {
  const receiver = await newReceiver();
  await by.ok.put(pathOf(project), { logging_webhook_url: receiver.url + path, ...settings });
  await service.settle();
  service.clock.time += SECOND;
  receiver.requests.length = 0;
  return receiver;
}

async function heard(receiver) {
  await service.settle();
  return receiver.requests.map(({ body }) => body);
}

const typesAt = async (receiver) => (await heard(receiver)).map(({ type }) => type);
const titlesAt = async (receiver) => (await heard(receiver)).map(({ data }) => data.title);
const secretOf = async (query = '', by = guild.owner) =>
  (await by.ok.get(`${guild.path}/webhook-secret${query}`)).secret;
const log = async (query = '') =>
  (await guild.owner.ok.get(`${guild.path}/webhook-deliveries${query}`)).deliveries;
const failing = async () => failingWebhooks(await readAsSystem(systemContext(service.services), guild.id));

/** The library refuses a timestamp far from the real time, so for this call that is the service's. */
function verify(secret, { text, headers }) {
  const now = jest.spyOn(Date, 'now').mockReturnValue(service.clock.time);
  try {
    return new Verifier(secret).verify(text, headers);
  } finally {
    now.mockRestore();
  }
}

describe('a signed delivery', () => {
  test("verifies with the guild's secret, and with no other", async () => {
    const receiver = await hook();
    const task = await guild.newTask({ text: 'Größe 🎉' });
    const [request] = await receiver.received(1);
    const secret = await secretOf();
    expect(verify(secret, request)).toMatchObject({
      type: 'task.created',
      timestamp: service.now,
      data: {
        guildId: guild.id,
        entityId: task.id,
        title: 'Größe 🎉',
        projectId: guild.project.id,
        actorId: guild.owner.id,
      },
    });

    const rotated = (await guild.owner.ok.post(`${guild.path}/webhook-secret`)).secret;
    const [, next] = await receiver.received(2);
    expect(await secretOf()).toBe(rotated);
    expect(verify(rotated, next).data.fields).toEqual([{ field: 'webhookSecret', withheld: true }]);
    expect(() => verify(secret, next)).toThrow(/signature/);
    guild = await service.guild();
    const foreign = await secretOf();
    expect(() => verify(foreign, request)).toThrow(/signature/);
  });

  test("of a project also verifies with a secret that the project's manager can read", async () => {
    const member = await guild.member();
    const project = await guild.newProject({ is_personal: true }, member);
    const receiver = await hook({ project, by: member });
    await guild.newTask({ project_id: project.id }, member);
    const [request] = await receiver.received(1);
    const secrets = [await secretOf(), await secretOf(`?project_id=${project.id}`, member)];
    expect(secrets.map((secret) => verify(secret, request).type)).toEqual(['task.created', 'task.created']);
    expect(secrets[0]).not.toBe(secrets[1]);
    for (const route of ['webhook-secret', 'webhook-deliveries'])
      expect(await guild.owner.get(`${guild.path}/${route}?project_id=${project.id}`)).toBeRefused(
        'MISSING_PERMISSION',
      );
    expect(await log()).toEqual([]);
  });

  test("turns a URL's user and password into a Basic login", async () => {
    const receiver = await newReceiver();
    await guild.owner.ok.put(guild.path, { logging_webhook_url: receiver.url.replace('//', '//me:p%40ss@') });
    expect((await receiver.received(1))[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });
});

describe('what a webhook hears', () => {
  test("the guild's hears of every shared project, and a project's of that project alone", async () => {
    const [shared, personal] = [await guild.newProject(), await guild.newProject({ is_personal: true })];
    const [ofShared, ofPersonal, ofGuild] = [
      await hook({ project: shared }),
      await hook({ project: personal }),
      await hook(),
    ];
    await guild.newTask({ text: 'Default' });
    await guild.newTask({ text: 'Shared', project_id: shared.id });
    await guild.newTask({ text: 'Personal', project_id: personal.id });
    await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Label' });
    await (await service.guild()).newTask({ text: 'Foreign' });
    expect(await titlesAt(ofGuild)).toEqual(['Default', 'Shared', 'Label']);
    expect(await titlesAt(ofShared)).toEqual(['Shared']);
    expect(await titlesAt(ofPersonal)).toEqual(['Personal']);

    ofGuild.requests.length = 0;
    for (const project of [personal, shared]) await guild.owner.ok.delete(pathOf(project));
    expect(await heard(ofGuild)).toMatchObject([{ type: 'project.deleted', data: { entityId: shared.id } }]);
  });

  test('a URL given with a new project works, and one shared with the guild hears each change once', async () => {
    const [ofGuild, own] = [await hook(), await newReceiver()];
    await guild.newProject({ logging_webhook_url: own.url });
    const project = await guild.newProject({ logging_webhook_url: `${ofGuild.url}/hook` });
    await guild.newTask({ project_id: project.id });
    expect(await typesAt(own)).toEqual(['project.created']);
    expect(await typesAt(ofGuild)).toEqual(['project.created', 'project.created', 'task.created']);
  });

  test.each([
    [0, ['task.created', 'task.updated', 'task.deleted', 'grant.updated']],
    [1, ['task.created', 'task.deleted']],
    [2, ['grant.updated']],
  ])('log_level %i lets through %j', async (log_level, types) => {
    const receiver = await hook({ log_level });
    const task = await guild.newTask();
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, { priority: 3 });
    await guild.owner.ok.delete(`${guild.tasks}/${task.id}`);
    await guild.close();
    expect(await typesAt(receiver)).toEqual(types);
  });

  test('whoever sets one must see what it covers, and hears of grants only if they may read them', async () => {
    const member = await guild.member({ permissions: ['MANAGE_SETTINGS'] });
    const receiver = await hook({ by: member });
    await guild.owner.ok.post(`${guild.path}/invitations`, {});
    await guild.close();
    expect(await typesAt(receiver)).toEqual(['access.changed']);
    expect((await member.put(guild.path, { logging_webhook_url: receiver.url })).body.permission).toBe(
      'VIEW_TASKS',
    );
  });

  test('events and booking links go to none', async () => {
    const receiver = await hook();
    await guild.owner.ok.post(`${guild.path}/events`, {
      title: 'Private',
      start: '2028-03-04T10:00Z',
      end: '2028-03-04T11:00Z',
    });
    await guild.owner.ok.post(`/calendar/booking-links/${guild.id}`, {
      name: 'Private',
      slot_duration_minutes: 30,
    });
    await guild.newTask();
    expect(await typesAt(receiver)).toEqual(['task.created']);
  });

  test('a project hears of a task that leaves it, but not the name of where it goes', async () => {
    const personal = await guild.newProject({ name: 'Hidden name', is_personal: true });
    const task = await guild.newTask();
    const receivers = [await hook({ path: DISCORD }), await hook({ project: guild.project, path: SLACK })];
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, { project_id: personal.id });
    for (const receiver of receivers) {
      const text = JSON.stringify((await heard(receiver)).at(-1));
      expect(text).toMatch(/updated task #1.*project changed/);
      expect(text).not.toContain('Hidden name');
    }
  });

  test('no secret is sent, listed or logged', async () => {
    const receiver = await hook({ path: '/a-secret-path' });
    const { code_host_key } = await guild.owner.ok.post(`${guild.path}/code-host-key`);
    await hook({ project: guild.project, path: '/a-secret-path' });
    expect(await typesAt(receiver)).toEqual(['guild.updated', 'project.updated']);
    expect(JSON.stringify([await heard(receiver), await log(), service.logs])).not.toMatch(
      new RegExp(`a-secret-path|${code_host_key}`),
    );
  });
});

describe('a chat service', () => {
  test.each([
    ['https://discord.com/api/webhooks/1/a', 'discord'],
    ['https://canary.discordapp.com/api/v10/webhooks/1/a', 'discord'],
    ['https://hooks.slack.com/services/T1/B1/a', 'slack'],
    ['https://notdiscord.com/api/webhooks/1/a', 'signed'],
    ['https://hooks.slack.com.example/services/T1/B1/a', 'signed'],
  ])('%s is sent the form %s', (url, form) => {
    expect(formOf(new URL(url), [])).toBe(form);
  });

  test("Discord gets text that pings and formats nothing, with wait=true and the URL's own query", async () => {
    const receiver = await hook({ path: `${DISCORD}?thread_id=7`, dateformat: 'dd.MM.yyyy' });
    const task = await guild.newTask({ text: '@everyone **now**\n# [x](y)' });
    await service.settle();
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, {
      text: 'Calm',
      deadline: '2028-03-04',
      assigned_user_ids: [guild.owner.id],
    });
    const [created, updated] = await receiver.received(2);
    expect(created.url.search).toBe('?thread_id=7&wait=true');
    expect(created.body).toMatchObject({
      content: String.raw`Owner created task #1 "\@everyone \*\*now\*\* # \[x\](y)" in ${guild.project.name}`,
      allowed_mentions: { parse: [] },
    });
    expect(updated.body.content).toContain('deadline: Sat 04.03.2028');
    expect(updated.body.content).toContain('assigned users: +Owner');
  });

  test('Discord is left alone for retry_after, and then gets a burst whole, in messages within its limit', async () => {
    const receiver = await hook({ path: DISCORD });
    receiver.answer = answering(429, {}, JSON.stringify({ retry_after: 64.57 }));
    for (let index = 0; index < 12; index++) await guild.newTask({ text: '*'.repeat(2000) });
    await service.travel(64 * SECOND);
    expect(receiver.requests.splice(0)).toHaveLength(1);
    expect(await failing()).toEqual([]);

    receiver.answer = answering(200);
    await service.travel(570);
    const contents = (await heard(receiver)).map(({ content }) => content);
    expect(contents.map(({ length }) => length <= 2000)).toEqual([true, true, true]);
    expect(contents.join().match(/#\d+/g)).toEqual(Array.from({ length: 12 }, (_, index) => `#${index + 1}`));
  });

  test('a line names people, permissions and the task that a comment is on', async () => {
    const member = await guild.member({ name: 'Reader' });
    const task = await guild.newTask();
    const receiver = await hook({ path: SLACK });
    await guild.owner.ok.put(`${guild.path}/permissions/grant`, {
      user_id: member.id,
      permission: 'MANAGE_LABELS',
    });
    await member.ok.post(`${guild.tasks}/${task.id}/comments`, { text: 'Hello' });
    await service.travel(SECOND);
    expect((await heard(receiver)).flatMap(({ text }) => text.split('\n'))).toEqual([
      'Owner changed the grants of user Reader (permissions: +MANAGE_LABELS)',
      `Reader created comment on task #1 "Task" in ${guild.project.name}`,
    ]);
  });

  test('Slack gets escaped text, at most once a second', async () => {
    const receiver = await hook({ path: SLACK });
    receiver.answer = answering(200, {}, 'ok');
    await guild.newTask({ text: '<!channel> & co' });
    await service.settle();
    await race(2, () => guild.newTask());
    expect(await heard(receiver)).toMatchObject([
      { text: expect.stringContaining('"&lt;!channel&gt; &amp; co"'), mrkdwn: false },
    ]);
    await service.travel(SECOND);
    expect((await heard(receiver))[1].text.split('\n')).toHaveLength(2);
  });
});

describe('a failed delivery', () => {
  test('is tried again after 5 seconds, signed afresh under the same id, ahead of later changes', async () => {
    const receiver = await hook();
    receiver.answer = answering(500);
    await guild.newTask({ text: 'First' });
    await guild.newTask({ text: 'Second' });
    await service.travel(4 * SECOND);
    expect(await failing()).toMatchObject([{ projectId: null, stopped: false }]);
    receiver.answer = answering(200);
    await service.travel(SECOND);

    expect(await titlesAt(receiver)).toEqual(['First', 'First', 'Second']);
    const [first, retry] = receiver.requests;
    expect(retry.headers['webhook-id']).toBe(first.headers['webhook-id']);
    expect(retry.headers['webhook-timestamp'] - first.headers['webhook-timestamp']).toBe(5);
    expect(verify(await secretOf(), retry)).toEqual(first.body);
    expect(await failing()).toEqual([]);

    const page = await guild.owner.ok.get(`${guild.path}/webhook-deliveries?limit=2`);
    expect(page.deliveries).toMatchObject([
      { attempt: 1 },
      { attempt: 2, outcome: 'delivered', status_code: 200 },
    ]);
    expect(await log(`?limit=1&after_cursor=${page.next_cursor}`)).toMatchObject([
      {
        message_id: first.headers['webhook-id'],
        type: 'task.created',
        attempt: 1,
        outcome: 'retrying',
        status_code: 500,
      },
    ]);
  });

  test('is given up after a day, and its log goes after a week', async () => {
    const receiver = await hook();
    receiver.stop();
    await guild.newTask();
    await service.travel(23 * HOUR);
    await service.travel(HOUR);
    await service.travel(HOUR);
    expect((await log()).map(({ outcome }) => outcome)).toEqual([
      'given_up',
      'retrying',
      'retrying',
      'delivered',
    ]);
    expect((await log())[0].error).toMatch(/ECONNREFUSED/);
    await service.travel(7 * DAY);
    expect(await log()).toEqual([]);
  });

  test('heeds Retry-After', async () => {
    const receiver = await hook();
    receiver.answer = answering(503, {
      'retry-after': new Date(service.clock.time + 20 * MINUTE).toUTCString(),
    });
    await guild.newTask();
    await service.travel(19 * MINUTE);
    expect(receiver.requests).toHaveLength(1);
    await service.travel(MINUTE);
    expect(receiver.requests).toHaveLength(2);
  });

  test('that the receiver refuses for its content holds up no other', async () => {
    const receiver = await hook();
    receiver.answer = (response, { body }) => response.writeHead(body.data.title === 'Bad' ? 400 : 200).end();
    for (const text of ['Bad', 'Good']) await guild.newTask({ text });
    expect(await titlesAt(receiver)).toEqual(['Bad', 'Good']);
  });

  test.each([
    ['/hook', 410],
    [DISCORD, 404],
    [DISCORD, 401],
    [SLACK, 404],
  ])('to %s with %i stops the webhook until its URL is set anew', async (path, status) => {
    const receiver = await hook({ path });
    receiver.answer = answering(status);
    await guild.newTask();
    await service.settle();
    await guild.newTask();
    await service.travel(HOUR);
    expect(receiver.requests).toHaveLength(1);
    expect(await failing()).toMatchObject([{ stopped: true }]);

    receiver.answer = answering(200);
    for (const logging_webhook_url of [null, receiver.url + path])
      await guild.owner.ok.put(guild.path, { logging_webhook_url });
    expect(await heard(receiver)).toHaveLength(2);
    expect(await failing()).toEqual([]);
  });

  test('follows no redirect', async () => {
    const [receiver, target] = [await hook(), await newReceiver()];
    receiver.answer = answering(307, { location: target.url });
    await guild.newTask();
    expect(await heard(target)).toEqual([]);
    expect((await log())[0]).toMatchObject({
      status_code: 307,
      outcome: 'retrying',
      error: 'Redirects are not followed.',
    });
  });
});

describe('a slow receiver', () => {
  test("with more URLs than the worker has lanes delays neither its own guild's other webhook nor anyone's mail", async () => {
    const held = [];
    const [quick, slow] = [await hook(), await newReceiver((response) => held.push(response))];
    await race(34, (index) => guild.newProject({ logging_webhook_url: `${slow.url}/${index}` }));
    await quick.received(34);
    await service.anonymous.ok.post('/sign-in-links', { email: 'nobody@example.com' });
    await until(
      async () =>
        (await service.sql(`select from graphile_worker.jobs where task_identifier = 'mail-sign-in-link'`))
          .length === 0,
    );
    expect(held).toHaveLength(3);

    await service.sql('delete from webhooks');
    for (const response of held) response.end();
  });

  test('is timed out, and an endless reply is cut off', async () => {
    const silent = await newReceiver(() => undefined);
    const endless = await newReceiver((response) => response.writeHead(200).write('x'.repeat(100_000)));
    const post = ({ url }, options?) => postJson({ url: new URL(url), body: '{}' }, ['127.0.0.1'], options);
    expect(await post(silent, { timeoutMs: 50 })).toEqual({ error: 'The receiver did not answer in time.' });
    expect(await post(endless)).toMatchObject({ status: 200, body: 'x'.repeat(4096) });
  });
});

describe('the guard on private addresses', () => {
  test('knows private, special and embedded addresses from public ones', () => {
    const notPublic =
      `0.0.0.0 127.0.0.1 127.255.0.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1
      198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1
      ::127.0.0.1 64:ff9b::a00:1 2002:7f00:1:: 2001::1 nonsense`.split(/\s+/);
    const isPublic = '1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:1.1.1.1 64:ff9b::101:101'.split(
      ' ',
    );
    expect([...notPublic, ...isPublic].filter(isPublicAddress)).toEqual(isPublic);
  });

  test.each([
    ['http://Relay.LAN/a', 'relay.lan', true],
    ['http://relay.lan/a', 'RELAY.lan:80', true],
    ['http://relay.lan:81/a', 'relay.lan:80', false],
    ['http://a.relay.lan/', 'relay.lan', false],
    ['http://relay.lan@other.lan/', 'relay.lan', false],
    ['http://[fd00::1]:81/', 'fd00::1', true],
  ])('%s on the list %s: %s', (url, entry, allowed) => {
    expect(isAllowedHost(new URL(url), [entry])).toBe(allowed);
  });

  test('opens no connection to a host that is not listed, by address or by a name that resolves to it', async () => {
    const receiver = await newReceiver();
    const connected = jest.fn();
    receiver.server.on('connection', connected);
    const post = (origin, allowed = []) =>
      postJson({ url: new URL(`${origin}:${receiver.port}`), body: '{}' }, allowed);
    expect(await post('https://localhost')).toEqual({ error: 'The host has only private addresses.' });
    for (const host of ['127.0.0.1', '0x7f.1', '[::ffff:127.0.0.1]'])
      expect(await post(`https://${host}`)).toEqual({ error: 'The URL cannot name a private address.' });
    expect(await post('http://localhost')).toEqual({ error: 'The URL must begin with https://.' });
    expect(connected).not.toHaveBeenCalled();
    expect(await post('http://localhost', ['localhost'])).toMatchObject({ status: 204 });
  });

  test('refuses such a URL when it is set, and stops using one whose host has left the list', async () => {
    const receiver = await hook();
    await service.restart({ env: {} });
    for (const host of ['127.0.0.1', 'localhost'])
      for (const path of [guild.path, pathOf(guild.project)]) {
        const answer = await guild.owner.put(path, {
          logging_webhook_url: `https://${host}:${receiver.port}`,
        });
        expect(answer).toBeRefused('VALIDATION_FAILED', 'logging_webhook_url');
      }
    await guild.newTask();
    expect(await heard(receiver)).toEqual([]);
    expect((await log())[0].error).toMatch(/private address/);
    await service.restart({ env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' } });
  });
});

describe("a code host's push", () => {
  const newKey = async () => (await guild.owner.ok.post(`${guild.path}/code-host-key`)).url;
  const commit = (id, message) => ({
    id,
    message,
    url: `https://code.example/commit/${id}`,
    author: { name: 'Author', email: 'author@example.com' },
    added: [],
  });
  const notesOn = async (task) =>
    (await guild.owner.ok.get(`${guild.tasksOf(task.project_id)}/${task.id}`)).history.filter(
      ({ type }) => type === 'task.committed',
    );

  test.each([
    ['GitHub', (commits) => ({ ref: 'refs/heads/main', commits, head_commit: commits.at(-1) })],
    ["GitHub's form", (commits) => new URLSearchParams({ payload: JSON.stringify({ commits }) })],
    ['GitLab', (commits) => ({ object_kind: 'push', project_id: 15, total_commits_count: 2, commits })],
  ])('from %s notes each commit once in each task that it names', async (_, event) => {
    const [url, one, two] = [await newKey(), await guild.newTask(), await guild.newTask()];
    const stream = await guild.owner.watch(guild);
    const commits = [
      commit('a1', 'Fix #1 (#1)\n\nSee also #2, #99.'),
      commit('b2', 'Not other/repo#1, &#1;, #1a or #10000000001'),
    ];
    const answers = await race(3, () => service.anonymous.ok.post(url, event(commits)));
    expect(answers.map(({ noted }) => noted).sort()).toEqual([0, 0, 2]);
    expect((await notesOn(one)).map(({ changes }) => changes)).toMatchObject([
      {
        commit: { to: 'a1' },
        message: { to: 'Fix #1 (#1)' },
        url: { to: commits[0].url },
        author: { to: 'Author' },
      },
    ]);
    expect((await stream.received(2)).map(({ task }) => task.id)).toEqual([one.id, two.id]);
  });

  test("reaches no personal project and no other guild's task, and keeps no link that is not a web link", async () => {
    const personal = await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id });
    const shared = await guild.newTask();
    const other = await service.guild();
    await race(3, () => other.newTask());
    const commits = [{ ...commit('a1', '#1 #2 #3'), url: 'javascript:alert(1)' }];
    expect(await service.anonymous.ok.post(await newKey(), { commits })).toEqual({ noted: 1 });
    expect(await notesOn(personal)).toEqual([]);
    expect((await notesOn(shared))[0].changes).not.toHaveProperty('url');
  });

  test('acknowledges a ping, names what is wrong with a bad event, and needs the present key', async () => {
    const [old, url] = [await newKey(), await newKey()];
    const ping = { zen: 'Keep it simple.', hook_id: 1 };
    expect(url).toContain((await guild.owner.ok.get(guild.path)).code_host_key);
    expect(await service.anonymous.ok.post(url, ping)).toEqual({ noted: 0 });
    expect(await service.anonymous.post(url, { commits: [{ id: 'a1' }] })).toBeRefused(
      'VALIDATION_FAILED',
      'commits.0.message',
    );
    expect(await service.anonymous.post(url, new URLSearchParams({ payload: '{' }))).toBeRefused(
      'VALIDATION_FAILED',
      'payload',
    );
    expect(await service.anonymous.post(old, ping)).toBeRefused('NOT_FOUND');
    await guild.owner.ok.delete(`${guild.path}/code-host-key`);
    expect(await service.anonymous.post(url, ping)).toBeRefused('NOT_FOUND');
  });
});

describeOnPostgres('with two nodes', () => {
  test('each change is delivered once, in order', async () => {
    const receiver = await hook();
    const peer = await service.addNode();
    await race(30, (index) => guild.newTask({}, guild.owner.with({ server: index % 2 ? peer : service })));
    await receiver.received(30);
    await peer.settle();
    const { tasks } = await guild.owner.ok.get(`${guild.tasks}?order=asc`);
    expect((await heard(receiver)).map(({ data }) => data.entityId)).toEqual(tasks.map(({ id }) => id));
  });
});
