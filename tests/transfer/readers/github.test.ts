import { read, sample } from './reading';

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
