import { graphql, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';
import { SearchResultFields } from '../wire/search-result';

const SearchResult = graphql(
  `
    fragment SearchResult on SearchResult {
      ...SearchResultFields
    }
  `,
  [SearchResultFields],
);

// Not cached: a long document's passages are indexed without moving the guild's counter.
export const searchRoutes = new RouteTable('Search', [
  route.get(`${GUILD}/search`, 'Search tasks, comments and documents', {
    example: { query: { q: 'release notes' } },
    document: query('guild.searchResults', SearchResult),
    query: ['projectId', 'types'],
    names: { query: 'q', types: 'type' },
    wrap: 'results',
  }),
]);
