import { generateKeyPairSync } from 'node:crypto';
import { makeJobsDue } from '../../support/jobs';
import { race, until } from '../../support/waiting';
import { refusal } from './api';
import { newSnowflake } from './server';
import { useStage } from './stage';

const { discord, service, stage } = useStage();
const { type, tasks } = stage;

let guild, server, ada;
beforeEach(async () => {
  ({ guild, server } = stage);
  await stage.connect([server]);
  ada = server.join('ada', { nick: 'Ada' });
});

const EPHEMERAL = 64;
const [TODO, DONE, HIGH] = [0, 2, 2];
const aside = (pattern) => ({ flags: EPHEMERAL, content: expect.stringMatching(pattern) });
const factsOf = ({ embeds: [{ fields }] }) =>
  Object.fromEntries(fields.map(({ name, value }) => [name, value]));
const buttonsOf = ({ components }) => components[0].components;

/** A project that Ada may work in, and `@everyone` may not see. */
async function hiddenProject() {
  const { id: user_id } = await stage.enter(ada);
  const project = await guild.newProject({ name: 'Secret' });
  const give = (body) =>
    guild.owner.ok.put(`${guild.path}/permissions/preset`, { preset: 'member', ...body });
  await guild.close();
  await give({ role_id: guild.id, project_id: guild.project.id });
  await give({ user_id, project_id: project.id });
  return project;
}

describe('the hook', () => {
  const ping = JSON.stringify({ type: 1 });
  const post = (body, headers) => service.anonymous.post('/discord/interactions', body, headers);

  test('answers a ping', async () => {
    expect(await discord.deliver(service, { type: 1 })).toEqual({ type: 1 });
  });

  test.each([
    ['missing', () => ({})],
    [
      'made with another key',
      (body) => discord.signed(service, body, { key: generateKeyPairSync('ed25519').privateKey }),
    ],
    ['of another body', (body) => discord.signed(service, `${body} `)],
    ['no hexadecimal number', (body) => ({ ...discord.signed(service, body), 'x-signature-ed25519': 'zz' })],
    ['too old', (body) => discord.signed(service, body, { skewMs: -301_000 })],
  ])('refuses a signature that is %s', async (_, sign) => {
    const command = JSON.stringify(stage.command(ada, 'task add', { text: 'No' }));
    for (const body of [ping, command]) expect(await post(body, sign(body))).toBeRefused('UNAUTHENTICATED');
    expect(await tasks()).toEqual([]);
  });

  test('is no more open through GraphQL, and says what is wrong with a signed body', async () => {
    const mutation = 'mutation ($body: String!) { discordInteraction(request: { body: $body }) }';
    expect(await guild.owner.graphql(mutation, { body: ping })).toBeRefused('UNAUTHENTICATED');
    expect(await post('{', discord.signed(service, '{'))).toBeRefused('VALIDATION_FAILED', 'body');
    expect(await post('{"type":2}', discord.signed(service, '{"type":2}'))).toBeRefused(
      'VALIDATION_FAILED',
      'id',
    );
  });

  test('explains itself in a direct message, on an unconnected server and to an unknown command', async () => {
    const { member, guild_id, ...direct } = stage.command(ada, 'agenda');
    expect(await stage.send({ ...direct, user: member.user })).toMatchObject(aside(/in your server/));
    expect(await stage.send({ ...direct, member, guild_id: newSnowflake() })).toMatchObject(
      aside(/No workspace/),
    );
    expect(await stage.send({ ...direct, member, guild_id, data: { name: 'constructor' } })).toMatchObject(
      aside(/not a command/),
    );
  });
});

test('the service registers its commands, and tries again only after a failure', async () => {
  const registrations = () =>
    discord.calls.filter(({ method }) => method === 'PUT').map(({ status }) => status);
  discord.intercept = (call, usual) =>
    call.method === 'PUT' ? refusal(403, 50001, 'Missing Access') : usual();
  await (await service.restart()).settle();
  discord.intercept = (_, usual) => usual();
  await service.travel(0);
  await service.travel(0);
  expect(registrations()).toEqual([403, 200]);
  expect(discord.commands.map(({ name }) => name)).toEqual(['task', 'search', 'agenda', 'Make a task']);
});

describe('/task', () => {
  test('add takes a project, an assignee, a deadline and a priority', async () => {
    const project = await guild.newProject({ name: 'Design' });
    const bob = server.join('bob');
    const { id: bobId } = await stage.enter(bob);
    const given = {
      text: 'New logo',
      project: 'design',
      assignee: bob.user.id,
      deadline: '2027-03-04',
      priority: 'high',
    };
    const reply = await type(ada, 'task add', given);

    expect(reply).toMatchObject({
      content: 'Added #1 New logo',
      embeds: [{ url: `${service.url}/g/${guild.id}/task/1` }],
    });
    expect(reply.flags).toBeUndefined();
    expect(factsOf(reply)).toEqual({
      Project: 'Design',
      Status: expect.any(String),
      'Assigned to': 'bob',
      Due: 'Thu 2027-03-04',
      Priority: 'High',
    });
    expect((await guild.owner.ok.get(guild.tasksOf(project.id))).tasks).toMatchObject([
      { text: 'New logo', assigned_user_ids: [bobId], deadline: '2027-03-04', priority: HIGH },
    ]);
  });

  test("a deadline may be a word, or a date in the guild's format", async () => {
    await guild.owner.ok.put(guild.path, { dateformat: 'MM/dd/yyyy' });
    // The clock stands on a Friday.
    for (const deadline of ['today', 'Tomorrow', 'monday', 'friday', '03/04/2027'])
      await type(ada, 'task add', { text: deadline, deadline });
    expect((await tasks()).map(({ deadline }) => deadline)).toEqual([
      '2027-01-15',
      '2027-01-16',
      '2027-01-18',
      '2027-01-22',
      '2027-03-04',
    ]);
  });

  test.each([
    [{ deadline: 'soonish' }, /deadline must be a real date/],
    [{ project: 'Nowhere' }, /Pick it from the list/],
    [{ assignee: '123' }, /not in this workspace yet/],
    [{ text: ' ' }, /^text /],
  ])('add with %j tells the caller why not, and makes nothing', async (values, why) => {
    expect(await type(ada, 'task add', { text: 'No', ...values })).toMatchObject(aside(why));
    expect(await tasks()).toEqual([]);
  });

  test('start, assign, comment, show, mine and done act as the member', async () => {
    const { id } = await stage.enter(ada);
    const task = await guild.newTask({ text: 'Paint', description: 'Twice over.' });
    expect(await type(ada, 'task start', { task: '#1' })).toMatchObject({ content: 'Started #1 Paint' });
    expect(await type(ada, 'task assign', { task: '1' })).toMatchObject({
      content: 'Assigned Ada to #1 Paint',
    });
    await type(ada, 'task comment', { task: '1', text: `<@${ada.user.id}> has <:paint:123>` });
    expect((await type(ada, 'task show', { task: '1' })).embeds).toMatchObject([
      { title: '#1 Paint', description: 'Twice over.' },
    ]);
    expect((await type(ada, 'task mine')).embeds[0].description).toContain('#1 Paint · in progress](');
    await type(ada, 'task done', { task: '1' });

    expect(await tasks()).toMatchObject([{ status: DONE, assigned_user_ids: [id] }]);
    const { comments } = await guild.owner.ok.get(`${guild.tasks}/${task.id}`);
    expect(comments).toMatchObject([{ text: '@Ada has :paint:', author_id: id }]);
    expect(await type(ada, 'task done', { task: 'Paint' })).toMatchObject(aside(/by its number/));
  });

  test("a member's own permissions apply", async () => {
    await guild.newTask();
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { role_id: guild.id, preset: 'viewer' });
    expect(await type(ada, 'task done', { task: '1' })).toMatchObject(aside(/needs the permission/));
    expect(await tasks()).toMatchObject([{ status: TODO }]);
  });

  test('a list of long titles fits, and counts what it leaves out', async () => {
    await race(23, () => guild.newTask({ text: '*😀'.repeat(600) }));
    const [{ description, footer }] = (await type(ada, 'task list')).embeds;
    expect(footer.text).toBe(`…and ${23 - description.split('\n').length} more.`);
    expect((await type(ada, 'task show', { task: '1' })).embeds).toHaveLength(1);
  });

  test("users' text stays text", async () => {
    const text = '@everyone <@&1> [here](https://example.com) **now**';
    const { content } = await type(ada, 'task add', { text });
    expect(content).toBe('Added #1 \\@everyone \\<\\@&1\\> \\[here\\](https://example.com) \\*\\*now\\*\\*');
    expect(await tasks()).toMatchObject([{ text }]);
  });
});

test('/search and /agenda answer the caller alone', async () => {
  await stage.enter(ada);
  await guild.newTask({
    text: 'Order paint',
    deadline: '2027-01-16',
    assigned_user_ids: [(await stage.members()).Ada.id],
  });
  const { id } = await guild.owner.ok.post(`${guild.path}/documents`, {
    project_id: 'default',
    title: 'Paint guide',
    content: 'Stir.',
  });
  const found = await type(ada, 'search', { query: 'paint' });
  expect(found.flags).toBe(EPHEMERAL);
  expect(found.embeds[0].description).toContain(
    `[Document: Paint guide](${service.url}/g/${guild.id}/documents/${id})`,
  );
  expect(found.embeds[0].description).toContain('#1 Order paint');
  expect(await type(ada, 'agenda')).toMatchObject(aside(/Due: .*Order paint/));
});

test('"Make a task" keeps the whole message, and where it came from', async () => {
  const { user } = server.join('bob');
  const message = {
    id: newSnowflake(),
    channel_id: '77',
    author: user,
    mentions: [user],
    content: `The build is red\nSays <@${user.id}>`,
  };
  const data = {
    name: 'Make a task',
    type: 3,
    target_id: message.id,
    resolved: { messages: { [message.id]: message } },
  };
  await stage.send(discord.interaction(server, ada, { type: 2, data }));
  message.content = '';
  await stage.send(discord.interaction(server, ada, { type: 2, data }));

  const source = `From bob on Discord: https://discord.com/channels/${server.id}/77/${message.id}`;
  expect(await tasks()).toMatchObject([
    { text: 'The build is red', description: `The build is red\nSays @bob\n\n${source}` },
    { text: 'A message from bob', description: source },
  ]);
});

describe('buttons', () => {
  const press = (member, message, label) => {
    const { custom_id } = buttonsOf(message).find((button) => button.label === label);
    return stage.send(
      discord.interaction(server, member, { type: 3, message, data: { component_type: 2, custom_id } }),
    );
  };

  test('act as whoever presses them, and bring their message up to date', async () => {
    const added = await type(ada, 'task add', { text: 'Paint' });
    const taken = await press(server.join('bob'), added, 'Assign to me');
    expect([taken.type, factsOf(taken)['Assigned to']]).toEqual([7, 'bob']);
    const finished = await press(ada, await press(ada, taken, 'Start'), 'Done');
    expect(buttonsOf(finished).map(({ label }) => label)).toEqual(['Open']);
    expect(await tasks()).toMatchObject([{ status: DONE }]);
  });

  test('leave a public message alone once its task has gone out of sight', async () => {
    const project = await hiddenProject();
    const added = await type(ada, 'task add', { text: 'Paint' });
    await guild.owner.ok.put(`${guild.tasks}/${(await tasks())[0].id}`, { project_id: project.id });
    expect(await press(server.join('bob'), added, 'Done')).toMatchObject({
      type: 4,
      ...aside(/no such task/),
    });
    expect(await press(ada, added, 'Start')).toMatchObject({ type: 4, ...aside(/Started/) });
  });
});

test('autocomplete offers at most 25 of what the caller may see', async () => {
  const project = await hiddenProject();
  await guild.newTask({ text: 'Secret plan', project_id: project.id });
  await race(26, (index) => guild.newTask({ text: `Open plan ${index} ${'x'.repeat(200)}` }));
  const suggest = async (member, words, name, typed) => {
    const data = discord.commandData(words, { [name]: typed }, name);
    return (await stage.send(discord.interaction(server, member, { type: 4, data }))).choices;
  };
  const bob = server.join('bob');
  await stage.enter(bob);

  expect(await suggest(ada, 'task done', 'task', 'secr')).toEqual([{ name: '#1 Secret plan', value: '1' }]);
  expect(await suggest(bob, 'task done', 'task', 'secr')).toEqual([]);
  expect(await suggest(bob, 'task done', 'task', '')).toHaveLength(25);
  expect(await suggest(ada, 'task add', 'project', 'se')).toEqual([{ name: 'Secret', value: project.id }]);
  expect(await suggest(bob, 'task add', 'project', '')).toEqual([
    { name: 'General', value: guild.project.id },
  ]);
});

describe('the channel is told', () => {
  const flagsOf = async (...command) => (await type(ada, ...command)).flags;

  test('nothing of a project that @everyone cannot see', async () => {
    await hiddenProject();
    expect(await flagsOf('task add', { text: 'Open' })).toBeUndefined();
    expect(await flagsOf('task list')).toBeUndefined();
    expect(await flagsOf('task add', { text: 'Closed', project: 'Secret' })).toBe(EPHEMERAL);
    expect(await flagsOf('task list')).toBe(EPHEMERAL);
    expect(await flagsOf('task show', { task: '2' })).toBe(EPHEMERAL);
    expect(await type(server.join('bob'), 'task show', { task: '2' })).toMatchObject(
      aside(/no task #2 that you can see/),
    );
  });

  test('nothing, unless everyone on the server may join', async () => {
    const staff = server.addRole('Staff');
    ada.roles = [staff.id];
    await stage.connect([staff]);
    expect(await type(ada, 'task add', { text: 'Ours' })).toMatchObject(aside(/Added/));
  });

  test('nothing, if the guild keeps its responses private', async () => {
    await guild.owner.ok.put(guild.path, { private_responses: true });
    expect(await type(ada, 'task add', { text: 'Ours' })).toMatchObject(aside(/Added/));
  });
});

test('an interaction that comes three times at once, from a newcomer, has one effect', async () => {
  const interaction = stage.command(ada, 'task add', { text: 'Once' });
  const replies = await race(3, () => stage.send(interaction));
  expect(replies.map(({ content }) => content)).toEqual(Array(3).fill('Added #1 Once'));
  expect(await tasks()).toHaveLength(1);
  expect(Object.keys(await stage.members()).sort()).toEqual(['Ada', 'Owner']);
});

test('a slow command is deferred, and its answer is sent until Discord knows of it; slow suggestions are none', async () => {
  await stage.enter(ada);
  // A role that is new makes the service ask Discord first.
  ada.roles = [server.addRole('New').id];
  let release;
  const held = new Promise((resolve) => (release = resolve));
  discord.intercept = (call, usual) =>
    call.method === 'PATCH' ? refusal(404, 10015, 'Unknown Webhook') : held.then(usual);

  const interaction = stage.command(ada, 'task add', { text: 'Slow' });
  const typing = discord.interaction(server, ada, {
    type: 4,
    data: discord.commandData('task add', { project: '' }, 'project'),
  });
  expect(await Promise.all([interaction, typing].map((each) => discord.deliver(service, each)))).toEqual([
    { type: 5, data: { flags: EPHEMERAL } },
    { type: 8, data: { choices: [] } },
  ]);
  release();
  await until(() => discord.calls.some(({ status }) => status === 404));
  await service.settle();
  discord.intercept = (_, usual) => usual();
  await makeJobsDue(service);

  expect(await until(() => discord.deferred.get(interaction.token))).toMatchObject({
    content: 'Added #1 Slow',
  });
  expect(await tasks()).toHaveLength(1);
  expect(JSON.stringify(service.logs)).not.toContain(interaction.token);
});
