import fc from 'fast-check';
import { DateTime } from 'luxon';
import { occurrenceAfter } from '../../src/domain/work/tasks/occurrences';
import { DAY } from '../../src/platform/clock';
import { useService } from '../support/service';
import { boardOn } from './board';

const service = useService();
const board = (...terms) => boardOn(service, ...terms);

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
