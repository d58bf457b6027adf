import { columnsOf, read, sample } from './reading';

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
