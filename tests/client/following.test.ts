import { byPosition, openWorkspace } from '../../src/client/node';
import { useService } from '../support/service';
import { until } from '../support/waiting';
import { copyOf, freshRead, useClients } from './clients';

const service = useService();
const open = useClients(service);

let guild;
beforeEach(async () => (guild = await service.guild()));

const textsIn = ({ tasks }) => [...tasks.values()].sort(byPosition).map(({ text }) => text);
const newTasks = (texts, project_id = 'default') =>
  guild.owner.ok.post(`${guild.path}/tasks/batch`, { create: texts.map((text) => ({ text, project_id })) });
const readsOf = ({ cable }) => cable.asked.splice(0).filter((name) => name !== 'NewestChange');

test('it is refused to nobody, to a stranger and for a guild that does not exist', async () => {
  const opening = (token, guildId = guild.id) => openWorkspace({ url: service.url, token, guildId });
  await expect(opening()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  await expect(opening((await service.guild()).owner.key)).rejects.toMatchObject({ code: 'NOT_A_MEMBER' });
  await expect(opening(guild.owner.key, 'nowhere')).rejects.toMatchObject({ code: 'NOT_A_MEMBER' });
});

test('it resumes after a cut without reading again, and follows a reorder of a few tasks by the stream alone', async () => {
  const { created } = await newTasks(Array.from({ length: 130 }, (_, index) => `Task ${index}`));
  const workspace = await open(guild.owner, guild);
  readsOf(workspace);
  workspace.cable.cut();
  await until(() => workspace.status === 'offline');
  const [first, second, ...others] = created.map(({ id }) => id);
  const reorder = (taskIds) =>
    guild.owner.ok.graphql(
      `mutation ($id: ID!, $taskIds: [ID!]!) { tasksReorder(guildId: $id, projectId: "default", input: { taskIds: $taskIds }) }`,
      { id: guild.id, taskIds },
    );
  await reorder([second, first, ...others]);
  workspace.cable.mend();
  await workspace.catchUp();
  expect(textsIn(workspace).slice(0, 3)).toEqual(['Task 1', 'Task 0', 'Task 2']);
  expect(readsOf(workspace)).toEqual([]);

  await reorder(others.toReversed());
  await workspace.catchUp();
  expect(textsIn(workspace).slice(0, 3)).toEqual(['Task 1', 'Task 0', 'Task 129']);
  expect(readsOf(workspace)).toEqual(['Tasks', 'Tasks']);
});

test('only those whose rights may have changed read again', async () => {
  const role = await guild.owner.ok.post(`${guild.path}/roles`, { name: 'Editors' });
  const [editor, other] = [await guild.member(), await guild.member()];
  await guild.owner.ok.put(`${guild.path}/members/${editor.id}`, { role_ids: [role.id] });
  const clients = [await open(editor, guild), await open(other, guild)];
  clients.forEach(readsOf);
  await guild.owner.ok.put(`${guild.path}/permissions/preset`, { role_id: role.id, preset: 'admin' });
  await Promise.all(clients.map((client) => client.catchUp()));
  expect(clients.map((client) => readsOf(client).includes('Workspace'))).toEqual([true, false]);
  expect(clients[0].guild.myPermissions).toContain('MANAGE_SETTINGS');
});

test('a slow read neither holds up the stream nor undoes what that has brought', async () => {
  const other = await guild.newProject();
  const [stays, goes] = (await newTasks(['Stays', 'Goes'], other.id)).created;
  const workspace = await open(guild.owner, guild, { projectIds: [], leaveOut: ['events', 'documents'] });
  expect(readsOf(workspace)).toEqual(expect.not.arrayContaining(['Tasks', 'Events', 'Documents']));

  const trapped = workspace.cable.trap('Tasks', 'after');
  const holding = workspace.holdProject(other.id);
  const answer = await trapped;
  await guild.newTask({ text: 'In a project that is not held' });
  await guild.owner.ok.delete(`${guild.tasksOf(other.id)}/${goes.id}`);
  await guild.owner.ok.put(`${guild.tasksOf(other.id)}/${stays.id}`, { text: 'Edited' });
  await until(() => workspace.tasks.has(stays.id));
  answer.pass();
  await holding;
  expect(textsIn(workspace)).toEqual(['Edited']);
});

test('a project has its tasks back from the bin, also if a read finds it before the stream tells', async () => {
  const project = await guild.newProject();
  await newTasks(['Back'], project.id);
  const workspace = await open(guild.owner, guild);
  const setInBin = (in_bin) => guild.owner.ok.put(`${guild.path}/projects/${project.id}`, { in_bin });
  await setInBin(true);
  await workspace.catchUp();
  const trapped = workspace.cable.trap('Workspace', 'before');
  await guild.owner.ok.put(guild.path, { name: 'Renamed' });
  const read = await trapped;
  const letThrough = workspace.cable.delayStream();
  await setInBin(false);
  read.pass();
  await until(() => workspace.projects.has(project.id));
  letThrough();
  await workspace.catchUp();
  expect(textsIn(workspace)).toEqual(['Back']);
});

test("someone who sees only a project's documents loses them with it, and has them back", async () => {
  const project = await guild.newProject();
  await guild.close();
  const reader = await guild.member({ permissions: ['VIEW_DOCUMENTS'] });
  const workspace = await open(reader, guild);
  const path = `${guild.path}/projects/${project.id}`;
  const sizes = [];
  for (const step of [
    () =>
      guild.owner.ok.post(`${guild.path}/documents`, {
        title: 'Notes',
        content: 'a',
        project_id: project.id,
      }),
    () => guild.owner.ok.put(path, { in_bin: true }),
    () => guild.owner.ok.put(path, { in_bin: false }),
    () => guild.owner.ok.delete(path),
  ]) {
    await step();
    await workspace.catchUp();
    sizes.push(workspace.documents.size);
  }
  expect(sizes).toEqual([1, 0, 1, 0]);
});

test('a cursor that the log no longer reaches leads to a fresh read', async () => {
  const workspace = await open(guild.owner, guild);
  workspace.cable.cut();
  await newTasks(['Long ago', 'As long ago']);
  await service.travel(91 * 86_400_000);
  await newTasks(['Today']);
  readsOf(workspace);
  workspace.cable.mend();
  await workspace.catchUp();
  expect(readsOf(workspace)).toContain('Workspace');
  expect(copyOf(workspace)).toEqual(await freshRead(guild.owner, guild));
});

test('a revoked key ends it and empties it, unless the caller has another to give', async () => {
  await guild.newTask();
  const { id, key } = await guild.owner.ok.post('/apikeys', { name: 'Short-lived' });
  let current = key;
  const [fixed, renewed] = [await open({ key }, guild), await open({ key: () => current }, guild)];
  current = guild.owner.key;
  await guild.owner.ok.delete(`/apikeys/${id}`);
  await guild.newTask();

  await until(() => fixed.status === 'ended');
  expect([fixed.error.code, fixed.tasks.size, fixed.projects.size]).toEqual(['UNAUTHENTICATED', 0, 0]);
  await expect(fixed.createTask('default', { text: 'Late' })).rejects.toBe(fixed.error);
  await renewed.catchUp();
  expect(renewed.tasks.size).toBe(2);
});

test('any other mutation goes through the outbox, and any query is answered', async () => {
  const workspace = await open(guild.owner, guild);
  workspace.cable.trap('Label', 'after').then(({ lose }) => lose());
  const variables = { id: guild.id };
  const { labelCreate } = await workspace.mutate(
    'mutation Label($id: ID!) { labelCreate(guildId: $id, input: { name: "Bug" }) { id } }',
    variables,
  );
  await workspace.catchUp();
  expect([...workspace.labels.keys()]).toEqual([labelCreate.id]);
  const { guild: found } = await workspace.query(
    'query ($id: ID!) { guild(id: $id) { labels { name } } }',
    variables,
  );
  expect(found.labels).toEqual([{ name: 'Bug' }]);
});

test('a task that is held alone follows its changes, its columns and a new read, and goes with the right to see it', async () => {
  const project = await guild.newProject();
  const [held] = (await newTasks(['Held', 'Not held'], project.id)).created;
  const member = await guild.member({ permissions: ['VIEW_TASKS'], projectId: project.id });
  const workspace = await open(member, guild, { projectIds: [] });
  await workspace.holdTask(held.id);
  expect(textsIn(workspace)).toEqual(['Held']);

  await guild.owner.ok.put(`${guild.tasksOf(project.id)}/${held.id}`, {
    text: 'Renamed',
    deadline: '2027-03-04',
  });
  const { columns } = await guild.owner.ok.put(`${guild.path}/projects/${project.id}`, {
    columns: ['New', 'Doing', 'Over'],
  });
  await workspace.catchUp();
  expect(workspace.tasks.get(held.id)).toMatchObject({ text: 'Renamed', columnId: columns[0].id });

  const { dueAt } = workspace.tasks.get(held.id);
  await guild.owner.ok.put(guild.path, { timezone: 'Asia/Tokyo' });
  await workspace.catchUp();
  expect(Date.parse(dueAt) - Date.parse(workspace.tasks.get(held.id).dueAt)).toBe(9 * 3_600_000);

  await guild.close();
  await guild.owner.ok.put(`${guild.path}/permissions/preset`, {
    user_id: member.id,
    project_id: project.id,
    preset: 'none',
  });
  await workspace.catchUp();
  expect(textsIn(workspace)).toEqual([]);
});

test('another subscription shares the socket, goes on after a cut, and tells of a refusal', async () => {
  const member = await guild.member();
  const workspace = await open(member, guild);
  const INBOX = 'subscription ($id: ID!) { notifications(guildId: $id) { unreadCount } }';
  let unread, refusal;
  workspace.subscribe(INBOX, { id: guild.id }, ({ notifications }) => (unread = notifications.unreadCount));
  workspace.subscribe(
    INBOX,
    { id: (await service.guild()).id },
    () => {},
    (error) => (refusal = error.code),
  );
  await until(() => unread === 0 && refusal);
  expect(refusal).toBe('NOT_A_MEMBER');

  workspace.cable.cut();
  await until(() => workspace.status === 'offline');
  await guild.newTask({ assigned_user_ids: [member.id] });
  await service.settle();
  workspace.cable.mend();
  await until(() => unread === 1);
  expect(workspace.status).toBe('live');
});
