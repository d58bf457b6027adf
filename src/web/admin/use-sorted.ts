import { useMemo } from 'react';
import { useRecords } from '../live/workspace';
import { byName } from '../ui/by-name';

/** The live records of one kind, by name. */
export function useSorted<K extends 'members' | 'roles' | 'teams' | 'labels' | 'projects'>(kind: K) {
  const records = useRecords(kind);
  return useMemo(
    () => records.toSorted((a, b) => byName(a as { name: string }, b as { name: string })),
    [records],
  );
}
