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
  const inParts = jest.spyOn(Transaction.prototype, 'inParts');
  release();
  const settled = await Promise.all(answers);
  const groups = inParts.mock.calls.map(([parts]) => parts.length);
  inParts.mockRestore();
  return { answers: settled, groups };
}

const creating = (guild, text, more, headers) => () =>
  guild.owner.request('POST', guild.tasks, { text, ...more }, headers);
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

test('writers that wait together share a commit, and each sees the ones before it', async () => {
  const guild = await service.guild();
  const task = await guild.newTask({ text: 'First' });
  const path = `${guild.tasks}/${task.id}`;
  const { answers, groups } = await waitingTogether(guild, [
    creating(guild, 'Second', { external_id: 'x' }),
    creating(guild, 'Twin', { external_id: 'x' }),
    () => guild.owner.put(path, { text: 'Edited', expected_version: 1 }),
    () => guild.owner.put(path, { text: 'Stale', expected_version: 1 }),
    () => guild.owner.post(`${path}/comments`, { text: 'Hello' }),
    creating(guild, 'Third'),
  ]);
  expect(groups).toEqual([6]);
  expect(answers.map(({ status }) => status)).toEqual([201, 400, 200, 409, 201, 201]);
  expect(await board(guild)).toEqual(['1 Edited', '2 Second', '3 Third']);
});

test.each(['Fails at once', 'Fails at the end'])('one that %s in the database fails alone', async (text) => {
  const guild = await service.guild();
  const { answers, groups } = await waitingTogether(
    guild,
    // The test client would refuse a 500.
    [text, 'A', text, 'B', text].map(
      (each) => () =>
        fetch(`${service.url}/consumer/v1${guild.tasks}`, {
          method: 'POST',
          headers: { authorization: guild.owner.authorization, 'content-type': 'application/json' },
          body: JSON.stringify({ text: each }),
        }),
    ),
  );
  expect(groups).toEqual([5]);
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
  const { answers } = await waitingTogether(guild, [
    creating(guild, 'Once', {}, once),
    creating(guild, 'Once', {}, once),
    creating(guild, 'Refused', { label_ids: [guild.project.id] }, retried),
    creating(guild, 'Corrected', {}, retried),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([201, 201, 400, 201]);
  expect(answers[1].body).toEqual(answers[0].body);
  expect(await board(guild)).toEqual(['1 Once', '2 Corrected']);
});

test('any other command keeps its place in the queue, and has a commit of its own', async () => {
  const guild = await service.guild();
  const member = await guild.member();
  const { answers, groups } = await waitingTogether(guild, [
    () => member.post(guild.tasks, { text: 'In time' }),
    () => guild.owner.delete(`${guild.path}/members/${member.id}`),
    () => member.post(guild.tasks, { text: 'Late' }),
    creating(guild, 'Last'),
  ]);
  expect(groups).toEqual([1, 2]);
  expect(answers[2]).toBeRefused('NOT_A_MEMBER');
  expect(await board(guild)).toEqual(['1 In time', '2 Last']);
});

test('if the commit is lost, none of them is acknowledged', async () => {
  const guild = await service.guild();
  const { send } = Transaction.prototype;
  const shared = new Set();
  const spy = jest.spyOn(Transaction.prototype, 'send').mockImplementation(function (query) {
    if (query === 'savepoint part') shared.add(this);
    if (query === 'commit' && shared.has(this)) throw new Error('Connection terminated');
    return send.call(this, query);
  });
  const { answers } = await waitingTogether(guild, [creating(guild, 'A'), creating(guild, 'B')]);
  spy.mockRestore();
  expect(answers.map(({ status }) => status)).toEqual([503, 503]);
  await guild.newTask({ text: 'Next' });
  expect(await board(guild)).toEqual(['1 Next']);
});
