import { createContext, use, useMemo } from 'react';
import type { Permission, Project } from '../../client';
import { useDirectory } from '../live/directory';

/** Opens a task by its id or number, or with neither closes the one that is open. */
export type OpenTaskBy = (idOrNumber?: string | number) => void;

/** All that a board's parts ask for, except the tasks, so that a change to one card does not draw the others again. */
export function useBoardOf(project: Project, openTask: OpenTaskBy) {
  const directory = useDirectory();
  return useMemo(
    () => ({
      ...directory,
      project,
      openTask,
      milestones: directory.milestones.filter(({ projectId }) => projectId === project.id),
      can: (permission: Permission) => project.myPermissions.includes(permission),
    }),
    [directory, project, openTask],
  );
}

export type Board = ReturnType<typeof useBoardOf>;

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  const board = use(BoardContext);
  if (!board) throw new Error('There is no board around this component.');
  return board;
}
