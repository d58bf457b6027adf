import type { ColumnRole } from '../model';
import { labelsOf, moment, personOf } from './tables/cell-readers';
import { readRows } from './tables/read-rows';
import type { TableFormat } from './tables/table-format';
import { itemsOfListCell, TASKS_CSV_COLUMNS, unguardFormula } from './tasks-csv-columns';
import { checklistItem } from './values/checklists';
import { statusNamed } from './values/keywords';

/** These come back to the letter. */
const UNTRIMMED: ColumnRole[] = ['title', 'description', 'checklist'];

/** Guildhall's own export of tasks. */
export const tasksCsv: TableFormat = {
  name: 'guildhall-csv',
  recognises: (has) => ['Number', 'Title', 'Column', 'Status', 'External id'].every(has),
  headers: Object.fromEntries(
    Object.values(TASKS_CSV_COLUMNS).map((role, _, roles) => [
      role,
      Object.keys(TASKS_CSV_COLUMNS)
        .filter((__, index) => roles[index] === role)
        .join(),
    ]),
  ),
  read(table, reading) {
    const [statusOf, externalIdOf] = [table.cellUnder('Status'), table.cellUnder('External id')];
    return readRows(table, reading, {
      project: 'Project',
      tidy: (cell, role) => unguardFormula(UNTRIMMED.includes(role) ? cell : cell.trim()),
      readers: {
        status: (task, cell) => void (task.column = cell),
        completed_at: moment('completedAt'),
        labels: (task, cell) => void (task.labels = labelsOf(itemsOfListCell(cell))),
        assignees: (task, cell) => void (task.assignees = itemsOfListCell(cell).map(personOf)),
        checklist: (task, cell) => void (task.subtasks = itemsOfListCell(cell).map(checklistItem)),
      },
      finish(task, row) {
        task.columnStatus = statusNamed(statusOf(row)) ?? null;
        task.externalId = unguardFormula(externalIdOf(row)) || null;
      },
    });
  },
};
