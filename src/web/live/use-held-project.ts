import { useEffect, useState } from 'react';
import { useWorkspace } from './workspace';

/** Has the workspace read a project's tasks, and says when it holds them. */
export function useHeldProject(id: string): boolean {
  const workspace = useWorkspace();
  const [heldId, setHeldId] = useState<string>();
  useEffect(() => {
    let isWanted = true;
    workspace.holdProject(id).then(
      () => isWanted && setHeldId(id),
      () => undefined,
    );
    return () => void (isWanted = false);
  }, [workspace, id]);
  return heldId === id;
}
