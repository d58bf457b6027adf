import { Transaction } from '../../src/platform/database/database';
import { useService } from '../support/service';
import { until } from '../support/waiting';

const service = useService();

/** Sends the requests in order while the guild's queue is held, so that they all wait together. */
async function waitingTogether(guild, requests) {
  await service.settle();
  const { writers } = service.services;
  let release;
  void writers.run(guild.id, () => new Promise((resolve) => (release = resolve)));
  const spies = ['together', 'alone'].map((method) => jest.spyOn(writers, method));
  const answers = [];
  for (const request of requests) {
    for (const spy of spies) spy.mockClear();
    answers.push(request());
    await until(() => spies.some(({ mock }) => mock.calls.some(([id]) => id === guild.id)));
  }
  for (const spy of spies) spy.mockRestore();
  release();
  return Promise.all(answers);
}

/** How many of the guild's latest changes each transaction wrote, in order. */
async function commitsOf(guild, latest) {
  const rows = await service.sql(
    `select count(*) from (select xmin::text, seq from changes where guild_id = $1 order by seq desc limit $2) c
     group by xmin order by min(seq)`,
    [guild.id, latest],
  );
  return rows.map(({ count }) => count);
}

const creating = (guild, text, more, headers) => () =>
  guild.owner.request('POST', guild.tasks, { text, ...more }, headers);
/** Past the test client, which would refuse a 500. */
const unchecked = (guild, text) => () =>
  fetch(`${service.url}/consumer/v1${guild.tasks}`, {
    method: 'POST',
    headers: { authorization: guild.owner.authorization, 'content-type': 'application/json' },
    body: JSON.stringify({ text }),
  });
const board = async (guild) =>
  (await guild.owner.ok.get(guild.tasks)).tasks.map(({ number, text }) => `${number} ${text}`);

beforeAll(() =>
  service.sql(`
    create function spoil() returns trigger language plpgsql as $$
    begin
      if new.text = 'Fails at once' then raise 'Spoilt'; end if;
      if new.text = 'Fails at the end' then new.project_id := gen_random_uuid(); end if;
      return new;
    end $$;
    create trigger spoil before insert on tasks for each row execute function spoil()`),
);

test('writers that wait together share a commit, and each is answered with its own result', async () => {
  const guild = await service.guild();
  const member = await guild.member();
  const path = `${guild.tasks}/${(await guild.newTask({ text: 'First' })).id}`;
  const answers = await waitingTogether(guild, [
    creating(guild, 'Second'),
    () => member.put(path, { text: 'Edited', expected_version: 1 }),
    () => guild.owner.put(path, { text: 'Edited again', expected_version: 2 }),
    () => member.post(guild.tasks, { text: 'Third' }),
  ]);
  expect(await commitsOf(guild, 4)).toEqual([4]);
  expect(answers.map(({ body }) => `${body.number} ${body.text}`)).toEqual([
    '2 Second',
    '1 Edited',
    '1 Edited again',
    '3 Third',
  ]);
  expect(answers[2].body.history.map(({ author_id }) => author_id)).toEqual([
    guild.owner.id,
    member.id,
    guild.owner.id,
  ]);
  expect(await board(guild)).toEqual(['1 Edited again', '2 Second', '3 Third']);
});

test('one that is refused for what an earlier one did fails alone', async () => {
  const guild = await service.guild();
  const path = `${guild.tasks}/${(await guild.newTask({ text: 'First' })).id}`;
  const answers = await waitingTogether(guild, [
    creating(guild, 'Second', { external_id: 'x' }),
    creating(guild, 'Twin', { external_id: 'x' }),
    () => guild.owner.put(path, { text: 'Edited', expected_version: 1 }),
    () => guild.owner.put(path, { text: 'Stale', expected_version: 1 }),
    () => guild.owner.post(`${path}/comments`, { text: 'Hello' }),
    creating(guild, 'Third'),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([201, 400, 200, 409, 201, 201]);
  expect(await board(guild)).toEqual(['1 Edited', '2 Second', '3 Third']);
});

test.each(['Fails at once', 'Fails at the end'])('one that %s in the database fails alone', async (text) => {
  const guild = await service.guild();
  const answers = await waitingTogether(
    guild,
    [text, 'A', text, 'B', text].map((each) => unchecked(guild, each)),
  );
  expect(answers.map(({ status }) => status)).toEqual([500, 201, 500, 201, 500]);
  expect(await board(guild)).toEqual(['1 A', '2 B']);
  expect(
    await service.sql(
      'select count(*) = max(counter) as "isGapless" from changes join guild_counters using (guild_id) where guild_id = $1',
      [guild.id],
    ),
  ).toEqual([{ isGapless: true }]);
});

test('a repeat in the same commit is replayed, and a refused request leaves its key free', async () => {
  const guild = await service.guild();
  const [once, retried] = [{ 'idempotency-key': 'once' }, { 'idempotency-key': 'retried' }];
  const answers = await waitingTogether(guild, [
    creating(guild, 'Once', {}, once),
    creating(guild, 'Once', {}, once),
    creating(guild, 'Refused', { label_ids: [guild.project.id] }, retried),
    creating(guild, 'Corrected', {}, retried),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([201, 201, 400, 201]);
  expect(answers[1].body).toEqual(answers[0].body);
  expect((await creating(guild, 'Once', {}, once)()).body).toEqual(answers[0].body);
  expect(await board(guild)).toEqual(['1 Once', '2 Corrected']);
});

test('any other command keeps its place in the queue, and has a commit of its own', async () => {
  const guild = await service.guild();
  const member = await guild.member();
  const answers = await waitingTogether(guild, [
    () => member.post(guild.tasks, { text: 'In time' }),
    () => guild.owner.delete(`${guild.path}/members/${member.id}`),
    () => member.post(guild.tasks, { text: 'Late' }),
    creating(guild, 'Last'),
  ]);
  expect(answers[2]).toBeRefused('NOT_A_MEMBER');
  expect(await board(guild)).toEqual(['1 In time', '2 Last']);
});

test('if the commit is lost, none of them is acknowledged', async () => {
  const guild = await service.guild();
  const { send } = Transaction.prototype;
  const shared = new Set();
  const spy = jest.spyOn(Transaction.prototype, 'send').mockImplementation(function (query) {
    if (query.text?.includes('insert into changes')) shared.add(this);
    if (query === 'commit' && shared.has(this)) throw new Error('Connection terminated');
    return send.call(this, query);
  });
  const answers = await waitingTogether(guild, [creating(guild, 'A'), creating(guild, 'B')]);
  spy.mockRestore();
  expect(answers.map(({ status }) => status)).toEqual([503, 503]);
  await guild.newTask({ text: 'Next' });
  expect(await board(guild)).toEqual(['1 Next']);
});

test('if it is unknown whether the commit arrived, none of them is run again', async () => {
  const guild = await service.guild();
  const { send } = Transaction.prototype;
  const spy = jest.spyOn(Transaction.prototype, 'send').mockImplementation(async function (query) {
    const result = await send.call(this, query);
    if (query === 'commit' && this.beforeCommit.length > 1) throw new Error('The answer was garbled.');
    return result;
  });
  const answers = await waitingTogether(guild, [unchecked(guild, 'A'), unchecked(guild, 'B')]);
  spy.mockRestore();
  expect(answers.map(({ status }) => status)).toEqual([500, 500]);
  expect(await board(guild)).toEqual(['1 A', '2 B']);
});
