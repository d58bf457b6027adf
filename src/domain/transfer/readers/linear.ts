import { itemsOf, labelsOf } from './tables/cell-readers';
import { inOrderOfKeys, readRows, tidyCell } from './tables/read-rows';
import type { TableFormat } from './tables/table-format';
import { splitOffChecklist } from './values/checklists';
import { statusNamed } from './values/keywords';

/** Linear puts an apostrophe before what a spreadsheet might run. */
const GUARD = /^'(?=[=+\-@>∑√∏<＜＞≤≥＝≠±÷×])/;

export const linear: TableFormat = {
  name: 'linear',
  recognises: (has) => ['ID', 'Team', 'Title', 'Cycle Number, Cycle Name, Parent issue, Canceled'].every(has),
  headers: {
    key: 'ID',
    title: 'Title',
    description: 'Description',
    status: 'Status',
    effort: 'Estimate',
    priority: 'Priority',
    creator: 'Creator',
    assignees: 'Assignee',
    labels: 'Labels',
    created_at: 'Created',
    updated_at: 'Updated',
    started_at: 'Started',
    completed_at: 'Completed',
    deadline: 'Due Date',
    parent: 'Parent issue',
    blocked_by: 'Blocked by',
    milestone: 'Project Milestone, Milestone',
    built_in: 'Team, Canceled, Archived',
    ignore:
      'Cycle Start, Cycle End, Project ID, Project Milestone ID, Triaged, UUID, Time in status (minutes)',
  },
  read(table, reading) {
    const [canceledOf, archivedOf] = [table.cellUnder('Canceled'), table.cellUnder('Archived')];
    reading.problems.addForFile("Linear's export holds no comments.");
    const board = readRows(table, reading, {
      project: 'Team',
      tidy: (cell) => tidyCell(cell).replace(GUARD, ''),
      readers: {
        description: (task, cell) => void Object.assign(task, splitOffChecklist(cell)),
        labels: (task, cell) => void (task.labels = task.labels.concat(labelsOf(itemsOf(cell, ', ')))),
      },
      finish(task, row, dates) {
        task.isArchived = archivedOf(row) !== '';
        task.isCancelled ||= canceledOf(row) !== '';
        task.completedAt ??= dates.instant(canceledOf(row), task.where) ?? null;
        // A team names its own statuses, but each sets the time of its kind.
        const byTimes = task.isDone ? 'DONE' : task.startedAt && 'IN_PROGRESS';
        task.columnStatus = statusNamed(task.column ?? '') ?? (byTimes || null);
        task.deadline = task.deadline?.replace('T00:00:00.000Z', '') ?? null;
      },
    });
    return inOrderOfKeys(board);
  },
};
