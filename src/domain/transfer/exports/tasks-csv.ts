import { stringify } from 'csv-stringify/sync';
import type { Row } from '../../../../entities/columns';
import { Label } from '../../../../entities/label';
import { Milestone } from '../../../../entities/milestone';
import { Task } from '../../../../entities/task';
import type { Reader } from '../../kernel/reader';
import type { TaskListRequest } from '../../work/tasks/read-tasks';
import {
  guardFormula,
  listCell,
  subtasksCell,
  TASKS_CSV_COLUMNS,
  type TasksCsvRow,
} from '../readers/tasks-csv-columns';
import { addressesOf, linksOf, namesOf, type ReadAfresh, taskPages } from './pages';

const HEADERS = Object.keys(TASKS_CSV_COLUMNS) as (keyof TasksCsvRow)[];

const byId = <T extends { id: string }>(rows: T[]) => new Map(rows.map((row) => [row.id, row]));

const toCsv = (rows: string[][]) => stringify(rows, { record_delimiter: 'windows', quoted_match: /[\r\n]/ });

async function rowsOf(reader: Reader, tasks: Row<Task>[]): Promise<TasksCsvRow[]> {
  const assigneeIds = [...new Set(tasks.flatMap((task) => task.assignedUserIds))];
  const names = await namesOf(reader, [...assigneeIds, ...tasks.map((task) => task.creatorId)]);
  const addresses = await addressesOf(reader, assigneeIds);
  const labels = byId(
    await reader.briefs(
      Label,
      tasks.flatMap((task) => task.labelIds),
    ),
  );
  const milestones = byId(
    await reader.byIds(
      Milestone,
      tasks.flatMap((task) => task.milestoneId ?? []),
    ),
  );
  const linked = byId(await reader.briefs(Task, tasks.flatMap(linksOf)));
  const person = (id: string) =>
    [names.get(id), addresses.get(id) && `<${addresses.get(id)}>`].filter(Boolean).join(' ');

  return tasks.map((task) => {
    const project = reader.directory.projects.get(task.projectId);
    const milestone = milestones.get(task.milestoneId ?? '');
    return {
      Number: String(task.number),
      Title: task.text,
      Description: task.description ?? '',
      Project: project?.name ?? '',
      Column: project?.columns.find(({ id }) => id === task.columnId)?.name ?? '',
      Status: task.status,
      Priority: task.priority,
      Effort: String(task.effort ?? ''),
      Labels: listCell(task.labelIds.flatMap((id) => labels.get(id)?.name ?? [])),
      Assignees: listCell(task.assignedUserIds.map(person)),
      'Start date': task.startDate ?? '',
      Deadline: task.deadline ?? '',
      Milestone: milestone?.name ?? '',
      'Milestone due': milestone?.dueDate ?? '',
      Parent: String(linked.get(task.parentId ?? '')?.number ?? ''),
      'Blocked by': listCell(task.dependencyIds.flatMap((id) => linked.get(id)?.number ?? [])),
      Subtasks: subtasksCell(task.subtasks),
      Creator: names.get(task.creatorId) ?? '',
      Created: task.createdAt,
      Updated: task.updatedAt,
      Started: task.startedAt ?? '',
      Completed: task.completedAt ?? '',
      'External id': task.externalId ?? '',
    };
  });
}

/** A list of tasks as CSV, in pieces. Without the byte-order mark, Excel would not take it for UTF-8. */
export async function* tasksCsv(readAfresh: ReadAfresh, list: TaskListRequest): AsyncGenerator<string> {
  yield `\uFEFF${toCsv([HEADERS])}`;
  for await (const { reader, tasks } of taskPages(readAfresh, {}, list))
    yield toCsv(
      (await rowsOf(reader, tasks)).map((row) => HEADERS.map((header) => guardFormula(row[header]))),
    );
}
