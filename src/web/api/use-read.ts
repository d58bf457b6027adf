import type { OperationVariables, TypedDocumentNode } from '@apollo/client';
import { useQuery } from '@apollo/client/react';
import { useCallback, useEffect, useRef } from 'react';

export interface Reading<Data> {
  data?: Data;
  error?: unknown;
  /** Reads again, keeping what is shown meanwhile. A failure arrives as `error`. */
  reload: () => Promise<void>;
}

/** Runs a query, and again whenever `revision` changes. The last data stays, and with it whatever is being typed. */
export function useRead<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  revision?: unknown,
): Reading<Data> {
  const { data, previousData, error, refetch } = useQuery<unknown>(query, {
    variables,
    fetchPolicy: 'no-cache',
    notifyOnNetworkStatusChange: false,
  });
  const reload = useCallback(async () => void (await refetch().catch(() => undefined)), [refetch]);

  const seen = useRef(revision);
  useEffect(() => {
    if (seen.current !== revision) void reload();
    seen.current = revision;
  }, [revision, reload]);

  return { data: (data ?? previousData) as Data | undefined, error, reload };
}
