import fc from 'fast-check';
import { MINUTE } from '../../src/platform/clock';
import { filesOf, formWith, PNG } from '../support/files';
import { useService } from '../support/service';
import { contentOf, exportOf } from './archives';
import { cursorOf, importsOf } from './importing';

const service = useService();

const text = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 12 }).map((rest) => `x${rest.replaceAll('\0', '')}`),
  fc.constantFrom(
    '=SUM(A1)',
    '"quoted", and\r\nbroken',
    ' padded ',
    '<b>&amp;',
    '\\u0000',
    'long '.repeat(30),
  ),
);
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
const some = (item, maxLength) => fc.array(item, { maxLength, size: 'max' });
const date = fc.constantFrom('2027-03-04', '2026-02-01T09:30:00.000Z');
const bytes = fc.uint8Array({ maxLength: 700 });
const pick = fc.nat(20);

const task = fc.record({
  fields: fc.record({
    text,
    description: maybe(fc.oneof(text, fc.constant('A long one. '.repeat(200)))),
    priority: fc.nat(3),
    effort: maybe(fc.constantFrom(0, 0.5, 13)),
    start_date: maybe(date),
    deadline: maybe(date),
    subtasks: some(fc.record({ text, done: fc.boolean() }), 3),
  }),
  repeats: fc.boolean(),
  hasExternalId: fc.boolean(),
  isAssigned: fc.boolean(),
  inMilestone: fc.boolean(),
  columns: some(pick, 2),
  labels: some(pick, 2),
  parent: maybe(pick),
  blockers: some(pick, 2),
  comments: some(text, 3),
  attachment: maybe(bytes),
  fate: fc.constantFrom('stays', 'stays', 'to the top', 'binned', 'deleted'),
});

const project = fc.record({
  name: text,
  is_personal: fc.boolean(),
  isBinned: fc.boolean(),
  columns: some(fc.record({ name: fc.constantFrom('Next', 'Review', 'Done'), status: fc.nat(2) }), 4),
  tasks: some(task, 5),
  documents: some(
    fc.record({
      content: text,
      inTopic: fc.boolean(),
      hasImage: fc.boolean(),
      is_public: fc.boolean(),
      in_bin: fc.boolean(),
    }),
    2,
  ),
  ticket: maybe(text),
});

const workspace = fc.record({
  projects: fc.array(project, { minLength: 2, maxLength: 3 }),
  files: some(fc.record({ bytes, depth: fc.nat(2) }), 3),
});

const among = (items, index) => items[index % items.length];

async function addTask({ guild, helper, labels, tasks }, board, milestone, wanted) {
  const earlier = (index) => among(tasks, index)?.id;
  const made = await guild.newTask({
    ...wanted.fields,
    project_id: board.id,
    // One that is done and overdue would come round again during the test.
    ...(wanted.repeats && { repeat_days_interval: 7, deadline: '2027-09-01' }),
    external_id: wanted.hasExternalId ? `KEY-${service.clock.time}` : undefined,
    assigned_user_ids: wanted.isAssigned ? [helper.id] : [],
    watchers_user_ids: wanted.isAssigned ? [] : [helper.id],
    milestone_id: wanted.inMilestone ? milestone.id : undefined,
    label_ids: wanted.labels.map((index) => among(labels, index).id),
    parent_id: wanted.parent === undefined ? undefined : earlier(wanted.parent),
  });
  const path = `${guild.tasksOf(board.id)}/${made.id}`;
  const edit = (body) => guild.owner.ok.put(path, body);
  await edit({ dependencies: wanted.blockers.flatMap((index) => earlier(index) ?? []) });
  let { column_id } = made;
  for (const index of wanted.columns) {
    service.clock.time += MINUTE;
    ({ column_id } = await edit({ column_id: among(board.columns, index).id }));
  }
  for (const comment of wanted.comments) await guild.owner.ok.post(`${path}/comments`, { text: comment });
  if (wanted.attachment) await filesOf(guild).onTask(made, wanted.attachment, 'Ünï.bin');
  if (wanted.fate === 'binned') await edit({ in_bin: true });
  if (wanted.fate === 'to the top')
    await guild.owner.ok.graphql(
      'mutation ($g: ID!, $p: ID!, $input: TasksReorderInput!) { tasksReorder(guildId: $g, projectId: $p, input: $input) }',
      { g: guild.id, p: board.id, input: { columnId: column_id, taskIds: [made.id] } },
    );
  if (wanted.fate === 'deleted') await guild.owner.ok.delete(path);
  else tasks.push(made);
  service.clock.time += MINUTE;
}

async function addProject(world, { name, is_personal, columns, ...wanted }, isDefault) {
  const { guild, labels } = world;
  const { ok } = guild.owner;
  const board = isDefault
    ? await ok.put(`${guild.path}/projects/default`, { name, columns })
    : await guild.newProject({ name, is_personal, columns });
  const path = `${guild.path}/projects/${board.id}`;
  const milestone = await ok.post(`${path}/milestones`, { name: 'Launch', due_date: '2027-06-30' });
  for (const each of wanted.tasks) await addTask(world, board, milestone, each);

  const topic = await ok.post(`${guild.path}/topics`, { name: 'Handbook', project_id: board.id });
  for (const { inTopic, hasImage, ...fields } of wanted.documents) {
    const more = {
      title: 'Plan',
      project_id: board.id,
      topic_id: inTopic ? topic.id : null,
      label_ids: [labels[0].id],
    };
    const { id } = await ok.post(`${guild.path}/documents`, { ...fields, ...more });
    if (!hasImage) continue;
    const image = await ok.post(
      `${service.url}/cdn/documents/images/${guild.id}/${id}`,
      formWith(PNG, 'a.png'),
    );
    await ok.put(`${guild.path}/documents/${id}`, { content: `![A plan](${image.url}) ${fields.content}` });
  }
  if (wanted.ticket)
    await filesOf(guild).onTicket(await filesOf(guild).newTicket(board.id, { description: wanted.ticket }));
  if (wanted.isBinned && !isDefault) await ok.put(path, { in_bin: true });
}

async function fill(guild, helper, { projects, files }) {
  const labels = [];
  for (const name of ['Bug', '=Große, Sache'])
    labels.push(
      await guild.owner.ok.post(`${guild.path}/labels`, { name, color: '#aa0000', description: name }),
    );
  const world = { guild, helper, labels, tasks: [] };
  for (const [index, each] of projects.entries()) await addProject(world, each, index === 0);
  for (const { bytes, depth } of files) {
    let folder;
    for (let level = 0; level < depth; level++)
      folder = await filesOf(guild).newFolder({ name: `Level ${level}`, parent_id: folder?.id });
    await (folder ? filesOf(guild).inFolder(folder, bytes) : filesOf(guild).upload(bytes));
  }
}

test('an archive gives another guild the same content, changes nothing a second time or at home, and can be undone', async () => {
  const helper = await service.user({ name: 'Helper' });
  const withHelper = async () => {
    const guild = await service.guild();
    await service.operator.ok.put(`${guild.path}/members/${helper.id}`, {});
    return guild;
  };
  const roundTrip = fc.asyncProperty(workspace, async (wanted) => {
    const [home, other] = [await withHelper(), await withHelper()];
    await fill(home, helper, wanted);
    const archive = await exportOf(home);
    const [content, empty] = [await contentOf(archive), await contentOf(await exportOf(other))];

    const report = await importsOf(other).run(archive);
    expect(report).toMatchObject({
      state: 'done',
      format: 'guildhall',
      problems: [],
      processed: report.total,
    });
    expect(await contentOf(await exportOf(other))).toEqual(content);

    for (const guild of [other, home]) {
      const after = await cursorOf(guild);
      expect(await importsOf(guild).run(archive)).toMatchObject({
        problems: [],
        counts: { created: 0, updated: 0 },
      });
      const { changes } = await guild.owner.ok.get(`${guild.path}/changes?after_cursor=${after}`);
      expect(changes.map(({ type }) => type).filter((type) => !type.startsWith('health'))).toEqual([
        'import.created',
        'import.finished',
      ]);
    }

    expect(await importsOf(other).undo(report)).toMatchObject({ state: 'undone', problems: [] });
    expect(await contentOf(await exportOf(other))).toEqual(empty);
  });
  await fc.assert(roundTrip, {
    seed: Number(process.env.SEED ?? 16),
    numRuns: Number(process.env.RUNS ?? 3),
    endOnFailure: true,
  });
});
