import { read, sample } from './reading';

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
