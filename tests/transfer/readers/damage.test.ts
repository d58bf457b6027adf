import fc from 'fast-check';
import { CommentInput } from '../../../schema/comment';
import { shapeOf } from '../../../schema/input';
import { name as nameRule } from '../../../schema/rules';
import { TaskCreateInput } from '../../../schema/task-inputs';
import { readDateOrInstant } from '../../../src/domain/text/parse-times';
import { csv, read, rowsOf, sample, SAMPLES, workbook } from './reading';

const SEEDED = { seed: 20270403, numRuns: 40 };
const [taskRule, commentRule] = [shapeOf(TaskCreateInput), shapeOf(CommentInput)];

const oddText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom(
    '',
    ' ',
    '\0',
    '\ud83c',
    '"',
    '__proto__',
    'constructor',
    '1e999',
    '9999-12-31T23:59-12:00',
    '0000-01-01',
    '13/13/13',
    'Archived',
    'PAY-2',
    'Review',
    '{code}',
    '{adf}1{adf}',
    '- [x] \0',
    'x'.repeat(2500),
  ),
);

/** Either the file is refused for a named cause, or the commands would take all that was read. */
async function expectSoundOrRefused(file) {
  const result = await read(file).catch((error) => {
    if (![400, 413].includes(error.status) || !error.facts.details[0].field) throw error;
  });
  if (!result) return;
  const { board, tasks, problems, mapping, table } = result;
  const namesOf = (list) => list.map(({ name }) => nameRule.parse(name));
  const [columns, labels, people, milestones] = [
    board.columns,
    board.labels,
    board.people,
    board.milestones,
  ].map(namesOf);
  const keys = tasks.map(({ key }) => key);
  expect(new Set(keys).size).toBe(keys.length);
  // PostgreSQL can store neither.
  expect(JSON.stringify([board, problems, mapping, table])).not.toMatch(/(?<!\\)\\u(0000|d[89a-f])/);
  for (const task of tasks) {
    const { title, description, priority, effort, externalId, subtasks } = task;
    taskRule.parse({ text: title, description, priority, effort, externalId, subtasks });
    for (const { text } of task.comments) commentRule.parse({ text });
    for (const time of [task.startDate, task.deadline, task.createdAt, task.updatedAt, task.completedAt])
      expect(readDateOrInstant('time', time, 'UTC')).toBe(time);
    const named = [
      [[task.column], columns],
      [task.labels, labels],
      [task.assignees, people],
      [[task.milestone], milestones],
      [[task.parentKey, ...task.blockerKeys], keys.filter((key) => key !== task.key)],
    ];
    expect(
      named.flatMap(([names, known]) => names.filter((name) => name !== null && !known.includes(name))),
    ).toEqual([]);
  }
}

const splices = fc.array(
  fc.tuple(fc.nat(), fc.nat(40), fc.oneof(fc.uint8Array({ maxLength: 3 }), fc.constantFrom(...'",;\n\r{['))),
  { minLength: 1, maxLength: 3 },
);

const spliced = (bytes, edits) =>
  edits.reduce((file, [place, length, insert]) => {
    const at = place % (file.length + 1);
    return Buffer.concat([
      file.subarray(0, at),
      Buffer.from(insert),
      file.subarray(length === 40 ? file.length : at + length),
    ]);
  }, bytes);

/** Each place in a table or in JSON, as its holder and its key there. */
const placesIn = (value) =>
  typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

describe.each(SAMPLES)('%s', (name) => {
  test('with bytes added, lost or cut off', () =>
    fc.assert(
      fc.asyncProperty(splices, (edits) => expectSoundOrRefused(spliced(Buffer.from(sample(name)), edits))),
      SEEDED,
    ));

  test('with odd values', () => {
    const isJson = name.endsWith('.json');
    const values = isJson ? fc.oneof(oddText, fc.jsonValue({ maxDepth: 2 })) : oddText;
    return fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(), values), { minLength: 1, maxLength: 12 }), (edits) => {
        const content = isJson ? JSON.parse(sample(name)) : rowsOf(sample(name));
        const places = isJson ? placesIn(content) : content.flatMap(placesIn);
        for (const [place, value] of edits) {
          const [holder, key] = places[place % places.length];
          holder[key] = value;
        }
        return expectSoundOrRefused(isJson ? JSON.stringify(content) : csv(content));
      }),
      SEEDED,
    );
  });
});

test('a damaged workbook', async () => {
  const file = await workbook({ Plan: rowsOf(sample('spreadsheet.csv')) });
  // Edits of equal length leave the archive's list of contents in place, and so reach further in.
  const overwrites = fc.array(
    fc.tuple(fc.nat(), fc.constant(1), fc.uint8Array({ minLength: 1, maxLength: 1 })),
    { minLength: 1, maxLength: 2 },
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(splices, overwrites), (edits) => expectSoundOrRefused(spliced(file, edits))),
    SEEDED,
  );
});
