import type { Row } from '../followed-tasks';
import type { Group } from './groups';

/** One line of a list: a group's heading, or with `task` a task under it. */
export interface Line {
  key: string;
  group: Group;
  task?: Row;
  /** How many of its ancestors stand above it. */
  depth: number;
  /** How many lines it folds away directly. */
  childCount: number;
  isFolded: boolean;
}

/** A child stands under its parent where both are in one group. */
export function linesOf(groups: Group[], folded: ReadonlySet<string>): Line[] {
  const lines: Line[] = [];
  for (const group of groups) {
    const ids = new Set<string | null>(group.tasks.map(({ id }) => id));
    const children = Map.groupBy(group.tasks, ({ parentId }) => (ids.has(parentId) ? parentId : null));
    const add = (task: Row | undefined, depth: number) => {
      const key = task ? `${group.id}/${task.id}` : group.id;
      const below = children.get(task?.id ?? null) ?? [];
      const isFolded = folded.has(key);
      lines.push({ key, group, task, depth, childCount: below.length, isFolded });
      if (!isFolded) for (const child of below) add(child, depth + 1);
    };
    add(undefined, -1);
  }
  return lines;
}

/** A set with some members put in, or taken out. */
export function withAll(set: ReadonlySet<string>, members: string[], isIn: boolean): Set<string> {
  const next = new Set(set);
  for (const member of members) next[isIn ? 'add' : 'delete'](member);
  return next;
}
