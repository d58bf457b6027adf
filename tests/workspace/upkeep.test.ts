import fc from 'fast-check';
import { DateTime } from 'luxon';
import { pruneChanges } from '../../src/domain/statements/retention';
import { occurrenceAfter } from '../../src/domain/tasks/occurrences';
import { DAY, HOUR } from '../../src/platform/clock';
import { describeOnPostgres } from '../support/programs';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';

const service = useService();

/** A guild with a way to make tasks that can then be read, changed and finished. */
async function board(settings = {}, at = '2027-01-15T12:00:00Z') {
  service.clock.time = Date.parse(at);
  const guild = await service.guild();
  const { owner } = guild;
  await owner.ok.put(guild.path, settings);
  async function add(body) {
    const { id, project_id } = await guild.newTask(body);
    const path = `${guild.tasksOf(project_id)}/${id}`;
    return {
      id,
      read: () => owner.ok.get(path),
      put: (changes) => owner.ok.put(path, changes),
      remove: () => owner.ok.delete(path),
      exists: async () => (await owner.get(path)).status === 200,
      /** Finishes it, waits until just after the instant, and returns it as it then is. */
      async finishBy(instant) {
        await owner.ok.put(path, { status: 2 });
        await service.travel(Date.parse(instant) + 1 - service.clock.time);
        return owner.ok.get(path);
      },
    };
  }
  return { ...guild, add };
}

const logOf = (guild) => service.sql('select * from changes where guild_id = $1 order by seq', [guild.id]);

describe('a repeating task', () => {
  test('returns to the end of To do once it is done and its occurrence has passed', async () => {
    const guild = await board();
    const subtasks = [{ text: 'Step', done: true }];
    const task = await guild.add({ deadline: '2027-01-16', repeat_days_interval: 7, subtasks, status: 2 });
    const unfinished = await guild.add({ deadline: '2027-01-16', repeat_days_interval: 7 });
    await service.travel('2027-01-16T23:59:00Z');
    expect((await task.read()).status).toBe(2);

    const stream = await guild.owner.watch(guild);
    await service.travel('2027-01-17T00:00:00Z');
    expect(await task.read()).toMatchObject({
      status: 0,
      deadline: '2027-01-23',
      version: 2,
      subtasks: [{ text: 'Step', done: false }],
    });
    expect((await unfinished.read()).deadline).toBe('2027-01-16');
    expect((await guild.owner.ok.get(guild.tasks)).task_ids).toEqual([unfinished.id, task.id]);
    expect(await stream.received(1)).toMatchObject([
      { type: 'task.updated', entityId: task.id, actorId: null },
    ]);
  });

  test('on day 31 falls on the last day of shorter months, and returns to 31', async () => {
    const task = await (await board()).add({ deadline: '2027-01-31', repeat_at_day_of_month: 31 });
    let deadline = '2027-01-31';
    for (const next of ['2027-02-28', '2027-03-31', '2027-04-30']) {
      ({ deadline } = await task.finishBy(`${deadline}T23:59:59.999Z`));
      expect(deadline).toBe(next);
    }
  });

  test('keeps its wall-clock time when the clocks go back', async () => {
    const guild = await board({ timezone: 'Europe/Berlin' }, '2026-10-01T00:00:00Z');
    const task = await guild.add({ deadline: '2026-10-18 23:59', repeat_days_interval: 7 });
    expect((await task.finishBy('2026-10-18T21:59:00Z')).deadline).toBe('2026-10-25T22:59:00.000Z');
  });

  test('returns to its time after a day on which the clocks skip it, until a person sets another', async () => {
    const guild = await board({ timezone: 'Europe/Berlin' });
    const task = await guild.add({ deadline: '2027-03-27 02:30', repeat_days_interval: 1 });
    expect((await task.finishBy('2027-03-27T01:30:00Z')).deadline).toBe('2027-03-28T01:30:00.000Z');
    expect((await task.finishBy('2027-03-28T01:30:00Z')).deadline).toBe('2027-03-29T00:30:00.000Z');
    await task.put({ deadline: '2027-03-29 09:00' });
    expect((await task.finishBy('2027-03-29T07:00:00Z')).deadline).toBe('2027-03-30T07:00:00.000Z');
  });

  test('that was due in 1900 takes one step to its next future occurrence', async () => {
    const guild = await board();
    const task = await guild.add({ deadline: '1900-01-01T09:00:00Z', repeat_days_interval: 1, status: 2 });
    await service.travel(0);
    const { history, ...fields } = await task.read();
    expect(fields).toMatchObject({ status: 0, deadline: '2027-01-16T09:00:00.000Z', version: 2 });
    expect(history.map(({ type }) => type)).toEqual(['task.created', 'task.updated']);
  });

  test('lands where counting day by day would, in any zone', () => {
    const rule = fc.oneof(
      fc.record({ repeatDaysInterval: fc.integer({ min: 1, max: 40 }) }),
      fc.record({ repeatAtDayOfMonth: fc.integer({ min: 1, max: 31 }) }),
    );
    const zones = fc.constantFrom('UTC', 'America/New_York', 'Australia/Lord_Howe', 'Pacific/Kiritimati');
    const check = (rule, zone, startDay, hoursLater) => {
      const start = DateTime.fromISO('2027-01-01T23:30', { zone }).plus({ days: startDay });
      const now = start.plus({ hours: hoursLater });
      const occursOn = (day, count) =>
        rule.repeatDaysInterval
          ? count % rule.repeatDaysInterval === 0
          : day.day === Math.min(rule.repeatAtDayOfMonth, day.daysInMonth);
      let [day, count] = [start, 0];
      while (day <= now || !occursOn(day, count)) day = start.plus({ days: ++count });
      const task = { ...rule, deadline: start.toUTC().toISO() };
      expect(occurrenceAfter(task, now.toUTC().toISO(), zone)).toBe(day.toUTC().toISO());
    };
    fc.assert(fc.property(rule, zones, fc.nat(730), fc.nat(2400), check), { seed: 4, numRuns: 100 });
  });

  test('is refused an interval of 0, -1 or 0.5 days, or both kinds of rule', async () => {
    const guild = await board();
    const make = (rule) => guild.owner.post(guild.tasks, { text: 'Task', ...rule });
    for (const days of [0, -1, 0.5, 3651])
      expect(await make({ repeat_days_interval: days })).toBeRefused(
        'VALIDATION_FAILED',
        'repeat_days_interval',
      );
    expect(await make({ repeat_days_interval: 1, repeat_at_day_of_month: 1 })).toBeRefused(
      'VALIDATION_FAILED',
    );
  });

  test('without a deadline counts from its creation', async () => {
    const guild = await board();
    const [weekly, monthly] = [
      await guild.add({ repeat_days_interval: 7 }),
      await guild.add({ repeat_at_day_of_month: 25, status: 2 }),
    ];
    expect((await weekly.finishBy('2027-01-22T11:59:00Z')).status).toBe(2);
    expect(await weekly.finishBy('2027-01-24T00:00:00Z')).toMatchObject({ status: 0 });
    expect((await monthly.read()).status).toBe(2);
    expect((await weekly.finishBy('2027-01-29T11:59:00Z')).status).toBe(2);
    expect((await monthly.read()).status).toBe(0);
    expect(await weekly.finishBy('2027-01-29T12:00:00Z')).not.toHaveProperty('deadline');
    expect((await weekly.read()).status).toBe(0);
  });

  test('stays done past its end date, and goes on when that is put off', async () => {
    const guild = await board();
    const task = await guild.add({
      deadline: '2027-01-15T13:00:00Z',
      repeat_days_interval: 2,
      repeat_end_date: '2027-01-17',
    });
    expect((await task.finishBy('2027-01-15T13:00:00Z')).deadline).toBe('2027-01-17T13:00:00.000Z');
    expect((await task.finishBy('2027-01-20T00:00:00Z')).status).toBe(2);
    await task.put({ repeat_end_date: null });
    await service.travel(0);
    expect(await task.read()).toMatchObject({ status: 0, deadline: '2027-01-21T13:00:00.000Z' });
  });

  test('waits while it or its project is in the bin', async () => {
    const guild = await board();
    const project = await guild.newProject();
    const rule = { deadline: '2027-01-15', repeat_days_interval: 1, status: 2 };
    const tasks = [await guild.add(rule), await guild.add({ ...rule, project_id: project.id })];
    for (const in_bin of [true, false]) {
      await tasks[0].put({ in_bin });
      await guild.owner.ok.put(`${guild.path}/projects/${project.id}`, { in_bin });
      await service.travel(DAY);
      for (const task of tasks) expect((await task.read()).status).toBe(in_bin ? 2 : 0);
    }
  });

  test("follows a change of the guild's zone", async () => {
    const guild = await board();
    const task = await guild.add({ deadline: '2027-01-15', repeat_days_interval: 1, status: 2 });
    await guild.owner.ok.put(guild.path, { timezone: 'Asia/Tokyo' });
    await service.travel('2027-01-15T15:00:00Z');
    expect(await task.read()).toMatchObject({ status: 0, deadline: '2027-01-16' });
  });
});

test('the cleanup policy deletes what has been done for so many days, and spares what will repeat', async () => {
  const [guild, without] = [await board({ task_cleanup_policy: 3 }), await board()];
  const done = { status: 2, deadline: '2027-02-01' };
  const gone = [
    await guild.add(done),
    await guild.add({ ...done, repeat_days_interval: 7, repeat_end_date: '2027-02-02' }),
  ];
  const redone = await guild.add(done);
  const kept = [
    redone,
    await guild.add({}),
    await guild.add({ ...done, repeat_days_interval: 7 }),
    await without.add(done),
  ];
  await service.travel(3 * DAY - 1);
  await redone.put({ status: 1 });
  await redone.put({ status: 2 });
  expect(await gone[0].exists()).toBe(true);
  await service.travel(1);
  for (const task of [...gone, ...kept]) expect(await task.exists()).toBe(kept.includes(task));
});

test('the bin purges tasks, projects, topics and documents after 30 days, unless they were restored', async () => {
  const guild = await board();
  const { owner } = guild;
  const make = async (kind, body) =>
    `${guild.path}/${kind}/${(await owner.ok.post(`${guild.path}/${kind}`, body)).id}`;
  const document = { project_id: 'default', title: 'Title', content: '' };
  const topic = await make('topics', { name: 'Topic', project_id: 'default' });
  const inTopic = await make('documents', { ...document, topic_id: topic.split('/').at(-1) });
  const task = await make('projects/default/tasks', { text: 'Task' });
  const restored = await guild.add({ dependencies: [task.split('/').at(-1)] });
  const binned = [
    await make('projects', { name: 'Project', is_personal: false }),
    topic,
    await make('documents', document),
    task,
  ];
  for (const path of binned) await owner.ok.put(path, { in_bin: true });
  await restored.put({ in_bin: true });
  const statuses = () =>
    Promise.all([...binned, inTopic].map(async (path) => (await owner.get(path)).status));

  await service.travel(30 * DAY - 1);
  expect(await statuses()).toEqual([200, 200, 200, 200, 200]);
  await restored.put({ in_bin: false });
  const stream = await owner.watch(guild);
  await service.travel(1);
  expect(await statuses()).toEqual([404, 404, 404, 404, 404]);
  expect((await restored.read()).dependencies).toEqual([]);
  await stream.received(4);
  expect(stream.types).toEqual(['project.deleted', 'topic.deleted', 'document.deleted', 'task.deleted']);
});

describe('the change log', () => {
  const CHANGES =
    'query ($id: ID!, $after: String) { guild(id: $id) { cursor changes(after: $after) { nodes { type } } } }';

  test("is pruned after 90 days, but for live tasks' history", async () => {
    const [guild, younger] = [await board(), await board()];
    const { cursor } = (await guild.owner.ok.graphql(CHANGES, { id: guild.id })).guild;
    const [task, deleted] = [await guild.add({}), await guild.add({})];
    await task.put({ priority: 3 });
    await deleted.remove();
    await guild.newProject();
    await service.travel(HOUR);
    await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Label' });
    await younger.newProject();
    await service.travel(90 * DAY - 1);

    expect((await logOf(guild)).map(({ type }) => type)).toEqual([
      'task.created',
      'task.updated',
      'label.created',
    ]);
    expect(await logOf(younger)).toHaveLength(1);
    expect((await task.read()).history).toHaveLength(2);
    expect(await guild.owner.graphql(CHANGES, { id: guild.id, after: cursor })).toBeRefused('CURSOR_EXPIRED');
    expect((await guild.owner.ok.graphql(CHANGES, { id: guild.id })).guild.changes.nodes).toEqual([
      { type: 'label.created' },
    ]);

    await task.remove();
    await service.settle();
    expect((await logOf(guild)).map(({ type }) => type)).toEqual(['label.created', 'task.deleted']);
  });

  test('is not pruned past what has been dispatched', async () => {
    const guild = await board();
    await race(3, () => guild.newProject());
    await service.settle();
    const kept = await service.services.db.transaction(async (sql) => {
      await sql.send({
        text: 'update dispatch_marks set dispatched_through = 1 where guild_id = $1',
        values: [guild.id],
      });
      const [mark] = await pruneChanges(sql, guild.id, 0, '2030-01-01T00:00:00Z', 100);
      return mark.prunedThrough;
    });
    expect(kept).toBe(1);
    expect((await logOf(guild)).map(({ seq }) => seq)).toEqual([2, 3]);
  });

  test('loses the text of deleted records and of what they took along, and of nothing else', async () => {
    const [guild, other] = [await board(), await board()];
    const { owner } = guild;
    const post = (kind, body) => owner.ok.post(`${guild.path}/${kind}`, body);
    const project = await guild.newProject({ name: 'Secret project' });
    await post(`projects/${project.id}/milestones`, { name: 'Secret milestone', due_date: '2027-06-30' });
    const topic = await post('topics', { name: 'Secret topic', project_id: 'default' });
    await post('documents', {
      title: 'Secret document',
      content: '',
      project_id: 'default',
      topic_id: topic.id,
    });
    const [deleted, movedIn] = [await guild.add({ text: 'Secret' }), await guild.add({ text: 'Secret too' })];
    await deleted.put({ text: 'Secret still' });
    await movedIn.put({ project_id: project.id });
    await (await guild.add({ text: 'Survivor', project_id: project.id })).put({ project_id: 'default' });
    await other.owner.ok.post(`${other.path}/teams`, { id: project.id, name: 'Same id' });

    const member = await guild.member();
    await member.ok.post(`${guild.path}/events`, {
      title: 'Secret event',
      start: '2027-03-04 10:00',
      end: '2027-03-04 11:00',
    });

    await owner.ok.delete(`${guild.path}/members/${member.id}`);
    await deleted.remove();
    await owner.ok.delete(`${guild.path}/topics/${topic.id}`);
    await owner.ok.delete(`${guild.path}/projects/${project.id}`);
    await service.travel(2000);
    const log = await logOf(guild);
    expect(JSON.stringify(log)).not.toContain('Secret');
    expect(log.filter(({ title }) => title === 'Survivor')).toHaveLength(2);
    expect(log.flatMap(({ fields }) => fields)).toContainEqual({ field: 'text', withheld: true });
    expect(await logOf(other)).toMatchObject([{ title: 'Same id' }]);
  });
});

test('what fell due while no node ran is done at the next start', async () => {
  const guild = await board({ task_cleanup_policy: 1 });
  const repeating = await guild.add({ deadline: '2027-01-15', repeat_days_interval: 10, status: 2 });
  const [done, binned] = [await guild.add({ status: 2 }), await guild.add({})];
  await binned.put({ in_bin: true });
  await service.node.stop();
  service.clock.time += 45 * DAY;
  await service.start();
  await service.settle();
  expect(await repeating.read()).toMatchObject({ status: 0, deadline: '2027-03-06', version: 2 });
  expect([await done.exists(), await binned.exists()]).toEqual([false, false]);
});

describeOnPostgres('two nodes', () => {
  test('repeat, clean up and purge each task once', async () => {
    const guild = await board({ task_cleanup_policy: 1 });
    await service.addNode();
    await race(60, () => guild.add({ deadline: '2027-01-15', repeat_days_interval: 10, status: 2 }));
    await race(3, () => guild.add({ status: 2 }));
    await race(3, async () => (await guild.add({})).put({ in_bin: true }));
    await service.travel(30 * DAY);
    await until(
      async () =>
        (await service.sql('select 1 from graphile_worker.jobs where run_at <= now()')).length === 0,
    );

    const byService = (await logOf(guild)).filter(({ actor_id }) => !actor_id);
    expect(new Set(byService.map(({ entity_id }) => entity_id)).size).toBe(66);
    expect(byService).toHaveLength(66);
    const places = `select distinct position from tasks where guild_id = $1 and status = 'TODO'`;
    expect(await service.sql(places, [guild.id])).toHaveLength(60);
  });
});
