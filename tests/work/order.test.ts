import fc from 'fast-check';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

let guild, owner, tasks;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
  tasks = {};
});

/** Makes tasks in order, each named by a letter, and keeps them under it in `tasks`. */
async function given(wanted) {
  const entries = typeof wanted === 'string' ? [...wanted].map((text) => [text]) : Object.entries(wanted);
  for (const [text, fields] of entries) tasks[text] = await guild.newTask({ text, ...fields });
}

const idsOf = (letters) => [...letters].map((letter) => tasks[letter].id);
const lettersOf = (list) => list.map(({ text }) => text).join('');

/** The board as its columns' letters, such as `AB|C|`. */
async function board() {
  const { columns } = await owner.ok.get(`${guild.path}/projects/default`);
  const listed = (await owner.ok.get(guild.tasks)).tasks;
  const shown = columns.map(({ id }) => lettersOf(listed.filter((task) => task.column_id === id)));
  expect(lettersOf(listed)).toBe(shown.join(''));
  return shown.join('|');
}

const MOVE = `mutation ($guildId: ID!, $id: ID!, $input: TaskMoveInput!) {
  taskMove(guildId: $guildId, id: $id, input: $input) { status position version }
}`;
const tryMove = (id, input) => owner.graphql(MOVE, { guildId: guild.id, id, input });
const move = async (id, input) => (await owner.ok.graphql(MOVE, { guildId: guild.id, id, input })).taskMove;

/** Every task of the guild, read through GraphQL a page at a time. */
async function walk(args) {
  const query = `query ($id: ID!, $after: String) { guild(id: $id) { tasks(${args}, after: $after) {
    nodes { id text position } pageInfo { hasNextPage endCursor }
  } } }`;
  const nodes = [];
  for (let info = { hasNextPage: true }; info.hasNextPage;) {
    const page = (await owner.ok.graphql(query, { id: guild.id, after: info.endCursor })).guild.tasks;
    nodes.push(...page.nodes);
    info = page.pageInfo;
  }
  return nodes;
}

test("a new task, and one whose status changes, goes to its column's end", async () => {
  await given({ A: { status: 2 }, B: {}, C: { status: 1 }, D: {} });
  expect(await board()).toBe('BD|C|A');
  await owner.ok.put(`${guild.tasks}/${tasks.B.id}`, { status: 2 });
  await owner.ok.put(`${guild.tasks}/${tasks.A.id}`, { status: 2, priority: 3 });
  expect(await board()).toBe('D|C|AB');
});

describe('the kanban update', () => {
  test('orders the named tasks in the places that they hold, within each column', async () => {
    await given({ A: {}, B: {}, C: {}, D: {}, E: { status: 1 }, F: { status: 1 } });
    const task_ids = idsOf('FDEA');
    expect(await owner.ok.put(guild.tasks, { task_ids })).toEqual({ task_ids });
    expect(await board()).toBe('DBCA|FE|');
  });

  test('with a status or a column moves them to its top, and notes that in their history', async () => {
    await given({ A: {}, B: {}, C: { status: 1 }, D: { status: 1 } });
    await owner.ok.put(guild.tasks, { task_ids: idsOf('DA'), status: 1 });
    expect(await board()).toBe('B|DAC|');
    await owner.ok.put(guild.tasks, { task_ids: idsOf('CB'), column_id: guild.project.columns[2].id });
    expect(await board()).toBe('|DA|CB');
    const { status, history } = await owner.ok.get(`${guild.tasks}/${tasks.B.id}`);
    expect([status, history.at(-1).changes.status]).toEqual([2, { from: 0, to: 2 }]);
  });

  test('raises the version of those that change column only, and dates their completion', async () => {
    await given({ A: {}, B: { status: 2 } });
    const stored = () =>
      service.sql(
        'select version, completed_at is not null as done from tasks where guild_id = $1 order by number',
        [guild.id],
      );
    await owner.ok.put(guild.tasks, { task_ids: idsOf('AB'), status: 2 });
    expect(await stored()).toEqual([
      { version: 2, done: true },
      { version: 1, done: true },
    ]);
    await owner.ok.put(guild.tasks, { task_ids: idsOf('B'), status: 0 });
    expect(await stored()).toEqual([
      { version: 2, done: true },
      { version: 2, done: false },
    ]);
  });

  test("changes nothing if one task is another guild's, another project's or named twice", async () => {
    await given('AB');
    const other = await service.guild();
    const foreign = await other.newTask();
    const elsewhere = await guild.newTask({ project_id: (await guild.newProject()).id });
    for (const status of [undefined, 2]) {
      const put = (id) => owner.put(guild.tasks, { task_ids: [...idsOf('BA'), id], status });
      expect(await put(foreign.id)).toBeRefused('UNKNOWN_REFERENCE', 'task_ids');
      expect(await put(elsewhere.id)).toBeRefused('UNKNOWN_REFERENCE', 'task_ids');
      expect(await put(tasks.A.id)).toBeRefused('VALIDATION_FAILED', 'task_ids');
    }
    expect(await board()).toBe('AB||');
    expect(await other.owner.ok.get(`${other.tasks}/${foreign.id}`)).toEqual(foreign);
  });
});

describe('a single move', () => {
  test("goes beside a neighbour or to a column's end, and raises the version only across columns", async () => {
    await given({ A: {}, B: {}, C: {}, D: { status: 2 } });
    expect(await move(tasks.C.id, { beforeId: tasks.A.id })).toMatchObject({ status: 'TODO', version: 1 });
    expect(await move(tasks.A.id, { afterId: tasks.D.id })).toMatchObject({ status: 'DONE', version: 2 });
    await move(tasks.B.id, { columnId: guild.project.columns[1].id });
    expect(await board()).toBe('C|B|DA');

    expect(await tryMove(tasks.A.id, { afterId: tasks.A.id })).toBeRefused('UNKNOWN_REFERENCE', 'afterId');
    expect(await tryMove(tasks.A.id, { afterId: tasks.B.id, beforeId: tasks.C.id })).toBeRefused(
      'VALIDATION_FAILED',
    );
  });

  test('leaves each task a place of its own when 20 race into one gap', async () => {
    await given('AB');
    const racers = await race(20, async () => (await guild.newTask()).id);
    await race(20, (index) =>
      move(racers[index], index % 2 ? { afterId: tasks.A.id } : { beforeId: tasks.B.id }),
    );

    const nodes = await walk('first: 3');
    const ids = nodes.map(({ id }) => id);
    expect([ids[0], ids.slice(1, -1).sort(), ids.at(-1)]).toEqual([tasks.A.id, racers.sort(), tasks.B.id]);
    expect(nodes.map(({ position }) => position)).toEqual(
      [...new Set(nodes.map(({ position }) => position))].sort(),
    );
    expect((await owner.ok.get(guild.tasks)).task_ids).toEqual(ids);
  });

  test('keeps the order through 200 moves straight after one task', async () => {
    await given('AB');
    const moved = [];
    for (let index = 0; index < 200; index++) {
      moved.unshift((await guild.newTask()).id);
      await move(moved[0], { afterId: tasks.A.id });
    }
    expect((await walk('first: 100')).map(({ id }) => id)).toEqual([tasks.A.id, ...moved, tasks.B.id]);
  });

  test('gives a column short keys again once a gap has been split too often', async () => {
    await given('ABC');
    await service.sql('update tasks set position = $2 where id = $1', [tasks.B.id, `a0${'0'.repeat(250)}1`]);
    expect((await move(tasks.C.id, { afterId: tasks.A.id })).position.length).toBeLessThan(5);
    expect(await board()).toBe('ACB||');
  });

  test('agrees with a plain list through any run of moves and reorders', async () => {
    await given('ABCDEF');
    const model = [[...'ABCDEF'], [], []];
    const letters = fc.shuffledSubarray([...'ABCDEF'], { minLength: 2, maxLength: 3 });
    const steps = fc.tuple(fc.constantFrom('afterId', 'beforeId', 'top', 'permute'), letters, fc.nat(2));
    const takeOut = (names) =>
      model.forEach((column, at) => (model[at] = column.filter((name) => !names.includes(name))));

    for (const [kind, names, status] of fc.sample(steps, { seed: 7, numRuns: 40 })) {
      if (kind === 'top') {
        await owner.ok.put(guild.tasks, { task_ids: idsOf(names), status });
        takeOut(names);
        model[status].unshift(...names);
      } else if (kind === 'permute') {
        await owner.ok.put(guild.tasks, { task_ids: idsOf(names) });
        for (const [at, column] of model.entries()) {
          const queue = names.filter((name) => column.includes(name));
          model[at] = column.map((name) => (names.includes(name) ? queue.shift() : name));
        }
      } else {
        const [mover, neighbour] = names;
        await move(tasks[mover].id, { [kind]: tasks[neighbour].id });
        takeOut([mover]);
        const column = model.find((each) => each.includes(neighbour));
        column.splice(column.indexOf(neighbour) + Number(kind === 'afterId'), 0, mover);
      }
      expect(await board()).toBe(model.map((column) => column.join('')).join('|'));
    }
  });
});

describe('sorting', () => {
  const sort = (body) => owner.ok.post(`${guild.tasks}/sort`, body);

  test('lasts, keeps ties in order, and puts missing values last in both directions', async () => {
    await given({
      A: { priority: 3 },
      B: { deadline: '2027-03-04', effort: 0 },
      C: { deadline: '2027-03-04T10:00Z', effort: 10, priority: 0 },
      D: { effort: 9 },
    });
    for (const [by, order, expected] of [
      ['deadline', 'asc', 'CBAD'],
      ['deadline', 'DESC', 'BCAD'],
      ['priority', 'desc', 'ABDC'],
      ['effort', undefined, 'BDCA'],
      ['creation_date', 'desc', 'DCBA'],
      ['text', 'asc', 'ABCD'],
    ]) {
      expect(await sort({ by, order })).toEqual({ task_ids: idsOf(expected) });
      expect(await board()).toBe(`${expected}||`);
    }
  });

  test('reads text as people do', async () => {
    await given({ zebra: {}, 'Step 10': {}, Äpfel: {}, 'step 9': {} });
    expect((await sort({ by: 'text' })).task_ids).toEqual(idsOf(['Äpfel', 'step 9', 'Step 10', 'zebra']));
  });

  test('with a column leaves its twin alone, and refuses one of another project', async () => {
    const columns = ['One', 'Two'].map((name) => ({ name, status: 0 }));
    const project = await guild.newProject({
      columns: [...columns, { name: 'Doing', status: 1 }, { name: 'Done', status: 2 }],
    });
    const ids = [];
    for (const { id } of project.columns.slice(0, 2))
      for (const text of 'BA')
        ids.push((await guild.newTask({ project_id: project.id, column_id: id, text })).id);
    const sortColumn = (columnId) =>
      owner.graphql(
        `mutation ($guildId: ID!, $projectId: ID!, $columnId: ID) {
          tasksSort(guildId: $guildId, projectId: $projectId, input: { by: TEXT, columnId: $columnId })
        }`,
        { guildId: guild.id, projectId: project.id, columnId },
      );
    expect((await sortColumn(project.columns[1].id)).data.tasksSort).toEqual([
      ids[0],
      ids[1],
      ids[3],
      ids[2],
    ]);
    expect((await sortColumn(guild.project.columns[0].id)).errors[0].extensions.details[0].field).toBe(
      'columnId',
    );
  });

  test('with a status leaves the other columns alone', async () => {
    await given({ B: {}, A: {}, D: { status: 1 }, C: { status: 1 } });
    expect((await sort({ by: 'text', status: 1 })).task_ids).toEqual(idsOf('BACD'));
    expect(await owner.post(`${guild.tasks}/sort`, { by: 'colour' })).toBeRefused('VALIDATION_FAILED', 'by');
  });
});

describe('paging', () => {
  async function pages(query) {
    const found = [];
    for (let page = { has_more: true }; page.has_more; found.push(lettersOf(page.tasks))) {
      const after = page.task_ids ? `&after_task_id=${page.task_ids.at(-1)}` : '';
      page = await owner.ok.get(`${guild.tasks}?${query}${after}`);
    }
    return found;
  }

  test('continues after a task in board order and by creation', async () => {
    await given({ A: { status: 2 }, B: {}, C: { status: 1 }, D: {} });
    expect(await pages('limit=2')).toEqual(['BD', 'CA']);
    expect(await pages('limit=3&order=asc')).toEqual(['ABC', 'D']);
    expect(await pages('limit=3&order=desc')).toEqual(['DCB', 'A']);
  });

  test('continues after a deleted task by creation, but not in board order', async () => {
    await given('ABC');
    await owner.ok.delete(`${guild.tasks}/${tasks.B.id}`);
    const after = `${guild.tasks}?after_task_id=${tasks.B.id}`;
    expect((await owner.ok.get(`${after}&order=asc`)).task_ids).toEqual(idsOf('C'));
    expect((await owner.ok.get(`${after}&order=desc`)).task_ids).toEqual(idsOf('A'));
    expect(await owner.get(after)).toBeRefused('CURSOR_EXPIRED');
  });

  test('loses and repeats nothing among missing and equal values, in both directions', async () => {
    await given({
      A: {},
      B: { deadline: '2027-03-04' },
      C: { priority: 3 },
      D: { deadline: '2027-03-04' },
      E: {},
    });
    for (const [order, rising, falling] of [
      ['DEADLINE', 'BDACE', 'DBECA'],
      ['PRIORITY', 'ABDEC', 'CEDBA'],
      ['UPDATED', 'ABCDE', 'EDCBA'],
      ['BOARD', 'ABCDE', 'EDCBA'],
    ]) {
      expect(lettersOf(await walk(`first: 2, orderBy: ${order}`))).toBe(rising);
      expect(lettersOf(await walk(`first: 2, orderBy: ${order}, direction: DESC`))).toBe(falling);
    }
  });

  test("orders positions by bytes, whatever the database's locale", async () => {
    await given('DCBA');
    for (const [letter, position] of Object.entries({ A: 'Zz', B: 'a0', C: 'aA', D: 'aa' }))
      await service.sql('update tasks set position = $2 where id = $1', [tasks[letter].id, position]);
    expect(await pages('limit=1')).toEqual([...'ABCD']);
    expect(lettersOf(await walk('first: 1'))).toBe('ABCD');
    const columns = `select collation_name from information_schema.columns where table_name = 'tasks' and column_name = 'position'`;
    expect(await service.sql(columns)).toEqual([{ collation_name: 'C' }]);
  });
});

describe('columns', () => {
  const setColumns = async (columns) =>
    (await owner.ok.put(`${guild.path}/projects/default`, { columns })).columns;
  const spelt = (columns) => columns.map(({ name, status }) => `${name} ${status}`);

  test('take their status from their place, and a status without one gets its default', async () => {
    expect(spelt(guild.project.columns)).toEqual(['To do 0', 'In progress 1', 'Done 2']);
    expect(spelt(await setColumns(['Ideas', 'Doing', 'Review', 'Live']))).toEqual([
      'Ideas 0',
      'Doing 1',
      'Review 1',
      'Live 2',
    ]);
    expect(spelt(await setColumns(['Open', 'Shut']))).toEqual(['Open 0', 'In progress 1', 'Shut 2']);
    expect(spelt(await setColumns([{ name: 'Live', status: 2 }]))).toEqual([
      'To do 0',
      'In progress 1',
      'Live 2',
    ]);
    expect(spelt(await setColumns(null))).toEqual(spelt(guild.project.columns));
  });

  test('keep their tasks when renamed by id, moved by name or given another status', async () => {
    await given({ A: {}, B: { status: 1 }, C: { status: 2 } });
    const [todo, doing, done] = guild.project.columns;
    const columns = await setColumns([
      { name: 'done', status: 2 },
      { ...todo, name: 'Backlog' },
      { ...doing, status: 2 },
    ]);
    expect(columns.map(({ id }) => id).slice(1)).toEqual([done.id, todo.id, doing.id]);
    expect(await board()).toBe('|C|A|B');
    expect(await owner.ok.get(`${guild.tasks}/${tasks.B.id}`)).toMatchObject({ status: 2, version: 2 });
  });

  test('that are removed pass their tasks to the end of the first with that status', async () => {
    const [, doing, review, test] = await setColumns(['To do', 'Doing', 'Review', 'Test', 'Done']);
    await given({
      A: { column_id: review.id },
      B: { column_id: test.id },
      C: { column_id: doing.id },
      D: { column_id: review.id },
    });
    expect(tasks.A.status).toBe(1);
    await setColumns(['To do', 'Doing', 'Done']);
    expect(await board()).toBe('|CADB|');
  });

  test('must agree with a status that is sent along', async () => {
    const body = { text: 'Task', status: 2, column_id: guild.project.columns[1].id };
    expect(await owner.post(guild.tasks, body)).toBeRefused('VALIDATION_FAILED', 'status');
  });
});
