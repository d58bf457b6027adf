import { personOf } from './tables/cell-readers';
import { readRows } from './tables/read-rows';
import type { TableFormat } from './tables/table-format';

export const asana: TableFormat = {
  name: 'asana',
  recognises: (has) => ['Task ID', 'Name', 'Section/Column, Last Modified'].every(has),
  headers: {
    key: 'Task ID',
    title: 'Name',
    description: 'Notes',
    status: 'Section/Column, Column',
    priority: 'Priority',
    effort: 'Estimate, Story Points, Points, Effort',
    assignees: 'Assignee, Assignee Email',
    labels: 'Tags',
    start_date: 'Start Date',
    deadline: 'Due Date',
    created_at: 'Created At',
    updated_at: 'Last Modified',
    completed_at: 'Completed At',
    parent: 'Parent task',
    blocked_by: 'Blocked By (Dependencies)',
    blocks: 'Blocking (Dependencies)',
    built_in: 'Assignee Email, Projects',
  },
  read(table, reading) {
    const emailOf = table.cellUnder('Assignee Email');
    reading.problems.addForFile("Asana's export holds no comments or attachments.");
    const board = readRows(table, reading, {
      project: 'Projects',
      readers: { assignees: (task, cell) => void task.assignees.push(personOf(cell)) },
      finish({ assignees }, row) {
        if (emailOf(row))
          assignees[0] = { ...personOf(emailOf(row)), ...(assignees[0] && { name: assignees[0].name }) };
      },
    });
    // The rows come section by section, in the board's order.
    const sections = board.tasks.flatMap(({ column, isCancelled }) => (column && !isCancelled ? column : []));
    return { ...board, columns: [...new Set(sections)] };
  },
};
