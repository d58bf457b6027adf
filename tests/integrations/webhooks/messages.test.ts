import { formOf } from '../../../src/domain/integrations/webhooks/forms';
import { DAY, SECOND } from '../../../src/platform/clock';
import { race } from '../../support/waiting';
import {
  answering,
  DISCORD,
  failing,
  guild,
  heard,
  hook,
  log,
  newReceiver,
  pathOf,
  secretOf,
  service,
  SLACK,
  titlesAt,
  typesAt,
  verify,
} from './hooks';

describe('a signed delivery', () => {
  test("verifies with the guild's secret, and with no other", async () => {
    const receiver = await hook();
    const task = await guild.newTask({ text: 'Größe 🎉' });
    const [request] = await receiver.received(1);
    const secret = await secretOf();
    expect(verify(secret, request)).toMatchObject({
      type: 'task.created',
      timestamp: service.now,
      data: {
        guildId: guild.id,
        entityId: task.id,
        title: 'Größe 🎉',
        projectId: guild.project.id,
        actorId: guild.owner.id,
      },
    });

    const rotated = (await guild.owner.ok.post(`${guild.path}/webhook-secret`)).secret;
    const [, next] = await receiver.received(2);
    expect(await secretOf()).toBe(rotated);
    expect(verify(rotated, next).data.fields).toEqual([{ field: 'webhookSecret', withheld: true }]);
    expect(verify(secret, next).type).toBe('guild.updated');
    await service.travel(DAY);
    await guild.newTask();
    const [, , later] = await receiver.received(3);
    expect(() => verify(secret, later)).toThrow(/signature/);
    const other = await service.guild();
    const { secret: foreign } = await other.owner.ok.get(`${other.path}/webhook-secret`);
    expect(() => verify(foreign, later)).toThrow(/signature/);
  });

  test("of a project also verifies with a secret that the project's manager can read", async () => {
    const member = await guild.member();
    const project = await guild.newProject({ is_personal: true }, member);
    const receiver = await hook({ project, by: member });
    await guild.newTask({ project_id: project.id }, member);
    const [request] = await receiver.received(1);
    const secrets = [await secretOf(), await secretOf(`?project_id=${project.id}`, member)];
    expect(secrets.map((secret) => verify(secret, request).type)).toEqual(['task.created', 'task.created']);
    expect(secrets[0]).not.toBe(secrets[1]);
    for (const route of ['webhook-secret', 'webhook-deliveries'])
      expect(await guild.owner.get(`${guild.path}/${route}?project_id=${project.id}`)).toBeRefused(
        'MISSING_PERMISSION',
      );
    expect(await log()).toEqual([]);
  });

  test("turns a URL's user and password into a Basic login", async () => {
    const receiver = await newReceiver();
    await guild.owner.ok.put(guild.path, { logging_webhook_url: receiver.url.replace('//', '//me:p%40ss@') });
    expect((await receiver.received(1))[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });
});

describe('what a webhook hears', () => {
  test("the guild's hears of every shared project, and a project's of that project alone", async () => {
    const [shared, personal] = [await guild.newProject(), await guild.newProject({ is_personal: true })];
    const [ofShared, ofPersonal, ofGuild] = [
      await hook({ project: shared }),
      await hook({ project: personal }),
      await hook(),
    ];
    await guild.newTask({ text: 'Default' });
    await guild.newTask({ text: 'Shared', project_id: shared.id });
    await guild.newTask({ text: 'Personal', project_id: personal.id });
    await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Label' });
    await (await service.guild()).newTask({ text: 'Foreign' });
    expect(await titlesAt(ofGuild)).toEqual(['Default', 'Shared', 'Label']);
    expect(await titlesAt(ofShared)).toEqual(['Shared']);
    expect(await titlesAt(ofPersonal)).toEqual(['Personal']);

    ofGuild.requests.length = 0;
    for (const project of [personal, shared]) await guild.owner.ok.delete(pathOf(project));
    expect(await heard(ofGuild)).toMatchObject([{ type: 'project.deleted', data: { entityId: shared.id } }]);
  });

  test('a URL given with a new project works, and one shared with the guild hears each change once', async () => {
    const [ofGuild, own] = [await hook(), await newReceiver()];
    await guild.newProject({ logging_webhook_url: own.url });
    const project = await guild.newProject({ logging_webhook_url: `${ofGuild.url}/hook` });
    await guild.newTask({ project_id: project.id });
    expect(await typesAt(own)).toEqual(['project.created']);
    expect(await typesAt(ofGuild)).toEqual(['project.created', 'project.created', 'task.created']);
  });

  test.each([
    [0, ['task.created', 'task.updated', 'task.deleted', 'grant.updated']],
    [1, ['task.created', 'task.deleted']],
    [2, ['grant.updated']],
  ])('log_level %i lets through %j', async (log_level, types) => {
    const receiver = await hook({ log_level });
    const task = await guild.newTask();
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, { priority: 3 });
    await guild.owner.ok.delete(`${guild.tasks}/${task.id}`);
    await guild.close();
    expect(await typesAt(receiver)).toEqual(types);
  });

  test('whoever sets one must see what it covers, and hears of grants only if they may read them', async () => {
    const member = await guild.member({ permissions: ['MANAGE_SETTINGS'] });
    const receiver = await hook({ by: member });
    await guild.owner.ok.post(`${guild.path}/invitations`, {});
    await guild.owner.ok.put(`${guild.path}/permissions/grant`, {
      role_id: guild.id,
      permission: 'MANAGE_LABELS',
    });
    expect(await typesAt(receiver)).toEqual(['access.changed']);
    await guild.close();
    expect((await member.put(guild.path, { logging_webhook_url: receiver.url })).body.permission).toBe(
      'VIEW_TASKS',
    );
  });

  test('events and booking links go to none', async () => {
    const receiver = await hook();
    await guild.owner.ok.post(`${guild.path}/events`, {
      title: 'Private',
      start: '2028-03-04T10:00Z',
      end: '2028-03-04T11:00Z',
    });
    await guild.owner.ok.post(`/calendar/booking-links/${guild.id}`, {
      name: 'Private',
      slot_duration_minutes: 30,
    });
    await guild.newTask();
    expect(await typesAt(receiver)).toEqual(['task.created']);
  });

  test('a project hears of a task that leaves it, but not the name of where it goes', async () => {
    const personal = await guild.newProject({ name: 'Hidden name', is_personal: true });
    const task = await guild.newTask();
    const receivers = [await hook({ path: DISCORD }), await hook({ project: guild.project, path: SLACK })];
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, { project_id: personal.id });
    for (const receiver of receivers) {
      const text = JSON.stringify((await heard(receiver)).at(-1));
      expect(text).toMatch(/updated task #1.*project changed/);
      expect(text).not.toContain('Hidden name');
    }
  });

  test('no secret is sent, listed or logged', async () => {
    const receiver = await hook({ path: '/a-secret-path' });
    const { code_host_key } = await guild.owner.ok.post(`${guild.path}/code-host-key`);
    await hook({ project: guild.project, path: '/a-secret-path' });
    expect(await typesAt(receiver)).toEqual(['guild.updated', 'project.updated']);
    expect(JSON.stringify([await heard(receiver), await log(), service.logs])).not.toMatch(
      new RegExp(`a-secret-path|${code_host_key}`),
    );
  });
});

describe('a chat service', () => {
  const slackLink = ({ url }) => url.replaceAll('&', '&amp;');

  test.each([
    ['https://discord.com/api/webhooks/1/a', 'discord'],
    ['https://canary.discordapp.com/api/v10/webhooks/1/a', 'discord'],
    ['https://hooks.slack.com/services/T1/B1/a', 'slack'],
    ['https://notdiscord.com/api/webhooks/1/a', 'signed'],
    ['https://hooks.slack.com.example/services/T1/B1/a', 'signed'],
  ])('%s is sent the form %s', (url, form) => {
    expect(formOf(new URL(url), [])).toBe(form);
  });

  test("Discord gets text that pings and formats nothing, with wait=true and the URL's own query", async () => {
    const receiver = await hook({ path: `${DISCORD}?thread_id=7`, dateformat: 'dd.MM.yyyy' });
    const task = await guild.newTask({ text: '@everyone **now**\n# [x](y)' });
    await service.settle();
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, {
      text: 'Calm',
      deadline: '2028-03-04',
      assigned_user_ids: [guild.owner.id],
    });
    const [created, updated] = await receiver.received(2);
    expect(created.url.search).toBe('?thread_id=7&wait=true');
    expect(created.body).toMatchObject({
      content: String.raw`Owner created task #1 "\@everyone \*\*now\*\* # \[x\](y)" in ${guild.project.name} <${task.url}>`,
      allowed_mentions: { parse: [] },
    });
    expect(updated.body.content).toContain('deadline: Sat 04.03.2028');
    expect(updated.body.content).toContain('assigned users: +Owner');
  });

  test('Discord is left alone for retry_after, and then gets a burst whole, in messages within its limit', async () => {
    const receiver = await hook({ path: DISCORD });
    receiver.answer = answering(429, {}, JSON.stringify({ retry_after: 64.57 }));
    for (let index = 0; index < 12; index++) await guild.newTask({ text: '*'.repeat(2000) });
    await service.travel(64 * SECOND);
    expect(receiver.requests.splice(0)).toHaveLength(1);
    expect(await failing()).toEqual([]);

    receiver.answer = answering(200);
    await service.travel(570);
    const contents = (await heard(receiver)).map(({ content }) => content);
    expect(contents.map(({ length }) => length <= 2000)).toEqual([true, true, true, true]);
    expect(contents.join().match(/#\d+/g)).toEqual(Array.from({ length: 12 }, (_, index) => `#${index + 1}`));
  });

  test('a line names people, permissions and the task that a comment is on', async () => {
    const member = await guild.member({ name: 'Reader' });
    const task = await guild.newTask();
    const receiver = await hook({ path: SLACK });
    await guild.owner.ok.put(`${guild.path}/permissions/grant`, {
      user_id: member.id,
      permission: 'MANAGE_LABELS',
    });
    await member.ok.post(`${guild.tasks}/${task.id}/comments`, { text: 'Hello' });
    await service.travel(SECOND);
    expect((await heard(receiver)).flatMap(({ text }) => text.split('\n'))).toEqual([
      'Owner changed the grants of user Reader (permissions: +MANAGE_LABELS)',
      `Reader created comment on task #1 "Task" in ${guild.project.name}: "Hello" ${slackLink(task)}`,
    ]);
  });

  test('a line names labels, milestones and a member who has left, and spells values out', async () => {
    const post = (kind, body) => guild.owner.ok.post(`${guild.path}/${kind}`, body);
    const label = await post('labels', { name: 'Bug' });
    const milestone = await post('projects/default/milestones', { name: 'Beta', due_date: '2027-06-30' });
    const [member, task, other] = [
      await guild.member({ name: 'Leaver' }),
      await guild.newTask(),
      await guild.newTask(),
    ];
    const receiver = await hook({ path: SLACK });
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, {
      label_ids: [label.id],
      milestone_id: milestone.id,
      dependencies: [other.id],
    });
    await guild.owner.ok.put(guild.path, { default_assignee: 2 });
    await guild.owner.ok.delete(`${guild.path}/members/${member.id}`);
    await service.travel(SECOND);
    expect((await heard(receiver)).flatMap(({ text }) => text.split('\n'))).toEqual([
      `Owner updated task #1 "Task" in General (milestone: Beta; labels: +Bug; dependencies changed) ${slackLink(task)}`,
      'Owner updated guild "Test guild" (default assignee: project manager)',
      'Owner deleted member "Leaver"',
    ]);
  });

  test('Slack gets escaped text, at most once a second', async () => {
    const receiver = await hook({ path: SLACK });
    receiver.answer = answering(200, {}, 'ok');
    await guild.newTask({ text: '<!channel> & co' });
    await service.settle();
    await race(2, () => guild.newTask());
    expect(await heard(receiver)).toMatchObject([
      { text: expect.stringContaining('"&lt;!channel&gt; &amp; co"'), mrkdwn: false },
    ]);
    await service.travel(SECOND);
    expect((await heard(receiver))[1].text.split('\n')).toHaveLength(2);
  });
});
