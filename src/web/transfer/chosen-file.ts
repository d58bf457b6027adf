import { useSyncExternalStore } from 'react';

/** By guild. */
const files = new Map<string, File | undefined>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Like `useState`, but the file outlives a look at another page, such as the one for inviting the people in it. */
export function useChosenFile(guildId: string) {
  function chooseFile(file: File | undefined) {
    files.set(guildId, file);
    for (const listener of listeners) listener();
  }
  return [useSyncExternalStore(subscribe, () => files.get(guildId)), chooseFile] as const;
}
