import { setImmediate } from 'node:timers/promises';
import { SEARCH_TYPES, type SearchType } from '../../../../entities/search-entry';
import { pageSize } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import { findHits, type Hit } from './search.sql';
import { snippetFinder } from './snippet';

const MAX_QUERY_LENGTH = 2000;
const LONG_BODY = 20_000;

export interface SearchRequest {
  query: string;
  first?: number | null;
  projectId?: string | null;
  types?: readonly SearchType[] | null;
  /** Finds what holds any of the words rather than all, as suits a question. */
  anyWord?: boolean | null;
}

export interface SearchResult extends Hit {
  guildId: string;
  snippet: string;
}

/** Tasks, comments and documents outside the bin that the reader may see, best match first. Any text is a query. */
export async function search(reader: Reader, request: SearchRequest): Promise<SearchResult[]> {
  const { guildId, access, directory } = reader;
  const query = request.query.slice(0, MAX_QUERY_LENGTH).replaceAll('\0', ' ').toWellFormed();
  const inScope = (id: string) =>
    request.projectId == null
      ? !directory.project(id)?.inBin
      : id === directory.project(request.projectId)?.id;

  const hits = await findHits(
    reader.sql,
    guildId,
    query,
    request.anyWord ? '|' : '&',
    access.projectsWith('VIEW_TASKS').filter(inScope),
    access.projectsWith('VIEW_DOCUMENTS').filter(inScope),
    request.types ?? SEARCH_TYPES,
    pageSize(request.first),
  );
  const snippetOf = snippetFinder(query);
  const results: SearchResult[] = [];
  for (const hit of hits) {
    // Looking through a hundred long documents at one go would keep every other request waiting.
    if (hit.body.length > LONG_BODY) await setImmediate();
    results.push({ ...hit, guildId, snippet: snippetOf(hit.body || hit.title) });
  }
  return results;
}
