import { useCallback, useEffect, useRef, useState } from 'react';
import { RefusedError, UnreachableError } from '../../client/errors';
import type { Operation } from '../../client/request';
import { read } from './client';

export interface Reading<Data> {
  data?: Data;
  error?: unknown;
  /** Reads again, keeping what is shown meanwhile. A failure arrives as `error`. */
  reload: () => Promise<void>;
}

const RETRY_MS = 5000;

const isAccessRefused = (error: unknown) => error instanceof RefusedError && error.code !== 'INTERNAL_ERROR';

/**
 * Runs a query, and again whenever `revision` changes or the network returns. Without a revision to keep it live, it
 * also runs when the person comes back to the tab. The last data stays, and with it whatever is being typed, unless the
 * service refuses it. `send`, such as `everyPage`'s, must stay the same function.
 */
export function useRead<Data, Variables>(
  query: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  revision?: unknown,
  send: (query: Operation<Data, Variables>, variables: Variables) => Promise<Data> = read,
): Reading<Data> {
  const [state, setState] = useState<{ data?: Data; error?: unknown }>({});
  const asked = JSON.stringify(variables);
  const latest = useRef({ query, asked, begun: 0, shown: 0 });

  // It reads what is asked now, even when it is called by an action that began before that changed.
  const reload = useCallback(async () => {
    const reads = latest.current;
    const turn = ++reads.begun;
    const outcome: typeof state = await send(reads.query, JSON.parse(reads.asked) as Variables).then(
      (data) => ({ data }),
      (error: unknown) => ({ error }),
    );
    if (reads !== latest.current || turn < reads.shown) return;
    reads.shown = turn;
    setState(({ data }) => (isAccessRefused(outcome.error) ? outcome : { data, ...outcome }));
  }, [send]);

  useEffect(() => {
    if (latest.current.query !== query || latest.current.asked !== asked)
      latest.current = { query, asked, begun: 0, shown: 0 };
    void reload();
  }, [query, asked, revision, reload]);

  const { error } = state;
  const isLive = revision !== undefined;
  useEffect(() => {
    const again = () => void reload();
    const timer =
      error instanceof UnreachableError
        ? setTimeout(again, Math.max(RETRY_MS, error.retryAfterMs))
        : undefined;
    addEventListener('online', again);
    if (!isLive) addEventListener('focus', again);
    return () => {
      clearTimeout(timer);
      removeEventListener('online', again);
      removeEventListener('focus', again);
    };
  }, [error, isLive, reload]);

  return { ...state, reload };
}
