import type { ImportCounts } from '../../../../entities/import';
import { excerpt } from '../../text/plain-text';
import type { ImportMapping, ImportProblem, TablePreview } from '../model';
import type { Contents, Records } from '../records';

export const MAX_PROBLEMS = 1000;
const FIRST_TASKS = 10;

/** What is known of a file once it has been read, before anything is written. */
export interface Summary {
  format: string;
  /** The one project of a file that is not an archive. */
  board?: Records['projects'];
  hasPersonalProjects: boolean;
  counts: ImportCounts;
  problems: ImportProblem[];
  problemCount: number;
  mapping: ImportMapping;
  /** Those that its tasks name. */
  people: Records['people'][];
  roles: Records['roles'][];
  labelNames: string[];
  milestoneNames: string[];
  /** The most that one task has. */
  mostLabels: number;
  table: TablePreview | null;
  firstTasks: ReturnType<typeof firstTasksOf>;
}

export const shortened = ({ where, message }: ImportProblem) => ({
  where: excerpt(where),
  message: excerpt(message, 1000),
});

export function countsOf({ projects, tasks, ...others }: Contents): ImportCounts {
  const sum = <T>(items: T[], count: (item: T) => number) =>
    items.reduce((all, item) => all + count(item), 0);
  return {
    projects: projects.length,
    columns: sum(projects, ({ columns }) => columns.length),
    labels: others.labels.length,
    milestones: others.milestones.length,
    tasks: tasks.length,
    subtasks: sum(tasks, ({ subtasks }) => subtasks.length),
    parents: sum(tasks, ({ parentId }) => Number(parentId !== null)),
    blockers: sum(tasks, ({ dependencyIds }) => dependencyIds.length),
    comments: others.comments.length,
    documents: others.documents.length,
    tickets: others.tickets.length,
    files: others.files.length,
  };
}

export function firstTasksOf({ tasks, projects, labels, people }: Contents) {
  const namesOf = (ids: string[], among: { id: string; name: string }[]) =>
    ids.slice(0, 20).flatMap((id) => among.find((each) => each.id === id)?.name ?? []);
  const columns = projects.flatMap((project) => project.columns);
  return tasks.slice(0, FIRST_TASKS).map((task) => ({
    title: excerpt(task.text),
    description: task.description && excerpt(task.description),
    externalId: task.externalId,
    column: namesOf([task.columnId], columns).join(),
    status: task.status,
    priority: task.priority,
    deadline: task.deadline,
    labels: namesOf(task.labelIds, labels),
    assignees: namesOf(task.assignedUserIds, people),
  }));
}

/** The people and roles that the tasks name. */
export function namedIn({ tasks, people, roles }: Contents) {
  const ids = new Set(tasks.flatMap((task) => [...task.assignedUserIds, ...task.watcherIds]));
  const roleIds = new Set(tasks.flatMap((task) => task.assignedRoleIds));
  return { people: people.filter(({ id }) => ids.has(id)), roles: roles.filter(({ id }) => roleIds.has(id)) };
}
