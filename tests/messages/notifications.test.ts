import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { systemContext } from '../../src/domain/kernel/read';
import { mailFailingSince } from '../../src/domain/messages/mail/deliver-mail';
import { claimReminders, findFollowedTasks } from '../../src/domain/messages/notifications/news.sql';
import { remindOfDeadlines } from '../../src/domain/messages/notifications/reminders.jobs';
import { formatTime } from '../../src/domain/text/format-time';
import { DAY, HOUR, later, MINUTE } from '../../src/platform/clock';
import { newAddress, useLink } from '../people/browser';
import { describeOnPostgres } from '../support/programs';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';

const inbox = [];
const offered = [];
/** The SMTP codes with which the listener refuses a sender or a recipient, if it does. */
let refuse = {};
/** While this is a list, the listener leaves senders waiting in it. */
let waiting;
const refusal = (responseCode) => responseCode && Object.assign(new Error('Refused'), { responseCode });

const smtp = new SMTPServer({
  disabledCommands: ['STARTTLS'],
  allowInsecureAuth: true,
  disableReverseLookup: true,
  onAuth: ({ username, password }, _, done) =>
    password === 'p@ss' ? done(null, { user: username }) : done(refusal(535)),
  onMailFrom: (_address, _, done) => (waiting ? waiting.push(done) : done(refusal(refuse.sender))),
  onRcptTo({ address }, _, done) {
    offered.push(address);
    done(refusal(refuse.recipient));
  },
  async onData(stream, { envelope }, done) {
    const recipients = envelope.rcptTo.map(({ address }) => address);
    inbox.push(Object.assign(await simpleParser(stream), { recipients }));
    done();
  },
});

const newReceiver = useReceivers();
const service = useService(async () => {
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const SMTP_URL = `smtp://guildhall:p%40ss@127.0.0.1:${smtp.server.address().port}`;
  return {
    env: { SMTP_URL, MAIL_FROM: 'Our board <board@example.com>', WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' },
  };
});
afterAll(() => smtp.close());

let guild, assignee, watcher;

async function person(fields = {}) {
  const email = newAddress();
  return Object.assign(await guild.member({ email, ...fields }), { email });
}

beforeEach(async () => {
  refuse = {};
  guild = await service.guild();
  [assignee, watcher] = [await person({ name: 'Assignee' }), await person({ name: 'Watcher' })];
});

async function mailTo({ email }) {
  await service.settle();
  return inbox.filter(({ recipients }) => recipients.includes(email));
}

const subjectsTo = async (person) => (await mailTo(person)).map(({ subject }) => subject);
const remindersTo = async (person) =>
  (await subjectsTo(person)).filter((subject) => /^(Due|Overdue)/.test(subject));
const update = (task, body, by = guild.owner) => by.ok.put(`${guild.tasks}/${task.id}`, body);
const comment = (task, text, by = guild.owner) => by.ok.post(`${guild.tasks}/${task.id}/comments`, { text });
const dueIn = (ms, fields = {}) =>
  guild.newTask({ deadline: later(service.now, ms), watchers_user_ids: [watcher.id], ...fields });
const failingSince = () => mailFailingSince({ sql: service.services.db });

describe('mail over SMTP', () => {
  test('logs in, comes from MAIL_FROM and carries a link that works', async () => {
    await service.anonymous.ok.post('/sign-in-links', { email: assignee.email });
    const [mail] = await mailTo(assignee);
    expect(mail.from.value).toEqual([{ name: 'Our board', address: 'board@example.com' }]);
    expect((await useLink(service, mail.text)).body.user_id).toBe(assignee.id);
  });

  test("keeps users' text out of the headers and out of markup", async () => {
    await guild.newTask({
      text: '<b>日本語</b>\r\nBcc: other@example.com',
      assigned_user_ids: [assignee.id],
    });
    expect(await mailTo(assignee)).toMatchObject([
      {
        subject: 'Owner assigned you to #1 <b>日本語</b> Bcc: other@example.com',
        recipients: [assignee.email],
        html: false,
      },
    ]);
  });

  test('leaves room for other work while the server hangs, and loses nothing', async () => {
    await service.settle();
    waiting = [];
    const task = await guild.newTask({ watchers_user_ids: [watcher.id] });
    await race(40, (index) => comment(task, `Comment ${index}`));
    await until(() => waiting.length >= 8);

    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Passing' });
    await guild.owner.ok.delete(`${guild.path}/labels/${label.id}`);
    const titled = () =>
      service.sql('select 1 from changes where entity_id = $1 and title is not null', [label.id]);
    await until(async () => (await titled()).length === 0);

    expect(waiting.length).toBeLessThan(16);
    const held = waiting;
    waiting = undefined;
    for (const done of held) done();
    expect(await mailTo(watcher)).toHaveLength(40);
  });

  test('counts as failing while the server takes none, and is then sent once', async () => {
    refuse = { sender: 451 };
    await guild.newTask({ assigned_user_ids: [assignee.id] });
    await service.settle();
    expect(await failingSince()).toBe(service.now);
    refuse = {};
    await service.travel(HOUR);
    expect(await mailTo(assignee)).toHaveLength(1);
    expect(await failingSince()).toBeUndefined();
  });

  test.each([
    [550, 0],
    [452, 1],
  ])('refused for its recipient with %i is no outage, and arrives %i times', async (recipient, count) => {
    refuse = { recipient };
    await guild.newTask({ assigned_user_ids: [assignee.id] });
    await service.settle();
    expect(offered).toContain(assignee.email);
    expect(await failingSince()).toBeUndefined();
    refuse = {};
    await service.travel(HOUR);
    expect(await mailTo(assignee)).toHaveLength(count);
  });

  test.each([
    [true, 1],
    [false, 0],
  ])(
    "that fails, with error_reporting %s, is reported to the guild's webhook %i times",
    async (error_reporting, count) => {
      const receiver = await newReceiver();
      await guild.owner.ok.put(guild.path, {
        logging_webhook_url: receiver.url,
        log_level: 2,
        error_reporting,
      });
      refuse = { sender: 451 };
      await guild.newTask({ assigned_user_ids: [assignee.id] });
      await service.travel(HOUR);
      expect(receiver.requests.map(({ body }) => [body.type, body.data])).toEqual(
        Array(count).fill([
          'job.failed',
          { guildId: guild.id, job: 'send-notice', attempt: 1, willRetry: true },
        ]),
      );
    },
  );
});

describe('an assignment', () => {
  test('is told once to assignees and watchers, and not to whoever made it', async () => {
    const actor = await person({ name: 'Actor' });
    const task = await guild.newTask({ watchers_user_ids: [watcher.id, actor.id] }, actor);
    await update(task, { assigned_user_ids: [assignee.id] }, actor);
    await update(task, { priority: 3 }, actor);
    expect(await subjectsTo(assignee)).toEqual(['Actor assigned you to #1 Task']);
    expect(await subjectsTo(watcher)).toEqual(['Actor assigned Assignee to #1 Task']);
    expect(await subjectsTo(actor)).toEqual([]);
    await update(task, { assigned_user_ids: [] }, actor);
    expect(await subjectsTo(watcher)).toHaveLength(1);
  });

  test('to a role reaches its holders once each, and to @everyone every member', async () => {
    const role = await guild.owner.ok.post(`${guild.path}/roles`, { name: 'Reviewers' });
    await guild.owner.ok.put(`${guild.path}/members/${assignee.id}`, { role_ids: [role.id] });
    await guild.newTask({ assigned_role_ids: [role.id] });
    await service.settle();
    await guild.newTask({ assigned_role_ids: [role.id, guild.id], assigned_user_ids: [assignee.id] });
    expect(await subjectsTo(assignee)).toEqual([
      'Owner assigned you to #1 Task',
      'Owner assigned you to #2 Task',
    ]);
    expect(await subjectsTo(watcher)).toEqual(['Owner assigned you to #2 Task']);
  });

  test('too long for the log to keep is still told', async () => {
    const task = await guild.newTask({ watchers_user_ids: [watcher.id] });
    const roles = await race(65, (index) =>
      guild.owner.ok.post(`${guild.path}/roles`, {
        id: String(index).padStart(64, 'r'),
        name: `Role ${index}`,
      }),
    );
    await update(task, { assigned_role_ids: roles.map(({ id }) => id) });
    expect(await subjectsTo(watcher)).toEqual(['Owner changed the assignees of #1 Task']);
  });

  test("gives the deadline in the guild's format, and the member's zone and language where those count", async () => {
    await assignee.ok.put(`${guild.path}/members/${assignee.id}`, { timezone: 'Asia/Tokyo', language: 'de' });
    for (const own of [false, true]) {
      await guild.owner.ok.put(guild.path, {
        dateformat: 'dd.MM.yyyy',
        user_timezones: own,
        user_languages: own,
      });
      await guild.newTask({ assigned_user_ids: [assignee.id], deadline: '2032-03-04T15:30:00Z' });
      await service.settle();
    }
    expect((await mailTo(assignee)).map(({ text }) => /Deadline: (.*)/.exec(text)[1])).toEqual([
      'Thu 04.03.2032 15:30 (UTC)',
      'Fr 05.03.2032 00:30 (Asia/Tokyo)',
    ]);
    expect(
      formatTime('2032-03-04', { dateFormat: 'MM/dd/yyyy', timezone: 'Pacific/Honolulu', language: 'ar-EG' }),
    ).toBe('الخميس 03/04/2032');
  });
});

describe('a comment', () => {
  test('is quoted to everyone who follows the task but its author', async () => {
    const task = await guild.newTask({ assigned_user_ids: [assignee.id], watchers_user_ids: [watcher.id] });
    await service.settle();
    await comment(task, 'Two\nlines', assignee);
    expect((await mailTo(watcher)).at(-1)).toMatchObject({
      subject: 'Assignee commented on #1 Task',
      text: expect.stringContaining('> Two\n> lines'),
    });
    expect(await subjectsTo(assignee)).toEqual(['Owner assigned you to #1 Task']);
  });

  test('is told only to those who may see the task when the notice is sent', async () => {
    const [late, disabled] = [await person({ preset: 'viewer' }), await person({ preset: 'viewer' })];
    const task = await guild.newTask({ watchers_user_ids: [watcher.id, late.id, disabled.id] });
    await guild.close();
    refuse = { sender: 451 };
    await comment(task, 'Not for everyone');
    await service.settle();
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: late.id, preset: 'none' });
    await service.operator.ok.put(`/users/${disabled.id}`, { disabled: true });
    refuse = {};
    await service.travel(HOUR);
    expect(await Promise.all([watcher, late, disabled].map(subjectsTo))).toEqual([[], [], []]);
  });
});

test('with private_messages_enabled off, nobody gets a notice of any kind', async () => {
  await guild.owner.ok.put(guild.path, { private_messages_enabled: false });
  await comment(await dueIn(HOUR, { assigned_user_ids: [assignee.id] }), 'Hello');
  await service.travel(MINUTE);
  expect([await subjectsTo(assignee), await subjectsTo(watcher)]).toEqual([[], []]);
});

describe('a reminder', () => {
  test('comes once, 12 hours before the deadline, and again for a new deadline', async () => {
    const task = await dueIn(DAY, { assigned_user_ids: [assignee.id] });
    await service.travel(12 * HOUR - 1);
    expect(await remindersTo(watcher)).toEqual([]);
    await service.travel(1);
    await update(task, { priority: 3 });
    await service.travel(HOUR);
    expect([await remindersTo(assignee), await remindersTo(watcher)]).toEqual([
      ['Due soon: #1 Task'],
      ['Due soon: #1 Task'],
    ]);
    await update(task, { deadline: later(service.now, DAY) });
    await service.travel(12 * HOUR);
    expect(await remindersTo(watcher)).toHaveLength(2);
  });

  test("for a plain date comes at noon in the guild's zone", async () => {
    await guild.owner.ok.put(guild.path, { timezone: 'Asia/Tokyo' });
    await dueIn(0, { deadline: '2027-06-10' });
    await service.travel('2027-06-10T11:59:00+09:00');
    expect(await remindersTo(watcher)).toEqual([]);
    await service.travel(MINUTE);
    expect(await remindersTo(watcher)).toHaveLength(1);
  });

  test('does not come for a task that is done, binned, in a binned project or was made overdue', async () => {
    const project = await guild.newProject();
    await dueIn(DAY, { status: 2 });
    await update(await dueIn(DAY), { in_bin: true });
    await dueIn(DAY, { project_id: project.id });
    await guild.owner.ok.put(`${guild.path}/projects/${project.id}`, { in_bin: true });
    await dueIn(-HOUR);
    await service.travel(13 * HOUR);
    expect(await subjectsTo(watcher)).toEqual([]);
  });

  test('that fell due while no node ran comes at the next start', async () => {
    await dueIn(DAY);
    await dueIn(2 * DAY + HOUR);
    await service.settle();
    await service.node.stop();
    service.clock.time += 2 * DAY;
    await service.start(service.options);
    expect((await remindersTo(watcher)).sort()).toEqual(['Due soon: #2 Task', 'Overdue: #1 Task']);
  });

  test("is never claimed or read under another guild's id", async () => {
    const [task, other] = [await dueIn(DAY), await service.guild()];
    const { db } = service.services;
    expect(await findFollowedTasks(db, other.id, [task.id])).toEqual([]);
    expect(await claimReminders(db, other.id, [task.id], later(service.now, DAY))).toEqual([]);
  });

  describeOnPostgres('with two nodes', () => {
    test('comes once', async () => {
      const peer = await service.addNode();
      await race(5, () => dueIn(DAY));
      service.clock.time += 13 * HOUR;
      await race(4, (index) => remindOfDeadlines.run(systemContext((index % 2 ? peer : service).services)));
      await peer.settle();
      expect(await remindersTo(watcher)).toHaveLength(5);
    });
  });
});
