import { byPosition, isDraft } from '../../src/client/node';
import { useService } from '../support/service';
import { until } from '../support/waiting';
import { newStorage, useClients } from './clients';

const service = useService();
const open = useClients(service);

let guild, task, stored;
beforeEach(async () => {
  guild = await service.guild();
  task = await guild.newTask({ text: 'Plan', description: 'one\ntwo\nthree' });
  stored = (id = task.id) => guild.owner.ok.get(`${guild.tasks}/${id}`);
});

const textsIn = ({ tasks }) => [...tasks.values()].sort(byPosition).map(({ text }) => text);
const storedTexts = async () => (await guild.owner.ok.get(guild.tasks)).tasks.map(({ text }) => text);

describe('a write', () => {
  test('shows at once, is sent once, and reaches another client', async () => {
    const [mine, theirs] = [await open(guild.owner, guild), await open(await guild.member(), guild)];
    const shown = [];
    mine.onChange(() => shown.push(mine.tasks.get(task.id).priority));
    const saving = mine.updateTask(task.id, { priority: 'HIGH' });
    expect([shown, mine.unsaved.length]).toEqual([['HIGH'], 1]);
    expect(await saving).toMatchObject({ priority: 'HIGH', version: 2 });

    await Promise.all([mine.catchUp(), theirs.catchUp()]);
    expect(theirs.tasks.get(task.id)).toEqual(mine.tasks.get(task.id));
    expect([...new Set(shown)]).toEqual(['HIGH']);
    expect(mine.cable.asked.filter((name) => name === 'UpdateTask')).toHaveLength(1);
  });

  test('shows among its own kind alone while the stream is behind', async () => {
    const fields = { title: 'Notes', content: 'a', project_id: 'default' };
    const { id } = await guild.owner.ok.post(`${guild.path}/documents`, fields);
    const workspace = await open(guild.owner, guild);
    workspace.cable.delayStream();
    await workspace.updateTask(task.id, { effort: 1 });
    await workspace.updateDocument(id, { title: 'Minutes' });
    expect([...workspace.tasks.values()]).toMatchObject([{ effort: 1 }]);
    expect([...workspace.documents.values()]).toMatchObject([{ title: 'Minutes' }]);
  });

  test('is taken back if it is refused, and the next one stands', async () => {
    const onRefused = jest.fn();
    await guild.close();
    const workspace = await open(await guild.member({ permissions: ['VIEW_TASKS', 'SET_STATE'] }), guild, {
      onRefused,
    });
    const [refused, next] = [
      workspace.updateTask(task.id, { text: 'Mine' }),
      workspace.updateTask(task.id, { status: 'DONE' }),
    ];
    expect(workspace.tasks.get(task.id)).toMatchObject({ text: 'Mine', status: 'DONE' });
    await expect(refused).rejects.toMatchObject({ code: 'MISSING_PERMISSION', permission: 'EDIT_TASKS' });
    await next;
    expect(workspace.tasks.get(task.id)).toMatchObject({ text: 'Plan', status: 'DONE' });
    expect(onRefused.mock.calls).toMatchObject([
      [{ input: { text: 'Mine' } }, { code: 'MISSING_PERMISSION' }],
    ]);
  });

  test('shows as it will be saved, whatever it changes', async () => {
    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Bug' });
    const other = await guild.newProject();
    const workspace = await open(guild.owner, guild);
    const [, doing, done] = guild.project.columns;
    for (const input of [
      { addLabelIds: [label.id], addAssignedUserIds: [guild.owner.id], effort: 3 },
      { removeLabelIds: [label.id], assignedUserIds: null, description: null },
      { columnId: doing.id },
      { status: 'DONE', columnId: done.id },
      { projectId: other.id },
      { subtasks: [{ text: 'Pack' }], upsertSubtasks: [{ text: 'Go', done: true }] },
    ]) {
      const saving = workspace.updateTask(task.id, input);
      const {
        version: _v,
        position: _p,
        startedAt: _s,
        completedAt: _c,
        subtasks,
        ...shown
      } = workspace.tasks.get(task.id);
      expect(await saving).toMatchObject({
        ...shown,
        subtasks: subtasks.map(({ text, done }) => ({ text, done })),
      });
    }
  });

  test.each([
    ['CreateTask', (workspace) => workspace.createTask('default', { text: 'New' })],
    ['UpdateTask', (workspace) => workspace.updateTask(task.id, { upsertSubtasks: [{ text: 'New' }] })],
    ['AddComment', (workspace) => workspace.addComment(task.id, 'New')],
  ])('whose answer is lost is neither doubled nor shown twice: %s', async (operation, write) => {
    const workspace = await open(guild.owner, guild);
    const count = (value) => JSON.stringify(value).split('"New"').length - 1;
    let [mostShown, hasEcho] = [0, false];
    workspace.onChange((changes) => {
      mostShown = Math.max(mostShown, count([...workspace.tasks.values()]));
      hasEcho ||= changes.length > 0;
    });
    const trapped = workspace.cable.trap(operation, 'after');
    const saving = write(workspace);
    await until(() => hasEcho);
    (await trapped).lose();
    await saving;
    await workspace.catchUp();
    expect(workspace.cable.asked.filter((name) => name === operation)).toHaveLength(2);
    expect(count(await guild.owner.ok.get(guild.tasks))).toBe(1);
    expect(mostShown).toBe(operation === 'AddComment' ? 0 : 1);
  });

  test('whose answer is lost, and whose member then loses the right, is not said to have failed', async () => {
    const member = await guild.member();
    const workspace = await open(member, guild);
    const trapped = workspace.cable.trap('AddComment', 'after');
    const saving = workspace.addComment(task.id, 'It arrived');
    const answer = await trapped;
    await guild.close();
    answer.lose();
    await expect(saving).rejects.toMatchObject({ code: 'MISSING_PERMISSION', mayBeSaved: true });
    await expect(workspace.addComment(task.id, 'It does not')).rejects.toMatchObject({ mayBeSaved: false });
  });

  test('that a proxy refuses is handed back, and holds up no other', async () => {
    const workspace = await open(guild.owner, guild);
    jest
      .spyOn(workspace.cable, 'carry')
      .mockImplementationOnce(async (_, response) => response.writeHead(403).end('Blocked'));
    const [blocked, next] = [
      workspace.addComment(task.id, 'DROP TABLE'),
      workspace.addComment(task.id, 'Fine'),
    ];
    await expect(blocked).rejects.toMatchObject({ code: 'BLOCKED' });
    expect((await next).text).toBe('Fine');
  });

  test('that hangs is marked late and holds up only its own task, until its time-out sends it again', async () => {
    const other = await guild.newTask({ text: 'Other' });
    const workspace = await open(guild.owner, guild, { timeoutMs: 3500 });
    workspace.cable.trap('UpdateTask', 'before');
    const writes = [
      workspace.updateTask(task.id, { effort: 1 }),
      workspace.updateTask(task.id, { effort: 2 }),
    ];
    await workspace.updateTask(other.id, { effort: 3 });
    expect(workspace.unsaved.map(({ isLate }) => isLate)).toEqual([true, false]);
    await guild.newTask({ text: 'From elsewhere' });
    await until(() => workspace.tasks.size === 3);
    await Promise.all(writes);
    expect((await stored()).effort).toBe(2);
  });

  test('whose token never comes is sent again after its time-out', async () => {
    const hanging = [];
    const key = () => hanging.pop() ?? guild.owner.key;
    const workspace = await open({ key }, guild, { timeoutMs: 1500 });
    hanging.push(new Promise(() => {}));
    void workspace.updateTask(task.id, { effort: 1 });
    await until(() => workspace.unsaved.length === 0);
    expect((await stored()).effort).toBe(1);
  });

  test('to a new task that the stream has brought waits for those made to its draft', async () => {
    const workspace = await open(guild.owner, guild);
    const trapped = workspace.cable.trap('CreateTask', 'after');
    const writes = [workspace.createTask('default', { text: 'New' })];
    writes.push(workspace.updateTask([...workspace.tasks.values()].find(isDraft).id, { effort: 1 }));
    const { id } = await until(() => [...workspace.tasks.values()].find(({ number }) => number === 2));
    writes.push(workspace.updateTask(id, { effort: 2 }));
    await workspace.updateTask(task.id, { effort: 3 });
    (await trapped).pass();
    await Promise.all(writes);
    expect((await stored(id)).effort).toBe(2);
  });

  test('whose late answer is of a task that has since been deleted does not bring it back', async () => {
    const workspace = await open(guild.owner, guild);
    const trapped = workspace.cable.trap('UpdateTask', 'after');
    const saving = workspace.updateTask(task.id, { effort: 1 });
    const answer = await trapped;
    await guild.owner.ok.delete(`${guild.tasks}/${task.id}`);
    await until(() => workspace.tasks.size === 0);
    answer.pass();
    await saving;
    await until(() => workspace.tasks.size === 0);
  });
});

describe('without a connection', () => {
  test('writes wait, also those to a task that is itself unsaved, and go in their order', async () => {
    const workspace = await open(guild.owner, guild);
    workspace.cable.cut();
    const writes = ['First', 'Second'].map((text) => workspace.createTask('default', { text }));
    const [first, second] = [...workspace.tasks.values()].filter(isDraft);
    writes.push(
      workspace.moveTask(second.id, { beforeId: task.id }),
      workspace.updateTask(first.id, { text: 'Renamed', addDependencyIds: [second.id] }),
      workspace.moveTask(first.id, { afterId: second.id }),
    );
    const order = ['Second', 'Renamed', 'Plan'];
    expect(textsIn(workspace)).toEqual(order);
    await until(() => workspace.status === 'offline' && workspace.unsaved.every(({ isLate }) => isLate));

    workspace.cable.mend();
    const [made, blocker] = await Promise.all(writes);
    await workspace.catchUp();
    await until(() => String(textsIn(workspace)) === String(order));
    expect(await storedTexts()).toEqual(order);
    expect((await stored(made.id)).dependencies).toEqual([blocker.id]);
  });

  test('a storage carries them across a reload, to their own member alone, and two tabs send each once', async () => {
    const storage = newStorage();
    const before = await open(guild.owner, guild, { storage });
    const trapped = before.cable.trap('CreateTask', 'after');
    const writes = [
      before.createTask('default', { text: 'Answer lost' }),
      before.createTask('default', { text: 'Never sent' }),
      before.addComment(task.id, ' '),
    ];
    await trapped;
    before.cable.cut();
    const outcomes = Promise.allSettled(writes);
    await before.close();
    expect((await outcomes).map(({ reason }) => reason.name)).toEqual(Array(3).fill('ClosedError'));

    expect((await open(await guild.member(), guild, { storage })).unsaved).toEqual([]);
    const onRefused = jest.fn();
    const tabs = await Promise.all([1, 2].map(() => open(guild.owner, guild, { storage, onRefused })));
    await until(() => tabs.every(({ unsaved }) => unsaved.length === 0));
    expect(await storedTexts()).toEqual(['Plan', 'Answer lost', 'Never sent']);
    expect(onRefused.mock.calls[0]).toMatchObject([{ kind: 'addComment' }, { code: 'VALIDATION_FAILED' }]);
    expect(storage.items.size).toBe(0);
  });

  test('a text that another tab has sent meanwhile is not merged in a second time', async () => {
    const storage = newStorage();
    const first = await open(guild.owner, guild, { storage });
    first.cable.cut();
    const writes = ['four', 'four\nfive'].map((lines) =>
      first.updateTask(task.id, { description: `${task.description}\n${lines}` }),
    );
    const second = await open(guild.owner, guild, { storage });
    await until(() => second.unsaved.length === 0);
    const description = `${task.description}\nfour\nfive\nsix`;
    await second.updateTask(task.id, { description });

    const trapped = first.cable.trap('UpdateTask', 'before');
    first.cable.mend();
    await first.catchUp();
    (await trapped).pass();
    expect((await Promise.all(writes)).at(-1)).toMatchObject({ id: task.id, description });
    expect((await stored()).description).toBe(description);
  });

  test('one that may have arrived a day ago is handed back, since its key no longer guards it', async () => {
    const onRefused = jest.fn();
    const workspace = await open(guild.owner, guild, { onRefused });
    const trapped = workspace.cable.trap('AddComment', 'after');
    const saving = workspace.addComment(task.id, 'Once');
    const answer = await trapped;
    const now = Date.now;
    const later = jest.spyOn(Date, 'now').mockImplementation(() => now() + 86_400_000);
    answer.lose();
    await expect(saving.finally(() => later.mockRestore())).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
    });
    expect((await stored()).comments).toHaveLength(1);
  });

  test('a full storage stops no write, and the outbox says that it is not kept', async () => {
    const storage = { ...newStorage(), setItem: () => JSON.parse('full') };
    const workspace = await open(guild.owner, guild, { storage });
    void workspace.updateTask(task.id, { effort: 5 });
    expect(workspace.unsaved).toMatchObject([{ isKept: false }]);
    await workspace.close();
    expect((await stored()).effort).toBe(5);
  });
});

describe('two people in one text', () => {
  test('have their edits to different lines merged, even at the same moment', async () => {
    const [mine, theirs] = [await open(guild.owner, guild), await open(await guild.member(), guild)];
    await Promise.all([
      mine.updateTask(task.id, { description: 'ONE\ntwo\nthree' }),
      theirs.updateTask(task.id, { description: 'one\nTWO\nthree\nfour' }),
    ]);
    expect((await stored()).description).toBe('ONE\nTWO\nthree\nfour');
  });

  test('get both texts back from a real conflict, and can then settle it', async () => {
    const workspace = await open(guild.owner, guild);
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, { description: 'one\ntheirs\nthree' });
    await workspace.catchUp();
    const edit = (description) =>
      workspace.updateTask(task.id, { description: 'one\nmine\nthree' }, { description });
    const conflict = await edit(task.description).catch((error) => error);
    expect(conflict).toMatchObject({
      field: 'description',
      mine: 'one\nmine\nthree',
      theirs: 'one\ntheirs\nthree',
    });
    expect(workspace.tasks.get(task.id).description).toBe(conflict.theirs);
    expect((await edit(conflict.theirs)).description).toBe(conflict.mine);
  });

  test('are not set at odds by a change to another field, unless a version is named', async () => {
    const workspace = await open(guild.owner, guild);
    const letThrough = workspace.cable.delayStream();
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, { effort: 8 });
    const named = workspace.updateTask(task.id, { text: 'Strict', expectedVersion: 1 });
    await expect(named).rejects.toMatchObject({ name: 'RefusedError', code: 'VERSION_CONFLICT' });
    expect(await workspace.updateTask(task.id, { text: 'Mine' })).toMatchObject({ text: 'Mine', effort: 8 });
    letThrough();
  });

  test('are merged in a document too, whose content must come with its base', async () => {
    const fields = { title: 'Notes', content: 'a\nb', project_id: 'default' };
    const { id } = await guild.owner.ok.post(`${guild.path}/documents`, fields);
    const workspace = await open(guild.owner, guild);
    await expect(workspace.updateDocument(id, { content: 'x' })).rejects.toThrow('base.content');
    const edits = ['A\nb', 'a\nB'].map((content) =>
      workspace.updateDocument(id, { content, title: 'Minutes' }, { content: 'a\nb' }),
    );
    expect((await Promise.all(edits)).at(-1).content).toBe('A\nB');
    expect(workspace.documents.get(id)).toMatchObject({ title: 'Minutes' });
    expect(workspace.documents.get(id)).not.toHaveProperty('content');
  });
});
