import { addJob } from '../../src/platform/jobs/queue';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';
import { scrape } from './metrics';
import { rawSocket, requestHead } from './sockets';

const service = useService({ connectionLimits: { headersMs: 2000, bodySpanMs: 2000, stalledMs: 3000 } });
const at = (path) => `${service.url}${path}`;

describe('health and logs', () => {
  test.each(['/healthz', '/readyz'])('%s needs no credential', async (path) => {
    expect(await service.anonymous.get(at(path))).toMatchObject({ status: 200, body: { status: 'ok' } });
  });

  test('a request is logged under the id in its answer, with its route and its user', async () => {
    const { owner, path } = await service.guild();
    const requestId = (await owner.get(`${path}/labels`)).headers.get('x-request-id');
    expect(await until(() => service.logs.find((line) => line.requestId === requestId))).toMatchObject({
      method: 'GET',
      route: '/consumer/v1/guilds/{guildId}/labels',
      status: 200,
      userId: owner.id,
    });
  });

  test("a proxy's request id is kept, unless it is not a plain token", async () => {
    const idFor = async (given) =>
      (await service.anonymous.get(at('/healthz'), undefined, { 'x-request-id': given })).headers.get(
        'x-request-id',
      );
    expect(await idFor('edge-42')).toBe('edge-42');
    expect(await idFor('a "b"')).toMatch(/^[\da-f-]{36}$/);
  });

  test('no key, password or token reaches the log or the metrics, from a header, path, query or body', async () => {
    const password = 'a password that is not to be logged';
    const user = await service.user({ password });
    const { url } = await service.operator.ok.post(`/users/${user.id}/sign-in-link`);
    await user.ok.get(`/apikeys/${user.key}/usage`);
    await user.get(`/nowhere/${user.key}?token=${user.key}`);
    await user.put('/me', `{"password": "${password}`);
    await user.graphql(`{ viewer(password: "${password}") { id } }`);
    await service.anonymous.get(url);

    const { text } = await scrape(service.operator);
    for (const secret of [password, user.key, service.operator.key, url.split('/').at(-1)])
      expect(JSON.stringify(service.logs) + text).not.toContain(secret);
  });
});

describe('metrics', () => {
  test("they need an operator's key", async () => {
    const { key } = await service.operator.ok.post('/apikeys', { name: 'Reader', scopes: ['read'] });
    expect(await service.anonymous.get(at('/metrics'))).toBeRefused('UNAUTHENTICATED');
    expect(await (await service.user()).get(at('/metrics'))).toBeRefused('MISSING_PERMISSION');
    expect(await service.operator.with({ key }).get(at('/metrics'))).toBeRefused('INSUFFICIENT_SCOPE');
  });

  test('requests are counted and timed by route and by operation', async () => {
    const { owner, path } = await service.guild();
    await race(3, () => owner.ok.get(`${path}/teams`));
    await service.anonymous.get(`${path}/teams`);
    await owner.ok.post(at('/graphql'), { query: 'query Named { viewer { id } }', operationName: 'Named' });

    const sum = await scrape(service.operator);
    const route = '/consumer/v1/guilds/{guildId}/teams';
    expect(sum('guildhall_http_requests_total', { route, status: 200 })).toBe(3);
    expect(sum('guildhall_http_requests_total', { route, status: 401 })).toBe(1);
    expect(sum('guildhall_http_request_duration_seconds_count', { route })).toBe(4);
    expect(sum('guildhall_http_requests_total', { route: '/graphql', operation: 'Named' })).toBe(1);
    expect(sum('guildhall_database_connections_max')).toBe(service.services.db.pool.options.max);
    expect(sum('guildhall_database_connections')).toBeGreaterThan(0);
    expect(sum('process_resident_memory_bytes')).toBeGreaterThan(0);
  });

  test('clients cannot grow the number of series without bound', async () => {
    const named = (client, name) =>
      client.post(at('/graphql'), {
        query: `query ${name} { __typename viewer { id } }`,
        operationName: name,
      });
    await named(service.anonymous, 'Stranger');
    for (let index = 0; index < 210; index++) await named(service.operator, `Made${index}`);
    await service.anonymous.get(at('/consumer/v1/made-up-path'));

    const { text } = await scrape(service.operator);
    expect(text).toContain('"Made0"');
    expect(text).not.toMatch(/Stranger|Made209|made-up-path/);
  });

  test('the queue tells its depth and its age', async () => {
    await service.settle();
    await service.services.worker.stop();
    await addJob(service.services.db, 'drop-expired', {}, { delayMs: -60_000 });
    await addJob(service.services.db, 'drop-expired', {}, { delayMs: 3_600_000 });
    const sum = await scrape(service.operator);
    await service.services.worker.start();

    expect(sum('guildhall_queue_depth')).toBe(1);
    expect(sum('guildhall_queue_age_seconds')).toBeGreaterThanOrEqual(60);
    expect(sum('guildhall_jobs', { job: 'drop-expired', state: 'scheduled' })).toBe(1);
  });

  test('subscribers are counted, and one that stops reading shows as lag', async () => {
    const guild = await service.guild();
    await guild.newTask();
    const never = new AbortController();
    const sink = { signal: never.signal, isCongested: () => true, onDrain() {}, drop() {} };
    const [{ epoch, counter }] = await service.sql('select * from guild_counters where guild_id = $1', [
      guild.id,
    ]);
    const [{ id }] = await service.sql('select id from credentials where user_id = $1', [guild.owner.id]);
    const caller = { userId: guild.owner.id, credentialId: id };
    const following = service.services.streams.follow(guild.id, {
      caller,
      epoch,
      projectId: null,
      sink,
      seq: counter,
    });
    const stream = await guild.owner.watch(guild);
    await race(2, () => guild.newTask());
    await stream.received(2);
    await service.travel(5000);

    const sum = await scrape(service.operator);
    never.abort();
    await following;
    expect(sum('guildhall_subscribers')).toBe(2);
    expect(sum('guildhall_stream_lag_changes')).toBe(2);
    expect(sum('guildhall_stream_lag_seconds')).toBe(5);
    expect((await scrape(service.operator))('guildhall_stream_lag_changes')).toBe(0);
  });
});

describe('slow clients', () => {
  const post = (length) =>
    requestHead('POST /graphql', { 'content-type': 'application/json', 'content-length': length });

  test('headers that never end and a body that trickles are refused, and a steady body is not', async () => {
    const [headless, trickling, steady] = await race(3, () => rawSocket(service));
    headless.write('GET /healthz HTTP/1.1\r\nhost: localhost\r\n');
    trickling.write(post(100_000));
    const query = JSON.stringify({ query: '{ __typename }' });
    let padding = 2_000_000;
    steady.write(post(padding + query.length));
    const drip = setInterval(() => {
      trickling.write(' ');
      steady.write(' '.repeat(11_000));
      padding -= 11_000;
    }, 200);
    await until(() => headless.closed && trickling.closed).finally(() => clearInterval(drip));
    steady.write(' '.repeat(padding) + query);
    await until(() => steady.text);

    expect(headless.text).toMatch(/^HTTP\/1.1 408/);
    expect(trickling.text).toMatch(/^HTTP\/1.1 400.*body arrived too slowly/s);
    expect(steady.text).toMatch(/^HTTP\/1.1 200/);
    steady.destroy();
  });

  test('a client that reads none of its answers is cut off', async () => {
    const socket = (await rawSocket(service)).pause();
    socket.write(requestHead('GET /docs/swagger-ui-bundle.js').repeat(30));
    await until(() => service.logs.some(({ status, method }) => status === 499 && method === 'GET'));
    socket.resume();
    await until(() => socket.closed);
    expect(socket.text.match(/HTTP\/1.1 200/g).length).toBeLessThan(30);
  });

  test('a connection may have 32 requests waiting, and no more', async () => {
    const [patient, greedy] = await race(2, () => rawSocket(service));
    patient.write(requestHead('GET /readyz').repeat(32));
    greedy.write(requestHead('GET /readyz').repeat(500));
    await until(() => greedy.closed && patient.text.match(/HTTP\/1.1 200/g)?.length === 32);
    expect(greedy.text).toBe('');
    patient.destroy();
  });
});
