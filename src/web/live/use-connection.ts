import { useEffect, useState } from 'react';
import { openWorkspace, UnreachableError, type Workspace } from '../../client';
import { endpoint } from '../api/endpoint';
import { codeOf } from '../api/failures';
import { checkSession } from '../api/session-check';
import { withStorage } from '../api/storage';
import { handBack } from './hand-back';
import { useLive } from './workspace';

const RETRY_MS = 3000;

/** Keeps a guild open, beginning with one project's tasks, or with none. */
export function useConnection(guildId: string | undefined, firstProjectId?: string) {
  const [projectIds] = useState(firstProjectId ? [firstProjectId] : []);
  const [tries, setTries] = useState(0);
  const [opened, setOpened] = useState<{ workspace?: Workspace; error?: unknown }>({});

  useEffect(() => {
    if (!guildId) return;
    let timer: number | undefined;
    const opening = openWorkspace({
      ...endpoint,
      guildId,
      projectIds,
      leaveOut: ['topics', 'documents', 'events'],
      storage: withStorage((storage) => storage),
      onRefused: (write, error) => void opening.then((workspace) => handBack(workspace, write, error)),
    });
    opening.then(
      (workspace) => setOpened({ workspace }),
      (error: unknown) => {
        setOpened({ error });
        if (error instanceof UnreachableError)
          timer = setTimeout(() => setTries(tries + 1), Math.max(RETRY_MS, error.retryAfterMs));
      },
    );
    return () => {
      clearTimeout(timer);
      opening.then(
        (workspace) => workspace.close(),
        () => undefined,
      );
    };
  }, [guildId, projectIds, tries]);

  const { workspace } = opened;
  const error = useLive(workspace, () => workspace?.error) ?? opened.error;
  useEffect(() => void (codeOf(error) === 'UNAUTHENTICATED' && checkSession()), [error]);

  useEffect(() => {
    const warn = (event: Event) => workspace?.unsaved.some(({ isKept }) => !isKept) && event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [workspace]);

  return { workspace: error ? undefined : workspace, error, retry: () => setTries(tries + 1) };
}
