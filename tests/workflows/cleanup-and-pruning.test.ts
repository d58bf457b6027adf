import { pruneChanges } from '../../src/domain/changes/retention.sql';
import { DAY, HOUR } from '../../src/platform/clock';
import { filesOf, PNG } from '../support/files';
import { describeOnPostgres } from '../support/programs';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';
import { boardOn } from '../work/board';

const service = useService();
const board = (...terms) => boardOn(service, ...terms);

const logOf = (guild) => service.sql('select * from changes where guild_id = $1 order by seq', [guild.id]);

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

  test('loses the names of the files that a folder, a ticket or a page domain took along', async () => {
    const guild = await board();
    const files = filesOf(guild);
    const [folder, ticket, domain] = [
      await files.newFolder({ name: 'Secret' }),
      await files.newTicket('default', { title: 'Secret' }),
      await files.newDomain({ domain: 'secret.example.test' }),
    ];
    await files.inFolder(await files.newFolder({ name: 'Secret', parent_id: folder.id }), '', 'secret.txt');
    await files.onTicket(ticket, '', 'secret.txt');
    await files.asLogo(domain, PNG, 'secret.png');
    await files.upload('', 'kept.txt');

    await guild.owner.ok.delete(`${guild.path}/files/folder/${folder.id}`);
    await guild.owner.ok.delete(`${guild.path}/projects/default/tickets/${ticket.id}`);
    await guild.owner.ok.delete(`${files.domains}/${domain.id}`);
    await service.travel(2000);
    expect(JSON.stringify(await logOf(guild)).match(/secret|kept/gi)).toEqual(['kept']);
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
