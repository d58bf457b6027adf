import { createContext, use, useMemo } from 'react';
import type { Permission, Project } from '../../client';
import { useLive, useRecords, useWorkspace } from '../live/workspace';
import { datesOf } from '../ui/dates';

const byName = <Named extends { name: string }>(records: Named[]) =>
  records.toSorted((a, b) => a.name.localeCompare(b.name));

/** All that a board's parts ask for, except the tasks, so that a change to one card does not draw the others again. */
export function useBoardOf(project: Project, openTask: (idOrNumber?: string | number) => void) {
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const [projects, labels, milestones] = [
    useRecords('projects'),
    useRecords('labels'),
    useRecords('milestones'),
  ];
  const [members, coworkers, roles] = [useRecords('members'), useRecords('coworkers'), useRecords('roles')];

  return useMemo(() => {
    const people = [...byName(members), ...coworkers];
    return {
      ...{ workspace, guild, project, projects, openTask },
      labels: byName(labels),
      milestones: milestones.filter(({ projectId }) => projectId === project.id),
      members: people.slice(0, members.length),
      /** Whoever can be mentioned. */
      people,
      /** Whoever can be assigned. */
      actors: [...people, ...roles],
      names: new Map([...people, ...roles].map(({ id, name }) => [id, name])),
      dates: datesOf(guild),
      can: (permission: Permission) => project.myPermissions.includes(permission),
    };
  }, [workspace, guild, project, projects, labels, milestones, members, coworkers, roles, openTask]);
}

export type Board = ReturnType<typeof useBoardOf>;

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  const board = use(BoardContext);
  if (!board) throw new Error('There is no board around this component.');
  return board;
}
