import { until } from '../../support/waiting';
import { refusal } from './api';
import { ADMINISTRATOR, newDiscordUser } from './server';
import { POLL_MS, useStage, visitorFor } from './stage';
import { tooMany } from './stand-in';

const { discord, service, stage } = useStage();
const { type, connection } = stage;

let guild, server, staff;
beforeEach(async () => {
  ({ guild, server } = stage);
  staff = server.addRole('Staff');
  await stage.connect([staff]);
});

const poll = () => service.travel(POLL_MS);
const names = async () => Object.keys(await stage.members()).sort();
const roles = async () => (await guild.owner.ok.get(`${guild.path}/roles`)).roles;
const hasAccess = async (user) => (await user.get(guild.tasks)).status === 200;
const isAdmin = async (user) => (await user.get(`${guild.path}/discord`)).status === 200;
const isList = ({ path }) => path.endsWith('/members');
const refused = { flags: 64, content: expect.stringMatching(/no role that may join/) };

async function colleague(name, ...more) {
  const member = server.join(name, { roles: [staff, ...more] });
  return [member, await stage.enter(member)];
}

function crowd(count) {
  for (let index = 0; index < count; index++) server.join(`fan${index}`);
}

/** A member by other means, who links their Discord account on their profile. */
async function linked(user, member) {
  const visitor = await visitorFor(service, user);
  discord.atConsent = { user: member.user };
  await visitor.open(
    (await visitor.api.ok.graphql('mutation { url: identityLinkStart(provider: DISCORD) }')).url,
  );
  return visitor;
}

describe('a first command', () => {
  test('makes an account and a member, with their name and roles, and is carried out', async () => {
    const design = server.addRole('Design', { permissions: String(2n ** 52n + 1n) });
    const ada = server.join(newDiscordUser('ada', { global_name: 'Ada L.' }), {
      nick: 'Countess',
      roles: [staff, design],
    });
    await type(ada, 'task add', { text: 'First' });

    const { Countess: member } = await stage.members();
    expect(member.role_ids.toSorted()).toEqual([staff.id, design.id]);
    expect(await stage.tasks()).toMatchObject([{ text: 'First', creator_id: member.id }]);
    expect(await roles()).toContainEqual(
      expect.objectContaining({ id: design.id, platform_permissions: '4503599627370497' }),
    );
  });

  test('makes nothing for someone without a join role, or who has yet to accept the rules', async () => {
    const accounts = () => service.sql('select count(*) from users');
    const before = await accounts();
    for (const member of [server.join('fan'), server.join('new', { roles: [staff], pending: true })])
      expect(await type(member, 'task add', { text: 'No' })).toMatchObject(refused);
    expect(await accounts()).toEqual(before);
  });

  test('of someone who was invited and has linked Discord needs no join role', async () => {
    const [user, member] = [await guild.member({ name: 'Ada' }), server.join('ada')];
    await linked(user, member);
    await type(member, 'task add', { text: 'Mine' });
    expect(await stage.tasks()).toMatchObject([{ creator_id: user.id }]);
  });

  test('is refused once the account is disabled', async () => {
    const [ada, user] = await colleague('ada');
    await service.operator.ok.put(`/users/${user.id}`, { disabled: true });
    expect((await type(ada, 'task add', { text: 'No' })).content).toMatch(/disabled/);
    expect(await stage.tasks()).toEqual([]);
  });
});

describe('linking Discord', () => {
  const identitiesOf = async (user) =>
    (await user.ok.graphql('{ viewer { identities { id label } } }')).viewer.identities;

  test('takes it over from the account that a command made, whose work stays and whose keys end', async () => {
    const first = await guild.member({ name: 'Ada' });
    const [ada, second] = await colleague('ada');
    await type(ada, 'task add', { text: 'Before' });
    await linked(first, ada);
    await type(ada, 'task add', { text: 'After' });

    const creators = Object.fromEntries((await stage.tasks()).map((task) => [task.text, task.creator_id]));
    expect(creators).toEqual({ Before: second.id, After: first.id });
    expect(await second.get(guild.tasks)).toBeRefused('UNAUTHENTICATED');
    server.leave(ada);
    await poll();
    expect(await names()).toEqual(['Owner']);
  });

  test.each([
    ['is disabled', ({ id }) => service.operator.ok.put(`/users/${id}`, { disabled: true })],
    ['has an address', ({ id }) => service.operator.ok.put(`/users/${id}`, { email: `${id}@example.com` })],
    ['owns a guild', ({ id }) => guild.owner.ok.put(guild.path, { owner_id: id })],
  ])('leaves it with an account that %s', async (_, change) => {
    const first = await guild.member();
    const [ada, second] = await colleague('ada');
    await change(second);
    await linked(first, ada);
    expect(await identitiesOf(first)).toEqual([]);
    expect(await service.sql('select user_id from identities where subject = $1', [ada.user.id])).toEqual([
      { user_id: second.id },
    ]);
  });

  test('in place of an account that is still on the server removes nobody, until that one leaves', async () => {
    const [user, ada] = [await guild.member(), server.join('ada')];
    await linked(user, ada);
    await service.sql('delete from identities where user_id = $1', [user.id]);
    await linked(user, { user: newDiscordUser('elsewhere') });
    expect(await identitiesOf(user)).toMatchObject([{ label: 'elsewhere' }]);
    await poll();
    expect(await hasAccess(user)).toBe(true);
    server.leave(ada);
    await poll();
    expect(await hasAccess(user)).toBe(false);
  });
});

test('a server of 2,500 is read in full within the rate limits, and only those who came are members', async () => {
  const [first] = await colleague('first');
  crowd(1400);
  const [leaver, leaverUser] = await colleague('leaver');
  crowd(1097);
  const [last] = await colleague('last');
  expect(server.members.size).toBe(2501);
  server.leave(leaver);
  [first.nick, last.nick] = ['Alpha', 'Omega'];

  discord.reset();
  let pauses = 1;
  discord.intercept = (call, usual) =>
    isList(call) && call.query.after !== '0' && pauses-- > 0 ? tooMany(0.2) : usual();
  await poll();

  expect(discord.calls.filter(isList).map(({ status }) => status)).toEqual([200, 429, 200, 200]);
  expect(await names()).toEqual(['Alpha', 'Omega', 'Owner']);
  expect(await hasAccess(leaverUser)).toBe(false);
  expect(await connection()).toMatchObject({ polled_at: service.now });
});

describe.each([
  ['a poll', poll],
  ['their next command', (member) => type(member, 'agenda')],
])('by %s', (_, notice) => {
  test("a role that is taken away takes its permissions, and the guild's own roles stay", async () => {
    const lead = server.addRole('Lead');
    const [ada, user] = await colleague('ada', lead);
    const own = await guild.owner.ok.post(`${guild.path}/roles`, { name: 'Own' });
    await guild.owner.ok.put(`${guild.path}/members/${user.id}`, {
      role_ids: [staff.id, lead.id, own.id],
    });
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { role_id: lead.id, preset: 'admin' });
    expect(await isAdmin(user)).toBe(true);

    Object.assign(ada, { roles: [staff.id], nick: 'Ada' });
    await notice(ada);
    expect(await isAdmin(user)).toBe(false);
    expect((await stage.members()).Ada.role_ids).toEqual([staff.id, own.id]);
  });

  test("a role's Administrator bit comes and goes", async () => {
    const [ada, user] = await colleague('ada');
    for (const permissions of [ADMINISTRATOR, '0']) {
      staff.permissions = permissions;
      await notice(ada);
      expect(await isAdmin(user)).toBe(permissions === ADMINISTRATOR);
    }
  });

  test('whoever came in by a join role goes when it is taken away, and can come back with it', async () => {
    const [ada, user] = await colleague('ada');
    ada.roles = [];
    await notice(ada);
    expect(await hasAccess(user)).toBe(false);
    expect(await type(ada, 'agenda')).toMatchObject(refused);
    ada.roles = [staff.id];
    expect((await stage.enter(ada)).id).toBe(user.id);
  });

  test('a join role that is deleted removes nobody', async () => {
    const [ada, user] = await colleague('ada');
    server.deleteRole(staff);
    await notice(ada);
    expect(await hasAccess(user)).toBe(true);
    expect(await connection()).toMatchObject({ join_role_ids: [], roles: [] });
    expect((await roles()).map(({ name }) => name)).toEqual(['@everyone']);
  });
});

describe('a poll', () => {
  test('writes nothing to the log while nothing changes, and follows a new name of a role', async () => {
    await colleague('ada');
    const cursor = () =>
      guild.owner.ok.graphql('query ($id: ID!) { guild(id: $id) { cursor } }', { id: guild.id });
    await poll();
    const before = await cursor();
    await poll();
    expect(await cursor()).toEqual(before);
    staff.name = 'Crew';
    await poll();
    expect((await roles()).map(({ name }) => name).sort()).toEqual(['@everyone', 'Crew']);
  });

  test('removes nobody for a change in who may join', async () => {
    const [, user] = await colleague('ada');
    await stage.connect([]);
    await poll();
    expect(await hasAccess(user)).toBe(true);
  });

  test('removes whoever has left, even if they unlinked first; never the owner, or someone who was never there', async () => {
    const [leaver, outsider] = [
      await guild.member({ email: `${server.id}@example.com`, password: 'a long passphrase' }),
      await guild.member(),
    ];
    const [boss, ada] = [server.join('boss', { roles: [staff] }), server.join('ada')];
    await linked(guild.owner, boss);
    await linked(outsider, { user: newDiscordUser('elsewhere') });
    await linked(leaver, ada);
    await service.sql('delete from identities where user_id = $1', [leaver.id]);
    expect(await type(ada, 'agenda')).toMatchObject(refused);

    [boss, ada].forEach((member) => server.leave(member));
    await poll();
    expect(await Promise.all([leaver, outsider, guild.owner].map(hasAccess))).toEqual([false, true, true]);
    expect((await stage.members()).boss.role_ids).toEqual([]);
  });

  const onSecondPage = (answer) => () => {
    discord.intercept = (call, usual) => (isList(call) && call.query.after !== '0' ? answer : usual());
  };

  test.each([
    ['fails halfway', onSecondPage({ status: 502 }), /not reachable/],
    ['is told halfway to wait an hour', onSecondPage(tooMany(3600)), /pause/],
    ['gets something that is no list', onSecondPage({ body: {} }), /no answer that can be used/],
    ['lacks the intent', () => (discord.hasMembersIntent = false), /Server Members intent/],
    ['finds the bot removed', () => (server.hasBot = false), /bot is not on/],
    [
      'cannot confirm an absence',
      () =>
        (discord.intercept = (call, usual) =>
          /members\/\d/.test(call.path) ? refusal(403, 50001, 'Missing Access') : usual()),
      /Missing Access/,
    ],
  ])('that %s removes nobody, and says why', async (_, spoil, why) => {
    const [leaver] = await colleague('leaver');
    crowd(1100);
    await colleague('late');
    server.leave(leaver);
    const { polled_at } = await connection();

    spoil();
    await poll();
    expect(await names()).toEqual(['Owner', 'late', 'leaver']);
    expect(await connection()).toMatchObject({ polled_at, poll_failure: expect.stringMatching(why) });

    discord.reset();
    server.hasBot = true;
    await poll();
    expect(await names()).toEqual(['Owner', 'late']);
    expect(await connection()).not.toHaveProperty('poll_failure');
  });

  test('whose list ends early without saying so removes nobody', async () => {
    await colleague('ada');
    discord.intercept = (call, usual) => (isList(call) ? { body: [] } : usual());
    await poll();
    expect(await names()).toEqual(['Owner', 'ada']);
  });

  test('that is slow does not undo what a command has told since', async () => {
    const [ada] = await colleague('ada');
    let release;
    discord.intercept = (call, usual) => {
      const answer = structuredClone(usual());
      return isList(call) ? new Promise((resolve) => (release = () => resolve(answer))) : answer;
    };
    const polling = poll();
    await until(() => release);
    service.clock.time += 1000;
    ada.nick = 'Newer';
    await type(ada, 'agenda');
    release();
    await polling;
    expect(await names()).toEqual(['Newer', 'Owner']);
  });
});
