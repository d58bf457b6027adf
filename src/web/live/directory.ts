import { useMemo } from 'react';
import type { Permission } from '../../client';
import { datesOf } from '../ui/dates';
import { useLive, useRecords, useWorkspace } from './workspace';

const byName = <Named extends { name: string }>(records: Named[]) =>
  records.toSorted((a, b) => a.name.localeCompare(b.name));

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
    const people = [...byName(members), ...coworkers];
    const ordered = byName(projects).sort((a, b) => Number(b.isDefault) - Number(a.isDefault));
    return {
      ...{ workspace, guild },
      projects: ordered,
      projectsWith: (permission: Permission) =>
        ordered.filter(({ myPermissions }) => myPermissions.includes(permission)),
      labels: byName(labels),
      milestones: milestones.toSorted((a, b) => a.dueDate.localeCompare(b.dueDate)),
      members: people.slice(0, members.length),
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
