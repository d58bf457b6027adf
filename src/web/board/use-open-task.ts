import { useEffect, useMemo, useState } from 'react';
import { RefusedError } from '../../client';
import { graphql, type ResultOf } from '../../client/graphql';
import { read } from '../api/client';
import { useChangeCount, useLive, useRecords, useWorkspace } from '../live/workspace';

const WHEREABOUTS = graphql(`
  query TaskWhereabouts($guildId: ID!, $key: String!) {
    guild(id: $guildId) {
      taskByIdOrNumber(idOrNumber: $key) {
        id
        number
        text
        projectId
        inBin
      }
    }
  }
`);

export type Whereabouts = NonNullable<NonNullable<ResultOf<typeof WHEREABOUTS>['guild']>['taskByIdOrNumber']>;

export interface OpenTask {
  /** The id or number in the address. */
  key: string;
  /** Known once the task has been found, and still when it has gone. */
  id?: string;
  /** `null` if it is deleted or out of sight, and missing until that is known. */
  found?: Whereabouts | null;
}

/** Finds the task that an address names. The service is asked only if the page does not hold it. */
export function useOpenTask(key: string | undefined): OpenTask | undefined {
  const workspace = useWorkspace();
  const tasks = useRecords('tasks');
  const held = useMemo(
    () => (key ? tasks.find(({ id, number }) => id === key || `${number}` === key) : undefined),
    [tasks, key],
  );
  const [known, setKnown] = useState<OpenTask>();
  if (key && held && (known?.key !== key || known.found !== undefined)) setKnown({ key, id: held.id });

  const revision = useChangeCount(
    ({ type, entityId }) => entityId === known?.id || type.startsWith('project.'),
  );
  const isOffline = useLive(workspace, () => workspace.status === 'offline');
  const isHeld = !!held;
  useEffect(() => {
    if (!key || isHeld) return;
    let isWanted = true;
    const learn = (found: Whereabouts | null) =>
      isWanted &&
      setKnown((before) => ({ key, found, id: found?.id ?? (before?.key === key ? before.id : undefined) }));
    read(WHEREABOUTS, { guildId: workspace.guild.id, key }).then(
      ({ guild }) => learn(guild?.taskByIdOrNumber ?? null),
      (error: unknown) => error instanceof RefusedError && learn(null),
    );
    return () => void (isWanted = false);
  }, [workspace, key, isHeld, revision, isOffline]);

  if (!key) return undefined;
  return held ? { key, id: held.id, found: held } : known?.key === key ? known : { key };
}
