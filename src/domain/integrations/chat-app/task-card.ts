import type { Task } from '../../../../entities/task';
import type { Brief } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import { type Card, labelOf, oneLine, pageUrl, timeFor } from './reply';

const MAX_ASSIGNEES = 10;

async function assigneesOf({ directory, sql }: Reader, task: Brief<Task>): Promise<string> {
  const names = [
    ...(await directory.namesOf(sql, task.assignedUserIds)).values(),
    ...task.assignedRoleIds.flatMap((id) => directory.roles.get(id)?.name ?? []),
  ];
  const more = names.length - MAX_ASSIGNEES;
  return names.slice(0, MAX_ASSIGNEES).map(oneLine).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export async function cardOf(reader: Reader, task: Brief<Task>): Promise<Card> {
  const { name, columns } = reader.project(task.projectId);
  const { priority, deadline } = task;
  const facts = {
    Project: oneLine(name),
    Status: task.inBin ? 'In the bin' : columns.find(({ id }) => id === task.columnId)?.name,
    'Assigned to': await assigneesOf(reader, task),
    Due: deadline && timeFor(reader, deadline),
    Priority: priority !== 'NORMAL' && priority.charAt(0) + priority.slice(1).toLowerCase(),
  };
  return {
    text: labelOf(task),
    url: pageUrl(reader, `task/${task.number}`),
    facts: Object.entries(facts).flatMap<Card['facts'][number]>(([name, value]) =>
      value ? [[name, value]] : [],
    ),
  };
}
