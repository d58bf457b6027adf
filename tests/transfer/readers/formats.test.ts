import {
  guardFormula,
  listCell,
  subtasksCell,
  TASKS_CSV_COLUMNS,
} from '../../../src/domain/transfer/readers/tasks-csv-columns';
import { contentOf, csv, read, rowsOf, sample, SAMPLES } from './reading';

const columnsOf = ({ board }) => board.columns.map(({ name, status }) => `${name}: ${status}`);

describe('each sample', () => {
  // The format, then the counts of tasks, comments, labels, checklist items, parents, blockers and deadlines.
  const EXPECTED = {
    'asana.csv': ['asana', 8, 0, 2, 0, 4, 1, 1],
    'github-gh.json': ['github', 3, 2, 0, 0, 2, 1, 0],
    'github-rest.json': ['github', 3, 0, 1, 2, 1, 0, 0],
    'jira.csv': ['jira', 5, 3, 2, 2, 3, 1, 1],
    'jira-french.csv': ['jira', 2, 0, 1, 0, 0, 0, 1],
    'jira-german.csv': ['jira', 2, 0, 1, 0, 1, 0, 1],
    'jira-spanish.csv': ['jira', 2, 0, 1, 0, 1, 0, 1],
    'linear-2023.csv': ['linear', 4, 0, 2, 2, 1, 0, 1],
    'linear-2026.csv': ['linear', 3, 0, 0, 0, 0, 2, 2],
    'spreadsheet.csv': ['spreadsheet', 3, 0, 2, 0, 1, 0, 3],
    'trello-board.json': ['trello', 6, 2, 3, 2, 0, 0, 2],
    'trello-card.json': ['trello', 1, 2, 2, 2, 0, 0, 1],
  };

  test.each(SAMPLES)('%s is recognised, and nothing in it is lost', async (name) => {
    const { format, board, tasks } = await read(sample(name));
    const count = (field) => tasks.flatMap((task) => task[field] ?? []).length;
    expect([
      format,
      tasks.length,
      count('comments'),
      board.labels.length,
      ...['subtasks', 'parentKey', 'blockerKeys', 'deadline'].map(count),
    ]).toEqual(EXPECTED[name]);
  });

  test.each(SAMPLES)('%s gives the same when its format and guessed mapping are sent back', async (name) => {
    const first = await read(sample(name));
    const second = await read(sample(name), { format: first.format, mapping: first.mapping });
    expect([second.board, second.mapping, second.report]).toEqual([first.board, first.mapping, first.report]);
  });
});

describe('Trello', () => {
  const board = () => JSON.parse(sample('trello-board.json'));

  test('a card keeps its text, people, checklist, attachments and comments', async () => {
    expect((await read(board())).task('Order seeds')).toMatchObject({
      externalId: '65f0a0c00000000000000001',
      description:
        'From the **co-op**.\n\n---\n\n- Bed: North\n- Attachment: [Seed list \\[draft\\]](https://example.com/seeds.pdf)\n' +
        '- Attachment: [https://example.com/co-op](https://example.com/co-op)',
      deadline: '2024-04-10T10:00:00.000Z',
      createdAt: '2024-03-12T18:36:48.000Z',
      creatorName: 'Ada Lind',
      assignees: ['Ada Lind', 'bo_m'],
      labels: ['Urgent', 'green'],
      subtasks: [
        { text: 'Peas', done: true },
        { text: 'Beans', done: false },
      ],
      comments: [
        { text: 'Which beans? 🌱', authorName: 'Ada Lind', createdAt: '2024-04-01T09:00:00.000Z' },
        { text: 'Ordered.', authorName: 'bo_m', createdAt: '2024-04-02T10:00:00.000Z' },
      ],
    });
  });

  test('lists and cards go by position, a ticked card is done, and a closed list archives its open cards', async () => {
    const result = await read(board());
    const cardsIn = (name) => result.tasks.filter(({ column }) => column === name).map(({ title }) => title);
    expect(columnsOf(result)).toEqual(['Ideas: TODO', 'Doing: IN_PROGRESS', 'Done: DONE', 'Archived: DONE']);
    expect(['Doing', 'Done', 'Archived'].map(cardsIn)).toEqual([
      ['Dig the beds', 'Order seeds'],
      ['Mend the hose'],
      ['Pick apples', 'Keep bees'],
    ]);
  });

  test('a label without a name is called by its colour, and one of an unknown colour is kept', async () => {
    expect((await read(board())).board.labels).toEqual([
      { name: 'Urgent', color: '#eb5a46' },
      { name: 'Someday', color: null },
      { name: 'green', color: '#61bd4f' },
    ]);
  });

  test('comments that the export lacks, or that have no text, are reported', async () => {
    expect((await read(board())).report).toEqual([
      "file: The export lacks 2 comments. Trello exports only a board's newest 1,000 actions.",
      'file: 1 finished task in other columns went to "Done".',
      'card "Order seeds": A comment has no text, and was left out.',
    ]);
  });

  test('a single card finds its list and its board in its actions', async () => {
    const result = await read(sample('trello-card.json'));
    expect([result.board.name, columnsOf(result), result.report]).toEqual([
      'Allotment',
      ['Doing: IN_PROGRESS'],
      [],
    ]);
  });

  test('two lists of one name stay apart, and bad cards, members and dates are problems', async () => {
    const result = await read({
      lists: [
        { id: 'a', name: 'Later' },
        { id: 'b', name: 'later' },
      ],
      cards: [
        null,
        { id: '1', name: 7 },
        { id: '2', name: 'Kept', idList: 'b', idMembers: ['gone'], due: 'soon' },
      ],
    });
    expect(result.tasks).toMatchObject([{ title: 'Kept', column: 'later (2)', deadline: null }]);
    expect(result.report).toEqual([
      'card 1: It was left out: it cannot be null.',
      'card 2: It was left out: name must be a string.',
      'card "Kept": "soon" is not a date, and was left out.',
      'card "Kept": One of its members is not in the file, and was left out.',
    ]);
  });
});

describe('Jira', () => {
  test('an issue keeps the values under repeated headers, and its comments have names', async () => {
    expect((await read(sample('jira.csv'))).task('PAY-2')).toMatchObject({
      description: [
        '## Steps\n\n1. Open **checkout**\n1. Read [the guide](https://example.com/guide)\n\n```js\ncharge(order_id, *2*)\n```\n\n---\n',
        '- Issue Type: Bug\n- Custom field (Customer): Harbour Café\n- Sprint: Sprint 7',
        '- Attachment: [trace (1).png](https://example.com/attachment/1)\n- Attachment: [log.txt](https://example.com/attachment/2)',
      ].join('\n'),
      priority: 'URGENT',
      effort: 5,
      deadline: '2025-10-03',
      createdAt: '2025-09-22T07:26:00.000Z',
      assignees: ['Müller, Bo'],
      labels: ['backend', 'mail'],
      comments: [
        { text: 'Can you look, @Müller, Bo?', authorName: 'Ada Lind', createdAt: '2025-09-22T08:02:00.000Z' },
        { text: 'Yes; it is the *retry*.', authorName: 'Müller, Bo', createdAt: '2025-09-22T08:02:00.000Z' },
        { text: 'Mended.', authorName: 'Müller, Bo', createdAt: '2025-09-23T11:00:00.000Z' },
      ],
    });
  });

  test('issues go by key, find a parent by its id, and count a link once', async () => {
    const result = await read(sample('jira.csv'));
    expect(
      result.tasks.map(({ key, parentKey, blockerKeys, column }) => [key, parentKey, blockerKeys, column]),
    ).toEqual([
      ['PAY-1', null, [], 'Selected'],
      ['PAY-2', 'PAY-1', [], 'Waiting for QA'],
      ['PAY-3', 'PAY-1', ['PAY-2'], 'Selected'],
      ['PAY-4', 'PAY-2', [], 'Live'],
      ['PAY-10', null, [], 'Cancelled'],
    ]);
    expect(columnsOf(result)).toEqual([
      'Selected: TODO',
      'Waiting for QA: IN_PROGRESS',
      'Live: DONE',
      'Cancelled: DONE',
    ]);
    expect(result.report).toEqual([
      'file: These columns were left out: "Project key", "Watchers", "Custom field (Rank)".',
    ]);
  });

  test.each([
    ['spanish', ['2026-08-04T21:30:00.000Z', '2026-01-12T08:00:00.000Z']],
    ['french', ['2026-02-19T18:31:00.000Z', '2026-08-02T07:00:00.000Z']],
    ['german', ['2024-10-23T09:02:00.000Z', '2026-03-05T08:00:00.000Z']],
  ])('a %s export has its headers, months and categories understood', async (language, created) => {
    const { tasks, board, report } = await read(sample(`jira-${language}.csv`));
    expect(tasks.map(({ createdAt }) => createdAt)).toEqual(created);
    expect(tasks[0]).toMatchObject({ deadline: '2026-12-15', priority: 'HIGH', description: null });
    expect([board.columns.map(({ status }) => status), report]).toEqual([['IN_PROGRESS', 'DONE'], []]);
  });

  test('an id in exponent form finds its parent, unless it was rounded', async () => {
    const { tasks, report } = await read(
      csv([
        ['Issue key', 'Summary', 'Issue id', 'Parent'],
        ['A-1', 'One', '10002', ''],
        ['A-2', 'Two', '1.000300E+04', '1.0002E+4'],
        ['A-3', 'Three', '1.01E+04', '10003'],
        ['A-4', 'Four', '1.01E+04', ''],
        ['A-5', 'Five', '10200', '1.01E+04'],
      ]),
    );
    expect(tasks.map(({ parentKey }) => parentKey)).toEqual([null, 'A-1', 'A-2', null, null]);
    expect(report).toEqual([expect.stringContaining('Its parent "1.01E+04"')]);
  });

  test('a comment settles the order of dates, time is estimated in hours, and an unknown account is reported', async () => {
    const { tasks, report } = await read(
      'Issue key,Summary,Created,Original estimate,Comment\nA-1,One,6/2/2025 16:14,5400,6/21/2025 16:14;5b10ac8d;Hello',
    );
    expect(tasks).toMatchObject([
      {
        createdAt: '2025-06-02T14:14:00.000Z',
        effort: 1.5,
        comments: [{ authorName: '5b10ac8d', text: 'Hello' }],
      },
    ]);
    expect(report).toEqual([expect.stringContaining('only an account id')]);
  });
});

describe('Linear', () => {
  test('the layout of 2023 keeps dates as dates, and takes back the apostrophe', async () => {
    const result = await read(sample('linear-2023.csv'));
    expect(result.task('ENG-2')).toMatchObject({
      title: '=SUM() breaks the report',
      description: 'It shows **nothing**.\n\n---\n\n- Project: Reports\n- Cycle Number: 4',
      subtasks: [
        { text: 'Find the cause', done: true },
        { text: 'Mend it', done: false },
      ],
      labels: ['Bug', 'Front end'],
      deadline: '2023-02-28',
      startedAt: '2023-02-21T10:00:00.000Z',
      parentKey: 'ENG-1',
    });
    expect(result.tasks.map(({ column, priority }) => `${column} ${priority}`)).toEqual([
      'Backlog NORMAL',
      'In Progress URGENT',
      'Archived LOW',
      'Cancelled NORMAL',
    ]);
    expect(result.board).toMatchObject({
      name: 'Engineering',
      people: [{ name: 'bo@example.com', email: 'bo@example.com' }],
      milestones: [{ name: 'Beta', dueDate: '2023-02-28' }],
    });
    expect(result.report).toEqual([
      "file: Linear's export holds no comments.",
      `file: These milestones have no date, and got their tasks' last deadline: "Beta".`,
      'row 3: Its parent "OPS-9" is not in the file, so that link was left out.',
    ]);
  });

  test("the layout of 2026 has blockers, deadlines with times and a team's own statuses", async () => {
    const result = await read(sample('linear-2026.csv'));
    expect(result.tasks).toMatchObject([
      { deadline: '2026-03-04T08:30:00.000Z', blockerKeys: ['ENG-12', 'ENG-13'], priority: 'HIGH' },
      { milestone: null, description: '- Milestone: Audit', effort: 1.5 },
      { deadline: '2026-03-20' },
    ]);
    expect(columnsOf(result)).toEqual(['Todo: TODO', 'On call: IN_PROGRESS', 'In production: DONE']);
    expect(result.report).toContain(
      'row 2: Its blocker "OPS-2" is not in the file, so that link was left out.',
    );
  });
});

describe('Asana', () => {
  const treeOf = ({ tasks, task }) => tasks.map(({ title, parentKey }) => [title, task(parentKey)?.where]);

  test('a parent is the nearest task above with that name', async () => {
    const result = await read(sample('asana.csv'));
    expect(treeOf(result).slice(1, 6)).toEqual([
      ['Review', 'row 2'],
      ['Read the contract', 'row 3'],
      ['Print posters', undefined],
      ['Review', 'row 5'],
      ['Check the spelling', 'row 6'],
    ]);
    expect(result.report).toContain('row 7: Several tasks are called "Review". It was linked to row 6.');
  });

  test('a task is done by its section or by its date, and custom fields are kept', async () => {
    const { task, board } = await read(sample('asana.csv'));
    expect(['Choose a date', 'Ask the council', 'Review'].map((title) => task(title).column)).toEqual([
      'Done',
      'Done',
      'Planning',
    ]);
    expect(task('Book the hall')).toMatchObject({
      description: 'Seats for 80.\nAsk about the piano.\n\n---\n\n- Status: On track',
      priority: 'HIGH',
      startDate: '2026-01-14',
      deadline: '2026-02-08',
      labels: ['venue', 'costs money'],
    });
    expect(board.people).toEqual([{ name: 'Ada Lind', email: 'ada@example.com' }]);
  });

  test('an older file that Excel has saved keeps its dates and parents, and says what became of its ids', async () => {
    const saved = sample('asana.csv')
      .replace('Parent task', 'Parent Task')
      .replace(/120936\d+/g, '1.20936E+15')
      .replace(/20(\d\d)-0?(\d+)-0?(\d+)/g, '$2/$3/$1');
    const result = await read(saved);
    expect(treeOf(result)).toEqual(treeOf(await read(sample('asana.csv'))));
    expect(result.tasks[0]).toMatchObject({ externalId: null, deadline: '2026-02-08' });
    expect(result.report).toContainEqual(expect.stringContaining('has rounded the ids'));
    expect(result.report).toContainEqual(expect.stringContaining('blocker "1.20936E+15" is not in the file'));
  });
});

describe('GitHub', () => {
  test("the REST API's issues come oldest first, without pull requests", async () => {
    const { tasks, board, report } = await read(sample('github-rest.json'));
    expect(tasks).toMatchObject([
      { externalId: 'example/lantern#1', column: 'Done', completedAt: '2026-01-04T10:00:00.000Z' },
      {
        description: 'Seen at 3 °C.\n\n\n```\n- [ ] not a box\n```',
        subtasks: [
          { text: 'Reproduce', done: true },
          { text: 'Mend', done: false },
        ],
        column: 'To do',
        assignees: ['bo-m'],
        milestone: '1.0',
        parentKey: 'example/lantern#1',
      },
      { column: 'Cancelled' },
    ]);
    expect(board).toMatchObject({
      name: 'lantern',
      labels: [{ name: 'bug', color: '#d73a4a' }],
      milestones: [{ name: '1.0', dueDate: '2026-03-31' }],
    });
    expect(report).toEqual(['file: Left out: 1 pull request.', expect.stringContaining('lacks 3 comments')]);
  });

  test('gh gives comments, parents at either end, and blockers', async () => {
    const { tasks, report } = await read(sample('github-gh.json'));
    expect(tasks.slice(1)).toMatchObject([
      {
        column: 'Done',
        parentKey: 'example/lantern#1',
        comments: [
          { text: 'Mine too. ❄️', authorName: 'bo-m', createdAt: '2026-01-02T11:00:00.000Z' },
          { authorName: null },
        ],
      },
      { parentKey: 'example/lantern#1', blockerKeys: ['example/lantern#2'] },
    ]);
    expect(report).toEqual([]);
  });

  test('thirty issues without a state may be only part of the story', async () => {
    const { tasks, report } = await read(
      Array.from({ length: 30 }, (_, index) => ({ number: index + 1, title: 'Same' })),
    );
    expect(tasks[29]).toMatchObject({ externalId: '#30', column: 'To do' });
    expect(report).toEqual([
      expect.stringContaining('which issues are closed'),
      expect.stringContaining('--limit'),
    ]);
  });

  test("pages, and a search's answer, give the same as one list", async () => {
    const issues = JSON.parse(sample('github-rest.json'));
    const { board } = await read(issues);
    expect((await read([issues.slice(0, 2), issues.slice(2)])).board).toEqual(board);
    expect((await read({ total_count: 4, items: issues })).board).toEqual(board);
  });
});

describe("Guildhall's own CSV", () => {
  const fileOf = (...tasks) => {
    const headers = Object.keys(TASKS_CSV_COLUMNS);
    return csv([headers, ...tasks.map((task) => headers.map((header) => guardFormula(task[header] ?? '')))], {
      newline: '\r\n',
    });
  };

  test.each(['=1+1', "'=1+1", "''@x", "'tis", '-', '\tindented ', 'two\r\nlines', '- [ ] a box', 'Total'])(
    '%j comes back as it was',
    async (text) => {
      const { tasks } = await read(
        fileOf({
          Number: '1',
          Title: text,
          Description: text,
          Subtasks: subtasksCell([{ text, done: true }]),
          Column: 'To do',
        }),
      );
      expect(tasks).toMatchObject([{ title: text, description: text, subtasks: [{ text, done: true }] }]);
    },
  );

  test('lists, links and statuses come back, also where two projects give one name to unlike columns', async () => {
    const result = await read(
      fileOf(
        {
          Number: '7',
          Title: 'Seven',
          Project: 'Shop',
          Column: 'Review',
          Status: 'TODO',
          Labels: listCell(['a, b', '=c']),
          Assignees: listCell(['Lind, Ada <ada@example.com>', 'Bo']),
          Parent: '9',
          'Blocked by': listCell([8, 9]),
          'External id': 'X-1',
        },
        {
          Number: '8',
          Title: 'Eight',
          Project: 'Site',
          Column: 'Review',
          Status: 'DONE',
          Deadline: '2027-04-03T00:00:00.000Z',
        },
        {
          Number: '9',
          Title: 'Nine',
          Project: 'Site',
          Column: 'Rejected',
          Status: 'IN_PROGRESS',
          Effort: '1.125',
        },
      ),
    );
    expect(result.tasks).toMatchObject([
      {
        externalId: 'X-1',
        labels: ['a, b', '=c'],
        assignees: ['Lind, Ada', 'Bo'],
        parentKey: '9',
        blockerKeys: ['8', '9'],
      },
      { externalId: null, description: '- Project: Site', deadline: '2027-04-03T00:00:00.000Z' },
      { effort: 1.125 },
    ]);
    expect([result.format, columnsOf(result), result.report]).toEqual([
      'guildhall-csv',
      ['Review: TODO', 'Rejected: IN_PROGRESS', 'Review (Done): DONE'],
      [],
    ]);
  });
});

test('format overrules what is recognised', async () => {
  const asSheet = await read(sample('linear-2023.csv'), { format: 'spreadsheet' });
  expect([asSheet.format, asSheet.titles[0]]).toEqual(['spreadsheet', "'=SUM() breaks the report"]);
  const withoutKeys = csv(rowsOf(sample('jira-french.csv')).map((row) => row.toSpliced(1, 1)));
  expect(contentOf(await read(withoutKeys, { format: 'jira' })).columns[0]).toEqual({
    name: 'Recette',
    status: 'IN_PROGRESS',
  });
});
