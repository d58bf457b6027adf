import { contentOf, csv, read, rowsOf, sample, SAMPLES } from './reading';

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

test('format overrules what is recognised', async () => {
  const asSheet = await read(sample('linear-2023.csv'), { format: 'spreadsheet' });
  expect([asSheet.format, asSheet.titles[0]]).toEqual(['spreadsheet', "'=SUM() breaks the report"]);
  const withoutKeys = csv(rowsOf(sample('jira-french.csv')).map((row) => row.toSpliced(1, 1)));
  expect(contentOf(await read(withoutKeys, { format: 'jira' })).columns[0]).toEqual({
    name: 'Recette',
    status: 'IN_PROGRESS',
  });
});
