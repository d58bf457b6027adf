import { columnsOf, read, sample } from './reading';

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
