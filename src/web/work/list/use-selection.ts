import { useMemo, useState } from 'react';
import type { Row } from '../followed-tasks';
import { type Line, withAll } from './lines';

const idsOf = (tasks: Row[]) => tasks.map(({ id }) => id);

/** Which tasks are ticked. One that has left the list is not acted on. */
export function useSelection(tasks: Row[], lines: Line[]) {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  /** Where a range begins, and what was ticked apart from it. */
  const [anchor, setAnchor] = useState<{ key: string; others: ReadonlySet<string> }>();
  const chosen = useMemo(() => tasks.filter(({ id }) => ids.has(id)), [tasks, ids]);
  const tasksOf = ({ task, group }: Line) => (task ? [task] : group.tasks);
  const has = (line: Line) => tasksOf(line).every(({ id }) => ids.has(id));

  function set(next: ReadonlySet<string>, key?: string) {
    setIds(next);
    setAnchor(key === undefined ? undefined : { key, others: next });
  }

  /** From the line that was last ticked, or else from `start`. */
  function extend(start: Line, end: Line) {
    const indexOf = (key?: string) => lines.findIndex((line) => line.key === key);
    const from = anchor && indexOf(anchor.key) >= 0 ? anchor : { key: start.key, others: ids };
    const ends = [indexOf(from.key), indexOf(end.key)];
    const range = lines.slice(Math.min(...ends), Math.max(...ends) + 1).flatMap(({ task }) => task?.id ?? []);
    setIds(withAll(from.others, range, true));
    setAnchor(from);
  }

  return {
    chosen,
    has,
    extend,
    /** A heading stands for its whole group. */
    toggle: (line: Line) => set(withAll(ids, idsOf(tasksOf(line)), !has(line)), line.key),
    endRange: () => setAnchor(undefined),
    selectAll: () => set(new Set(idsOf(tasks))),
    clear: () => set(new Set()),
  };
}

export type Selection = ReturnType<typeof useSelection>;
