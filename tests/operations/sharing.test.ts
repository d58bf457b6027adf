import { Client } from 'pg';
import { inBackground } from '../../src/platform/database/database';
import { Turns } from '../../src/platform/database/turns';
import { describeOnPostgres } from '../support/programs';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';

/** One request that counts the guild's tasks under as many filters. */
function countsOf({ id, owner }, count) {
  const field = (n) => `c${n}: tasks(filter: { text: "word${n}" }) { totalCount }`;
  return owner.graphql(
    `{ guild(id: "${id}") { ${Array.from({ length: count }, (_, n) => field(n)).join(' ')} } }`,
  );
}

const readiness = async (service) => (await service.anonymous.get(`${service.url}/readyz`)).status;

/** Keeps the guild's writers waiting until the result is called. */
function holdWrites(service, guild) {
  let release;
  void service.services.writers.run(guild.id, () => new Promise((resolve) => (release = resolve)));
  return release;
}

describe('on a single connection', () => {
  const service = useService({ env: { DATABASE_POOL_SIZE: '1' } });
  const sleeps = (party) => race(60, () => service.services.db.send('select pg_sleep(0.02)', party));

  test('a guild is served in the middle of another’s 250 counts, and those are all answered', async () => {
    const [busy, other] = [await service.guild(), await service.guild()];
    await race(20, () => busy.newTask({ text: `word7 ${'filler '.repeat(280)}` }));
    const slow = sleeps(busy.id);
    const send = jest.spyOn(service.services.db, 'send');
    const hasAskedFor = (word) => send.mock.calls.some(([{ values }]) => String(values).includes(word));
    const counting = countsOf(busy, 250);
    await until(() => hasAskedFor('word0'));

    const task = await other.newTask();
    expect((await other.owner.ok.get(other.tasks)).task_ids).toEqual([task.id]);
    expect(hasAskedFor('word249')).toBe(false);
    const { data } = await counting;
    expect(hasAskedFor('word249')).toBe(true);
    send.mockRestore();
    expect([data.guild.c7, data.guild.c249]).toEqual([{ totalCount: 20 }, { totalCount: 0 }]);
    await slow;
  });

  test('work that belongs to no guild does not keep a guild waiting', async () => {
    const guild = await service.guild();
    const slow = sleeps();
    await guild.newTask();
    expect(service.services.db.waiting).toBeGreaterThan(10);
    await slow;
  });

  test('/readyz answers while the connection is taken', async () => {
    expect(await service.services.db.transaction(() => readiness(service))).toBe(200);
  });
});

describe('waiting writes', () => {
  const service = useService();
  const CREATE = `mutation ($guildId: ID!, $input: TaskCreateInput!) {
    taskCreate(guildId: $guildId, projectId: "default", input: $input) { id }
  }`;
  // The padding is held with the request, though nothing reads it.
  const padding = 'я'.repeat(900_000);

  async function overSocket(client, variables) {
    const stream = client.subscribe(variables, CREATE);
    const [result] = await stream.received(1).catch(() => [stream.end]);
    return result ?? {};
  }

  test.each([
    ['REST', (client, guild) => client.post(guild.tasks, { text: 'Task', padding })],
    [
      'GraphQL',
      (client, guild) => client.graphql(CREATE, { guildId: guild.id, input: { text: 'Task' }, padding }),
    ],
    [
      'a WebSocket',
      (client, guild) => overSocket(client, { guildId: guild.id, input: { text: 'Task' }, padding }),
    ],
  ])(
    'over %s are bounded by their bytes for the whole guild, and leave room for another',
    async (_, post) => {
      const [busy, other] = [await service.guild(), await service.guild()];
      const members = [busy.owner, await busy.member()];
      const release = holdWrites(service, busy);
      const refusals = [];
      const posts = await race(16, (index) => ({
        answer: post(members[index % 2], busy).then(
          (answer) => (answer.errors || answer.status >= 400) && refusals.push(answer),
        ),
      }));
      await until(() => refusals.length >= 3);
      await post(other.owner, other);
      expect((await other.owner.ok.get(other.tasks)).tasks).toHaveLength(1);

      release();
      await Promise.all(posts.map(({ answer }) => answer));
      for (const { errors, body, headers } of refusals) {
        expect(errors?.[0].extensions ?? body).toMatchObject({ code: 'RATE_LIMITED' });
        expect(errors?.[0].extensions.retryAfter ?? Number(headers.get('retry-after'))).toBe(2);
      }
      await post(busy.owner, busy);
      expect((await busy.owner.ok.get(busy.tasks)).tasks).toHaveLength(14);
    },
  );

  test('are refused, and not made, once they have waited for DATABASE_WAIT_MS', async () => {
    const guild = await service.guild();
    await service.restart({ env: { DATABASE_WAIT_MS: '50' } });
    const release = holdWrites(service, guild);
    const run = jest.spyOn(service.services.writers, 'run');
    const posting = guild.owner.post(guild.tasks, { text: 'Late' });
    await until(() => run.mock.calls.some(([id]) => id === guild.id));
    await service.sql('select pg_sleep(0.06)');
    release();
    expect(await posting).toBeRefused('RATE_LIMITED');
    expect(await service.sql('select from tasks where guild_id = $1', [guild.id])).toEqual([]);
  });
});

describeOnPostgres('on a pool', () => {
  const service = useService({ role: 'api' });

  /** Every statement on tasks hangs while `work` runs. */
  async function withTasksLocked(work) {
    const locker = new Client(service.storage.env.DATABASE_URL);
    await locker.connect();
    await locker.query('begin; lock table tasks');
    return work().finally(() => locker.end());
  }

  test('a guild may take all but a fifth, which serves the others', async () => {
    const [busy, other] = [await service.guild(), await service.guild()];
    const { counting } = await withTasksLocked(async () => {
      const counting = race(30, () => countsOf(busy, 1));
      await until(() => service.services.db.waiting === 30 - 8);
      const { id } = await other.owner.ok.post(`${other.path}/labels`, { name: 'Served' });
      expect(JSON.stringify(await other.owner.ok.get(`${other.path}/labels`))).toContain(id);
      expect(await readiness(service)).toBe(200);
      return { counting };
    });
    expect((await counting).flatMap(({ errors = [] }) => errors)).toEqual([]);
  });

  test('statements past their time are refused with advice, and background work has no limit', async () => {
    const guild = await service.guild();
    await service.restart({ env: { STATEMENT_TIMEOUT_MS: '300', DATABASE_WAIT_MS: '200' } });
    await inBackground(() => service.sql('select pg_sleep(0.35)'));
    await withTasksLocked(async () => {
      const [listed, counted] = [await guild.owner.get(guild.tasks), await countsOf(guild, 30)];
      expect(listed).toBeRefused('RATE_LIMITED');
      expect([listed.body.message, listed.headers.get('retry-after')]).toEqual([
        expect.stringContaining('narrower filter'),
        '5',
      ]);
      expect(counted).toBeRefused('RATE_LIMITED');
      await until(() => service.services.db.waiting === 0);
    });
    expect((await guild.owner.get(guild.tasks)).status).toBe(200);
  });
});

test('a party whose statements are heavy gets a third of the pool, and the rest serves others', () => {
  const turns = new Turns(10);
  const [heavy, light] = [turns.party('heavy'), turns.party('light')];
  turns.take(heavy, 1000);
  turns.giveBack(heavy, 200);
  const grantedOf = (party) =>
    Array.from({ length: 6 }, () => turns.take(party, 1000)).filter((wait) => !wait).length;
  expect([grantedOf(heavy), grantedOf(light)]).toEqual([3, 5]);
});
