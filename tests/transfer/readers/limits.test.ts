import { csv, read, refusalOf } from './reading';

const numbered = (count, rowOf) => Array.from({ length: count }, (_, index) => rowOf(index + 1));

test.each([
  ['', '400 file is empty.'],
  ['Title,Status\n', '400 file holds no tasks.'],
  [
    'Title,Status\n,Open',
    '400 file holds no tasks (row 2: It has no title, and was left out. It holds "Open").',
  ],
  [
    '{"cards": [{"name": "Cut',
    '400 file must be valid JSON; it breaks off at position 20 (line 1, column 21).',
  ],
  [
    '// saved by Ada\n{"cards": []}',
    '400 file must be valid JSON; it breaks off at position 0 (line 1, column 1).',
  ],
  ['{"name": "package"}', "400 file is JSON, but holds neither Trello's cards nor GitHub's issues."],
  ['{"cards": 3}', '400 cards must be a list.'],
])('%j is refused with its cause', async (file, refusal) => {
  expect(await refusalOf(file)).toBe(refusal);
});

test('a file that is too large is refused', async () => {
  expect(await refusalOf(Buffer.alloc(200 * 2 ** 20 + 1))).toMatch(/^413 file is larger than 200 MB/);
  expect(await refusalOf(`Title\n${'a\n'.repeat(101_000)}`)).toMatch(
    /^413 file holds more than 100,000 tasks/,
  );
  expect(await refusalOf({ cards: Array(100_001).fill({}) })).toMatch(
    /^413 file holds more than 100,000 tasks/,
  );
  expect(await refusalOf(`Title,Status\nSweep${','.repeat(20_000)}`)).toMatch(
    /^413 file has more than 16,384 cells in row 2/,
  );
});

test('long text is cut, moved or split, and each time that is reported', async () => {
  const title = '🌱'.repeat(2001);
  const { tasks, report } = await read(
    csv([
      ['Title', 'Description', 'Comment', 'Labels', 'Checklist'],
      [title, 'd'.repeat(60_000), 'c'.repeat(25_000), `\0${'l'.repeat(201)}`, 'i\n'.repeat(501)],
    ]),
  );
  expect(tasks[0]).toMatchObject({ title: '🌱'.repeat(2000), labels: ['l'.repeat(200)] });
  expect(tasks[0].description.endsWith(`d\n\n---\n\n- Title: ${title}`)).toBe(true);
  expect(tasks[0].comments.map(({ text }) => text.length)).toEqual([10_000, 10_000, 5000]);
  expect(report).toEqual([
    'row 2: The title was cut to 2,000 characters.',
    'row 2: The description was cut to 45,982 characters.',
    'row 2: A NUL or half of a character was taken out of its text.',
    'row 2: The name of one label was cut to 200 characters.',
    'row 2: Of 501 checklist items, only the first 500 were kept.',
    'row 2: A long comment was split into 3.',
  ]);
});

test('a repeated row is left out, and a key that is taken is not used twice', async () => {
  const { tasks, report } = await read('ID,Title\n1,Sweep\n1,Sweep\n1,Dust');
  expect(tasks).toMatchObject([{ externalId: '1' }, { title: 'Dust', externalId: null }]);
  expect(report).toEqual([
    'row 3: It repeats row 2, and was left out.',
    'row 4: Its key "1" is also that of row 2, so it was imported without one.',
  ]);
});

test('rows without ids keep their keys when others are added or moved', async () => {
  const keysOf = async (file) => (await read(file)).tasks.map(({ key }) => key);
  const [sweep, dust, sweepAgain] = await keysOf('Title\nSweep\nDust\nSweep');
  expect(await keysOf('Title\nDust\nMop\nSweep\nSweep')).toEqual([
    dust,
    expect.any(String),
    sweep,
    sweepAgain,
  ]);
  expect(sweepAgain).not.toBe(sweep);
});

test('cycles are broken, and a link finds an id whose digits are grouped', async () => {
  const { tasks, report } = await read('ID;Title;Parent;Blocked by\n1001;A;1.002;B\n1002;B;A;#1001');
  expect(tasks).toMatchObject([
    { parentKey: '1002', blockerKeys: ['1002'] },
    { parentKey: null, blockerKeys: [] },
  ]);
  expect(report).toEqual([
    'row 3: Its parent was left out, since it would be part of itself.',
    'row 3: It cannot wait for row 2, since it would then wait for itself.',
  ]);
});

test('a chain as long as the file nests ten deep, and the list of its problems ends', async () => {
  const { tasks, report } = await read(
    csv([['ID', 'Title', 'Parent', 'Blocked by'], ...numbered(12_000, (id) => [id, 'Step', id + 1, id + 1])]),
  );
  expect(tasks.filter(({ parentKey }) => !parentKey)).toHaveLength(1200);
  expect(tasks.filter(({ blockerKeys }) => blockerKeys.length)).toHaveLength(11_999);
  expect(report.slice(1000)).toEqual(['file: There are 201 more problems than can be listed.']);
});

test('statuses past what a board can hold are named in the description', async () => {
  const { board, tasks, report } = await read(
    csv([['Title', 'Status'], ...numbered(60, (id) => ['Step', `Stage ${id}`])]),
  );
  expect(board.columns).toHaveLength(45);
  expect(tasks[59]).toMatchObject({ column: 'Stage 1', description: '- Column: Stage 60' });
  expect(report).toEqual([expect.stringContaining('Only the first 45 columns')]);
});
