import type { FileFormat, ImportedBoard, ImportedTask } from '../model';
import { type Contents, noContents, type Records } from '../records';
import { THE_BOARD } from './steps';

/** An instant as it is stored, if it can be. */
function instant(text: string | null): string | null {
  const spelt = text && (new Date(text).toJSON() as string | null);
  return spelt && /^[1-9]\d{3}-/.test(spelt) ? spelt : null;
}

/** A board in the neutral model as the records that an archive of it would hold. Names serve as ids. */
export function boardContents(board: ImportedBoard, format: FileFormat): Contents {
  const projectId = THE_BOARD;
  const statusOf = new Map(board.columns.map(({ name, status }) => [name, status]));

  const toTask = (task: ImportedTask): Contents['tasks'][number] => ({
    id: task.key,
    where: task.where,
    projectId,
    number: format === 'guildhall-csv' && /^\d{1,9}$/.test(task.key) ? Number(task.key) : null,
    externalId: task.externalId,
    text: task.title,
    description: task.description,
    columnId: task.column,
    status: statusOf.get(task.column) ?? 'TODO',
    position: null,
    priority: task.priority,
    effort: task.effort,
    startDate: task.startDate,
    deadline: task.deadline,
    repeatDaysInterval: null,
    repeatAtDayOfMonth: null,
    repeatEndDate: null,
    subtasks: task.subtasks,
    labelIds: task.labels,
    milestoneId: task.milestone,
    parentId: task.parentKey,
    dependencyIds: task.blockerKeys,
    assignedUserIds: task.assignees,
    assignedRoleIds: [],
    watcherIds: [],
    inBin: false,
    creatorName: task.creatorName,
    createdAt: instant(task.createdAt),
    updatedAt: instant(task.updatedAt),
    startedAt: instant(task.startedAt),
    completedAt: instant(task.completedAt),
  });
  const commentsOf = ({ key, comments }: ImportedTask) =>
    comments.map(({ text, authorName, createdAt }): Records['comments'] => ({
      taskId: key,
      text,
      authorName,
      byAi: false,
      createdAt: instant(createdAt),
      editedAt: null,
    }));
  const named = <T extends { name: string }>(items: T[]) => items.map((item) => ({ ...item, id: item.name }));

  return {
    ...noContents(),
    people: named(board.people),
    labels: named(board.labels).map((label) => ({ ...label, description: null })),
    projects: [
      {
        id: projectId,
        where: 'file',
        name: board.name ?? '',
        isDefault: false,
        isPersonal: false,
        inBin: false,
        columns: named(board.columns),
      },
    ],
    milestones: named(board.milestones).map((milestone) => ({ ...milestone, projectId })),
    tasks: board.tasks.map(toTask),
    comments: board.tasks.flatMap(commentsOf),
  };
}
