import type { Board } from '../board-context';

/** What it takes to name the things that an entry speaks of. */
export type Naming = Pick<Board, 'workspace' | 'projects' | 'names' | 'dates'>;

interface FieldChange {
  field: string;
  from: unknown;
  to: unknown;
  /** The names that ids stood for at the time. */
  fromLabel: string | null;
  toLabel: string | null;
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
  parentId: 'parent',
  startDate: 'start date',
  externalId: 'external id',
  labelIds: 'labels',
  assignedUserIds: 'assignees',
  assignedRoleIds: 'assignees',
  watcherIds: 'watchers',
  dependencyIds: 'tasks that it waits for',
  repeatDaysInterval: 'days between repeats',
  repeatAtDayOfMonth: 'day of the monthly repeat',
  repeatEndDate: 'end of the repeats',
};

function currentName(id: unknown, { workspace, projects, names }: Naming): string | undefined {
  const key = String(id);
  const column = projects.flatMap(({ columns }) => columns).find((each) => each.id === key);
  const task = workspace.tasks.get(key);
  const record =
    column ?? workspace.projects.get(key) ?? workspace.milestones.get(key) ?? workspace.labels.get(key);
  return names.get(key) ?? record?.name ?? (task && `#${task.number}`);
}

/** A list's label names all of it, so it can be taken apart only if no name has a comma. */
function namesOnlyIn(ids: unknown[], label: string | null, others: unknown[], board: Naming): string {
  const names = label?.split(', ') ?? [];
  const nameAt = (index: number) =>
    (names.length === ids.length ? names[index] : currentName(ids[index], board)) ?? 'one that is gone';
  return ids.flatMap((id, index) => (others.includes(id) ? [] : nameAt(index))).join(', ');
}

function describeField(change: FieldChange, board: Naming): string {
  const { field, from, to, fromLabel, toLabel, withheld } = change;
  const name = FIELDS[field] ?? field;
  if (field === 'inBin' || field === 'deleteAt') return to ? 'moved it to the bin' : 'restored it';
  if (withheld) return `changed the ${name}`;
  if (field.endsWith('Ids') && Array.isArray(from) && Array.isArray(to)) {
    const [added, removed] = [namesOnlyIn(to, toLabel, from, board), namesOnlyIn(from, fromLabel, to, board)];
    return [added && `added ${added} to the ${name}`, removed && `took ${removed} off the ${name}`]
      .filter(Boolean)
      .join(', ');
  }
  if (to === null) return `cleared the ${name}`;
  if (typeof to !== 'string' && typeof to !== 'number') return `changed the ${name}`;
  if (field.endsWith('Id') && field !== 'externalId') {
    const target = toLabel ?? currentName(to, board);
    if (!target) return `changed the ${name}`;
    return field === 'columnId' || field === 'projectId'
      ? `moved it to ${target}`
      : `set the ${name} to ${target}`;
  }
  if (['deadline', 'startDate', 'repeatEndDate'].includes(field))
    return `set the ${name} to ${board.dates.full(String(to))}`;
  return `set the ${name} to ${field === 'priority' ? String(to).toLowerCase() : `“${to}”`}`;
}

/** What follows the actor's name in a line of a task's history. */
export function describeEntry(
  { type, fields }: { type: string; fields: FieldChange[] },
  board: Naming,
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
