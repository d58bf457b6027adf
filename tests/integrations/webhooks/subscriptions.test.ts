import { DAY, HOUR, later, MINUTE, SECOND } from '../../../src/platform/clock';
import { race } from '../../support/waiting';
import {
  answering,
  DISCORD,
  guild,
  heard,
  log,
  newReceiver,
  service,
  titlesAt,
  typesAt,
  verify,
} from './hooks';

async function subscribe(body = {}, by = guild.owner) {
  const receiver = await newReceiver();
  const webhook = await by.ok.post(`${guild.path}/webhooks`, {
    url: receiver.url,
    event_types: ['task.*'],
    ...body,
  });
  return Object.assign(receiver, { webhook, path: `${guild.path}/webhooks/${webhook.id}` });
}

const create = (body, by = guild.owner) =>
  by.post(`${guild.path}/webhooks`, { url: service.url, event_types: ['ticket.*'], ...body });

test("by default it sends the record's plain fields, signed with a secret that is shown once", async () => {
  await guild.newTask({ text: 'Before' });
  const receiver = await subscribe({ event_types: [] });
  const task = await guild.newTask({ description: 'More', subtasks: ['Step'] });
  await guild.owner.ok.post(`${guild.path}/code-host-key`);
  await service.settle();

  const [created, updated] = receiver.requests.map((request) => verify(receiver.webhook.secret, request));
  expect(created).toMatchObject({
    type: 'task.created',
    timestamp: service.now,
    data: {
      entityId: task.id,
      actorName: 'Owner',
      node: {
        __typename: 'Task',
        id: task.id,
        description: 'More',
        subtasks: [{ text: 'Step' }],
        url: task.url,
      },
    },
  });
  expect(updated.data.node).toMatchObject({ __typename: 'Guild', name: guild.name });
  expect(updated.data.node).not.toHaveProperty('codeHostKey');
  const { secret: _, ...shown } = receiver.webhook;
  expect((await guild.owner.ok.get(`${guild.path}/webhooks`)).webhooks).toEqual([shown]);
});

test('it keeps to its types and its project, and its selection is the data', async () => {
  const project = await guild.newProject({ name: 'Chosen' });
  const selection = 'action node { ... on Task { text project { name } } } # and no more';
  const receiver = await subscribe({
    project_id: project.id,
    event_types: ['task.created', 'comment.*'],
    selection,
  });
  await guild.newTask();
  const task = await guild.newTask({ project_id: project.id });
  await guild.owner.ok.put(`${guild.tasksOf(project.id)}/${task.id}`, { priority: 3 });
  expect(await heard(receiver)).toEqual([
    {
      type: 'task.created',
      timestamp: service.now,
      data: { action: 'created', node: { text: 'Task', project: { name: 'Chosen' } } },
    },
  ]);
});

test('a deleted record is named, however long the delivery has waited', async () => {
  const receiver = await subscribe({ event_types: ['task.deleted'] });
  receiver.answer = answering(500);
  await guild.owner.ok.delete(`${guild.tasks}/${(await guild.newTask({ text: 'Gone' })).id}`);
  await service.travel(MINUTE);
  expect((await heard(receiver)).at(-1).data).toMatchObject({ title: 'Gone', node: null });
});

test('a field that is refused comes as an error beside the data', async () => {
  const maker = await guild.member({ permissions: ['MANAGE_PROJECTS'], projectId: guild.project.id });
  const selection =
    '{ title node { ... on Project { documents { totalCount } tasks(first: 500) { totalCount } } } }';
  const receiver = await subscribe({ project_id: 'default', event_types: ['project.*'], selection }, maker);
  await guild.owner.ok.put(`${guild.path}/projects/default`, { name: 'Renamed' });
  expect(await heard(receiver)).toMatchObject([
    { data: { title: 'Renamed', node: null }, errors: [{ extensions: { code: 'VALIDATION_FAILED' } }] },
  ]);
});

describe('it reads as its maker', () => {
  test('at the moment of each attempt', async () => {
    await guild.close();
    const maker = await guild.member({ permissions: ['MANAGE_SETTINGS', 'VIEW_TASKS'] });
    const receiver = await subscribe({}, maker);
    await guild.newTask({ text: 'Secret', project_id: (await guild.newProject({ is_personal: true })).id });
    receiver.answer = answering(500);
    await guild.newTask({ text: 'Seen' });
    expect(await titlesAt(receiver)).toEqual(['Seen']);

    await guild.owner.ok.put(`${guild.path}/permissions/revoke`, {
      user_id: maker.id,
      permission: 'VIEW_TASKS',
    });
    await service.travel(HOUR);
    expect(await titlesAt(receiver)).toEqual(['Seen']);
    expect(await service.sql('select from webhook_messages where guild_id = $1', [guild.id])).toEqual([]);
  });

  test.each([
    ['leave', (maker) => guild.owner.ok.delete(`${guild.path}/members/${maker.id}`)],
    ['are disabled', (maker) => service.operator.ok.put(`/users/${maker.id}`, { disabled: true })],
  ])('until they %s', async (_, end) => {
    const maker = await guild.member({ preset: 'admin' });
    const receiver = await subscribe({}, maker);
    await end(maker);
    await guild.newTask();
    expect(await heard(receiver)).toEqual([]);
  });

  test('so nobody else can point it elsewhere, though an admin can see and delete it', async () => {
    const [maker, member] = [await guild.member({ preset: 'admin' }), await guild.member()];
    const { path } = await subscribe({}, maker);
    for (const answer of [
      await guild.owner.put(path, { url: service.url }),
      await guild.owner.post(`${path}/secret`),
    ])
      expect(answer).toBeRefused('MISSING_PERMISSION');
    expect([await member.get(path), await member.delete(path)].map(({ status }) => status)).toEqual([
      404, 404,
    ]);
    await guild.owner.ok.delete(path);
    expect((await maker.ok.get(`${guild.path}/webhooks`)).webhooks).toEqual([]);
  });
});

test('making one takes the permission for what it covers, and a key that may read', async () => {
  await guild.close();
  const host = await guild.member({ permissions: ['MANAGE_BOOKING_LINKS'] });
  const manager = await guild.member({
    permissions: ['VIEW_TASKS', 'MANAGE_PROJECTS'],
    projectId: guild.project.id,
  });
  const booking = await create({ event_types: ['booking.*'] }, host);
  expect([booking.status, (await create({ project_id: 'default' }, manager)).status]).toEqual([201, 201]);
  for (const answer of [
    await create({ event_types: ['booking.*', 'task.*'] }, host),
    await host.put(`${guild.path}/webhooks/${booking.body.id}`, { event_types: [] }),
    await create({}, manager),
  ])
    expect(answer).toBeRefused('MISSING_PERMISSION');
  const writer = guild.owner.with(
    await guild.owner.ok.post('/apikeys', { name: 'Writer', scopes: ['write'] }),
  );
  expect(await create({}, writer)).toBeRefused('INSUFFICIENT_SCOPE');
});

test.each([
  [{ selection: 'nothing' }, 'selection'],
  [{ selection: 'node { id }' }, 'selection'],
  [{ selection: '{ type' }, 'selection'],
  [{ selection: '{ type } } mutation { guildDelete(guildId: "x", confirmName: "x")' }, 'selection'],
  [{ selection: 'task { comments(last: $many) { totalCount } }' }, 'selection'],
  [{ selection: `task { ${'project { tasks { nodes { '.repeat(3)} id ${'} } }'.repeat(3)} }` }, 'selection'],
  [{ event_types: ['task.*', 'task.made'] }, 'event_types.1'],
  [{ url: 'ftp://127.0.0.1/' }, 'url'],
  [{ url: `http://127.0.0.1${DISCORD}` }, 'url'],
])('bad input %# is refused when it is saved', async (body, field) => {
  expect(await create(body)).toBeRefused('VALIDATION_FAILED', field);
  expect((await guild.owner.ok.get(`${guild.path}/webhooks`)).webhooks).toEqual([]);
});

test('a member has ten, however fast they are made', async () => {
  const answers = await race(12, () => create());
  expect(answers.filter(({ body }) => body.code === 'QUOTA_EXCEEDED')).toHaveLength(2);
});

test("those in personal projects, which no manager sees, do not use up the guild's", async () => {
  for (const maker of await race(3, () => guild.member())) {
    const project_id = (await guild.newProject({ is_personal: true }, maker)).id;
    expect((await race(9, () => create({ project_id }, maker))).map(({ status }) => status)).toEqual(
      Array(9).fill(201),
    );
  }
  expect((await create()).status).toBe(201);
});

test('a key that expires neither makes one nor points one elsewhere', async () => {
  const expires_at = later(service.now, HOUR);
  const brief = guild.owner.with(await guild.owner.ok.post('/apikeys', { name: 'Brief', expires_at }));
  const { path } = await subscribe();
  for (const answer of [await create({}, brief), await brief.put(path, { url: service.url })])
    expect(answer).toBeRefused('INSUFFICIENT_SCOPE');
});

test('a selection that the server fails to answer is not sent as an empty one, and is tried again', async () => {
  const receiver = await subscribe({ selection: 'task { milestone { name } }' });
  const { id: milestone_id } = await guild.owner.ok.post(`${guild.path}/projects/default/milestones`, {
    name: 'Beta',
    due_date: '2030-01-01',
  });
  receiver.answer = answering(500);
  await guild.newTask({ milestone_id });
  await service.settle();

  receiver.answer = answering(204);
  await service.sql('alter table milestones rename to away');
  await service.travel(10 * SECOND).finally(() => service.sql('alter table away rename to milestones'));
  expect(service.logs.splice(0).map(({ msg }) => msg)).toContain('unexpected error');
  expect((await log())[0]).toMatchObject({
    outcome: 'retrying',
    error: expect.stringContaining('selection'),
  });
  await service.travel(MINUTE);
  expect((await heard(receiver)).map(({ data }) => data.task.milestone)).toEqual(
    Array(2).fill({ name: 'Beta' }),
  );
});

test('a test ends the rest that a receiver has asked for, but waits for a request under way', async () => {
  const receiver = await subscribe();
  receiver.answer = answering(429, { 'retry-after': '21600' });
  await guild.newTask();
  await service.settle();

  const held = [];
  receiver.answer = (response) => held.push(response);
  await guild.owner.ok.post(`${receiver.path}/test`);
  await receiver.received(2);
  receiver.answer = answering(204);
  await guild.owner.ok.post(`${receiver.path}/test`);
  held[0].writeHead(204).end();
  expect(await typesAt(receiver)).toEqual(['task.created', 'task.created', 'webhook.test', 'webhook.test']);
});

test('a replaced secret signs beside the new one for a day', async () => {
  const receiver = await subscribe();
  const secrets = [receiver.webhook.secret, (await guild.owner.ok.post(`${receiver.path}/secret`)).secret];
  async function verifying() {
    await guild.owner.ok.post(`${receiver.path}/test`);
    await service.settle();
    return secrets.map((secret) => {
      try {
        return verify(secret, receiver.requests.at(-1)).type;
      } catch {
        return false;
      }
    });
  }
  expect(await verifying()).toEqual(['webhook.test', 'webhook.test']);
  await service.travel(DAY);
  expect(await verifying()).toEqual([false, 'webhook.test']);
});

test('a delivery that was given up, or stopped it, can be sent again under its id', async () => {
  const receiver = await subscribe();
  receiver.answer = answering(410);
  await guild.newTask();
  await service.settle();
  expect(await guild.owner.ok.get(receiver.path)).toMatchObject({
    stopped: true,
    failing_since: service.now,
  });

  receiver.answer = answering(204);
  const [failed] = await log();
  expect(await guild.owner.ok.post(`${guild.path}/webhooks/deliveries/${failed.id}/retry`)).toEqual({
    message_id: failed.message_id,
  });
  await guild.newTask();
  expect(await typesAt(receiver)).toEqual(Array(3).fill('task.created'));
  expect(receiver.requests[1].headers['webhook-id']).toBe(failed.message_id);
  expect((await guild.owner.ok.get(`${receiver.path}/deliveries`)).deliveries.slice(1)).toMatchObject([
    { webhook_id: receiver.webhook.id, attempt: 2, outcome: 'delivered' },
    { attempt: 1, outcome: 'stopped' },
  ]);
});

test('what has waited goes to a corrected URL at once, and a logging webhook leaves it alone', async () => {
  const [mistyped, corrected] = [await subscribe(), await newReceiver()];
  mistyped.answer = answering(404);
  await guild.newTask();
  await guild.owner.ok.put(guild.path, { logging_webhook_url: (await newReceiver()).url });
  await service.settle();
  await guild.owner.ok.put(mistyped.path, { url: corrected.url });
  expect(await typesAt(corrected)).toEqual(['task.created']);
});
