import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import WebSocket from 'ws';
import { later, MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { CHANGES } from '../support/stream';
import { race, until } from '../support/waiting';

const service = useService();

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const subscribers = (count) => until(() => service.services.streams.subscriberCount === count);
const pathOf = (task) => `${guild.tasksOf(task.project_id)}/${task.id}`;
const selecting = (fields) => CHANGES.replace('task { id text }', fields);
const read = async (selection, of = guild) =>
  (await of.owner.ok.graphql(`{ guild(id: "${of.id}") { ${selection} } }`)).guild;
const cursorNow = async (of) => (await read('cursor', of)).cursor;
const typesOf = (changes) => changes.map(({ type }) => type);

/** Makes a change that every member sees, and returns what each stream got before it. */
async function receivedSoFar(...streams) {
  const { id } = await owner.ok.post(`${guild.path}/teams`, { name: 'Marker' });
  await Promise.all(streams.map((stream) => stream.received(({ entityId }) => entityId === id)));
  return streams.map(({ changes }) => changes.filter(({ type }) => type !== 'team.created'));
}

/** Logs the last change so many times more, for its own audience or the one given. */
async function repeatLastChange(count, audience = null) {
  await service.settle();
  await service.sql(
    `with counted as (update guild_counters set counter = counter + $2::int where guild_id = $1 returning counter),
          marked as (update dispatch_marks set dispatched_through = dispatched_through + $2 where guild_id = $1)
     insert into changes (guild_id, seq, type, entity_id, project_id, at, fields, audience)
     select guild_id, seq + n, type, entity_id, project_id, at, fields, coalesce($3::text[], audience)
     from changes, counted, generate_series(1, $2) n where guild_id = $1 and seq = counter - $2`,
    [guild.id, count, audience],
  );
}

/** A socket that speaks the protocol by hand, to stall or hang up as the client library does not. */
async function rawSubscription(variables, query = CHANGES) {
  const socket = new WebSocket(`${service.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: owner.authorization } }));
  await once(socket, 'message');
  socket.send(JSON.stringify({ id: '1', type: 'subscribe', payload: { query, variables } }));
  return socket;
}

describe('a stream', () => {
  test('tells of each kind of change in order, as the audit query does', async () => {
    const stream = await owner.watch(guild);
    const project = await guild.newProject();
    const label = await owner.ok.post(`${guild.path}/labels`, { name: 'bug' });
    const task = await guild.newTask({ project_id: project.id, label_ids: [label.id] });
    await owner.ok.put(pathOf(task), {});
    await owner.ok.put(pathOf(task), { status: 1 });
    await owner.ok.post(`${pathOf(task)}/comments`, { text: 'Noted.' });
    await owner.ok.post(`${guild.tasksOf(project.id)}/sort`, { by: 'text' });
    await owner.ok.delete(`${guild.path}/labels/${label.id}`);
    const [[first, ...rest]] = await receivedSoFar(stream);
    const log = await read(`changes(after: "${first.cursor}", first: 6) { nodes { cursor type entityId } }`);
    expect(rest).toMatchObject(log.changes.nodes);

    await owner.ok.delete(`${guild.path}/projects/${project.id}`);
    const [changes] = await receivedSoFar(stream);
    expect(typesOf(changes)).toEqual([
      ...['project.created', 'label.created', 'task.created', 'task.updated', 'comment.created'],
      ...['project.reordered', 'label.deleted', 'project.deleted'],
    ]);
    expect(changes[2]).toMatchObject({ entityId: task.id, projectId: project.id, actorId: owner.id });
  });

  test('without a cursor begins with the next change', async () => {
    await guild.newTask({ text: 'Before' });
    await subscribers(0);
    const stream = owner.subscribe({ guildId: guild.id });
    await subscribers(1);
    await guild.newTask({ text: 'After' });
    expect((await stream.received(1))[0].task.text).toBe('After');
  });

  test('resumes after any cursor, across a restart, with each task as it now is', async () => {
    const first = await owner.watch(guild);
    const [kept, gone] = [await guild.newTask(), await guild.newTask()];
    const [{ cursor }] = await first.received(2);
    await first.close();
    await owner.ok.put(pathOf(kept), { text: 'Once' });
    await owner.ok.put(pathOf(kept), { text: 'Twice' });
    await owner.ok.delete(pathOf(gone));
    await service.restart();

    const [changes] = await receivedSoFar(owner.subscribe({ guildId: guild.id, after: cursor }));
    expect(changes.map(({ type, task }) => [type, task?.text])).toEqual([
      ['task.created', undefined],
      ['task.updated', 'Twice'],
      ['task.updated', 'Twice'],
      ['task.deleted', undefined],
    ]);
  });

  test('misses nothing after a read that raced with writers', async () => {
    const writing = race(3, async () => {
      for (let index = 0; index < 10; index++) await guild.newTask();
    });
    await guild.newTask();
    const { cursor, tasks } = await read('tasks { nodes { id } } cursor');
    const stream = owner.subscribe({ guildId: guild.id, after: cursor });
    await writing;
    const [changes] = await receivedSoFar(stream);
    expect(new Set([...tasks.nodes, ...changes.map(({ task }) => task)].map(({ id }) => id)).size).toBe(31);
  });

  test('for one project has guild-wide records, and tasks that leave or enter it', async () => {
    const other = await guild.newProject();
    const stream = await owner.watch(guild, { projectId: 'default' });
    const [leaving, entering] = [await guild.newTask(), await guild.newTask({ project_id: other.id })];
    const label = await owner.ok.post(`${guild.path}/labels`, { name: 'bug' });
    const left = await owner.ok.put(pathOf(leaving), { project_id: other.id });
    await owner.ok.put(pathOf(left), { text: 'Elsewhere' });
    await owner.ok.put(pathOf(entering), { project_id: 'default' });

    const [changes] = await receivedSoFar(stream);
    expect(changes.map(({ entityId }) => entityId)).toEqual([leaving.id, label.id, leaving.id, entering.id]);
  });

  test('gives subscribers who stand at different cursors each their own rest of the log', async () => {
    const live = await owner.watch(guild);
    await guild.newTask();
    await repeatLastChange(249);
    const cursors = (await receivedSoFar(live))[0].map(({ cursor }) => cursor);
    const starts = [0, 20, 130, 240];
    const resumed = starts.map((start) => owner.subscribe({ guildId: guild.id, after: cursors[start] }));

    const received = await receivedSoFar(live, ...resumed);
    expect(cursors).toHaveLength(250);
    expect(received.map((changes) => changes.map(({ cursor }) => cursor))).toEqual([
      cursors,
      ...starts.map((start) => cursors.slice(start + 1)),
    ]);
  });

  test.each([
    ['was pruned past it', 'counter = counter + 5, pruned_through = counter + 5'],
    ['is that of a new guild with the same id', `epoch = 'abc'`],
  ])('ends rather than skip changes if its node finds that the log %s', async (_, assignments) => {
    const stream = await owner.watch(guild);
    await receivedSoFar(stream);
    await service.sql(`update guild_counters set ${assignments} where guild_id = $1`, [guild.id]);
    await guild.newTask();

    expect(await stream.ended()).toBeRefused('CURSOR_EXPIRED');
    expect(stream.types).toEqual(['team.created']);
  });

  test('is refused to strangers, to keys that cannot read, and for a bad project or cursor', async () => {
    const other = await service.guild();
    const { key } = await owner.ok.post('/apikeys', { name: 'Writer', scopes: ['write'] });
    for (const [client, variables, code] of [
      [service.anonymous, {}, 'UNAUTHENTICATED'],
      [other.owner, {}, 'NOT_A_MEMBER'],
      [owner.with({ key }), {}, 'INSUFFICIENT_SCOPE'],
      [owner, { projectId: other.project.id }, 'NOT_FOUND'],
      [owner, { after: 'yesterday' }, 'VALIDATION_FAILED'],
      [owner, { after: await cursorNow(other) }, 'CURSOR_EXPIRED'],
    ])
      expect(await client.subscribe({ guildId: guild.id, ...variables }).ended()).toBeRefused(code);
  });
});

describe('access is judged at delivery', () => {
  test('so a task that moves out of sight is told of, but not shown', async () => {
    const member = await guild.member();
    const hidden = await guild.newProject({ is_personal: true });
    const task = await guild.newTask();
    const stream = await member.watch(guild);
    const moved = await owner.ok.put(pathOf(task), { project_id: hidden.id });
    await owner.ok.put(pathOf(moved), { text: 'Secret' });
    await owner.ok.delete(`${guild.path}/projects/${hidden.id}`);
    expect((await receivedSoFar(stream))[0]).toMatchObject([
      { type: 'task.updated', entityId: task.id, task: null },
    ]);
  });

  test('so nothing of a project arrives once the permission is lost, nor on resuming from before', async () => {
    const member = await guild.member();
    const after = await cursorNow();
    const stream = member.subscribe({ guildId: guild.id, after });
    const task = await guild.newTask();
    await stream.received(1);
    await guild.close();
    await owner.ok.put(pathOf(task), { text: 'Secret' });

    const streams = await receivedSoFar(stream, member.subscribe({ guildId: guild.id, after }));
    expect(streams.map(typesOf)).toEqual([['task.created', 'access.changed'], ['access.changed']]);
  });

  test.each([
    ['the key is revoked', 'UNAUTHENTICATED', (member, key) => member.ok.delete(`/apikeys/${key.id}`)],
    ['the key expires', 'UNAUTHENTICATED', () => service.travel(MINUTE)],
    [
      'the user is disabled',
      'UNAUTHENTICATED',
      ({ id }) => service.operator.ok.put(`/users/${id}`, { disabled: true }),
    ],
    ['the member is removed', 'NOT_A_MEMBER', ({ id }) => owner.ok.delete(`${guild.path}/members/${id}`)],
  ])('so a stream ends when %s', async (_, code, revoke) => {
    const member = await guild.member();
    const key = await member.ok.post('/apikeys', { name: 'Board', expires_at: later(service.now, MINUTE) });
    const stream = await member.with({ key: key.key }).watch(guild);
    const task = await guild.newTask();
    await stream.received(1);
    await revoke(member, key);
    await owner.ok.put(pathOf(task), { text: 'Secret' });
    expect(await stream.ended()).toBeRefused(code);
    expect(stream.types).toEqual(['task.created']);
  });
});

describe('subscribers who select the same', () => {
  test('cost no more statements than one does', async () => {
    const members = await race(12, () => guild.member());
    const task = await guild.newTask();
    // Comments and history are read by each execution, where a task is read once for all.
    const query = selecting('task { text comments { nodes { id } } history { totalCount } }');
    const streams = [];
    async function statementsPerChange() {
      await receivedSoFar(...streams);
      const counts = [];
      for (let run = 0; run < 4; run++) {
        await service.settle();
        const [text, before] = [`${streams.length} ${run}`, service.services.db.statementsSent];
        await owner.ok.put(pathOf(task), { text });
        await Promise.all(streams.map((stream) => stream.received((change) => change.task?.text === text)));
        counts.push(service.services.db.statementsSent - before);
      }
      return Math.min(...counts);
    }
    streams.push(await members[0].watch(guild, {}, query));
    const forOne = await statementsPerChange();
    for (const member of members.slice(1)) streams.push(await member.watch(guild, {}, query));
    // Polls and the dispatcher add a few now and then; an execution for each would add at least eleven.
    expect(await statementsPerChange()).toBeLessThan(forOne + 11);
  });

  test('each get their own answer to what depends on who they are or what they see', async () => {
    const [first, second] = await race(2, () => guild.member());
    const secret = await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id });
    const query = selecting(
      'task { blockedBy { id } project { tasks(filter: { assignedToMe: true }) { totalCount } } }',
    );
    const streams = await Promise.all([first, second, owner].map((client) => client.watch(guild, {}, query)));
    await receivedSoFar(...streams);
    await guild.newTask({ assigned_user_ids: [second.id], dependencies: [secret.id] });

    const seen = (await receivedSoFar(...streams)).map(([{ task }]) => task);
    expect(seen.map(({ project }) => project.tasks.totalCount)).toEqual([0, 1, 0]);
    expect(seen.map(({ blockedBy }) => blockedBy.length)).toEqual([0, 0, 1]);
  });

  test('share no answer across different rights, though nothing in it asks who is looking', async () => {
    const secret = await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id });
    const clients = [owner, await guild.member()];
    const query = selecting('task { blockedBy { id } }');
    const streams = await Promise.all(clients.map((client) => client.watch(guild, {}, query)));
    await receivedSoFar(...streams);

    await guild.newTask({ dependencies: [secret.id] });
    const seen = (await receivedSoFar(...streams)).map(([{ task }]) => task.blockedBy);
    expect(seen).toEqual([[{ id: secret.id }], []]);
  });

  test('part ways when one loses the key, one loses the permission and one gains another', async () => {
    await guild.close();
    const hidden = await guild.newProject({ is_personal: true });
    const members = await race(4, () => guild.member({ preset: 'viewer' }));
    const [revoked, demoted, promoted] = members;
    // This selection needs no statement, so it is ready to be sent before the keys have been checked.
    const streams = await Promise.all(members.map((member) => member.watch(guild, {}, selecting(''))));
    await receivedSoFar(...streams);
    const tasksIn = (changes) =>
      changes.flatMap(({ type, entityId }) => (type === 'task.created' ? entityId : []));

    await service.sql('delete from credentials where user_id = $1', [revoked.id]);
    const first = await guild.newTask();
    expect(await streams[0].ended()).toBeRefused('UNAUTHENTICATED');
    await receivedSoFar(...streams.slice(1));

    const preset = (body) => owner.ok.put(`${guild.path}/permissions/preset`, body);
    await preset({ user_id: demoted.id, preset: 'none' });
    await preset({ user_id: promoted.id, preset: 'viewer', project_id: hidden.id });
    const [shared, personal] = [await guild.newTask(), await guild.newTask({ project_id: hidden.id })];
    await receivedSoFar(...streams.slice(1));

    expect(streams.map(({ changes }) => tasksIn(changes))).toEqual([
      [],
      [first.id],
      [first.id, shared.id, personal.id],
      [first.id, shared.id],
    ]);
  });

  test('but with other variables get other answers', async () => {
    const query = selecting('task @include(if: $whole) { id }').replace(
      '$guildId: ID!',
      '$guildId: ID!, $whole: Boolean!',
    );
    const streams = await Promise.all([true, false].map((whole) => owner.watch(guild, { whole }, query)));
    await receivedSoFar(...streams);
    await guild.newTask();
    expect((await receivedSoFar(...streams)).map(([change]) => 'task' in change)).toEqual([true, false]);
  });
});

describe('a node keeps nothing for', () => {
  test('100 sockets that close while their subscription is being authorised', async () => {
    await subscribers(0);
    await race(100, async (index) => {
      const socket = await rawSubscription({ guildId: guild.id });
      if (index % 2) socket.close();
      else socket.terminate();
      await once(socket, 'close');
    });
    // A later subscription is authorised after theirs, so once it runs any that was left behind is counted.
    await receivedSoFar(await owner.watch(guild));
    await subscribers(1);
    expect(service.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });

  test('100,000 changes that a subscriber may not see', async () => {
    const member = await guild.member();
    await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id });
    const after = await cursorNow();
    await repeatLastChange(100_000);
    const heapAfterCollecting = () => {
      setFlagsFromString('--expose-gc');
      runInNewContext('gc')();
      return process.memoryUsage().heapUsed;
    };
    const before = heapAfterCollecting();
    expect(await receivedSoFar(member.subscribe({ guildId: guild.id, after }))).toEqual([[]]);
    // Keeping them would take hundreds of bytes each.
    expect(heapAfterCollecting() - before).toBeLessThan(10_000_000);
  });

  test.each([
    ['a minute', () => (service.clock.time += MINUTE)],
    ['1,000 changes', () => repeatLastChange(1000, [])],
  ])(
    'a subscriber that reads nothing for %s: it is closed, holds nobody up, and can resume',
    async (_, pass) => {
      const task = await guild.newTask({ description: 'x'.repeat(50_000) });
      const copies = Array.from({ length: 20 }, (_, index) => `copy${index}: description`);
      await subscribers(0);
      const slow = await rawSubscription(
        { guildId: guild.id, after: await cursorNow() },
        selecting(`task { ${copies.join(' ')} }`),
      );
      const cursors = [];
      slow.on('message', (data) => cursors.push(JSON.parse(data).payload?.data.changes.cursor)).pause();
      const quick = await owner.watch(guild);
      await subscribers(2);

      // Each change is a megabyte to the slow one, which soon fills what the system buffers.
      let edits = 0;
      await until(async () => {
        await owner.ok.put(pathOf(task), { text: `Edit ${edits}` });
        await quick.received(++edits);
        await pass();
        return service.services.streams.subscriberCount === 1;
      });
      slow.resume();
      expect((await once(slow, 'close'))[0]).toBe(1013);

      const [rest] = await receivedSoFar(owner.subscribe({ guildId: guild.id, after: cursors.at(-1) }));
      expect(rest.length).toBeGreaterThan(0);
      expect([...cursors, ...rest.map(({ cursor }) => cursor)]).toEqual(
        quick.changes.slice(0, edits).map(({ cursor }) => cursor),
      );
    },
  );
});
