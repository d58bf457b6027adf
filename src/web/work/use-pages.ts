import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { type Operation, UnreachableError } from '../../client';
import { read } from '../api/client';

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

type Paged<Node, Variables> = Operation<{ guild: { list: Page<Node> } | null }, Variables>;

const RETRY_MS = 5000;

/**
 * Like `useRead`, for a query whose `guild.list` takes `$after`. It reads the first few pages, and `showMore` adds one.
 * All that are shown are read again when `revision` changes, so that none is out of step with another.
 */
export function usePages<Node, Variables>(
  query: Paged<Node, Variables>,
  variables: NoInfer<Variables>,
  revision: unknown,
  firstPages = 1,
) {
  const asked = JSON.stringify(variables);
  const [more, setMore] = useState({ asked, pages: 0 });
  const pages = firstPages + (more.asked === asked ? more.pages : 0);
  const [state, setState] = useState<{ asked?: string; data?: Node[]; hasMore?: boolean; error?: unknown }>(
    {},
  );
  const [tries, setTries] = useState(0);
  const reload = useCallback(() => Promise.resolve(setTries((before) => before + 1)), []);

  const readAll = useEffectEvent(async () => {
    const data: Node[] = [];
    let page: Page<Node> | undefined;
    try {
      for (let count = 0; count < pages && (count === 0 || page?.pageInfo.hasNextPage); count++) {
        page = (await read(query, { ...variables, after: page?.pageInfo.endCursor })).guild?.list;
        data.push(...(page?.nodes ?? []));
      }
      setState({ asked, data, hasMore: page?.pageInfo.hasNextPage });
    } catch (error) {
      const isPassing = error instanceof UnreachableError;
      setState((before) => ({ ...(isPassing && before.asked === asked && before), asked, error }));
    }
  });

  // One read at a time, and of those that wait only the last.
  const running = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    running.current = running.current.then(() => (isWanted ? readAll() : undefined));
    return () => void (isWanted = false);
  }, [asked, pages, revision, tries]);

  useEffect(() => {
    if (!(state.error instanceof UnreachableError)) return;
    const timer = setTimeout(() => void reload(), Math.max(RETRY_MS, state.error.retryAfterMs));
    return () => clearTimeout(timer);
  }, [state, reload]);

  const { data, hasMore, error } = state.asked === asked ? state : ({} as typeof state);
  return { data, hasMore, error, reload, showMore: () => setMore({ asked, pages: pages - firstPages + 1 }) };
}
