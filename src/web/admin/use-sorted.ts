import { useMemo } from 'react';
import { useRecords } from '../live/workspace';

export const byName = (a: { name: string }, b: { name: string }) => a.name.localeCompare(b.name);

/** The live records of one kind, by name. */
export function useSorted<K extends 'members' | 'roles' | 'teams' | 'labels' | 'projects'>(kind: K) {
  const records = useRecords(kind);
  return useMemo(
    () => records.toSorted((a, b) => byName(a as { name: string }, b as { name: string })),
    [records],
  );
}
