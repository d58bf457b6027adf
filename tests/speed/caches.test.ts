import { describeOnPostgres } from '../support/programs';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

/** Reads until the answer is in the cache, and proves that it is: authentication is the only statement left. */
async function cached(client, path, node = service) {
  await service.settle();
  for (let time = 0; time < 2; time++) await client.ok.get(path);
  const send = jest.spyOn(node.services.db, 'send');
  const answer = await client.get(path);
  // A sweep may run meanwhile, and names no guild.
  const [, guildId] = /\/guilds\/([^/]+)/.exec(path);
  const reads = send.mock.calls.filter(
    ([query]) =>
      /\bfrom (tasks|"labels")/.test(query.text ?? query) && JSON.stringify(query).includes(guildId),
  );
  send.mockRestore();
  expect(reads).toEqual([]);
  return answer;
}

const texts = ({ tasks }) => tasks.map(({ text }) => text);

test('an unchanged guild answers 304 to its ETag, and any write ends that', async () => {
  const guild = await service.guild();
  const task = await guild.newTask({ text: 'Before' });
  const etag = (await cached(guild.owner, guild.tasks)).headers.get('etag');
  const revalidate = (tag) => guild.owner.get(guild.tasks, undefined, { 'if-none-match': tag });

  expect(await revalidate(etag)).toMatchObject({ status: 304, body: '' });
  expect((await revalidate(`"other", W/${etag}`)).status).toBe(304);
  await guild.owner.ok.post(`${guild.tasks}/${task.id}/comments`, { text: 'New' });
  expect(await revalidate(etag)).toMatchObject({ status: 200, body: { tasks: [{ comment_count: 1 }] } });
});

test('two members with different access never get each other’s answer', async () => {
  const guild = await service.guild();
  const member = await guild.member();
  const personal = await guild.newProject({ is_personal: true });
  const blocker = await guild.newTask({ project_id: personal.id });
  const task = await guild.newTask({ dependencies: [blocker.id] });
  const path = `${guild.tasks}/${task.id}`;

  const owners = await cached(guild.owner, path);
  expect(owners.body.dependencies).toEqual([blocker.id]);
  const members = await member.get(path, undefined, { 'if-none-match': owners.headers.get('etag') });
  expect(members).toMatchObject({ status: 200, body: { dependencies: [] } });
  expect((await cached(member, path)).body.dependencies).toEqual([]);
  expect((await guild.owner.ok.get(path)).dependencies).toEqual([blocker.id]);
});

test('a cached answer goes to no key that lacks the scope, is bound elsewhere or has expired', async () => {
  const [guild, other] = [await service.guild(), await service.guild()];
  await service.operator.ok.put(`${other.path}/members/${guild.owner.id}`, {});
  const keyed = async (terms) =>
    guild.owner.with({ key: (await guild.owner.ok.post('/apikeys', { name: 'Key', ...terms })).key });
  const expiring = await keyed({ expires_at: new Date(service.clock.time + 1000).toISOString() });
  await cached(expiring, guild.tasks);

  expect(await (await keyed({ scopes: ['write'] })).get(guild.tasks)).toBeRefused('INSUFFICIENT_SCOPE');
  expect(await (await keyed({ guild_id: other.id })).get(guild.tasks)).toBeRefused('NOT_A_MEMBER');
  service.clock.time += 1000;
  expect(await expiring.get(guild.tasks)).toBeRefused('UNAUTHENTICATED');
});

test('a write that rolls back leaves no trace in answers or in access', async () => {
  const guild = await service.guild();
  const member = await guild.member();
  const before = await cached(member, `${guild.path}/projects`);
  await service.sql(`
    create function refuse() returns trigger language plpgsql as $$ begin raise 'away' using errcode = '57P03'; end $$;
    create constraint trigger refuse after insert on changes initially deferred for each row
      when (new.guild_id = '${guild.id}') execute function refuse()`);

  expect(await guild.owner.post(`${guild.path}/projects`, { name: 'Lost', is_personal: false })).toBeRefused(
    'UNAVAILABLE',
  );
  expect(
    await guild.owner.put(`${guild.path}/permissions/preset`, { user_id: member.id, preset: 'admin' }),
  ).toBeRefused('UNAVAILABLE');
  await service.sql('drop function refuse cascade');
  expect((await member.get(`${guild.path}/projects`)).body).toEqual(before.body);

  // This write takes the very numbers that the failed ones would have had.
  await guild.newProject({ name: 'Kept' });
  expect((await member.ok.get(`${guild.path}/projects`)).projects.map(({ name }) => name)).toEqual([
    'General',
    'Kept',
  ]);
  expect(await member.post(`${guild.path}/labels`, { name: 'Label' })).toBeRefused('MISSING_PERMISSION');
});

test('whoever has written reads their write, however many others are filling the cache', async () => {
  const guild = await service.guild();
  const path = `${guild.tasks}/${(await guild.newTask()).id}`;
  let writing = true;
  const readers = race(4, async () => {
    while (writing) await guild.owner.ok.get(path);
  });
  const seen = [];
  for (let effort = 0; effort < 25; effort++) {
    await guild.owner.ok.put(path, { effort });
    seen.push((await guild.owner.ok.get(path)).effort);
  }
  writing = false;
  await readers;
  expect(seen).toEqual([...Array(25).keys()]);
});

test('requests that are authenticated together each act as their own caller', async () => {
  const guilds = await race(4, () => service.guild());
  const stranger = service.anonymous.with({ key: 'no-such-key' });
  const answers = await race(40, (n) =>
    (n % 5 === 4 ? stranger : guilds[n % 5].owner).get(guilds[n % 2].path),
  );
  const expected = (n) => (n % 5 === 4 ? 401 : n % 5 === n % 2 ? 200 : 403);
  expect(answers.map(({ status }) => status)).toEqual(answers.map((_, n) => expected(n)));
});

/** Each case fills the caches of one node and writes through another, which without a database server is the same. */
function casesOn(readingNode) {
  test('a write shows at once', async () => {
    const guild = await service.guild();
    const reader = guild.owner.with({ server: readingNode() });
    await cached(reader, guild.tasks, readingNode());
    await guild.newTask({ text: 'New' });
    expect(texts(await reader.ok.get(guild.tasks))).toEqual(['New']);
  });

  test.each([
    ['a permission', (guild) => guild.close(), 'MISSING_PERMISSION'],
    [
      'membership',
      (guild, member) => guild.owner.ok.delete(`${guild.path}/members/${member.id}`),
      'NOT_A_MEMBER',
    ],
    [
      'the account',
      (_, member) => service.operator.ok.put(`/users/${member.id}`, { disabled: true }),
      'UNAUTHENTICATED',
    ],
    [
      'the key',
      async (_, member) => member.ok.delete(`/apikeys/${(await member.ok.get('/apikeys')).api_keys[0].id}`),
      'UNAUTHENTICATED',
    ],
  ])('taking away %s ends cached answers and 304s', async (_, revoke, code) => {
    const guild = await service.guild();
    const member = await guild.member();
    const reader = member.with({ server: readingNode() });
    const etag = (await cached(reader, guild.tasks, readingNode())).headers.get('etag');
    await revoke(guild, member);
    expect(await reader.get(guild.tasks)).toBeRefused(code);
    expect(await reader.get(guild.tasks, undefined, { 'if-none-match': etag })).toBeRefused(code);
  });

  test('a guild made again under the same id shares nothing with the old one', async () => {
    const guild = await service.guild();
    const path = guild.tasksOf('default');
    const [stays, leaves] = [guild.owner, await guild.member()].map((user) =>
      user.with({ server: readingNode() }),
    );
    await guild.newTask({ text: 'Old' });
    const etag = (await cached(stays, path, readingNode())).headers.get('etag');
    await cached(leaves, path, readingNode());

    await guild.owner.ok.delete(guild.path, { confirm_name: guild.name });
    await service.operator.ok.post('/guilds', { id: guild.id, name: guild.name, owner_id: guild.owner.id });
    // The same number of changes of the same kinds, so only the epoch tells the two guilds apart.
    await guild.member();
    await guild.owner.ok.post(path, { text: 'New' });

    expect(texts((await stays.get(path, undefined, { 'if-none-match': etag })).body)).toEqual(['New']);
    expect(await leaves.get(path)).toBeRefused('NOT_A_MEMBER');
  });
}

describe('on one node', () => casesOn(() => service));

describeOnPostgres('on another node', () => {
  let peer;
  beforeAll(async () => (peer = await service.addNode()));
  casesOn(() => peer);
});
