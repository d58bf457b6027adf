import { columnsOf, csv, read, sample } from './reading';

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
