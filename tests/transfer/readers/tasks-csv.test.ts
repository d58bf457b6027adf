import {
  guardFormula,
  listCell,
  subtasksCell,
  TASKS_CSV_COLUMNS,
} from '../../../src/domain/transfer/readers/tasks-csv-columns';
import { columnsOf, csv, read } from './reading';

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
