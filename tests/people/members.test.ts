import { DAY, HOUR, later, MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();
const { operator } = service;

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const memberPath = (user) => `${guild.path}/members/${user.id}`;
const withKey = async (user, body) =>
  user.with({ key: (await user.ok.post('/apikeys', { name: 'Key', ...body })).key });

describe('users and guilds', () => {
  test('keep platform ids apart that a JSON number would merge', async () => {
    const ids = ['9007199254740992', '9007199254740993'];
    const user = await service.user({ id: '1089909008867012701' });
    for (const id of ids) await operator.ok.post('/guilds', { id, name: id, owner_id: user.id });
    await user.ok.post(`/guilds/${ids[1]}/labels`, { name: 'bug' });

    expect(await user.ok.get('/me')).toMatchObject({
      id: '1089909008867012701',
      guilds: ids.map((id) => ({ id, name: id })),
    });
    expect(await user.ok.get(`/guilds/${ids[0]}/labels`)).toEqual({ labels: [] });
    const asNumber = await operator.post('/guilds', '{"id": 9007199254740993, "name": "Lossy"}');
    expect(asNumber).toBeRefused('VALIDATION_FAILED', 'id');
    expect(asNumber.body.message).toContain('lost digits');
  });

  test('give an id or an address to one of those who race for it', async () => {
    for (const [path, bodyOf, field] of [
      ['/users', () => ({ id: 'U024BE7LH' }), 'id'],
      ['/users', (index) => ({ email: index ? 'Same@Example.com' : 'same@example.com' }), 'email'],
      ['/guilds', () => ({ id: 'T024BE7LD' }), 'id'],
    ]) {
      const answers = await race(3, (index) => operator.post(path, { name: 'Same', ...bodyOf(index) }));
      const [made, ...refused] = answers.toSorted((a, b) => a.status - b.status);
      expect(made.status).toBe(200);
      for (const answer of refused) expect(answer).toBeRefused('NAME_TAKEN', field);
    }
  });

  test('shut a disabled user out at once, but never the operator who asks', async () => {
    await operator.ok.put(`/users/${owner.id}`, { disabled: true });
    expect(await owner.get(guild.tasks)).toBeRefused('UNAUTHENTICATED');
    await operator.ok.put(`/users/${owner.id}`, { disabled: false });
    expect((await owner.get(guild.tasks)).status).toBe(200);
    const { id } = await operator.ok.get('/me');
    expect(await operator.put(`/users/${id}`, { disabled: true })).toBeRefused(
      'VALIDATION_FAILED',
      'disabled',
    );
  });

  test("have an operator's changes logged under the operator's name", async () => {
    const [{ name }, user] = [await operator.ok.get('/me'), await service.user()];
    await operator.ok.put(memberPath(user), {});
    const query = 'query ($id: ID!) { guild(id: $id) { changes(last: 1) { nodes { type actorName } } } }';
    const { changes } = (await owner.ok.graphql(query, { id: guild.id })).guild;
    expect(changes.nodes).toEqual([{ type: 'member.created', actorName: name }]);
  });

  test('are provisioned by an operator, who is otherwise a stranger', async () => {
    const missing = await operator.get('/guilds/no-such-guild/labels');
    expect(missing).toBeRefused('NOT_A_MEMBER');
    expect((await operator.get(guild.tasks)).body).toEqual(missing.body);
    expect(await operator.post(`${guild.path}/labels`, { name: 'bug' })).toBeRefused('NOT_A_MEMBER');
    const narrow = await withKey(operator, { scopes: ['read', 'write'] });
    expect(await narrow.post('/users', { name: 'New' })).toBeRefused('INSUFFICIENT_SCOPE');
  });
});

describe('members', () => {
  test('are added directly by an operator alone', async () => {
    const user = await service.user({ name: 'Newcomer' });
    expect(await owner.put(memberPath(user), {})).toBeRefused('NOT_FOUND');
    expect(await owner.put(memberPath({ id: 'not an id' }), {})).toBeRefused('NOT_FOUND');
    expect(await operator.put(memberPath({ id: 'unknown' }), {})).toBeRefused('NOT_FOUND');
    const [member] = await race(2, () => operator.ok.put(memberPath(user), {}));
    expect(member).toEqual({
      user_id: user.id,
      name: 'Newcomer',
      role_ids: [],
      team_ids: [],
      seat: 'pro',
      bookable: false,
    });

    const first = await user.ok.get(`${guild.path}/members?limit=1`);
    const second = await user.ok.get(`${guild.path}/members?after_cursor=${first.next_cursor}`);
    expect([first.members[0].user_id, second]).toEqual([owner.id, { members: [member] }]);
  });

  test('set their own name, zone, language and being bookable, and nothing else', async () => {
    const member = await guild.member();
    const own = { name: 'Nickname', timezone: 'europe/berlin', language: 'pt_br', bookable: true };
    const stored = await member.ok.put(memberPath(member), own);
    expect(stored).toMatchObject({ ...own, timezone: 'Europe/Berlin', language: 'pt-BR' });
    expect(await member.put(memberPath(member), { timezone: 'Mars/Olympus' })).toBeRefused(
      'VALIDATION_FAILED',
      'timezone',
    );
    expect(await member.put(memberPath(member), { seat: 'starter' })).toBeRefused('MISSING_PERMISSION');
    expect(await member.put(memberPath(owner), { name: 'Renamed' })).toBeRefused('MISSING_PERMISSION');

    expect(await owner.put(memberPath(member), { bookable: false })).toBeRefused('MISSING_PERMISSION');
    expect(await owner.ok.put(memberPath(member), { ...stored, seat: 'NONE' })).toEqual({
      ...stored,
      seat: 'none',
    });
    expect(await owner.put(memberPath(owner), { seat: 'none' })).toBeRefused('VALIDATION_FAILED', 'seat');
  });

  test('who leave lose their grants and bound keys, and pass their personal projects to the owner', async () => {
    const member = await guild.member({ preset: 'admin' });
    const bound = await withKey(member, { guild_id: guild.id });
    const project = await guild.newProject({ is_personal: true }, member);
    await member.ok.delete(memberPath(member));

    expect(await member.get(guild.tasks)).toBeRefused('NOT_A_MEMBER');
    expect((await owner.ok.get(`${guild.path}/projects/${project.id}`)).creator_id).toBe(owner.id);
    await operator.ok.put(memberPath(member), {});
    expect(await bound.get(guild.tasks)).toBeRefused('UNAUTHENTICATED');
    expect(await member.post(`${guild.path}/labels`, { name: 'bug' })).toBeRefused('MISSING_PERMISSION');
  });

  test('never lose the owner', async () => {
    for (const caller of [owner, operator])
      expect(await caller.delete(memberPath(owner))).toBeRefused('VALIDATION_FAILED');
  });
});

describe.each(['role', 'team'])('a %s', (kind) => {
  test('takes a platform id, and leaves nothing behind for a later one with that id', async () => {
    const path = `${guild.path}/${kind}s`;
    const body = { id: '1089909008867012701', name: 'Design' };
    const member = await guild.member();
    await owner.ok.post(path, body);
    expect(await owner.post(path, body)).toBeRefused('NAME_TAKEN', 'id');
    expect(await owner.ok.put(`${path}/${body.id}`, { name: 'Art' })).toMatchObject({ ...body, name: 'Art' });
    expect(await owner.put(memberPath(member), { [`${kind}_ids`]: ['unknown'] })).toBeRefused(
      'UNKNOWN_REFERENCE',
      `${kind}_ids`,
    );
    await owner.ok.put(memberPath(member), { [`${kind}_ids`]: [body.id] });
    await owner.ok.put(`${guild.path}/permissions/preset`, { [`${kind}_id`]: body.id, preset: 'admin' });

    await owner.ok.delete(`${path}/${body.id}`);
    await owner.ok.post(path, body);
    expect((await owner.ok.get(memberPath(member)))[`${kind}_ids`]).toEqual([]);
    expect((await owner.ok.get(`${guild.path}/permissions/${kind}s/${body.id}`)).globalPermissions).toEqual(
      {},
    );
  });
});

test("@everyone has the guild's id, and cannot be deleted", async () => {
  const path = `${guild.path}/roles`;
  expect(await owner.ok.get(path)).toEqual({
    roles: [{ id: guild.id, name: '@everyone', platform_permissions: '0', follows_group: false }],
  });
  expect(await owner.delete(`${path}/${guild.id}`)).toBeRefused('VALIDATION_FAILED');
});

describe('an API key', () => {
  test('is shown once, stored as a hash, and ends when its owner revokes it', async () => {
    const { key, ...listed } = await owner.ok.post('/apikeys', { name: 'Script' });
    expect(listed.scopes).toEqual(['read', 'write', 'delete']);
    expect((await owner.ok.get('/apikeys')).api_keys).toContainEqual(listed);
    expect(JSON.stringify([await service.sql('select * from credentials'), service.logs])).not.toContain(key);

    expect(await (await service.user()).delete(`/apikeys/${listed.id}`)).toBeRefused('NOT_FOUND');
    await owner.with({ key }).ok.get(guild.tasks);
    await owner.ok.delete(`/apikeys/${listed.id}`);
    expect(await owner.with({ key }).get(guild.tasks)).toBeRefused('UNAUTHENTICATED');
  });

  test('is listed a page at a time', async () => {
    await withKey(owner, { name: 'Second' });
    const first = await owner.ok.get('/apikeys?limit=1');
    const second = await owner.ok.get(`/apikeys?limit=1&after_cursor=${first.next_cursor}`);
    expect([...first.api_keys, ...second.api_keys].map(({ name }) => name)).toEqual(['Test key', 'Second']);
    expect(second).not.toHaveProperty('next_cursor');
  });

  test('is read from a bearer header in any letter case, and from no other', async () => {
    const me = (authorization) => service.anonymous.get('/me', undefined, { authorization });
    expect((await me(`bearer  ${owner.key}`)).body.id).toBe(owner.id);
    for (const header of [owner.key, `Basic ${owner.key}`, `Bearer ${owner.key}x`, 'Bearer'])
      expect(await me(header)).toBeRefused('UNAUTHENTICATED');
  });

  test('bound to a guild reaches no other, and manages only its like', async () => {
    const other = await operator.ok.post('/guilds', { name: 'Other', owner_id: owner.id });
    const bound = await withKey(owner, { guild_id: guild.id });
    expect(await bound.get(`/guilds/${other.id}/labels`)).toBeRefused('NOT_A_MEMBER');
    expect((await bound.ok.get('/me')).guilds).toEqual([{ id: guild.id, name: guild.name }]);
    expect((await bound.ok.get('/apikeys')).api_keys).toHaveLength(1);
  });

  test("never exceeds its maker's scopes, guild or expiry", async () => {
    const terms = { scopes: ['read', 'write'], guild_id: guild.id, expires_at: later(service.now, DAY) };
    const maker = await withKey(owner, terms);
    const other = await operator.ok.post('/guilds', { name: 'Other', owner_id: owner.id });
    const cleared = { scopes: null, guild_id: null, expires_at: null };
    expect(await maker.ok.post('/apikeys', { name: 'Child', ...cleared })).toMatchObject(terms);
    for (const more of [
      { scopes: ['delete'] },
      { guild_id: other.id },
      { expires_at: later(terms.expires_at, 1) },
    ])
      expect(await maker.post('/apikeys', { name: 'Child', ...more })).toBeRefused('INSUFFICIENT_SCOPE');
    expect(await owner.post('/apikeys', { name: 'Theirs', user_id: (await service.user()).id })).toBeRefused(
      'MISSING_PERMISSION',
    );
  });

  test('ends at its expiry', async () => {
    expect(await owner.post('/apikeys', { name: 'Key', expires_at: service.now })).toBeRefused(
      'VALIDATION_FAILED',
      'expires_at',
    );
    const brief = await withKey(owner, { expires_at: later(service.now, MINUTE) });
    await service.travel(MINUTE - 1);
    await brief.ok.get('/me');
    await service.travel(1);
    expect(await brief.get('/me')).toBeRefused('UNAUTHENTICATED');
  });

  test("that may only write cannot read through a mutation's result", async () => {
    const writer = await withKey(owner, { scopes: ['write'] });
    const mutation = `mutation ($id: ID!) {
      taskCreate(guildId: $id, projectId: "default", input: { text: "Task" }) { project { tasks { totalCount } } }
    }`;
    expect(await writer.graphql(mutation, { id: guild.id })).toBeRefused('INSUFFICIENT_SCOPE');
  });
});

describe('rate limits', () => {
  beforeAll(async () => {
    // In a new month, what the operator has asked so far counts no more.
    await service.travel('2027-02-01T00:00:00Z');
    await service.restart({ plans: { max_hourly_usage: 30, max_monthly_usage: 45 } });
  });

  test('are reported to the key itself, and outlast a restart', async () => {
    const user = await withKey(owner);
    await user.ok.get('/me');
    await user.ok.graphql('{ viewer { id } usage { hourly } }');
    await service.restart();
    expect(await user.ok.get(`/apikeys/${user.key}/usage`)).toEqual({
      hourly_usage: 3,
      monthly_usage: 3,
      max_hourly_usage: 30,
      max_monthly_usage: 45,
    });
    expect((await user.get(`/apikeys/${owner.key}/usage`)).status).toBe(403);
  });

  test('hold exactly under racing requests, by the hour and by the month', async () => {
    await service.travel('2027-02-27T22:45:00Z');
    const user = await withKey(owner);
    const successes = async (count) =>
      (await race(count, () => user.get('/me'))).filter(({ status }) => status === 200).length;
    const retryAfter = async () => {
      const refusal = await user.graphql('{ viewer { id } }');
      expect([refusal.status, refusal.errors[0].extensions.code]).toEqual([429, 'RATE_LIMITED']);
      return Number((await user.get('/me')).headers.get('retry-after')) * 1000;
    };

    expect(await successes(40)).toBe(30);
    expect(await retryAfter()).toBe(15 * MINUTE);
    await owner.ok.get('/me');
    await service.travel(15 * MINUTE);
    expect(await successes(20)).toBe(15);
    expect(await retryAfter()).toBe(DAY + HOUR);
    await service.travel(DAY + HOUR);
    expect(await successes(5)).toBe(5);
  });
});
