import {
  notifyRoles,
  sendNotification,
} from '../../src/domain/messages/notifications/send-notification.jobs';
import { DAY, HOUR, later } from '../../src/platform/clock';
import { newAddress } from '../people/browser';
import { describeOnPostgres } from '../support/programs';
import { useService } from '../support/service';
import { taskCalls } from '../work/task-calls';

const service = useService();

let guild, owner, ada, bob;
async function person(name, fields = {}) {
  const email = newAddress();
  return Object.assign(await guild.member({ name, email, ...fields }), { email });
}
beforeEach(async () => {
  ({ owner } = guild = await service.guild());
  [ada, bob] = [await person('Ada Lovelace'), await person('Bob')];
});
const { update, pathOf } = taskCalls(() => guild);

async function inboxOf(user, query = '') {
  await service.settle();
  return user.ok.get(`${guild.path}/notifications${query}`);
}
/** Oldest first. */
const kindsFor = async (user) => (await inboxOf(user)).notifications.map(({ kind }) => kind).reverse();
const subjectsTo = async ({ email }) => (await service.mailTo(email)).map(({ subject }) => subject);
const comment = (task, text, by = owner) => by.ok.post(`${pathOf(task)}/comments`, { text });
const assigned = (user, body = {}) => guild.newTask({ assigned_user_ids: [user.id], ...body });

test('is listed newest first and marked as read, outside the log, by its own member only', async () => {
  const task = await assigned(ada, { text: 'First' });
  await service.settle();
  await assigned(ada, { text: 'Second' });
  const { notifications, unread_count } = await inboxOf(ada);
  expect([unread_count, notifications[1]]).toEqual([
    2,
    {
      id: expect.any(String),
      kind: 'assigned',
      at: service.now,
      read: false,
      title: 'First',
      task_id: task.id,
      actor_id: owner.id,
      actor_name: 'Owner',
    },
  ]);
  const { next_cursor } = await inboxOf(ada, '?limit=1');
  expect((await inboxOf(ada, `?after_cursor=${next_cursor}`)).notifications).toEqual([notifications[1]]);

  const head = () => ada.ok.get(`${guild.path}/changes?after_cursor=now`);
  const before = await head();
  const mark = async (user, body) =>
    (await user.ok.post(`${guild.path}/notifications/read`, body)).unread_count;
  await mark(bob, { ids: notifications.map(({ id }) => id) });
  expect([await mark(ada, { ids: [] }), await mark(ada, { ids: [notifications[0].id, 'nothing'] })]).toEqual([
    2, 1,
  ]);
  expect((await inboxOf(ada, '?unread=true')).notifications).toEqual([notifications[1]]);
  expect([await mark(ada), await mark(ada, { read: false }), await head()]).toEqual([0, 2, before]);
});

test('holds only what the member may still see, for 90 days', async () => {
  const project = await guild.newProject();
  const [moved, binned, deleted, kept] = [
    await assigned(ada, { project_id: project.id }),
    await assigned(ada),
    await assigned(ada),
    await assigned(ada),
  ];
  const [remark] = (await comment(kept, 'Regretted')).comments;
  await service.settle();
  await owner.ok.put(`${guild.path}/projects/${moved.project_id}`, { is_personal: true });
  await update(binned, { in_bin: true });
  await owner.ok.delete(pathOf(deleted));
  await owner.ok.delete(`${pathOf(kept)}/comments`, remark);
  expect(await inboxOf(ada)).toMatchObject({ notifications: [{ task_id: kept.id }], unread_count: 1 });
  await service.travel(91 * DAY);
  expect(await service.sql('select from notifications where guild_id = $1', [guild.id])).toEqual([]);
});

test("a task's creator and commenters hear of it from then on, until they mute it", async () => {
  const task = await guild.newTask({}, ada);
  await comment(task, 'Before Bob');
  await comment(task, 'Bob', bob);
  await update(task, { status: 2 });
  expect([await kindsFor(ada), await kindsFor(bob)]).toEqual([
    ['commented', 'commented', 'completed'],
    ['completed'],
  ]);
  expect(await subjectsTo(bob)).toEqual(['Owner completed #1 Task']);

  const mute = `${guild.path}/tasks/${task.id}/mute`;
  await bob.ok.put(mute, { muted: true });
  expect([await bob.ok.get(mute), await ada.ok.get(mute)]).toEqual([{ muted: true }, { muted: false }]);
  await comment(task, 'Not for Bob');
  await comment(task, 'But this is, @Bob');
  await update(task, { assigned_user_ids: [bob.id] });
  expect((await kindsFor(bob)).sort()).toEqual(['assigned', 'completed', 'mentioned']);
});

test('a task is unblocked by the last blocker that its follower can see', async () => {
  const project_id = (await guild.newProject({ is_personal: true })).id;
  const blockers = [
    await guild.newTask(),
    await guild.newTask(),
    await guild.newTask(),
    await guild.newTask({ project_id }),
  ];
  await guild.newTask({
    text: 'Waiting',
    watchers_user_ids: [ada.id],
    dependencies: blockers.map(({ id }) => id),
  });
  await update(blockers[0], { status: 2 });
  expect(await kindsFor(ada)).toEqual([]);
  await owner.ok.post(`${guild.path}/tasks/batch`, {
    update: blockers.slice(1, 3).map(({ id }) => ({ id, status: 2 })),
  });
  await service.settle();
  await update(blockers[3], { status: 2 });
  expect([await kindsFor(ada), await subjectsTo(ada)]).toEqual([
    ['unblocked'],
    ['No longer blocked: #5 Waiting'],
  ]);
});

test('invitations, bookings and reminders come there too, whether or not mail is on', async () => {
  await owner.ok.put(guild.path, { private_messages_enabled: false });
  const times = { start: later(service.now, DAY), end: later(service.now, DAY + HOUR) };
  const event = await owner.ok.post(`${guild.path}/events`, {
    title: 'Party',
    ...times,
    invitees: [ada.id],
  });
  await owner.ok.put(`${guild.path}/events/${event.id}`, { ...event, invitees: [ada.id, bob.id] });
  await guild.newTask({ watchers_user_ids: [bob.id], deadline: later(service.now, HOUR) });
  await service.travel(0);
  expect([await kindsFor(ada), await kindsFor(bob), await subjectsTo(bob)]).toEqual([
    ['invited'],
    ['invited', 'due_soon'],
    [],
  ]);
});

test('someone who is invited again is told again', async () => {
  const times = { start: later(service.now, DAY), end: later(service.now, DAY + HOUR) };
  const event = await owner.ok.post(`${guild.path}/events`, { title: 'Party', ...times });
  for (const invitees of [[bob.id], [bob.id, ada.id], [ada.id], [ada.id, bob.id]]) {
    await owner.ok.put(`${guild.path}/events/${event.id}`, { ...event, invitees });
    await service.settle();
  }
  const invitationsTo = async (user) => (await subjectsTo(user)).filter((text) => text.includes(' invited'));
  expect([(await invitationsTo(bob)).length, (await invitationsTo(ada)).length]).toEqual([2, 1]);
});

test("a booking's mail follows its host's choice", async () => {
  const host = await person('Host', { preset: 'admin' });
  const { calendarKey } = await host.ok.post(`/calendar/booking-links/${guild.id}`, {
    name: 'Call',
    slot_duration_minutes: 30,
  });
  const book = (start) =>
    service.anonymous.ok.post(`/calendar/booking/${calendarKey}/request`, {
      name: 'Guest',
      email: newAddress(),
      start,
    });
  await book(`${nextTuesday()}T09:00:00Z`);
  await host.ok.put(`${guild.path}/notifications/settings`, { mail: ['assigned'] });
  await book(`${nextTuesday()}T10:00:00Z`);
  expect((await inboxOf(host)).notifications).toMatchObject(
    Array(2).fill({ kind: 'booking', title: 'Call with Guest' }),
  );
  expect(await subjectsTo(host)).toHaveLength(1);
});

function nextTuesday() {
  const today = new Date(service.now);
  return later(service.now, (9 - today.getUTCDay()) * DAY).slice(0, 10);
}

describe('a mention', () => {
  test.each([
    [() => `<@${ada.id}>, look`, 1],
    [() => 'Thanks (@ada lovelace)!', 1],
    [() => '@Ada: look', 1],
    [() => '请@Ada看', 1],
    [() => '- one\n\n    - @Ada', 1],
    [() => 'A lone ` and @Ada', 1],
    [() => '@Adam', 0],
    [() => 'mail me@Ada.example', 0],
    [() => 'https://blog.example/@Ada', 0],
    [() => `\`@Ada\` and \`\` \` <@${ada.id}> \`\``, 0],
    [() => '```js\r\n@Ada\r\n```', 0],
    [() => 'Code:\n\n    @Ada', 0],
  ])('%# is read as it is meant', async (text, count) => {
    await comment(await guild.newTask(), text());
    expect(await kindsFor(ada)).toEqual(Array(count).fill('mentioned'));
  });

  test('by a name that two share calls on neither', async () => {
    const [namesake, byron] = [await person('bob'), await person('Ada Byron')];
    await comment(await guild.newTask(), '@Bob, @Ada and @Ada Byron');
    expect(await Promise.all([bob, namesake, ada, byron].map(kindsFor))).toEqual([[], [], [], ['mentioned']]);
  });

  test('is told once for a description or a document, and only to those who may see it', async () => {
    const task = await guild.newTask({ description: 'For @Bob' });
    await update(task, { description: 'For @Bob and @Ada' });
    const documents = `${guild.path}/documents`;
    const { id } = await owner.ok.post(documents, { project_id: 'default', title: 'Plan', content: '@Bob' });
    await service.settle();
    await owner.ok.put(`${documents}/${id}`, { content: '@Bob, again' });
    const project_id = (await guild.newProject({ is_personal: true })).id;
    await owner.ok.post(documents, { project_id, title: 'Secret', content: '@Bob' });
    await guild.newTask({ project_id, description: '@Bob' });
    expect([await kindsFor(bob), await kindsFor(ada)]).toEqual([['mentioned', 'mentioned'], ['mentioned']]);
    expect(await subjectsTo(bob)).toContain('Owner mentioned you in the document Plan');
  });

  test('is not laid at the door of whoever edits the text later', async () => {
    const task = await guild.newTask({ description: '@Ada owns this, with @Bob' }, ada);
    expect(await kindsFor(bob)).toEqual(['mentioned']);
    await service.travel(91 * DAY);
    await update(task, { description: '@Ada owns this, with @Bob.' });
    expect([await kindsFor(ada), await kindsFor(bob)]).toEqual([[], []]);
  });

  test.each([
    ['backticks', `${'`'.repeat(499_000)}x\``],
    ['accents', `a${'\u0301'.repeat(200_000)}${'\u0316'.repeat(200_000)}`],
  ])('is found beside a long run of %s', async (_, run) => {
    await owner.ok.post(`${guild.path}/documents`, {
      project_id: 'default',
      title: 'Long',
      content: `@Bob\n${run}`,
    });
    expect(await kindsFor(bob)).toEqual(['mentioned']);
  });

  test('in a mail is shown by name, and takes the place of the comment', async () => {
    await comment(await guild.newTask({ watchers_user_ids: [bob.id] }), `Ask <@${bob.id}>`);
    expect(await service.mailTo(bob.email)).toMatchObject([
      { subject: 'Owner mentioned you in #1 Task', text: expect.stringContaining('> Ask @Bob') },
    ]);
  });
});

test('a batch gives each person one message, wherever the dispatcher cuts it', async () => {
  const batch = (create) => owner.ok.post(`${guild.path}/tasks/batch`, { create });
  const tasks = (count, fields) => Array(count).fill({ text: 'Task', ...fields });
  // Unwoken, the dispatcher finds both, and its 500 changes end in the second.
  await service.settle();
  const hold = jest.spyOn(service.services.wakeUps, 'announce').mockReturnValue();
  await batch(tasks(450));
  await batch([
    ...tasks(60),
    ...tasks(30, { assigned_user_ids: [ada.id] }),
    ...tasks(1, { assigned_user_ids: [bob.id] }),
  ]);
  hold.mockRestore();
  expect(await subjectsTo(ada)).toEqual(['Owner assigned you to #511 Task, and 29 more']);
  expect(await subjectsTo(bob)).toEqual(['Owner assigned you to #541 Task']);
  expect((await inboxOf(ada)).unread_count).toBe(30);
});

test('each member chooses what is mailed', async () => {
  const settings = `${guild.path}/notifications/settings`;
  const { chat } = await ada.ok.get(settings);
  expect(await ada.ok.put(settings, { mail: ['commented'] })).toEqual({ mail: ['commented'], chat });
  expect(await ada.put(settings, { chat: ['shouted'] })).toBeRefused('VALIDATION_FAILED', 'chat.0');
  await comment(await guild.newTask({ assigned_user_ids: [ada.id, bob.id] }), 'Hello');
  expect([await subjectsTo(ada), (await subjectsTo(bob)).length, (await kindsFor(ada)).length]).toEqual([
    ['Owner commented on #1 Task'],
    2,
    2,
  ]);
});

test('jobs that the first release queued are still sent', async () => {
  const task = await guild.newTask({ watchers_user_ids: [ada.id, bob.id] });
  const queue = { sql: service.services.db, services: service.services };
  const about = { guildId: guild.id, taskId: task.id };
  const cause = { kind: 'assignment', actorId: owner.id, userIds: [ada.id], roleIds: [] };
  await sendNotification.enqueue(queue, { ...about, userId: ada.id, cause });
  await service.settle();
  await notifyRoles.enqueue(queue, { ...about, cause: { ...cause, userIds: [bob.id] } });
  expect([await subjectsTo(ada), await subjectsTo(bob)]).toEqual([
    ['Owner assigned you to #1 Task', 'Owner assigned Bob to #1 Task'],
    ['Owner assigned you to #1 Task'],
  ]);
});

describe('the subscription', () => {
  const INBOX =
    'subscription ($guildId: ID!) { changes: notifications(guildId: $guildId, first: 1) { unreadCount nodes { kind task { text } } } }';
  const counts = async (stream, count) =>
    (await stream.received(count)).map(({ unreadCount }) => unreadCount);

  async function follows(user) {
    const stream = user.subscribe({ guildId: guild.id }, INBOX);
    await stream.received(1);
    await assigned(bob);
    await assigned(ada, { text: 'Mine' });
    expect((await stream.received(2))[1]).toEqual({
      unreadCount: 1,
      nodes: [{ kind: 'ASSIGNED', task: { text: 'Mine' } }],
    });
    await ada.ok.post(`${guild.path}/notifications/read`);
    expect(await counts(stream, 3)).toEqual([0, 1, 0]);
  }

  test('sends the inbox at once, and whenever it differs', () => follows(ada));

  describeOnPostgres('on another node', () => {
    test('does too', async () => follows(ada.with({ server: await service.addNode() })));
  });

  test('is refused to a stranger, and sends nothing once its key has ended', async () => {
    const refused = await (await service.user()).subscribe({ guildId: guild.id }, INBOX).ended();
    expect(refused).toBeRefused('NOT_A_MEMBER');
    const key = await ada.ok.post('/apikeys', { name: 'Short-lived' });
    const stream = ada.with({ key: key.key }).subscribe({ guildId: guild.id }, INBOX);
    await stream.received(1);
    await ada.ok.delete(`/apikeys/${key.id}`);
    await assigned(ada);
    expect(await stream.ended()).toBeRefused('UNAUTHENTICATED');
    expect(stream.changes).toHaveLength(1);
  });
});

test('someone who is uninvited is told, under the title that they knew', async () => {
  const times = { start: later(service.now, DAY), end: later(service.now, DAY + HOUR) };
  const { id } = await owner.ok.post(`${guild.path}/events`, {
    title: 'Review',
    ...times,
    invitees: [ada.id, bob.id],
  });
  await service.settle();
  await owner.ok.put(`${guild.path}/events/${id}`, { title: 'About Ada', ...times, invitees: [bob.id] });
  expect((await inboxOf(ada)).notifications).toMatchObject([{ kind: 'uninvited', title: 'Review' }]);
  expect((await subjectsTo(ada)).at(-1)).toBe('Owner uninvited you from Review');
  expect(await kindsFor(bob)).toEqual(['invited']);
});

test('that a record has mentioned someone is forgotten once the record is gone', async () => {
  const description = `<@${ada.id}>`;
  const [kept, deleted] = [await guild.newTask({ description }), await guild.newTask({ description })];
  const [keptComment] = (await comment(kept, description)).comments;
  await comment(deleted, description);
  await service.settle();
  await owner.ok.delete(pathOf(deleted));
  await service.travel(DAY);
  const rows = await service.sql('select record_id from mentions where guild_id = $1', [guild.id]);
  expect(rows.map(({ record_id }) => record_id).sort()).toEqual([kept.id, keptComment.id].sort());
});
