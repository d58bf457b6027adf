import { useService } from '../support/service';
import { race } from '../support/waiting';
import { taskCalls } from './task-calls';

const service = useService();

let guild, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
});

const { pathOf, read, update, edit } = taskCalls(() => guild);

describe('dependencies', () => {
  test('cross projects, and form no cycle of any length', async () => {
    const first = await guild.newTask();
    const second = await guild.newTask({
      project_id: (await guild.newProject()).id,
      dependencies: [first.id],
    });
    const third = await guild.newTask({ dependencies: [first.id, second.id] });
    for (const { id } of [first, second, third])
      expect(await owner.put(pathOf(first), { dependencies: [id] })).toBeRefused('DEPENDENCY_CYCLE');
    expect(await edit(second, {}, 'blockedBy { id } blocks { id }')).toEqual({
      blockedBy: [{ id: first.id }],
      blocks: [{ id: third.id }],
    });
  });

  test('form no cycle when both of its halves are asked for at once', async () => {
    const pair = await race(2, () => guild.newTask());
    const answers = await race(2, (index) =>
      owner.put(pathOf(pair[index]), { dependencies: [pair[1 - index].id] }),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
  });

  test('that the caller cannot see are not shown, cannot be named, and survive an update', async () => {
    const member = await guild.member();
    const hidden = await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id });
    const [task, seen] = await race(2, () => guild.newTask());
    await update(task, { dependencies: [hidden.id, seen.id] });

    expect(JSON.stringify(await read(task, member))).not.toContain(hidden.id);
    expect(await member.put(pathOf(seen), { dependencies: [hidden.id] })).toBeRefused('UNKNOWN_REFERENCE');
    await update(task, { dependencies: [] }, member);
    expect((await read(task)).dependencies).toEqual([hidden.id]);
  });
});

describe('subtasks', () => {
  test('keep their id and tick when sent again by id or by text', async () => {
    const task = await guild.newTask({ subtasks: ['Draft', { text: 'Review', done: true }, 'Drop'] });
    const [draft, review] = task.subtasks;
    const { subtasks } = await update(task, {
      subtasks: ['Review', { id: draft.id, text: 'Write' }, 'Review'],
    });
    expect(subtasks).toEqual([
      { id: review.id, text: 'Review', done: true },
      { id: draft.id, text: 'Write', done: false },
      { id: expect.not.stringContaining(review.id), text: 'Review', done: false },
    ]);
    expect(await owner.put(pathOf(task), { subtasks: ['Fine', ' '] })).toBeRefused(
      'VALIDATION_FAILED',
      'subtasks.1.text',
    );
  });

  test('are ticked, added and removed one at a time in GraphQL', async () => {
    const task = await guild.newTask({ subtasks: ['Draft', 'Drop'] });
    const [draft, drop] = task.subtasks;
    const input = {
      upsertSubtasks: [{ id: draft.id, done: true }, { text: 'Ship' }],
      removeSubtaskIds: [drop.id],
    };
    expect((await edit(task, input, 'subtasks { text done }')).subtasks).toEqual([
      { text: 'Draft', done: true },
      { text: 'Ship', done: false },
    ]);
  });
});

describe('comments', () => {
  const comment = async (task, text, by = owner) =>
    (await by.ok.post(`${pathOf(task)}/comments`, { text })).comments.at(-1);

  test('written in one instant get distinct dates, by which each is edited and deleted', async () => {
    const task = await guild.newTask();
    const path = `${pathOf(task)}/comments`;
    await race(5, () => comment(task, 'Same'));
    const { comments } = await read(task);
    expect(new Set(comments.map(({ date }) => date)).size).toBe(5);

    await owner.ok.patch(path, { ...comments[1], text: 'Edited' });
    expect(await owner.delete(path, comments[1])).toBeRefused('NOT_FOUND');
    const after = await owner.ok.delete(path, comments[2]);
    expect(after.comments).toEqual(
      comments.with(1, { ...comments[1], text: 'Edited', edited_at: service.now }).toSpliced(2, 1),
    );
    expect(after.comment_count).toBe(4);
  });

  test('are edited by their author alone, and deleted by the author or a project manager', async () => {
    const [author, other] = await race(2, () => guild.member());
    const task = await guild.newTask();
    const path = `${pathOf(task)}/comments`;
    const [first, second] = [await comment(task, 'First', author), await comment(task, 'Second', author)];

    expect(await owner.patch(path, { ...first, text: 'Forged' })).toBeRefused('MISSING_PERMISSION');
    expect(await other.patch(path, { ...first, author_id: other.id })).toBeRefused('NOT_FOUND');
    expect(await other.delete(path, first)).toBeRefused('MISSING_PERMISSION');
    await author.ok.delete(path, first);
    expect((await owner.ok.delete(path, second)).comments).toEqual([]);
  });

  test('come whole with one task, as the newest 100 in a list, and by pages in GraphQL', async () => {
    const task = await guild.newTask();
    const texts = Array.from({ length: 105 }, (_, index) => `Comment ${index}`);
    const fields = texts.map(
      (text, index) => `c${index}: commentCreate(guildId: $g, taskId: $t, input: { text: "${text}" }) { id }`,
    );
    await owner.ok.graphql(`mutation ($g: ID!, $t: ID!) { ${fields.join(' ')} }`, {
      g: guild.id,
      t: task.id,
    });
    const textsOf = (comments) => comments.map(({ text }) => text);

    const whole = await read(task);
    expect(textsOf(whole.comments)).toEqual(texts);
    expect(whole.history.map(({ type }) => type)).toEqual(Array(100).fill('comment.created'));
    const [listed] = (await owner.ok.get(guild.tasks)).tasks;
    expect([textsOf(listed.comments), listed.comment_count]).toEqual([texts.slice(5), 105]);

    const page = (args) =>
      edit(
        task,
        {},
        `comments(${args}) { nodes { text } pageInfo { startCursor endCursor } } history { totalCount }`,
      );
    const { comments, history } = await page('last: 60');
    expect(history.totalCount).toBe(106);
    const earlier = await page(`last: 60, before: "${comments.pageInfo.startCursor}"`);
    expect(textsOf([...earlier.comments.nodes, ...comments.nodes])).toEqual(texts);
    const onward = await page(`first: 2, after: "${earlier.comments.pageInfo.endCursor}"`);
    expect(textsOf(onward.comments.nodes)).toEqual(texts.slice(45, 47));
  });

  test('stop at 2,000 a task', async () => {
    const task = await guild.newTask();
    await service.sql('update tasks set comment_count = 1999 where id = $1', [task.id]);
    const answers = await race(3, () => owner.post(`${pathOf(task)}/comments`, { text: 'Last' }));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 400, 400]);
  });
});

test('history tells who changed what, in REST names and numbers, without copying long text', async () => {
  const member = await guild.member();
  const task = await guild.newTask({ text: 'Old' });
  const body = {
    text: 'New',
    priority: 3,
    deadline: '2027-03-04',
    description: 'Long',
    watchers_user_ids: [member.id],
  };
  expect((await update(task, body, member)).history.at(-1)).toEqual({
    type: 'task.updated',
    date: service.now,
    author_id: member.id,
    changes: {
      text: { from: 'Old', to: 'New' },
      priority: { from: 1, to: 3 },
      deadline: { to: '2027-03-04' },
      description: { changed: true },
      watchers_user_ids: { from: [], to: [member.id] },
    },
  });
});
