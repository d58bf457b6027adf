import type { Project } from '../../../client';
import type { Listing } from '../../board/listing';
import type { Row } from '../followed-tasks';

const PRIORITY_RANKS = { LOW: 0, NORMAL: 1, HIGH: 2, URGENT: 3 };

type Key = string | number | null;

const compare = (a: Key, b: Key) => (a === b ? 0 : (a ?? 0) < (b ?? 0) ? -1 : 1);

/** As the service orders a list: ties go by number, and a missing time goes last in either direction. */
export function sorted(
  tasks: Row[],
  order: Listing['order'],
  direction: Listing['direction'],
  projects: Project[],
): Row[] {
  const columns = projects.toSorted((a, b) => compare(a.id, b.id)).flatMap((project) => project.columns);
  const ranks = new Map(columns.map(({ id }, rank) => [id, String(rank).padStart(6, '0')]));
  const keyOf: (task: Row) => Key = {
    BOARD: (task: Row) => `${ranks.get(task.columnId)}${task.position}`,
    PRIORITY: (task: Row) => PRIORITY_RANKS[task.priority],
    DEADLINE: (task: Row) => task.dueAt,
    CREATED: (task: Row) => task.number,
    UPDATED: (task: Row) => task.updatedAt,
    COMPLETED: (task: Row) => task.completedAt,
  }[order];
  const sign = direction === 'DESC' ? -1 : 1;
  return tasks
    .map((task) => ({ task, key: keyOf(task) }))
    .sort(
      (a, b) =>
        Number(a.key === null) - Number(b.key === null) ||
        sign * (compare(a.key, b.key) || a.task.number - b.task.number),
    )
    .map(({ task }) => task);
}
