import { useEffect, useState } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import { read } from '../api/client';

const SEARCH = graphql(`
  query Search($guildId: ID!, $query: String!) {
    guild(id: $guildId) {
      search(query: $query, types: [TASK, COMMENT], first: 20) {
        task {
          id
          number
          text
          status
          projectId
        }
      }
      documents: search(query: $query, types: [DOCUMENT], first: 8) {
        id
        title
        snippet
      }
    }
  }
`);

const TYPING_PAUSE_MS = 120;

type Found = NonNullable<ResultOf<typeof SEARCH>['guild']>;

interface Searched {
  results?: Found['search'];
  documents?: Found['documents'];
  error?: unknown;
}

/** What the service finds in every project's tasks, comments and documents. It has neither `results` nor `error` while it is asked. */
export function useSearch(guildId: string, query: string): Searched {
  const [found, setFound] = useState<Searched & { query: string }>();
  useEffect(() => {
    if (!query) return;
    let isWanted = true;
    const search = () =>
      read(SEARCH, { guildId, query }).then(
        ({ guild }) =>
          isWanted && setFound({ query, results: guild?.search ?? [], documents: guild?.documents }),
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
