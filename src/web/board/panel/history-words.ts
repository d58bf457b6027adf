import type { Board } from '../board-context';

interface FieldChange {
  field: string;
  from: unknown;
  to: unknown;
  withheld: boolean | null;
}

const EVENTS: Record<string, string> = {
  'task.created': 'created the task',
  'comment.created': 'commented',
  'comment.updated': 'edited a comment',
  'comment.deleted': 'deleted a comment',
  'attachment.created': 'attached a file',
  'attachment.updated': 'scanned a file',
  'attachment.deleted': 'removed a file',
};

const FIELDS: Record<string, string> = {
  text: 'title',
  columnId: 'column',
  projectId: 'project',
  milestoneId: 'milestone',
  labelIds: 'labels',
  assignedUserIds: 'assignees',
  assignedRoleIds: 'assignees',
  watcherIds: 'watchers',
  dependencyIds: 'tasks that it waits for',
  repeatDaysInterval: 'days between repeats',
  repeatAtDayOfMonth: 'day of the monthly repeat',
  repeatEndDate: 'end of the repeats',
};

function nameOf(id: unknown, board: Board): string {
  const records = [...board.project.columns, ...board.projects, ...board.milestones, ...board.guild.labels];
  return (
    board.names.get(String(id)) ?? records.find((record) => record.id === id)?.name ?? 'one since removed'
  );
}

function describeField({ field, from, to, withheld }: FieldChange, board: Board): string {
  const name = FIELDS[field] ?? field;
  if (field === 'inBin' || field === 'deleteAt') return to ? 'moved it to the bin' : 'restored it';
  if (withheld) return `changed the ${name}`;
  if (field.endsWith('Ids') && Array.isArray(from) && Array.isArray(to)) {
    const only = (ids: unknown[], others: unknown[]) =>
      ids
        .filter((id) => !others.includes(id))
        .map((id) => nameOf(id, board))
        .join(', ');
    const [added, removed] = [only(to, from), only(from, to)];
    return [added && `added ${added} to the ${name}`, removed && `took ${removed} off the ${name}`]
      .filter(Boolean)
      .join(', ');
  }
  if (to === null) return `cleared the ${name}`;
  if (typeof to !== 'string' && typeof to !== 'number') return `changed the ${name}`;
  if (field === 'columnId' || field === 'projectId') return `moved it to ${nameOf(to, board)}`;
  if (field === 'milestoneId') return `set the ${name} to ${nameOf(to, board)}`;
  if (field === 'deadline' || field === 'repeatEndDate')
    return `set the ${name} to ${board.dates.full(String(to))}`;
  return `set the ${name} to ${field === 'priority' ? String(to).toLowerCase() : `“${to}”`}`;
}

/** What follows the actor's name in a line of a task's history. */
export function describeEntry(
  { type, fields }: { type: string; fields: FieldChange[] },
  board: Board,
): string {
  const fact = (name: string) =>
    fields.map(({ field, to }) => field === name && to).find((to) => typeof to === 'string') ?? '';
  if (type === 'task.committed') return `noted commit ${fact('commit').slice(0, 7)}: ${fact('message')}`;
  if (type === 'coworker.skipped') return `noted that a coworker did not answer: ${fact('reason')}`;
  if (type.startsWith('attachment.') && fact('name')) return `${EVENTS[type]}: ${fact('name')}`;
  // The status follows from the column.
  const changes = fields
    .filter(({ field }) => field !== 'status')
    .map((change) => describeField(change, board));
  return EVENTS[type] ?? ([...new Set(changes)].filter(Boolean).join(', ') || type.replace(/[._]/g, ' '));
}
