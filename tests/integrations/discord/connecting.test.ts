import { newAddress, PASSWORD, signIn } from '../../people/browser';
import { Visitor } from '../../people/visitor';
import { race } from '../../support/waiting';
import { newDiscordUser, newSnowflake } from './server';
import { Connected, POLL_MS, useStage, visitorFor } from './stage';

const { discord, service, stage } = useStage();
const { type, connection } = stage;

let guild, server, path;
beforeEach(() => {
  ({ guild, server } = stage);
  path = `${guild.path}/discord`;
});

describe('through the API', () => {
  test('an operator connects a server, which nobody may join until the owner says who', async () => {
    const [staff, mods] = [server.addRole('Staff'), server.addRole('Mods', { permissions: '8' })];
    const ada = server.join('ada', { roles: [staff] });
    expect(await connection()).toEqual({ configured: true, installable: true, join_role_ids: [], roles: [] });
    expect(await service.operator.ok.put(path, { server_id: server.id })).toMatchObject({
      server_id: server.id,
      server_name: 'Test server',
      join_role_ids: [],
      roles: [
        { id: mods.id, name: 'Mods', is_administrator: true },
        { id: staff.id, name: 'Staff', is_administrator: false },
      ],
    });
    expect((await type(ada, 'agenda')).content).toMatch(/no role that may join/);
    await guild.owner.ok.put(path, { join_role_ids: [staff.id] });
    expect((await type(ada, 'agenda')).content).toMatch(/Nothing is on/);
  });

  test('an owner names no server, and an admin changes nothing', async () => {
    expect(await guild.owner.put(path, { server_id: server.id })).toBeRefused('MISSING_PERMISSION');
    expect(discord.calls).toEqual([]);
    await stage.connect([]);
    const admin = await guild.member({ preset: 'admin' });
    expect(await admin.put(path, { join_role_ids: [server.id] })).toBeRefused('MISSING_PERMISSION');
    expect(await admin.delete(path)).toBeRefused('MISSING_PERMISSION');
  });

  test('bad input is refused by its field, and leaves nothing', async () => {
    const put = (body) => service.operator.put(path, body);
    expect(await put({ server_id: 'mine' })).toBeRefused('VALIDATION_FAILED', 'server_id');
    expect(await put({ join_role_ids: [] })).toBeRefused('VALIDATION_FAILED', 'server_id');
    expect(await put({ server_id: newSnowflake() })).toBeRefused('UNKNOWN_REFERENCE', 'server_id');
    expect(await put({ server_id: server.id, join_role_ids: ['1'] })).toBeRefused(
      'UNKNOWN_REFERENCE',
      'join_role_ids',
    );
    expect(await connection()).not.toHaveProperty('server_id');
  });

  test('of two guilds that race for a server, one gets it', async () => {
    const guilds = [guild, await service.guild()];
    const answers = await race(2, (index) =>
      service.operator.put(`${guilds[index].path}/discord`, { server_id: server.id }),
    );
    expect(answers.map(({ body }) => body.code).sort()).toEqual(['NAME_TAKEN', undefined]);
  });

  test.each([
    ['disconnecting', () => guild.owner.ok.delete(path)],
    ['another server', () => service.operator.ok.put(path, { server_id: discord.newServer().id })],
  ])('after %s, commands stop and members stay', async (_, change) => {
    await stage.connect([server]);
    const ada = server.join('ada');
    const user = await stage.enter(ada);
    await change();
    expect((await type(ada, 'agenda')).content).toMatch(/No workspace is connected/);
    server.leave(ada);
    await service.travel(POLL_MS);
    expect((await user.get(guild.tasks)).status).toBe(200);
    expect(await connection()).toMatchObject({ join_role_ids: [] });
  });
});

describe('the install flow', () => {
  const START =
    'mutation ($id: ID!, $password: String) { url: discordInstallStart(guildId: $id, currentPassword: $password) }';
  const start = async ({ api }, password) => (await api.ok.graphql(START, { id: guild.id, password })).url;
  let owner;
  beforeEach(async () => {
    server.hasBot = false;
    owner = await visitorFor(service, guild.owner);
  });

  test("connects the server that Discord names with the token, and links the owner's account", async () => {
    discord.atConsent = { user: server.owner.user, server, hint: discord.newServer().id };
    const { url } = await owner.open(await start(owner), { stopsAt: /settings/ });
    expect(url).toBe(`${service.url}/g/${guild.id}/settings/connections`);
    expect(discord.calls[0].query).toMatchObject({
      scope: 'bot applications.commands identify',
      response_type: 'code',
    });
    await service.settle();
    expect(await connection()).toMatchObject({
      server_id: server.id,
      join_role_ids: [],
      polled_at: service.now,
    });
    await type(server.owner, 'task add', { text: 'Mine' });
    expect(await stage.tasks()).toMatchObject([{ creator_id: guild.owner.id }]);
  });

  test("is begun only by the owner's own browser", async () => {
    const admin = await visitorFor(service, await guild.member({ preset: 'admin' }));
    expect(await admin.api.graphql(START, { id: guild.id })).toBeRefused('MISSING_PERMISSION');
    expect(await guild.owner.graphql(START, { id: guild.id })).toBeRefused('INSUFFICIENT_SCOPE');
    expect(await admin.open(await start(owner))).toMatchObject({
      status: 401,
      text: expect.stringContaining('another sign-in'),
    });
  });

  test('asks for the password, since it adds a way to sign in', async () => {
    const email = newAddress();
    await service.operator.ok.put(`/users/${guild.owner.id}`, { email });
    await owner.api.ok.put('/me', { password: PASSWORD });
    const again = new Visitor(service).keep(await signIn(service, email));
    expect(await again.api.graphql(START, { id: guild.id })).toBeRefused(
      'VALIDATION_FAILED',
      'currentPassword',
    );
    expect(await start(again, PASSWORD)).toContain('/discord/install');
  });

  test('says what happened if it is cancelled, names no server, or names a taken one', async () => {
    const ending = async (atConsent) => {
      discord.atConsent = atConsent;
      return (await owner.open(await start(owner))).text;
    };
    const { user } = server.owner;
    expect(await ending(undefined)).toContain('cancelled');
    expect(await ending({ user, hint: server.id })).toContain('not added to a server');
    server.hasBot = true;
    await service.operator.ok.put(`${(await service.guild()).path}/discord`, { server_id: server.id });
    expect(await ending({ user, server })).toContain('connected to another workspace');
    expect(await connection()).not.toHaveProperty('server_id');
  });

  test('takes its answer once', async () => {
    discord.atConsent = { user: server.owner.user, server };
    const { url } = await owner.open(await start(owner), { stopsAt: /\/callback\?/ });
    await owner.open(url, { stopsAt: /settings/ });
    await guild.owner.ok.delete(path);
    expect((await owner.open(url)).status).toBe(401);
    expect(await connection()).not.toHaveProperty('server_id');
  });
});

describe('signing in with Discord', () => {
  async function signInAs(user) {
    discord.atConsent = { user };
    const visitor = new Visitor(service);
    const page = await visitor.open('/consumer/v1/auth/discord?next=/account', { stopsAt: /\d\/account$/ });
    return { ...page, api: visitor.api };
  }

  test('admits a stranger to each guild whose join role they hold, with one account', async () => {
    const user = newDiscordUser('ada', { email: newAddress(), verified: true });
    const other = async () => new Connected(service, discord, await service.guild(), discord.newServer());
    const [open, closed, abandoned] = [await other(), await other(), await other()];
    const staff = server.addRole('Staff');
    await stage.connect([staff]);
    await open.connect([open.server]);
    await closed.connect([closed.server.addRole('Staff')]);
    await abandoned.connect([abandoned.server]);
    abandoned.server.hasBot = false;
    const member = server.join(user, { roles: [staff] });
    for (const each of [open, closed]) each.server.join(user);

    const { api } = await signInAs(user);
    const { viewer } = await api.ok.graphql('{ viewer { id email guilds { id } } }');
    expect(viewer.email).toBe(user.email);
    expect(viewer.guilds.map(({ id }) => id).sort()).toEqual([guild.id, open.guild.id].sort());
    await type(member, 'task add', { text: 'Mine' });
    expect(await stage.tasks()).toMatchObject([{ creator_id: viewer.id }]);
  });

  test('opens the account that a command made, and notices that its owner has left', async () => {
    await stage.connect([server]);
    const ada = server.join('ada');
    const { id } = await stage.enter(ada);
    server.leave(ada);
    const { api } = await signInAs(ada.user);
    expect(await api.ok.graphql('{ viewer { id guilds { id } } }')).toEqual({ viewer: { id, guilds: [] } });
  });

  test('turns away a stranger without a join role, and one whose address has an account', async () => {
    const staff = server.addRole('Staff');
    await stage.connect([staff]);
    expect(await signInAs(server.join('fan').user)).toMatchObject({
      status: 403,
      text: expect.stringContaining('No account here'),
    });
    const email = newAddress();
    await service.user({ email });
    const twin = server.join(newDiscordUser('twin', { email, verified: true }), { roles: [staff] });
    expect((await signInAs(twin.user)).text).toContain('has the address');
    expect(Object.keys(await stage.members())).toEqual(['Owner']);
  });

  test("while the bot's calls fail, lets a member in and tells a stranger to try again", async () => {
    await stage.connect([server]);
    const ada = server.join('ada');
    await stage.enter(ada);
    discord.intercept = (call, usual) => (call.path.includes('/guilds/') ? { status: 503 } : usual());
    expect((await (await signInAs(ada.user)).api.get(guild.tasks)).status).toBe(200);
    expect(await signInAs(server.join('bob').user)).toMatchObject({
      status: 503,
      text: expect.stringContaining('Try again'),
    });
  });
});

test('a wrong bot token is reported, and not sent over and over', async () => {
  await stage.connect([]);
  await (await service.restart({ env: { ...discord.env(), DISCORD_BOT_TOKEN: 'the-wrong-token' } })).settle();
  await service.travel(POLL_MS);
  expect((await connection()).poll_failure).toContain('DISCORD_BOT_TOKEN');
  expect(discord.calls.filter(({ status }) => status === 401)).toHaveLength(1);
  expect(JSON.stringify(service.logs)).not.toContain('the-wrong-token');
});

test('without a Discord app, the hook and the connection say so', async () => {
  await service.restart({ env: { DISCORD_API_URL: discord.env().DISCORD_API_URL } });
  const ping = '{"type":1}';
  expect(
    await service.anonymous.post('/discord/interactions', ping, discord.signed(service, ping)),
  ).toBeRefused('UNAUTHENTICATED');
  expect(await service.operator.put(path, { server_id: server.id })).toBeRefused('UNAVAILABLE');
  expect(await connection()).toMatchObject({ configured: false, installable: false });
});
