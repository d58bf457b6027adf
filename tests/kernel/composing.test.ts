import { Label } from '../../entities/label';
import { Role } from '../../entities/role';
import { Task } from '../../entities/task';
import { Context } from '../../src/domain/kernel/context';
import { inAccounts, inGuild, inGuildAsSystem } from '../../src/domain/kernel/write';
import { createDocument, updateDocument } from '../../src/domain/knowledge/documents/documents';
import { createComment, updateComment } from '../../src/domain/work/comments/comments';
import { createLabel, updateLabel } from '../../src/domain/work/labels/labels';
import { addMilestone } from '../../src/domain/work/milestones/milestones';
import { addProject } from '../../src/domain/work/projects/write-projects';
import { addTask, createTask } from '../../src/domain/work/tasks/create-task';
import { moveTask } from '../../src/domain/work/tasks/move-task';
import { dropLabelFromSome } from '../../src/domain/work/tasks/task-references.sql';
import { editTask } from '../../src/domain/work/tasks/update-task';
import { removeLabel } from '../../src/domain/workflows/delete-label.jobs';
import { useService } from '../support/service';

const service = useService({ plans: { free_milestones: 5, milestones_per_seat: 0 } });

async function contextOf({ key }) {
  const ctx = new Context(service.services, { address: 'test', authorization: `Bearer ${key}` });
  await ctx.identify();
  return ctx;
}

const inOneTransaction = async (guild, work, user = guild.owner) =>
  inGuild(await contextOf(user), guild.id, work);

describe('rules that share one transaction', () => {
  test('give 100 tasks distinct numbers and positions, in the order of their making', async () => {
    const guild = await service.guild();
    const texts = Array.from({ length: 100 }, (_, index) => `Task ${index}`);
    const made = await inOneTransaction(guild, async (tx) => {
      const tasks = [];
      for (const text of texts) tasks.push(await addTask(tx, tx.project('default'), { text }));
      return tasks;
    });

    expect(new Set(made.map(({ position }) => position)).size).toBe(100);
    const { tasks } = await guild.owner.ok.get(guild.tasks);
    expect(tasks.map(({ number, text }) => [number, text])).toEqual(
      texts.map((text, index) => [index + 1, text]),
    );
  });

  test('count what they have made towards a quota, and leave nothing when it is passed', async () => {
    const guild = await service.guild();
    const addMilestones = (count) =>
      inOneTransaction(guild, async (tx) => {
        await addTask(tx, tx.project('default'), { text: 'Goes with them' });
        for (let made = 0; made < count; made++)
          await addMilestone(tx, tx.project('default'), { name: 'Beta', dueDate: '2027-06-30' });
      });

    await expect(addMilestones(6)).rejects.toMatchObject({ code: 'QUOTA_EXCEEDED' });
    expect((await guild.owner.ok.get(guild.tasks)).tasks).toEqual([]);
    await addMilestones(5);
    expect((await guild.owner.ok.get(`${guild.path}/projects/default/milestones`)).milestones).toHaveLength(
      5,
    );
  });

  test.each([false, true])('can fill a project that they have made (personal: %s)', async (isPersonal) => {
    const guild = await service.guild();
    const { project, milestone, first } = await inOneTransaction(guild, async (tx) => {
      const project = tx.project((await addProject(tx, { name: 'New', isPersonal })).id);
      const milestone = await addMilestone(tx, project, { name: 'Beta', dueDate: '2027-06-30' });
      const first = await addTask(tx, project, { text: 'First' });
      await addTask(tx, project, { text: 'Second', milestoneId: milestone.id, dependencyIds: [first.id] });
      return { project, milestone, first };
    });

    expect((await guild.owner.ok.get(guild.tasksOf(project.id))).tasks).toMatchObject([
      { text: 'First' },
      { text: 'Second', milestone_id: milestone.id, dependencies: [first.id] },
    ]);
  });

  test('find a cycle that they would close between them', async () => {
    const guild = await service.guild();
    const closing = inOneTransaction(guild, async (tx) => {
      const first = await addTask(tx, tx.project('default'), { text: 'First' });
      const second = await addTask(tx, tx.project('default'), { text: 'Second', dependencyIds: [first.id] });
      await editTask(tx, first, { addDependencyIds: [second.id] });
    });
    await expect(closing).rejects.toMatchObject({ code: 'DEPENDENCY_CYCLE' });
  });

  test('see their writes in reads that start together, and what a statement did to a loaded entity', async () => {
    const guild = await service.guild();
    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Bug' });
    await inOneTransaction(guild, async (tx) => {
      const { id } = await addTask(tx, tx.project('default'), { text: 'Task', labelIds: [label.id] });
      expect(await Promise.all([tx.countAll(Task), tx.countAll(Task), tx.countAll(Label)])).toEqual([
        1, 1, 1,
      ]);
      await dropLabelFromSome(tx.sql, tx.guildId, label.id, 10);
      expect((await tx.get(Task, id)).labelIds).toEqual([]);
    });
  });

  test('keep the rights that the writer came with', async () => {
    const guild = await service.guild();
    const member = await guild.member();
    const promoteEveryone = async (tx) => {
      tx.update('role.updated', await tx.get(Role, guild.id), { platformPermissions: '8' });
      expect(tx.directory.roles.get(guild.id).platformPermissions).toBe('8');
      tx.require('MANAGE_SETTINGS');
    };
    await expect(inOneTransaction(guild, promoteEveryone, member)).rejects.toMatchObject({
      code: 'MISSING_PERMISSION',
    });
  });
});

test.each([
  [
    'in the same guild',
    (ctx, guildId) => createTask(ctx, { guildId, projectId: 'default' }, { text: 'Inner' }),
  ],
  ['as the service', (ctx, guildId) => inGuildAsSystem(ctx, guildId, () => undefined)],
  ['on accounts', (ctx) => inAccounts(ctx, () => undefined)],
])('a command inside another throws, %s, and the guild goes on', async (_, inner) => {
  const guild = await service.guild();
  await expect(inOneTransaction(guild, (tx) => inner(tx.ctx, guild.id))).rejects.toThrow('inside another');
  expect(await guild.newTask()).toMatchObject({ number: 1 });
});

describe('commands that are given a transaction', () => {
  async function manySteps(tx) {
    const { guildId } = tx;
    const board = { guildId, projectId: 'default' };
    const [kept, dropped] = [
      await createLabel(tx, board, { name: 'Bgu' }),
      await createLabel(tx, board, { name: 'Old' }),
    ];
    await updateLabel(tx, { guildId, id: kept.id }, { name: 'Bug' });
    const first = await createTask(tx, board, { text: 'First' });
    const second = await createTask(tx, board, { text: 'Second', labelIds: [kept.id, dropped.id] });
    await removeLabel(tx, { guildId, id: dropped.id });
    await moveTask(tx, { guildId, id: second.id }, { beforeId: first.id });
    const { id } = await createComment(tx, { guildId, taskId: first.id }, { text: 'Draft' });
    await updateComment(tx, { guildId, taskId: first.id }, { id }, { text: 'Final' });
    const notes = await createDocument(tx, board, { projectId: 'default', title: 'Notes', content: '' });
    await updateDocument(tx, { guildId, id: notes.id }, { content: 'Written' });
    return kept;
  }

  test("see each other's writes", async () => {
    const guild = await service.guild();
    const label = await inOneTransaction(guild, manySteps);
    expect((await guild.owner.ok.get(guild.tasks)).tasks).toMatchObject([
      { text: 'Second', label_ids: [label.id] },
      { text: 'First', comments: [{ text: 'Final' }] },
    ]);
    expect((await guild.owner.ok.get(`${guild.path}/documents`)).documents).toMatchObject([
      { content: 'Written', version: 2 },
    ]);
  });

  test('leave nothing if one of them is refused', async () => {
    const guild = await service.guild();
    const work = (tx) => manySteps(tx).then(() => createLabel(tx, { guildId: guild.id }, { name: 'bug' }));
    await expect(inOneTransaction(guild, work)).rejects.toMatchObject({ code: 'NAME_TAKEN' });
    expect((await guild.owner.ok.get(guild.tasks)).tasks).toEqual([]);
  });

  test("have only the writer's rights, and only in that guild", async () => {
    const [guild, other] = [await service.guild(), await service.guild()];
    const label = (guildId) => (tx) => createLabel(tx, { guildId }, { name: 'Bug' });
    await expect(inOneTransaction(guild, label(guild.id), await guild.member())).rejects.toMatchObject({
      code: 'MISSING_PERMISSION',
    });
    await expect(inOneTransaction(guild, label(other.id))).rejects.toThrow('one guild');
  });
});
