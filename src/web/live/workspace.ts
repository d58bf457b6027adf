import {
  createContext,
  use,
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
  useSyncExternalStore,
} from 'react';
import type { Change, Kind, Workspace } from '../../client';

/** The page's one connection. There is none until it is read, or for someone who is in no workspace. */
export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('There is no workspace around this component.');
  return workspace;
}

/** Draws again when the value changes. It must be one that the workspace holds, not one made by the call. */
export function useLive<Value>(workspace: Workspace | undefined, pick: () => Value): Value {
  const subscribe = useCallback((draw: () => void) => workspace?.onChange(draw) ?? (() => {}), [workspace]);
  return useSyncExternalStore(subscribe, pick);
}

/** The records of one kind, as a list that stays the same until one of them changes. */
export function useRecords<K extends Kind>(kind: K) {
  const workspace = useWorkspace();
  const revision = useLive(workspace, () => workspace.revisionOf(kind));
  type Row = Workspace[K] extends ReadonlyMap<string, infer Value> ? Value : never;
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the map stays the same object, and the revision stands for its content
  return useMemo(() => [...workspace[kind].values()] as Row[], [workspace, kind, revision]);
}

/** A revision for `useRead`. It grows with each change that `concerns` picks, and when the workspace is read anew. */
export function useChangeCount(concerns: (change: Change) => boolean): number {
  const workspace = useWorkspace();
  const [count, setCount] = useState(0);
  const isConcerned = useEffectEvent((changes: readonly Change[]) => changes.some(concerns));
  useEffect(() => {
    let { guild } = workspace;
    return workspace.onChange((changes) => {
      if (guild !== workspace.guild || isConcerned(changes)) setCount((before) => before + 1);
      ({ guild } = workspace);
    });
  }, [workspace]);
  return count;
}

/** Resolves with a write's record, or with nothing if it is refused. `handBack` has then told the person. */
export const ifSaved = <Saved>(saving: Promise<Saved>) => saving.catch(() => undefined);
