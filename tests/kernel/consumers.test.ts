import { forgetOnDeletion } from '../../src/domain/changes/forget.jobs';
import { Consumer } from '../../src/domain/kernel/background';
import { Dispatcher } from '../../src/domain/kernel/dispatcher';
import { makeJobsDue } from '../support/jobs';
import { useService } from '../support/service';

const service = useService();

// The node's own dispatcher would move the marks too.
beforeAll(() => service.node.background.dispatcher.stop());

/** A consumer that notes each new task in a table, so that what was rolled back does not count. */
function noting(name, beforeEach = () => undefined) {
  const consumer = new Consumer(name, async ({ sql, guildId }, changes) => {
    for (const { title } of changes.filter(({ type }) => type === 'task.created'))
      await sql.send({
        text: 'insert into seen values (default, $1, $2, $3)',
        values: [guildId, name, title],
      });
    await beforeEach(sql);
  });
  const seenIn = async ({ id }) =>
    (await service.sql('select title from seen where guild = $1 and name = $2 order by n', [id, name])).map(
      ({ title }) => title,
    );
  return Object.assign(consumer, { seenIn });
}

beforeAll(() => service.sql('create table seen (n serial, guild text, name text, title text)'));

test.each([
  ['throws', () => Promise.reject(new Error('Broken'))],
  ['spoils the transaction', (sql) => sql.send('select 1 / 0')],
])('a consumer that always %s delays no other, and misses nothing once it is mended', async (_, fail) => {
  const guild = await service.guild();
  let isBroken = true;
  const [first, broken, last] = [
    noting('first'),
    noting('broken', (sql) => isBroken && fail(sql)),
    noting('last'),
  ];
  const dispatcher = new Dispatcher(service.services, [first, broken, last]);
  const seen = () => Promise.all([first, broken, last].map((consumer) => consumer.seenIn(guild)));

  for (const text of ['One', 'Two']) {
    await guild.newTask({ text });
    await dispatcher.catchUp();
  }
  expect(await seen()).toEqual([['One', 'Two'], [], ['One', 'Two']]);
  expect(service.logs).toContainEqual(
    expect.objectContaining({ level: 'warn', guildId: guild.id, consumer: 'broken' }),
  );

  isBroken = false;
  await guild.newTask({ text: 'Three' });
  await dispatcher.catchUp();
  expect(await seen()).toEqual(Array(3).fill(['One', 'Two', 'Three']));
  expect(await dispatcher.hasWork()).toBe(false);
});

test('a new consumer starts where the others are, and one that is gone holds nothing up', async () => {
  const guild = await service.guild();
  const [old, added] = [noting('old'), noting('added')];
  await guild.newTask({ text: 'Before' });
  await new Dispatcher(service.services, [old]).catchUp();
  await guild.newTask({ text: 'After' });
  const dispatcher = new Dispatcher(service.services, [added]);
  await dispatcher.catchUp();

  expect([await old.seenIn(guild), await added.seenIn(guild)]).toEqual([['Before'], ['After']]);
  expect(await dispatcher.hasWork()).toBe(false);
});

test('two consumers cannot have one name', () => {
  expect(() => new Dispatcher(service.services, [noting('twin'), noting('twin')])).toThrow('named twin');
});

test("a deleted record's text is forgotten in the end, though some consumer never gets to it", async () => {
  const guild = await service.guild();
  const { id } = await guild.newTask({ text: 'Secret' });
  await guild.owner.ok.delete(`${guild.tasks}/${id}`);
  await new Dispatcher(service.services, [
    forgetOnDeletion,
    noting('broken', () => Promise.reject(new Error('Broken'))),
  ]).catchUp();
  const isKept = async () =>
    JSON.stringify(await service.sql('select title from changes where guild_id = $1', [guild.id])).includes(
      'Secret',
    );

  const kept = [];
  for (let round = 0; round < 12; round++) {
    await makeJobsDue(service);
    await service.services.worker.drain();
    kept.push(await isKept());
  }
  expect([kept[0], kept.at(-1)]).toEqual([true, false]);
});
