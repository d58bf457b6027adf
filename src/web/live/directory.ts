import { useMemo } from 'react';
import type { Permission } from '../../client';
import { byName, defaultFirst } from '../ui/by-name';
import { datesOf } from '../ui/dates';
import { useLive, useRecords, useWorkspace } from './workspace';

/** What tasks refer to, each kind in the order in which it is offered. */
export function useDirectory() {
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const [projects, labels, milestones] = [
    useRecords('projects'),
    useRecords('labels'),
    useRecords('milestones'),
  ];
  const [members, coworkers, roles] = [useRecords('members'), useRecords('coworkers'), useRecords('roles')];

  return useMemo(() => {
    const sorted = members.toSorted(byName);
    const people = [...sorted, ...coworkers];
    const ordered = projects.toSorted(defaultFirst);
    return {
      ...{ workspace, guild },
      projects: ordered,
      projectsWith: (permission: Permission) =>
        ordered.filter(({ myPermissions }) => myPermissions.includes(permission)),
      labels: labels.toSorted(byName),
      milestones: milestones.toSorted((a, b) => a.dueDate.localeCompare(b.dueDate)),
      members: sorted,
      /** Whoever can be mentioned. */
      people,
      /** Whoever can be assigned. */
      actors: [...people, ...roles],
      names: new Map([...people, ...roles].map(({ id, name }) => [id, name])),
      dates: datesOf(guild),
    };
  }, [workspace, guild, projects, labels, milestones, members, coworkers, roles]);
}

export type Directory = ReturnType<typeof useDirectory>;
