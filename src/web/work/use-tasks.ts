import { useEffect, useMemo, useRef, useState } from 'react';
import { type Filter, numberIn } from '../board/filter';
import { useRecords, useWorkspace } from '../live/workspace';
import { type Asked, FollowedTasks, type Listed } from './followed-tasks';
import { type TaskFilter, toTaskFilter } from './task-filter';

const TYPING_PAUSE_MS = 120;

/** The tasks that meet a filter, live and in no order. After a new filter the old ones stay until its first page is there. */
export function useTasks(filter: Filter, order: Omit<Asked, 'filter'>, scope?: TaskFilter[]) {
  const workspace = useWorkspace();
  // The service's filter knows words, but no numbers.
  const words = filter.text.split(/\s+/);
  const number = words.map(numberIn).find(Boolean);
  const text = words.filter((word) => word !== '#' && !numberIn(word)).join(' ');
  const asked: Asked = { filter: toTaskFilter({ ...filter, text }, workspace, scope), ...order };
  const [listed, setListed] = useState<Listed & { key?: string }>({});
  const followed = useRef<FollowedTasks>(undefined);
  const key = JSON.stringify(asked);
  useEffect(() => {
    const pause = followed.current ? TYPING_PAUSE_MS : 0;
    const tasks = new FollowedTasks(workspace, JSON.parse(key) as Asked, (next) =>
      setListed({ ...next, key }),
    );
    followed.current = tasks;
    const timer = setTimeout(() => void tasks.keepReading(), pause);
    return () => {
      clearTimeout(timer);
      tasks.stop();
    };
  }, [workspace, key]);

  // A task that the workspace holds too shows an edit at once, also while offline.
  const held = useRecords('tasks');
  const tasks = useMemo(() => {
    const byId = new Map(held.map((task) => [task.id, task]));
    const wanted = number ? listed.tasks?.filter((row) => row.number === number) : listed.tasks;
    return wanted?.map((row) => {
      const own = byId.get(row.id);
      return own && own.version >= row.version ? own : row;
    });
  }, [listed.tasks, held, number]);

  return {
    ...listed,
    data: tasks,
    isStale: listed.key !== key,
    reload: async () => followed.current?.keepReading(),
  };
}
