import { useEffect, useMemo, useRef, useState } from 'react';
import { useRecords, useWorkspace } from '../live/workspace';
import { type Asked, FollowedTasks, type Listed } from './followed-tasks';

const TYPING_PAUSE_MS = 120;

/** The tasks that meet a filter, live and in no order. After a new filter the old ones stay until its first page is there. */
export function useTasks(asked: Asked) {
  const workspace = useWorkspace();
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
    return listed.tasks?.map((row) => {
      const own = byId.get(row.id);
      return own && own.version >= row.version ? own : row;
    });
  }, [listed.tasks, held]);

  return {
    ...listed,
    data: tasks,
    isStale: listed.key !== key,
    reload: async () => followed.current?.keepReading(),
  };
}
