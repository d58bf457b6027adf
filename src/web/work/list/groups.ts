import type { ReactNode } from 'react';
import type { Project } from '../../../client';
import { isOverdue } from '../../board/filter';
import type { Listing } from '../../board/listing';
import {
  actorOptions,
  columnOptions,
  labelOptions,
  PRIORITY_OPTIONS,
  STATUS_OPTIONS,
} from '../../board/marks';
import type { Directory } from '../../live/directory';
import { dayOf, todayIn } from '../days';
import type { Row } from '../followed-tasks';

export interface Group {
  id: string;
  name: string;
  mark?: ReactNode;
  tasks: Row[];
}

interface Grouping {
  /** In the order in which they are shown. */
  headings: Omit<Group, 'tasks'>[];
  /** A task with several assignees or labels stands under each. */
  idsOf: (task: Row) => (string | null)[];
  /** The last heading, for those under no other. */
  rest?: string;
}

const DUE = ['Overdue', 'Today', 'Tomorrow', 'Next 7 days', 'Later', 'Past'];

function byDeadline({ dates }: Directory): Grouping {
  const today = todayIn(dates);
  function nameOf(task: Row) {
    if (!task.deadline) return null;
    if (isOverdue(task)) return 'Overdue';
    const days = dayOf(task.deadline, dates) - today;
    return days < 0 ? 'Past' : (['Today', 'Tomorrow'][days] ?? (days <= 7 ? 'Next 7 days' : 'Later'));
  }
  return {
    headings: DUE.map((name) => ({ id: name, name })),
    idsOf: (task) => [nameOf(task)],
    rest: 'No deadline',
  };
}

const GROUPINGS: Record<Listing['group'], (directory: Directory, project?: Project) => Grouping> = {
  STATUS: (_, project) =>
    project
      ? { headings: columnOptions(project), idsOf: (task) => [task.columnId] }
      : { headings: STATUS_OPTIONS, idsOf: (task) => [task.status] },
  PRIORITY: () => ({ headings: PRIORITY_OPTIONS, idsOf: (task) => [task.priority] }),
  ASSIGNEE: ({ actors }) => ({
    headings: actorOptions(actors),
    idsOf: (task) => [...task.assignedUserIds, ...task.assignedRoleIds],
    rest: 'Unassigned',
  }),
  LABEL: ({ labels }) => ({
    headings: labelOptions(labels),
    idsOf: (task) => task.labelIds,
    rest: 'No label',
  }),
  PROJECT: ({ projects }) => ({ headings: projects, idsOf: (task) => [task.projectId] }),
  MILESTONE: ({ milestones }) => ({
    headings: milestones,
    idsOf: (task) => [task.milestoneId],
    rest: 'No milestone',
  }),
  DEADLINE: byDeadline,
  NONE: () => ({ headings: [], idsOf: () => [], rest: 'Tasks' }),
};

/** The groups that have tasks, each in the order given. */
export function groupsOf(
  tasks: Row[],
  by: Listing['group'],
  directory: Directory,
  project?: Project,
): Group[] {
  const { headings, idsOf, rest = 'Other' } = GROUPINGS[by](directory, project);
  const groups = new Map<string | null, Group>(
    headings.map(({ id, name, mark }) => [id, { id, name, mark, tasks: [] }]),
  );
  const others: Group = { id: 'rest', name: rest, tasks: [] };
  for (const task of tasks) {
    const own = idsOf(task).flatMap((id) => groups.get(id) ?? []);
    for (const group of own.length > 0 ? own : [others]) group.tasks.push(task);
  }
  return [...groups.values(), others].filter((group) => group.tasks.length > 0);
}
