import type { ColumnRole } from '../../model';
import { type DraftBoard, type DraftTask, draftTask } from '../board/draft';
import { dateOrderOf, DateReader } from '../values/dates';
import { decimalMarkOf, readEstimate } from '../values/numbers';
import { identityOf, quote, quoteAll } from '../values/words';
import { CELL_READERS, type CellContext, type CellReaders } from './cell-readers';
import { isFilled, type Row } from './grid';
import { cellsOf, SHARED_ROLES, type Table } from './table';
import type { Reading } from './table-format';

/** Where a format differs from any other table. */
export interface Dialect {
  /** Takes the place of trimming a cell and evening out its line ends. */
  tidy?: (cell: string, role: ColumnRole) => string;
  readers?: Partial<CellReaders>;
  /** The headers of the column that says which project a task is from. */
  project?: string;
  /** Runs once a row's cells are read. */
  finish?: (task: DraftTask, row: Row, dates: DateReader) => void;
}

/** Jira's comments begin with a date. */
const DATED_ROLES: ColumnRole[] = [
  'start_date',
  'deadline',
  'created_at',
  'updated_at',
  'started_at',
  'completed_at',
  'done',
  'milestone_due',
  'comment',
];

export const tidyCell = (cell: string) => cell.replace(/\r\n?/g, '\n').trim();

/** The whole file decides how `03/04/2027` and `1,250` are read, so no two rows are read differently. */
function valueReaders(table: Table, { mapping, timezone }: Reading): Pick<CellContext, 'dates' | 'estimate'> {
  const order = mapping.date_order ?? dateOrderOf(table.cellsWith(DATED_ROLES));
  // A workbook's numbers come with a point, and so do those of an export that nobody has saved again.
  const hasPoints =
    mapping.sheet !== undefined || (table.format.name !== 'spreadsheet' && mapping.separator === ',');
  const mark =
    mapping.decimal_mark ?? decimalMarkOf(table.cellsWith(['effort'])) ?? (hasPoints ? '.' : undefined);
  Object.assign(mapping, order && { date_order: order }, mark && { decimal_mark: mark });
  return {
    dates: new DateReader(timezone, order),
    estimate: (cell, where) => readEstimate(cell, mark, where),
  };
}

/** Makes a task of each row. A cell that cannot be read goes to the foot of the description, and is reported. */
export function readRows(table: Table, reading: Reading, dialect: Dialect = {}): DraftBoard {
  const { problems } = reading;
  const { tidy = tidyCell } = dialect;
  const readers = { ...CELL_READERS, ...dialect.readers };
  const values = valueReaders(table, reading);
  const contexts = table.columns.map((column) => ({ ...values, column, problems }));
  const projectOf = dialect.project ? table.cellUnder(dialect.project) : () => '';
  const projects = new Map(
    table.rows
      .map(projectOf)
      .filter(isFilled)
      .reverse()
      .map((name) => [identityOf(name), name]),
  );

  function readRow(row: Row): DraftTask {
    const task = draftTask(`row ${row.number}`);
    const taken = new Set<ColumnRole>();
    for (const context of contexts) {
      const { role, name } = context.column;
      if (role === 'ignore' || role === 'built_in') continue;
      for (const cell of cellsOf(row, context.column).map((each) => tidy(each, role))) {
        const isSecond = taken.has(role) && !SHARED_ROLES.has(role) && role !== 'assignees';
        const wanted = readers[isSecond ? 'note' : role](task, cell, context);
        if (!wanted) taken.add(role);
        else {
          task.notes.push({ name, text: cell });
          problems.add(
            task.where,
            `${quote(cell)} under ${quote(name)} is not ${wanted}. It is at the foot of the description.`,
          );
        }
      }
    }
    if (projects.size > 1 && projectOf(row))
      task.notes.push({ name: 'Project', text: tidy(projectOf(row), 'note') });
    dialect.finish?.(task, row, values.dates);
    return task;
  }

  const titles = table.columns.filter(({ role }) => role === 'title');
  const tasks = table.rows.flatMap((row) => {
    if (titles.some((column) => cellsOf(row, column).length)) return readRow(row);
    problems.add(
      `row ${row.number}`,
      `It has no title, and was left out. It holds ${quoteAll(row.cells.filter(isFilled))}.`,
    );
    return [];
  });
  const [onlyProject] = projects.size === 1 ? projects.values() : [];
  return { name: onlyProject ? tidy(onlyProject, 'note') : null, tasks };
}

/** Trackers list the newest first. Tasks are numbered in the order of the board, so they are put in that of their keys. */
export function inOrderOfKeys(board: DraftBoard): DraftBoard {
  const collator = new Intl.Collator('en', { numeric: true });
  const compare = ({ key: a }: DraftTask, { key: b }: DraftTask) =>
    a && b ? collator.compare(a, b) : Number(!a) - Number(!b);
  return { ...board, tasks: board.tasks.toSorted(compare) };
}
