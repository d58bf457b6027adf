import { useEffect, useState } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import { read } from '../api/client';

const SEARCH = graphql(`
  query Search($guildId: ID!, $query: String!) {
    guild(id: $guildId) {
      search(query: $query, types: [TASK, COMMENT], first: 20) {
        snippet
        task {
          id
          number
          text
          status
          projectId
        }
      }
    }
  }
`);

const TYPING_PAUSE_MS = 120;

type Results = NonNullable<ResultOf<typeof SEARCH>['guild']>['search'];

/** What the service finds in every project's tasks and comments. It has neither `results` nor `error` while it is asked. */
export function useSearch(guildId: string, query: string): { results?: Results; error?: unknown } {
  const [found, setFound] = useState<{ query: string; results?: Results; error?: unknown }>();
  useEffect(() => {
    if (!query) return;
    let isWanted = true;
    const search = () =>
      read(SEARCH, { guildId, query }).then(
        ({ guild }) => isWanted && setFound({ query, results: guild?.search ?? [] }),
        (error: unknown) => isWanted && setFound({ query, error }),
      );
    const timer = setTimeout(() => void search(), TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [guildId, query]);
  return !query ? { results: [] } : found?.query === query ? found : {};
}
