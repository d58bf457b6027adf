import { createHmac, randomUUID } from 'node:crypto';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';
import { useChatApi } from './stand-ins';

const SECRET = 'the-signing-secret';
const MINUTE = 60_000;
const SLACKBOT = { 'user-agent': 'Slackbot 1.0 (+https://api.slack.com/robots)' };
const chat = useChatApi();
const env = () => ({ SLACK_SIGNING_SECRET: SECRET, SLACK_BOT_TOKEN: 'xoxb-test', SLACK_API_URL: chat.url });
const service = useService(() => ({ env: env() }));

let guild, team;
let teams = 0;
beforeEach(async () => {
  team = `T${++teams}`;
  guild = await service.guild({ id: team });
  await link(guild.owner, 'UOWNER');
});
afterEach(() => service.settle());

function signed(body, { secret = SECRET, skewMs = 0 } = {}) {
  const timestamp = String((service.clock.time + skewMs) / 1000);
  const signature = createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex');
  return { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': `v0=${signature}` };
}

const form = (text, user_id = 'UOWNER') =>
  new URLSearchParams({ team_id: team, user_id, text, trigger_id: randomUUID() });
const send = (body, headers = signed(body)) => service.anonymous.post('/chatapp/command', body, headers);
const type = async (text, user = 'UOWNER') => (await send(form(text, user))).body;
const aside = (pattern) => ({ response_type: 'ephemeral', text: expect.stringMatching(pattern) });
const aloud = (text) => ({ response_type: 'in_channel', text });
const newCode = async (user) => (await user.ok.post(`${guild.path}/chatapp/link-code`)).code;
const link = async (user, chatUser) => type(`link ${await newCode(user)}`, chatUser);
const isLinked = async (chatUser) => !/Link your account/.test((await type('mine', chatUser)).text);
const tasks = async () => (await guild.owner.ok.get(guild.tasks)).tasks;

const deliver = (payload) =>
  service.anonymous.post('/chatapp/events', payload, signed(JSON.stringify(payload)));
const callback = (event) => ({ type: 'event_callback', team_id: team, event_id: randomUUID(), event });
const mention = (text, fields = {}) =>
  callback({ type: 'app_mention', user: 'UOWNER', channel: 'C1', text: `<@UBOT> ${text}`, ...fields });

describe('signatures', () => {
  test.each([
    ['missing', () => ({})],
    ['made with another secret', (body) => signed(body, { secret: 'other' })],
    ['of another body', (body) => signed(`${body} `)],
    ['too old', (body) => signed(body, { skewMs: -5 * MINUTE - 1000 })],
    ['too far ahead', (body) => signed(body, { skewMs: 5 * MINUTE + 1000 })],
  ])('one that is %s is refused by both hooks', async (_, sign) => {
    const [command, event] = [form('add No'), JSON.stringify({ type: 'url_verification', challenge: 'c' })];
    expect(await send(command, sign(command))).toBeRefused('UNAUTHENTICATED');
    expect(await service.anonymous.post('/chatapp/events', event, sign(event))).toBeRefused(
      'UNAUTHENTICATED',
    );
    expect(await tasks()).toEqual([]);
  });

  test('they are judged before the body is', async () => {
    const post = (headers) => service.anonymous.post('/chatapp/events', '{', headers);
    expect(await post({})).toBeRefused('UNAUTHENTICATED');
    expect(await post({ 'content-type': 'text/plain' })).toBeRefused('UNAUTHENTICATED');
    expect(await post(signed('{'))).toBeRefused('VALIDATION_FAILED', 'body');
  });

  test('GraphQL is no way round them', async () => {
    const mutation = 'mutation ($body: String!) { chatAppCommand(request: { body: $body }) { text } }';
    expect(await guild.owner.graphql(mutation, { body: `${form('add No')}` })).toBeRefused('UNAUTHENTICATED');
  });

  test("the platform's own checks are answered", async () => {
    expect(await deliver({ type: 'url_verification', challenge: 'c' })).toMatchObject({
      status: 201,
      body: { challenge: 'c' },
    });
    expect((await send(new URLSearchParams({ ssl_check: '1' }))).status).toBe(201);
    expect((await deliver(callback({ type: 'reaction_added' }))).status).toBe(201);
    expect(await deliver({ type: 'event_callback' })).toBeRefused('VALIDATION_FAILED', 'team_id');
  });
});

test('show reads a task out only if every member may see it, and search answers the caller alone', async () => {
  await guild.newTask({ text: 'Order <paint>', description: 'Blue.' });
  expect(await type('show 1')).toEqual(
    aloud(expect.stringMatching(/^#1 Order &lt;paint&gt;\nBlue\.\nProject: General\n/)),
  );
  expect(await type('search blue')).toEqual(aside(/^#1 Order/));
  await guild.close();
  expect(await type('show 1')).toEqual(aside(/^#1 Order/));
});

describe('Slack itself', () => {
  test('gets status 200 from both hooks', async () => {
    const [command, event] = [form('help'), JSON.stringify({ type: 'url_verification', challenge: 'c' })];
    expect((await send(command, { ...signed(command), ...SLACKBOT })).status).toBe(200);
    const answer = await service.anonymous.post('/chatapp/events', event, { ...signed(event), ...SLACKBOT });
    expect(answer).toMatchObject({ status: 200, body: { challenge: 'c' } });
  });

  test('has its unsigned ssl_check acknowledged, which runs no command', async () => {
    expect((await send(new URLSearchParams(`${form('add No')}&ssl_check=1`), SLACKBOT)).status).toBe(200);
    expect(await tasks()).toEqual([]);
  });
});

describe('linking', () => {
  test('a code links one chat user, however it is retyped, and the member is told by the stream', async () => {
    const member = await guild.member({ name: 'Member' });
    const [code, stream] = [await newCode(member), await member.watch(guild)];
    const replies = await race(3, (index) => type(`LINK \`${code.toLowerCase()}\``, `U${index}`));
    const winners = replies.flatMap(({ text }, index) =>
      text === 'You are linked as Member.' ? `U${index}` : [],
    );
    expect(winners).toHaveLength(1);
    expect(await member.ok.get(`${guild.path}/chatapp`)).toEqual({
      configured: true,
      team_id: team,
      linked_user_id: winners[0],
    });
    expect(await stream.received(1)).toMatchObject([{ type: 'chat_link.created' }]);
  });

  test("a code lasts ten minutes and opens only its own guild's team; a link lasts", async () => {
    const code = await newCode(guild.owner);
    await service.guild({ id: (team = `${guild.id}B`) });
    expect(await type(`link ${code}`, 'U2')).toEqual(aside(/another workspace/));
    team = guild.id;
    await service.travel(10 * MINUTE);
    expect(await type(`link ${code}`, 'U2')).toEqual(aside(/expired/));
    expect([await isLinked('UOWNER'), await isLinked('U2')]).toEqual([true, false]);
  });

  test('wrong codes are limited', async () => {
    await race(10, () => type('link WRONG', 'U2'));
    expect(await link(guild.owner, 'U2')).toEqual(aside(/Too many/));
  });

  test("a link keeps to its maker's scopes and expiry", async () => {
    const expires_at = new Date(service.clock.time + 30 * MINUTE).toISOString();
    const { key } = await guild.owner.ok.post('/apikeys', { name: 'Key', scopes: ['write'], expires_at });
    await link(guild.owner.with({ key }), 'UOWNER');
    expect(await type('add Allowed')).toEqual(aloud('Added #1 Allowed'));
    expect(await type('list')).toEqual(aside(/scope "read"/));
    await service.travel(30 * MINUTE);
    expect(await isLinked('UOWNER')).toBe(false);
  });

  test.each([
    ['the command unlink', () => type('unlink', 'U2')],
    ['the API', (member) => member.ok.delete(`${guild.path}/chatapp/link`)],
    ['linking another chat user', (member) => link(member, 'U3')],
    ['leaving the guild', (member) => member.ok.delete(`${guild.path}/members/${member.id}`)],
    [
      'deactivation in the chat',
      () => deliver(callback({ type: 'user_change', user: { id: 'U2', deleted: true } })),
    ],
  ])('%s ends that link and no other', async (_, act) => {
    const member = await guild.member();
    await link(member, 'U2');
    await deliver(callback({ type: 'user_change', user: { id: 'U2', deleted: false } }));
    expect(await isLinked('U2')).toBe(true);
    await act(member);
    expect([await isLinked('U2'), await isLinked('UOWNER')]).toEqual([false, true]);
  });

  test('uninstalling ends every link, and its retry does not end a later one', async () => {
    const event = callback({ type: 'app_uninstalled' });
    await deliver(event);
    expect(await isLinked('UOWNER')).toBe(false);
    await link(guild.owner, 'UOWNER');
    await deliver(event);
    expect(await isLinked('UOWNER')).toBe(true);
  });

  test('an operator gives a guild another team, which no second guild can have', async () => {
    const team_id = `${team}NEW`;
    expect(await service.operator.ok.put(`${guild.path}/chatapp`, { team_id })).toEqual({ team_id });
    expect(await type('list')).toEqual(aside(/No workspace/));
    team = team_id;
    expect(await isLinked('UOWNER')).toBe(false);
    await link(guild.owner, 'UOWNER');
    expect(await type('add Here')).toEqual(aloud('Added #1 Here'));

    const others = await race(3, () => service.guild());
    const name = (other, team_id) => service.operator.put(`${other.path}/chatapp`, { team_id });
    expect(await name(others[0], team_id)).toBeRefused('NAME_TAKEN', 'team_id');
    const answers = await race(3, (index) => name(others[index], `${team}2`));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400]);
  });
});

describe('commands', () => {
  test('take a task from add to done', async () => {
    const member = await guild.member({ name: 'Member' });
    await link(member, 'U2');
    await guild.owner.ok.put(guild.path, { dateformat: 'dd.MM.yyyy' });
    expect(await type('add Ship it')).toEqual(aloud('Added #1 Ship it'));
    await guild.newTask({ text: 'Urgent', deadline: '2027-03-04' });
    expect(await type('Start #1')).toEqual(aloud('Started #1 Ship it'));
    expect(await type('assign 1 <@U2|some one>')).toEqual(aloud('Assigned Member to #1 Ship it'));
    expect(await type('comment 1 Line one\nline two', 'U2')).toEqual(aloud('Commented on #1 Ship it'));
    expect(await type('list')).toEqual(aloud('#2 Urgent · due Thu 04.03.2027\n#1 Ship it · in progress'));
    expect(await type('mine', 'U2')).toEqual(aloud('#1 Ship it · in progress'));
    expect(await type('done 1', 'U2')).toEqual(aloud('Finished #1 Ship it'));
    expect(await type('mine', 'U2')).toEqual(aloud('You have no open tasks.'));
    expect((await tasks()).find(({ number }) => number === 1)).toMatchObject({
      ...{ status: 2, creator_id: guild.owner.id, assigned_user_ids: [member.id] },
      comments: [{ text: 'Line one\nline two', author_id: member.id }],
    });
  });

  test("agenda shows the week's events and deadlines, to the caller alone", async () => {
    await guild.owner.ok.put(guild.path, { timezone: 'Europe/Berlin' });
    const add = (title, day) =>
      guild.owner.ok.post(`${guild.path}/events`, { title, start: `${day}T09:00Z`, end: `${day}T10:00Z` });
    await Promise.all([add('Planning', '2027-01-18'), add('Later', '2027-01-22')]);
    await guild.newTask({ text: 'Report', deadline: '2027-01-21' });
    await type('assign 1 me');
    expect(await type('agenda')).toEqual({
      response_type: 'ephemeral',
      text: 'Mon 2027-01-18 10:00 (Europe/Berlin) · Planning\nThu 2027-01-21 · Due: Report',
    });
  });

  test("read the platform's markup as text, and cannot ping a channel", async () => {
    const reply = await type(
      'add &lt;!channel&gt; &amp;amp; <@U2|kim> <#C1|ops> <https://a.example|a.example>',
    );
    expect((await tasks())[0].text).toBe('<!channel> &amp; @kim #ops a.example');
    expect(reply.text).toBe('Added #1 &lt;!channel&gt; &amp;amp; @kim #ops a.example');
  });

  test.each([
    ['', /^link CODE[^]*agenda/],
    ['constructor', /not a command/],
    ['add', /text cannot be blank/],
    ['add a\0b', /NUL/],
    ['done', /by its number/],
    ['done 99999999999999', /by its number/],
    ['done 7', /no task #7/],
    ['assign 1 kim', /one person/],
    ['assign 1 <@U9>', /has not linked/],
  ])('%j gets a private reply that says what to do', async (text, pattern) => {
    await guild.newTask();
    expect(await send(form(text))).toMatchObject({ status: 201, body: aside(pattern) });
  });

  test("run with the member's permissions", async () => {
    await guild.close();
    await link(await guild.member({ preset: 'viewer' }), 'U2');
    await guild.newTask({ text: 'Shared' });
    await guild.newTask({ text: 'Hidden', project_id: (await guild.newProject({ is_personal: true })).id });
    expect(await type('add No', 'U2')).toEqual(aside(/MANAGE_TASKS/));
    expect(await type('done 1', 'U2')).toEqual(aside(/SET_STATE/));
    expect(await type('done 2', 'U2')).toEqual(aside(/no task #2/));
    expect(await type('list', 'U2')).toEqual(aloud('#1 Shared'));
    expect(await type('list')).toEqual(aside(/Hidden/));
  });

  test('are answered in private under private_responses', async () => {
    await guild.owner.ok.put(guild.path, { private_responses: true });
    expect(await type('add Quiet')).toEqual(aside(/Added/));
  });

  test('have one effect when delivered twice', async () => {
    const body = form('add Once');
    for (const answer of await race(3, () => send(body))) expect(answer.body).toEqual(aloud('Added #1 Once'));
    expect(await tasks()).toHaveLength(1);
  });

  test('are acknowledged while the guild is busy, and answered later', async () => {
    let release;
    void service.services.writers.run(guild.id, () => new Promise((resolve) => (release = resolve)));
    expect(await type('add Patience')).toEqual(aside(/direct message/));
    release();
    await until(() => chat.calls.length);
    expect(chat.calls).toMatchObject([{ channel: 'UOWNER', text: 'Added #1 Patience' }]);
  });
});

describe('mentions', () => {
  const bot = (fields = {}) => ({
    authorizations: [{ team_id: team, user_id: 'UBOT', is_bot: true, ...fields }],
  });
  const textsAfter = async (...events) => {
    for (const event of events) expect((await deliver(event)).status).toBe(201);
    await service.settle();
    return (await tasks()).map(({ text }) => text).sort();
  };
  const sentAt = (seconds) => `${1_800_000_000 + seconds}.000100`;
  const edit = (text, ts, seconds) => mention(text, { ts, edited: { user: 'UOWNER', ts: sentAt(seconds) } });

  test('a message runs once however often it is edited, even long after', async () => {
    const ts = sentAt(0);
    expect(
      await textsAfter(mention('add One', { ts }), edit('add One', ts, 5), edit('add Uno', ts, 9)),
    ).toEqual(['One']);
    await service.travel(72 * 60 * MINUTE);
    expect(await textsAfter(edit('add Eins', ts, 72 * 3600))).toEqual(['One']);
    expect(chat.calls).toHaveLength(1);
  });

  test('an edit that first names the bot runs, as does another message with the same words', async () => {
    expect(await textsAfter(edit('add Same', sentAt(0), 5), mention('add Same', { ts: sentAt(1) }))).toEqual([
      'Same',
      'Same',
    ]);
  });

  test.each([
    ['<@UALICE> done 1 yet? if not ask <@UBOT>', 0],
    ['<@UALICE|alice> done 1 or did <@UBOT|guildhall>?', 0],
    ['done 1 <@UBOT>', 0],
    ['<@UALICE> done 1', 0],
    ['<!here> <@UALICE> thanks! <@UBOT|guildhall>: done 1', 2],
  ])("only what follows the bot's own name in %j is a command", async (text, status) => {
    await guild.newTask();
    await textsAfter({ ...mention('', { text }), ...bot() });
    expect([(await tasks())[0].status, chat.calls.length]).toEqual([status, status ? 1 : 0]);
  });

  test("in a shared channel the app's own team counts, and not the other side's", async () => {
    const other = await service.guild({ id: `${team}OTHER` });
    expect(await textsAfter({ ...mention('add Shared'), team_id: other.id, ...bot() })).toEqual(['Shared']);
  });

  test('on Grid, a guild that is tied to the organisation serves each of its workspaces', async () => {
    const grid = { team_id: 'TSALES', enterprise_id: team };
    const everywhere = bot({ team_id: null, enterprise_id: team, is_enterprise_install: true });
    await send(new URLSearchParams({ ...grid, user_id: 'UOWNER', text: 'add Typed' }));
    expect(await textsAfter({ ...mention('add Mentioned'), ...grid, ...everywhere })).toEqual([
      'Mentioned',
      'Typed',
    ]);
    await deliver({ ...callback({ type: 'app_uninstalled' }), team_id: undefined, enterprise_id: team });
    expect(await isLinked('UOWNER')).toBe(false);
  });

  test('a change from a command or a mention has the source CHAT', async () => {
    await guild.newTask({ text: 'By the API' });
    await type('add Typed');
    await textsAfter(mention('add Mentioned'));
    const changes = await service.sql(
      `select type, source from changes where guild_id = $1 and type in ('chat_link.created', 'task.created') order by seq`,
      [guild.id],
    );
    expect(changes.map(({ source }) => source)).toEqual(['CHAT', 'API', 'CHAT', 'CHAT']);
  });
});

describe('messages from the bot', () => {
  test.each([
    ['a reply', () => deliver(mention('list'))],
    ['a notice', (member) => guild.newTask({ assigned_user_ids: [member.id] })],
  ])('%s waits as long as Retry-After says, and so does the next', async (_, cause) => {
    const member = await guild.member();
    await link(member, 'U2');
    chat.answer = () => ({ status: 429, headers: { 'retry-after': '600' }, body: { ok: false } });
    await cause(member);
    await service.settle();
    chat.answer = chat.usual;
    await cause(member);
    await service.travel(9 * MINUTE);
    expect(chat.calls).toHaveLength(1);
    await service.travel(MINUTE);
    expect(chat.calls).toHaveLength(3);
  });

  test('a mention runs as a command once, however often it is delivered, and is answered in its thread', async () => {
    const event = mention('add From a thread', { thread_ts: '1.2' });
    await race(3, () => deliver(event));
    await service.travel(47 * 60 * MINUTE);
    await deliver(event);
    await deliver(mention('add From a bot', { bot_id: 'B1' }));
    await service.settle();
    expect(await tasks()).toHaveLength(1);
    expect(chat.calls).toMatchObject([
      { path: '/chat.postMessage', channel: 'C1', thread_ts: '1.2', text: 'Added #1 From a thread' },
    ]);
    expect(chat.calls[0].headers.authorization).toBe('Bearer xoxb-test');
  });

  test('a refused mention is answered to its writer alone', async () => {
    await deliver(mention('list', { user: 'U9' }));
    await service.settle();
    expect(chat.calls).toMatchObject([{ path: '/chat.postEphemeral', channel: 'C1', user: 'U9' }]);
  });

  test("a linked member's notice is a direct message instead of a mail", async () => {
    const member = await guild.member({ email: `${team}@example.com`.toLowerCase() });
    await link(member, 'U2');
    await guild.newTask({ text: 'Ping <!here>', assigned_user_ids: [member.id] });
    expect(await service.mailTo(`${team}@example.com`.toLowerCase())).toEqual([]);
    expect(chat.calls).toMatchObject([
      { channel: 'U2', text: expect.stringContaining('Ping &lt;!here&gt;') },
    ]);
  });

  test('the kinds that a member keeps from chat go by mail, also from one write', async () => {
    const email = `${team}@example.com`.toLowerCase();
    const member = await guild.member({ email });
    await link(member, 'U2');
    await member.ok.put(`${guild.path}/notifications/settings`, { chat: ['mentioned'] });
    await guild.newTask({ description: `<@${member.id}>`, assigned_user_ids: [member.id] });
    expect(await service.mailTo(email)).toMatchObject([{ subject: 'Owner assigned you to #1 Task' }]);
    expect(chat.calls).toMatchObject([{ text: expect.stringMatching(/^Owner mentioned you in #1 Task\n/) }]);
  });

  test.each([
    ['is mailed if the platform refuses it', { body: { ok: false, error: 'channel_not_found' } }, 1, 1],
    ['waits out an outage', { status: 503, body: {} }, 2, 0],
  ])('a notice %s', async (_, answer, attempts, mails) => {
    const email = `${team}@example.com`.toLowerCase();
    const member = await guild.member({ email });
    await link(member, 'U2');
    chat.answer = () => answer;
    await guild.newTask({ assigned_user_ids: [member.id] });
    await service.settle();
    chat.answer = chat.usual;
    await service.travel(MINUTE);
    expect([chat.calls.length, (await service.mailTo(email)).length]).toEqual([attempts, mails]);
  });

  test.each([
    ['an outage is tried again', { status: 503, body: {} }, 2],
    ['a refusal is not', { body: { ok: false, error: 'channel_not_found' } }, 1],
  ])('%s', async (_, answer, attempts) => {
    chat.answer = () => answer;
    await deliver(mention('list'));
    await service.settle();
    chat.answer = chat.usual;
    await service.travel(MINUTE);
    expect(chat.calls).toHaveLength(attempts);
  });
});

test('CHATAPP_STATUS sets the status, and without a signing secret everything is refused', async () => {
  await service.settle();
  await service.restart({ env: { ...env(), CHATAPP_STATUS: '200' } });
  expect((await send(form('help'))).status).toBe(200);
  expect((await deliver({ type: 'url_verification', challenge: 'c' })).status).toBe(200);
  await service.settle();
  await service.restart({ env: { ...env(), CHATAPP_STATUS: '201' } });
  expect((await send(new URLSearchParams({ ssl_check: '1' }), SLACKBOT)).status).toBe(201);
  await service.restart({ env: {} });
  const body = form('help');
  expect(await send(body, signed(body, { secret: '' }))).toBeRefused('UNAUTHENTICATED');
});
