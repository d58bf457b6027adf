import { getNamedType } from 'graphql';
import { Task } from '../../entities/task';
import { snakeCase } from '../../rest-facade/wire/names';
import { theSchema } from '../../src/app/graphql/schema';
import { declarationOf } from '../../src/platform/database/orm';
import { useService } from '../support/service';

// Every property of a task is taken for a plain field, which callers set and read, unless it is listed here.

const SET_BY_THE_SERVICE =
  `guildId id number version columnRank position startedAt repeatedAt completedAt dueAt repeatsAt repeatsFrom commentCount
  attachmentCount deleteAt asImported sparedUntil creatorId createdAt updatedAt`.split(/\s+/);
const TESTED_APART =
  `projectId priority subtasks status columnId inBin milestoneId repeatDaysInterval repeatAtDayOfMonth
  assignedUserIds assignedRoleIds watcherIds labelIds dependencyIds parentId`.split(/\s+/);

const VALUES = {
  String: ['One', 'Two'],
  Int: [1, 2],
  Float: [1.5, 2.5],
  Boolean: [true, false],
  DateTime: ['2027-03-04T10:00:00.000Z', '2027-03-05T10:00:00.000Z'],
  DateOrDateTime: ['2027-03-04', '2027-03-05T10:00:00.000Z'],
};

const service = useService();

const plainFields = Object.keys(declarationOf(Task).properties).filter(
  (name) => ![...SET_BY_THE_SERVICE, ...TESTED_APART].includes(name),
);

describe.each(plainFields)("a task's %s", (name) => {
  const { type } = theSchema().getType('TaskUpdateInput').getFields()[name] ?? {};
  const [first, second] = VALUES[getNamedType(type)?.name] ?? [];
  const { nullable } = declarationOf(Task).properties[name];

  test('is set, changed, logged and cleared over REST', async () => {
    const guild = await service.guild();
    const key = snakeCase(name);
    const task = await guild.newTask({ [key]: first });
    expect([type, task[key]]).toEqual([expect.anything(), first]);

    const path = `${guild.tasks}/${task.id}`;
    await guild.owner.ok.put(path, { [key]: second });
    const changed = await guild.owner.ok.get(path);
    expect([changed[key], Object.keys(changed.history.at(-1).changes)]).toEqual([second, [key]]);
    expect(await guild.owner.put(path, { [key]: {} })).toBeRefused('VALIDATION_FAILED', key);
    if (nullable) expect(await guild.owner.ok.put(path, { [key]: null })).not.toHaveProperty(key);
  });

  test('is changed and listed over GraphQL', async () => {
    const guild = await service.guild();
    const { id } = await guild.newTask();
    await guild.owner.ok.graphql(
      `mutation ($input: TaskUpdateInput!) { taskUpdate(guildId: "${guild.id}", id: "${id}", input: $input) { id } }`,
      { input: { [name]: second } },
    );
    const listed = await guild.owner.ok.graphql(
      `{ guild(id: "${guild.id}") { tasks { nodes { ${name} } } } }`,
    );
    expect(listed.guild.tasks.nodes).toEqual([{ [name]: second }]);
  });

  if (/^Date/.test(getNamedType(type)?.name))
    test("is read as people type it, in the guild's zone", async () => {
      const guild = await service.guild();
      await guild.owner.ok.put(guild.path, { timezone: 'Europe/Berlin' });
      const key = snakeCase(name);
      expect(await guild.newTask({ [key]: ' 2027-03-04 11:00 ' })).toHaveProperty(
        key,
        '2027-03-04T10:00:00.000Z',
      );
      expect(await guild.owner.post(guild.tasks, { text: 'Task', [key]: '2027-02-30' })).toBeRefused(
        'VALIDATION_FAILED',
        key,
      );
    });
});
