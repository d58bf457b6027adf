import fc from 'fast-check';
import { DAY } from '../../src/platform/clock';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { danglingIds, recordIds, rowsOf, wrongTallies } from './leftovers';
import { commands } from './random-commands';

const newReceiver = useReceivers();
const service = useService({
  env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' },
  // Seats add nothing here, so that removing a member lowers no quota.
  plans: {
    free_projects: 4,
    projects_per_seat: 0,
    free_topics: 2,
    topics_per_seat: 0,
    free_labels: 3,
    labels_per_seat: 0,
    free_milestones: 2,
    milestones_per_seat: 0,
    free_task_assignees: 2,
    task_assignees_per_seat: 0,
    free_labels_per_object: 2,
    default_seat: 'none',
  },
});

/** Copies a task in the database, for more of them than one batch of a purge takes. */
const multiply = (guild, task, count) =>
  service.sql(
    `insert into tasks select (jsonb_populate_record(t, jsonb_build_object(
       'id', gen_random_uuid(), 'number', 1000 + n, 'position', 'b' || lpad(n::text, 4, '0') || '1'))).*
     from tasks t, generate_series(1, $3::int) n where t.guild_id = $1 and t.id = $2`,
    [guild.id, task.id, count],
  );

/** Makes deleting from the table fail while `work` runs, as if the node had died just there. */
async function interruptedAt(table, work) {
  await service.sql(`create or replace function interrupt() returns trigger language plpgsql
                     as $$ begin raise 'interrupted' using errcode = 'admin_shutdown'; end $$`);
  await service.sql(`create trigger interrupt before delete on ${table} execute function interrupt()`);
  try {
    await work();
    await service.settle();
  } finally {
    await service.sql(`drop trigger interrupt on ${table}`);
  }
}

const deleteGuild = (guild) => guild.owner.delete(guild.path, { confirm_name: guild.name });

test('a removed member loses their grants, seat, assignments and keys, and leaves their projects to the owner', async () => {
  const guild = await service.guild();
  const { owner } = guild;
  const member = await guild.member({ preset: 'admin' });
  await owner.ok.put(`${guild.path}/members/${member.id}`, { seat: 'pro' });
  const { key } = await member.ok.post('/apikeys', { name: 'Bound', guild_id: guild.id });
  const { url } = await newReceiver();
  const personal = await guild.newProject(
    { is_personal: true, manager: member.id, logging_webhook_url: url },
    member,
  );
  const task = await guild.newTask({
    assigned_user_ids: [member.id, owner.id],
    watchers_user_ids: [member.id],
  });

  await owner.ok.delete(`${guild.path}/members/${member.id}`);
  expect(await danglingIds(service, guild, [member.id])).toEqual([]);
  expect((await owner.ok.get(`${guild.tasks}/${task.id}`)).assigned_user_ids).toEqual([owner.id]);
  const inherited = await owner.ok.get(`${guild.path}/projects/${personal.id}`);
  expect(inherited.creator_id).toBe(owner.id);
  expect(inherited).not.toHaveProperty('logging_webhook_url');
  expect((await owner.ok.get(`${guild.path}/limits`)).premium_users).toEqual([owner.id]);
  expect(await member.with({ key }).get('/me')).toBeRefused('UNAUTHENTICATED');
  expect(await member.get(guild.path)).toBeRefused('NOT_A_MEMBER');
});

test('a deleted project is hidden at once, and a sweep finishes its purge if that is interrupted', async () => {
  const guild = await service.guild();
  const project = await guild.newProject();
  const blocker = await guild.newTask({ project_id: project.id, text: 'Blocker' });
  await multiply(guild, blocker, 510);
  await guild.newTask({ dependencies: [blocker.id] });
  const document = { project_id: project.id, title: 'Blocker', content: '' };
  await guild.owner.ok.post(`${guild.path}/documents`, document);
  const path = `${guild.path}/projects/${project.id}`;

  await interruptedAt('documents', async () => {
    expect(await guild.owner.delete(path)).toBeRefused('UNAVAILABLE');
    expect(await guild.owner.get(path)).toBeRefused('NOT_FOUND');
    expect((await guild.owner.ok.get(`${guild.path}/search?q=blocker`)).results).toEqual([]);
    expect((await rowsOf(service, guild)).filter(({ table }) => table === 'tasks')).toHaveLength(12);
  });
  await service.travel(0);
  expect(await danglingIds(service, guild, [project.id, blocker.id])).toEqual([]);
});

describe('a deleted guild', () => {
  test('needs its name confirmed', async () => {
    const guild = await service.guild();
    const answer = await guild.owner.delete(guild.path, { confirm_name: 'Another' });
    expect(answer).toBeRefused('VALIDATION_FAILED', 'confirm_name');
    await guild.owner.ok.get(guild.path);
  });

  test('ends its streams, turns racing writers away, and leaves other guilds alone', async () => {
    const [guild, other] = [await service.guild(), await service.guild()];
    await other.newTask();
    await service.settle();
    const before = await rowsOf(service, other);
    const stream = await guild.owner.watch(guild);
    await multiply(guild, await guild.newTask(), 1100);
    await stream.received(1);

    const answers = await race(9, (index) =>
      index === 4 ? deleteGuild(guild) : guild.owner.post(guild.tasks, { text: 'Late' }),
    );
    for (const { status } of answers) expect([201, 204, 403]).toContain(status);
    expect(await stream.ended()).toBeRefused('NOT_A_MEMBER');
    await service.settle();
    expect(await rowsOf(service, guild)).toEqual([]);
    expect(await rowsOf(service, other)).toEqual(before);
  });

  async function halfDeleted() {
    const guild = await service.guild();
    await guild.newTask({ text: 'Old' });
    const document = { project_id: 'default', title: 'Old', content: '', is_public: true };
    const { id } = await guild.owner.ok.post(`${guild.path}/documents`, document);
    await interruptedAt('projects', async () => expect(await deleteGuild(guild)).toBeRefused('UNAVAILABLE'));
    return { ...guild, documentId: id };
  }

  test('is hidden at once, and a sweep finishes its purge if that is interrupted', async () => {
    const guild = await halfDeleted();
    expect(await rowsOf(service, guild)).not.toEqual([]);
    expect(await guild.owner.get(guild.tasks)).toBeRefused('NOT_A_MEMBER');
    expect((await guild.owner.ok.get('/me')).guilds).toEqual([]);
    const published = await service.anonymous.ok.graphql(
      `{ publicDocument(id: "${guild.documentId}") { id } }`,
    );
    expect(published).toEqual({ publicDocument: null });
    await service.travel(0);
    expect(await rowsOf(service, guild)).toEqual([]);
  });

  test('can be made again under its id before its purge has ended, and starts empty', async () => {
    const { id } = await halfDeleted();
    const answers = await race(3, () => service.operator.post('/guilds', { id, name: 'Again' }));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400]);
    await service.travel(0);
    const tasks = `/guilds/${id}/projects/default/tasks`;
    expect((await service.operator.ok.get(`/guilds/${id}/search?q=old`)).results).toEqual([]);
    expect(await service.operator.ok.post(tasks, { text: 'New' })).toMatchObject({ number: 1 });
  });
});

describe.each([1, 2])('after random commands from seed %i', (seed) => {
  const done = new Set();
  const seen = new Set();
  let guild;

  async function expectQuotasAndOrder() {
    const limits = await guild.owner.ok.get(`${guild.path}/limits`);
    for (const kind of ['projects', 'topics', 'labels', 'milestones'])
      expect(limits[`current_${kind}`]).toBeLessThanOrEqual(limits[`max_${kind}`]);

    const rows = await rowsOf(service, guild);
    const inTable = (name) => rows.filter(({ table }) => table === name).map(({ row }) => row);
    const tasks = inTable('tasks');
    for (const task of tasks) {
      const { columns } = inTable('projects').find(({ id }) => id === task.project_id);
      expect(columns[task.column_rank]).toMatchObject({ id: task.column_id, status: task.status });
      expect(task.assigned_user_ids.length + task.assigned_role_ids.length).toBeLessThanOrEqual(
        limits.max_task_assignees,
      );
    }
    for (const { label_ids } of [...tasks, ...inTable('documents')])
      expect(label_ids.length).toBeLessThanOrEqual(limits.max_labels_per_object);
    expect(new Set(tasks.map((task) => `${task.column_id} ${task.position}`)).size).toBe(tasks.length);
  }

  test('no id dangles, the quotas hold and every task has a place of its own', async () => {
    guild = { ...(await service.guild()), clients: {} };
    await guild.owner.ok.put(guild.path, { task_cleanup_policy: 40 });
    const names = Object.keys(commands);
    const command = fc.record({
      name: fc.constantFrom(...names),
      dice: fc.array(fc.nat(999), { minLength: 8, maxLength: 8 }),
    });
    // Each round makes one of everything, so that the random commands that follow have something to act on.
    const making = names.filter((name) => name.startsWith('make'));
    const rounds = fc.sample(fc.array(command, { minLength: 45, maxLength: 45 }), {
      seed,
      numRuns: 3,
      unbiased: true,
    });

    for (const round of rounds) {
      for (const [index, { name: drawn, dice }] of round.entries()) {
        const name = making[index] ?? drawn;
        const ids = await recordIds(service, guild);
        for (const id of Object.values(ids).flat()) seen.add(id);
        const { status } = await commands[name]({ service, guild, ids, dice });
        expect([name, status < 500]).toEqual([name, true]);
        if (status < 300) done.add(name);
      }
      await service.travel(20 * DAY);
      const alive = Object.values(await recordIds(service, guild)).flat();
      expect(
        await danglingIds(
          service,
          guild,
          [...seen].filter((id) => !alive.includes(id)),
        ),
      ).toEqual([]);
      await expectQuotasAndOrder();
      expect(await wrongTallies(service, guild)).toEqual([]);
    }
    expect([...done]).toEqual(expect.arrayContaining(making));
    expect([...done].filter((name) => name.startsWith('delete')).length).toBeGreaterThan(4);
  }, 120_000);

  test('deleting the guild leaves no row and no job', async () => {
    expect(await deleteGuild(guild)).toMatchObject({ status: 204 });
    await service.settle();
    expect(await rowsOf(service, guild)).toEqual([]);
  });
});
