import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { GUILD, id, limit, named } from '../wire/fields';

const type = named(['TASK', 'COMMENT', 'DOCUMENT']);

const result = z
  .object({
    type: type.out,
    id,
    project_id: id,
    task_id: id.optional().describe('The task itself, or the one that the comment is on.'),
    title: z.string(),
    snippet: z.string().describe('Plain text from around the match.'),
  })
  .meta({ id: 'SearchResult' });

// Not cached: a long document's passages are indexed without moving the guild's counter.
export const searchRoutes = new RouteTable('Search', [
  route({
    method: 'GET',
    path: `${GUILD}/search`,
    summary: 'Search tasks, comments and documents',
    query: z.object({
      q: z.string().describe('Any text. Each of its words must begin a word of the record.'),
      limit,
      project_id: id.optional(),
      type: type.in.optional(),
    }),
    example: { query: { q: 'release notes' } },
    response: z.object({ results: z.array(result) }),
    document: graphql(`
      query Search($guildId: ID!, $q: String!, $first: Int, $projectId: ID, $types: [SearchResultKind!]) {
        guild(id: $guildId) {
          search(query: $q, first: $first, projectId: $projectId, types: $types) {
            type
            id
            project_id: projectId
            task_id: taskId
            title
            snippet
          }
        }
      }
    `),
    variables: ({ path, query }) => ({
      ...path,
      q: query.q,
      first: query.limit,
      projectId: query.project_id,
      types: query.type && [query.type],
    }),
    answer: ({ guild }) =>
      guild && { results: guild.search.map((found) => ({ ...found, type: type.of(found.type) })) },
  }),
]);
