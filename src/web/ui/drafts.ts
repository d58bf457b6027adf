import { useCallback, useSyncExternalStore } from 'react';
import { withStorage } from '../api/storage';
import { tabUser } from '../api/tab-user';

const PREFIX = 'guildhall.draft.';
const DAY_MS = 86_400_000;

interface Kept {
  until: number;
  value: unknown;
}

/** What this tab has read or written, by its name in storage. It is all there is when storage fails. */
const known = new Map<string, unknown>();
const listeners = new Set<() => void>();

const nameOf = (key: string) => PREFIX + JSON.stringify([tabUser() ?? null, key]);

const stored = (name: string) => withStorage((storage) => JSON.parse(storage.getItem(name) ?? '') as Kept);

const storedNames = () => withStorage(Object.keys)?.filter((name) => name.startsWith(PREFIX)) ?? [];

const unstore = (name: string) => withStorage((storage) => storage.removeItem(name));

function announce(): void {
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function readDraft<Value>(key: string): Value | undefined {
  const name = nameOf(key);
  if (!known.has(name)) known.set(name, stored(name)?.value);
  return known.get(name) as Value | undefined;
}

/** Keeps a JSON value for whoever is signed in, or with `undefined` drops it. A guest's is kept for a day only. */
export function keepDraft(key: string, value: unknown): void {
  const name = nameOf(key);
  const kept: Kept = { until: Date.now() + (tabUser() ? 30 : 1) * DAY_MS, value };
  known.set(name, value);
  if (value === undefined) unstore(name);
  else withStorage((storage) => storage.setItem(name, JSON.stringify(kept)));
  announce();
}

/** Like `useState`, but it outlives the component and the page, and other tabs see it. */
export function useDraft<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const value = useSyncExternalStore(subscribe, () => readDraft<Value>(key));
  return [value, useCallback((next) => keepDraft(key, next), [key])];
}

/** A number or text that is worked out from several drafts, and follows them. */
export const useFromDrafts = <Value>(workOut: () => Value) => useSyncExternalStore(subscribe, workOut);

/** Drops the drafts of whoever is signed in. */
export function clearDrafts(): void {
  const own = nameOf('').slice(0, -'""]'.length);
  for (const name of storedNames()) if (name.startsWith(own)) unstore(name);
  known.clear();
  announce();
}

for (const name of storedNames()) if ((stored(name)?.until ?? 0) < Date.now()) unstore(name);

addEventListener('storage', ({ key }) => {
  if (key && known.delete(key)) announce();
});
