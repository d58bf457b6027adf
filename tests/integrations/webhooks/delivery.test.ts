import { DAY, HOUR, MINUTE, SECOND } from '../../../src/platform/clock';
import { postJson } from '../../../src/platform/outgoing-http';
import { isAllowedHost, isPublicAddress } from '../../../src/platform/public-addresses';
import { JOBS, makeJobsDue } from '../../support/jobs';
import { describeOnPostgres } from '../../support/programs';
import { race, until } from '../../support/waiting';
import {
  answering,
  DISCORD,
  failing,
  guild,
  heard,
  hook,
  log,
  newReceiver,
  pathOf,
  secretOf,
  service,
  SLACK,
  titlesAt,
  verify,
} from './hooks';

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

  test('is asked again by one waiting webhook after another, and not by all of them each second', async () => {
    const held = [];
    const slow = await newReceiver((response) => held.push(response));
    await race(13, (index) => guild.newProject({ logging_webhook_url: `${slow.url}/${index}` }));
    // Three are under way, so the last of the others has nine before it.
    const last = `select from ${JOBS} where key like 'webhook %' and payload ->> 'guildId' = $1
                    and run_at - updated_at = interval '1.9 s'`;
    await until(async () => (await service.sql(last, [guild.id])).length > 0);

    slow.answer = answering(204);
    for (const response of held) slow.answer(response);
    await until(() => service.travel(MINUTE).then(() => slow.requests.length >= 13));
    expect(new Set(slow.requests.map(({ url }) => url.pathname)).size).toBe(13);
    expect(slow.requests).toHaveLength(13);
  });

  test.each([
    { cap: 6, of: 'one guild', guilds: 1, hosts: 3, failed: false },
    { cap: 8, of: 'failing webhooks', guilds: 2, hosts: 2, failed: true },
    { cap: 16, of: 'all guilds', guilds: 3, hosts: 2, failed: false },
  ])('holds at most $cap requests of $of, and the rest wait', async ({ cap, guilds, hosts, failed }) => {
    const held = [];
    const hold = (response) => held.push(response);
    let answer = failed ? answering(500) : hold;
    const receivers = await race(hosts, () => newReceiver((response) => answer(response)));
    const owners = await race(guilds, () => service.guild());
    const total = 3 * guilds * hosts;
    await race(total, (index) =>
      owners[index % guilds].newProject({
        logging_webhook_url: `${receivers[Math.floor(index / guilds) % hosts].url}/${index}`,
      }),
    );
    if (failed) {
      await service.settle();
      answer = hold;
      service.clock.time += 5 * SECOND;
      await makeJobsDue(service, `key like 'webhook %'`);
      service.services.worker.wake();
    }
    const putOff = `select from ${JOBS}
                    where key like 'webhook %' and run_at > now() and payload ->> 'guildId' = any($1)`;
    const ids = owners.map(({ id }) => id);
    await until(async () => (await service.sql(putOff, [ids])).length + held.length === total);
    expect(held).toHaveLength(cap);

    answer = answering(204);
    for (const response of held) answer(response);
    await service.travel(MINUTE);
    expect(receivers.flatMap(({ requests }) => requests)).toHaveLength(failed ? 2 * total : total);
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

describeOnPostgres('with two nodes', () => {
  test('each change is delivered once, in order', async () => {
    const receiver = await hook();
    const peer = await service.addNode();
    // The guild's mark is held until both dispatchers wait for it, so that they go for the same changes.
    const holder = await service.services.db.pool.connect();
    try {
      await holder.query('begin');
      await holder.query('select from dispatch_marks where guild_id = $1 for update', [guild.id]);
      await race(30, (index) => guild.newTask({}, guild.owner.with({ server: index % 2 ? peer : service })));
      const waiting = `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
      await until(async () => (await service.sql(waiting)).length >= 2);
    } finally {
      await holder.query('rollback').finally(() => holder.release());
    }
    await receiver.received(30);
    await peer.settle();
    const { tasks } = await guild.owner.ok.get(`${guild.tasks}?order=asc`);
    expect((await heard(receiver)).map(({ data }) => data.entityId)).toEqual(tasks.map(({ id }) => id));
  });
});
