import { setImmediate } from 'node:timers/promises';
import { SEARCH_TYPES, type SearchType } from '../../../../entities/search-entry';
import { isUuid } from '../../../platform/ids';
import { TEXT_A_STATEMENT } from '../../kernel/long-text';
import {
  decodeCursor,
  encodeCursor,
  isCount,
  type Page,
  pageOf,
  type PageRequest,
  pageSize,
} from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import { inSlices } from '../../kernel/slices';
import { countHits, findBodies, findHits, type Hit, LONG_BODY, type Rank, type Search } from './search.sql';
import { findShortlists } from './shortlists.sql';
import { snippetFinder } from './snippet';

const MAX_QUERY_LENGTH = 2000;

export interface SearchRequest extends PageRequest {
  query: string;
  projectId?: string | null;
  types?: readonly SearchType[] | null;
  /** Finds what holds any of the words rather than all, as suits a question. */
  anyWord?: boolean | null;
}

export interface SearchResult extends Hit {
  guildId: string;
  snippet: string;
}

const cursorOf = ({ score, size, id }: Rank) => encodeCursor([score, size, id]);

/** Tasks, comments and documents outside the bin that the reader may see, best match first. Any text is a query. */
export async function search(reader: Reader, request: SearchRequest): Promise<Page<SearchResult & Rank>> {
  const { guildId, access, directory } = reader;
  const query = request.query.slice(0, MAX_QUERY_LENGTH).replaceAll('\0', ' ').toWellFormed();
  const inScope = (id: string) =>
    request.projectId == null
      ? !directory.project(id)?.inBin
      : id === directory.project(request.projectId)?.id;

  const taskProjectIds = access.projectsWith('VIEW_TASKS').filter(inScope);
  const documentProjectIds = access.projectsWith('VIEW_DOCUMENTS').filter(inScope);

  const number = /^#?(\d{1,9})$/.exec(query.trim())?.[1];
  const wanted: Search = [
    guildId,
    query,
    request.anyWord ? '|' : '&',
    taskProjectIds,
    documentProjectIds,
    request.types ?? SEARCH_TYPES,
    number ? Number(number) : null,
  ];
  const [score = null, size = null, id = null] =
    request.after == null ? [] : decodeCursor(request.after, [isCount, isCount, isUuid]);
  const limit = pageSize(request.first) + 1;
  const shortlists = await findShortlists(reader.sql, wanted, limit, [score, size, id]);
  const found = await findHits(reader.sql, ...wanted, shortlists, limit, score, size, id);
  const page = pageOf(found, request, {
    cursorOf,
    count: async () => (await countHits(reader.sql, ...wanted, '[]'))[0]?.count ?? 0,
  });
  const hits = page.nodes;
  const bodiesOf = (slice: typeof hits) => {
    const keys = slice.map(({ id, taskId }) => ({ guild_id: guildId, id, task_id: taskId }));
    return findBodies(reader.sql, JSON.stringify(keys), taskProjectIds, documentProjectIds);
  };
  const unread = hits.filter(({ body }) => body === null);
  const longBodies = await inSlices(unread, TEXT_A_STATEMENT, bodiesOf, ({ bytes }) => bytes);

  const snippetOf = snippetFinder(query);
  const results: (SearchResult & Rank)[] = [];
  for (const { bytes, body: short, ...hit } of hits) {
    const body = short ?? longBodies.find(({ id }) => id === hit.id)?.body ?? '';
    // Looking through a hundred long documents at one go would keep every other request waiting.
    if (bytes > LONG_BODY) await setImmediate();
    results.push({ ...hit, guildId, body, snippet: snippetOf(body || hit.title) });
  }
  return { ...page, nodes: results, cursorOf };
}
