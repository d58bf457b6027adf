import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { DAY, HOUR } from '../../src/platform/clock';
import { useService } from '../support/service';
import { boardOn } from './board';

const service = useService();

const insights = (guild, query, by = guild.owner) =>
  by.ok.get(`${guild.path}/insights?${new URLSearchParams(query)}`);
const dateIn = (zone, time) => DateTime.fromMillis(time, { zone }).toISODate();

/** Looks at every task after every step, and works the figures out from those pictures alone. */
class Observer {
  pictures = [];
  creations = [];
  completions = [];
  rounds = new Map();

  constructor(guild) {
    this.guild = guild;
  }

  get tasks() {
    return this.pictures.at(-1)?.tasks ?? [];
  }

  async look() {
    const { time } = service.clock;
    const { tasks } = await this.guild.owner.ok.get(`${this.guild.path}/tasks`);
    for (const task of tasks) {
      const before = this.tasks.find(({ id }) => id === task.id);
      if (!before) this.creations.push({ time, task });
      const hasRepeated = before?.status === 2 && task.status === 0 && !task.history.at(-1).author_id;
      if (!before || hasRepeated) this.rounds.set(task.id, { begun: time });
      const round = this.rounds.get(task.id);
      if (task.status === 1) round.started ??= time;
      if (task.status === 2 && before?.status !== 2 && !task.in_bin)
        this.completions.push({ time, task, ...round });
    }
    this.pictures.push({ time, tasks });
  }

  figures({ from, to, zone, counts = () => true }) {
    const on = (date) => (event) => dateIn(zone, event.time) === date && counts(event.task);
    const days = [];
    for (let day = DateTime.fromISO(from); day.toISODate() <= to; day = day.plus({ days: 1 })) {
      const date = day.toISODate();
      const picture = this.pictures.findLast(({ time }) => dateIn(zone, time) <= date);
      const tasks = (picture?.tasks ?? []).filter((task) => !task.in_bin && counts(task));
      const [todo, in_progress, done] = [0, 1, 2].map(
        (n) => tasks.filter(({ status }) => status === n).length,
      );
      const open = tasks.filter(({ status }) => status < 2).reduce((sum, { effort = 0 }) => sum + effort, 0);
      const [created, completed] = [this.creations, this.completions].map(
        (events) => events.filter(on(date)).length,
      );
      days.push({ date, todo, in_progress, done, created, completed, open_effort: expect.closeTo(open, 8) });
    }
    const inRange = this.completions.filter((event) => days.some(({ date }) => on(date)(event)));
    const since = (moment) =>
      inRange.flatMap((event) => (event[moment] ? (event.time - event[moment]) / HOUR : []));
    return { days, cycle_time: durations(since('started')), lead_time: durations(since('begun')) };
  }
}

function durations(hours) {
  const sorted = hours.toSorted((a, b) => a - b);
  const at = (share) => {
    const place = share * (sorted.length - 1);
    const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
    return expect.closeTo(below + (above - below) * (place % 1), 8);
  };
  return { count: hours.length, ...(hours.length > 0 && { median_hours: at(0.5), p85_hours: at(0.85) }) };
}

async function scene(settings) {
  const guild = await boardOn(service, settings, '2027-03-05T10:00:00Z');
  const { owner, path } = guild;
  const columns = ['To do', 'Doing', 'Review', 'Done'].map((name, n) => ({ name, status: [0, 1, 1, 2][n] }));
  const [shared, personal] = [
    await guild.newProject({ columns }),
    await guild.newProject({ is_personal: true }),
  ];
  const milestone = await owner.ok.post(`${path}/projects/${shared.id}/milestones`, {
    name: 'M',
    due_date: '2027-06-30',
  });
  const projects = [shared, shared, guild.project, personal];
  const pathOf = (task) => `${guild.tasksOf(task.project_id)}/${task.id}`;
  const edit = (changes) => (n, task) => task && owner.ok.put(pathOf(task), changes(n, task));
  const steps = {
    create: (n) =>
      guild.newTask({
        project_id: projects[n % 4].id,
        status: n % 7 < 5 ? 0 : (n % 7) - 4,
        effort: n % 3 ? n / 10 : undefined,
        ...(n % 5 < 2 && { repeat_days_interval: 2, deadline: service.now.slice(0, 10) }),
      }),
    advance: edit((_, task) => ({ status: (task.status + 1) % 3 })),
    finish: edit(() => ({ status: 2 })),
    estimate: edit((n) => ({ effort: n % 4 ? n / 10 : null })),
    plan: edit((_, task) => ({
      milestone_id: task.project_id === shared.id && !task.milestone_id ? milestone.id : null,
    })),
    move: edit((n) => ({ project_id: projects[n % 4].id })),
    bin: edit((_, task) => ({ in_bin: !task.in_bin })),
    drag: (n, task) =>
      task && owner.ok.put(guild.tasksOf(task.project_id), { task_ids: [task.id], status: n % 3 }),
    wait: (n) => service.travel((1 + (n % 30)) * HOUR + n * 1000),
    remove: (_, task) => task && owner.ok.delete(pathOf(task)),
    relabel: (n) =>
      owner.ok.put(`${path}/projects/${shared.id}`, {
        columns: shared.columns.map((column, rank) => (rank === 1 ? { ...column, status: n % 2 } : column)),
      }),
    // The bin is emptied, and the log pruned.
    age: (n) => service.travel((n % 2 ? 31 : 91) * DAY),
    rezone: (n) =>
      owner.ok.put(path, { timezone: ['Asia/Kathmandu', 'America/New_York', 'Pacific/Kiritimati'][n % 3] }),
  };
  const observer = new Observer(guild);
  async function play(history) {
    for (const [name, n] of history) {
      await steps[name](n, observer.tasks[n % observer.tasks.length]);
      await observer.look();
    }
  }
  return { guild, observer, play, milestone, shared, personal };
}

const LOGGED = [
  'create',
  'create',
  'advance',
  'advance',
  'advance',
  'finish',
  'estimate',
  'plan',
  'move',
  'bin',
  'drag',
  'wait',
  'wait',
  'wait',
];
const histories = (names) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(419)), { minLength: 70, maxLength: 70 });

test.each([1, 2, 3])(
  'after the random history %i, the figures are what an observer would have counted',
  async (seed) => {
    const { guild, observer, play, milestone, shared, personal } = await scene({
      timezone: 'America/New_York',
      task_cleanup_policy: 3,
    });
    const [history] = fc.sample(histories([...LOGGED, ...LOGGED, 'remove', 'relabel', 'rezone']), {
      seed,
      numRuns: 1,
    });
    await play(history.toSpliced(45, 0, ['age', seed]));
    const { timezone: zone } = await guild.owner.ok.get(guild.path);
    const to = dateIn(zone, service.clock.time + DAY);
    const member = await guild.member();
    expect(observer.completions.length).toBeGreaterThan(3);

    // First with some facts not yet added to their days, and then with all.
    for (const from of ['2027-03-01', '2027-03-08']) {
      const expected = (counts) => observer.figures({ from, to, zone, counts });
      expect(await insights(guild, { from, to })).toEqual(expected());
      expect(await insights(guild, { from, to }, member)).toEqual(
        expected((task) => task.project_id !== personal.id),
      );
      expect(await insights(guild, { from, to, project_id: shared.id })).toEqual(
        expected((task) => task.project_id === shared.id),
      );
      expect(await insights(guild, { from, to, milestone_id: milestone.id })).toEqual(
        expected((task) => task.milestone_id === milestone.id),
      );
      await service.travel(0);
      await observer.look();
    }
  },
);

describe('tasks from before there were facts', () => {
  const [backfill] = /^do \$\$[^]*?^end \$\$;/m.exec(
    readFileSync('migrations/20261229033202-dashboards.sql', 'utf8'),
  );
  async function upgrade() {
    await service.settle();
    await service.sql(
      `delete from task_facts; delete from insight_days; update tasks set started_at = null, repeated_at = null; ${backfill}`,
    );
  }

  test('are counted from their history', async () => {
    const { guild, observer, play } = await scene({});
    await play(fc.sample(histories(LOGGED), { seed: 4, numRuns: 1 })[0]);
    await upgrade();
    const range = { from: '2027-03-01', to: '2027-04-01' };
    expect(await insights(guild, range)).toEqual(observer.figures({ ...range, zone: 'UTC' }));
    expect((await guild.owner.ok.get(`${guild.path}/tasks`)).tasks).toEqual(observer.tasks);
  });

  test('are counted from their dates where a change left no entry', async () => {
    const guild = await boardOn(service, {}, '2027-03-01T10:00:00Z');
    const [started, unstarted] = [await guild.add(), await guild.add()];
    await service.travel(DAY);
    await started.put({ status: 1 });
    await service.travel(DAY);
    await service.sql(`update tasks set status = 'DONE', completed_at = $2 where id = any($1)`, [
      [started.id, unstarted.id],
      service.now,
    ]);
    await upgrade();
    expect(await insights(guild, { from: '2027-03-01', to: '2027-03-03' })).toMatchObject({
      days: [
        { todo: 2, created: 2 },
        { todo: 1, in_progress: 1 },
        { todo: 0, in_progress: 0, done: 2, completed: 2 },
      ],
      cycle_time: { count: 1, median_hours: 24 },
      lead_time: { count: 2, median_hours: 48 },
    });
  });
});

test('a binned project counts only when it is named, and a hidden, foreign or deleted one never', async () => {
  const guild = await boardOn(service);
  const [member, other] = [await guild.member(), await service.guild()];
  const [binned, personal] = [await guild.newProject(), await guild.newProject({ is_personal: true })];
  for (const project of [binned, personal]) await guild.add({ project_id: project.id });
  await other.newTask();
  await guild.owner.ok.put(`${guild.path}/projects/${binned.id}`, { in_bin: true });
  const todo = async (query) =>
    (await insights(guild, { from: '2027-01-15', to: '2027-01-15', ...query }, member)).days[0].todo;

  expect([await todo(), await todo({ project_id: binned.id })]).toEqual([0, 1]);
  expect([await todo({ project_id: personal.id }), await todo({ project_id: other.project.id })]).toEqual([
    0, 0,
  ]);
  await service.travel(0);
  await guild.owner.ok.delete(`${guild.path}/projects/${binned.id}`);
  const left =
    'select from task_facts where project_id = $1 union all select from insight_days where project_id = $1';
  expect(await service.sql(left, [binned.id])).toEqual([]);
});

test('estimates too large to add up do not fail the chart or the list', async () => {
  const guild = await boardOn(service);
  for (const effort of [Number.MAX_VALUE, Number.MAX_VALUE]) await guild.add({ effort });
  const selection = `tasks { effortSum } insights(from: "2027-01-15", to: "2027-01-15") { days { openEffort } }`;
  expect((await guild.owner.ok.graphql(`{ guild(id: "${guild.id}") { ${selection} } }`)).guild).toEqual({
    tasks: { effortSum: 1e308 },
    insights: { days: [{ openEffort: 1e308 }] },
  });
});

test.each([
  ['from=2027-01-02&to=2027-01-01', 'VALIDATION_FAILED', 'to'],
  ['from=2027-01-01&to=2029-01-03', 'VALIDATION_FAILED', 'to'],
  ['from=soon&to=2027-01-01', 'VALIDATION_FAILED', 'from'],
  ['to=2027-01-01', 'VALIDATION_FAILED', 'from'],
  ['from=2027-01-01&to=2027-01-01&milestone_id=none', 'UNKNOWN_REFERENCE', 'milestone_id'],
])('%s is refused', async (query, code, field) => {
  const guild = await service.guild();
  expect(await guild.owner.get(`${guild.path}/insights?${query}`)).toBeRefused(code, field);
});

test('durations are spread over bands, each of which includes its upper end', async () => {
  const guild = await boardOn(service, {}, '2027-06-01T00:00:00Z');
  const start = service.clock.time;
  const tasks = [];
  for (const hours of [4, 5, 24, 700]) tasks.push([hours, await guild.add()]);
  for (const [hours, task] of tasks) {
    service.clock.time = start + hours * HOUR;
    await task.put({ status: 2 });
  }
  const data = await guild.owner.ok.graphql(
    `query ($id: ID!) { guild(id: $id) { insights(from: "2027-06-01", to: "2027-07-01") {
      leadTime { bands { upToHours count } } cycleTime { bands { count } } } } }`,
    { id: guild.id },
  );
  const { leadTime, cycleTime } = data.guild.insights;
  expect(leadTime.bands.map(({ upToHours }) => upToHours)).toEqual([4, 24, 48, 96, 168, 336, 672, null]);
  expect(leadTime.bands.map(({ count }) => count)).toEqual([1, 2, 0, 0, 0, 0, 0, 1]);
  expect(cycleTime.bands).toEqual(Array(8).fill({ count: 0 }));
});
