import { useEffect, useEffectEvent, useState } from 'react';
import type { Operation } from '../../client';
import { read } from '../api/client';
import { type Reading, useRead } from '../api/use-read';

interface Paged<Node> {
  guild: { list: { nodes: Node[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } } } | null;
}

/**
 * Every page of a connection that the query calls `list`. Unlike `everyPage`, it gives up a read that a newer one has
 * overtaken, as when many files arrive in a long folder. For other variables, give the component another key.
 */
export function useWholeList<Node, Variables extends { after?: string | null }>(
  query: Operation<Paged<Node>, Variables>,
  variables: NoInfer<Variables>,
  revision: unknown,
): Reading<Node[]> {
  const first = useRead(query, variables, revision);
  const [whole, setWhole] = useState<{ data?: Node[]; error?: unknown }>({});
  const readAfter = useEffectEvent((after: string | null) => read(query, { ...variables, after }));

  useEffect(() => {
    if (!first.data) return;
    let isWanted = true;
    async function readOn(page: Paged<Node>, before: Node[]): Promise<void> {
      const { nodes = [], pageInfo } = page.guild?.list ?? {};
      const data = [...before, ...nodes];
      if (!isWanted) return;
      if (!pageInfo?.hasNextPage) return setWhole({ data });
      return readOn(await readAfter(pageInfo.endCursor), data);
    }
    readOn(first.data, []).catch((error: unknown) => isWanted && setWhole(({ data }) => ({ data, error })));
    return () => void (isWanted = false);
  }, [first.data]);

  return { data: first.data && whole.data, error: first.error ?? whole.error, reload: first.reload };
}
