import { MINUTE } from '../../../src/platform/clock';
import { race, until } from '../../support/waiting';
import {
  aloud,
  aside,
  callback,
  chat,
  deliver,
  form,
  guild,
  isLinked,
  link,
  mention,
  send,
  service,
  tasks,
  team,
  type,
} from './team';

test('show reads a task out only if every member may see it, and search answers the caller alone', async () => {
  await guild.newTask({ text: 'Order <paint>', description: 'Blue.' });
  expect(await type('show 1')).toEqual(
    aloud(expect.stringMatching(/^#1 Order &lt;paint&gt;\nBlue\.\nProject: General\n/)),
  );
  expect(await type('search blue')).toEqual(aside(/^#1 Order/));
  await guild.close();
  expect(await type('show 1')).toEqual(aside(/^#1 Order/));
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
