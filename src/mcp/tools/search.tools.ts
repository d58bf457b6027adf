import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { extentOf, stillThere } from '../answers';
import { defineTool, paging, reference } from '../tool';
import { openWorkspaces } from '../workspace';

const Search = graphql(`
  query McpSearch(
    $guildId: ID!
    $query: String!
    $anyWord: Boolean
    $projectId: ID
    $types: [SearchResultKind!]
    $first: Int
    $after: String
  ) {
    guild(id: $guildId) {
      searchResults(
        query: $query
        anyWord: $anyWord
        projectId: $projectId
        types: $types
        first: $first
        after: $after
      ) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          type
          title
          snippet
          task {
            id
            number
            status
            url
          }
        }
      }
    }
  }
`);

export const search = defineTool({
  name: 'search',
  title: 'Search',
  description:
    'Finds tasks, comments and documents by their words, best first. A word matches by its start or any part; there are no operators or synonyms. Each result has an excerpt: give its id to `fetch` for all of it.',
  effect: 'reads',
  input: {
    query: reference.describe('A few words, all of which must occur.'),
    any_word: z.boolean().optional().describe('Also finds what has only some of the words.'),
    types: z
      .array(z.enum(['TASK', 'COMMENT', 'DOCUMENT']))
      .min(1)
      .optional(),
    project: reference.optional(),
    workspace: reference
      .optional()
      .describe("Its name or id. All of the user's are searched if it is left out."),
    ...paging,
  },
  async run({ query, any_word: anyWord, types, project, cursor: after, limit: first, ...input }, session) {
    // A project and a cursor each belong to one workspace.
    const workspaces = await openWorkspaces(session, input.workspace, project || after ? 1 : undefined);
    const results: object[] = [];
    const extents: object[] = [];
    for (const workspace of workspaces) {
      const projectId = project && (await workspace.project(project)).id;
      const { guild } = await session.execute(Search, {
        guildId: workspace.id,
        query,
        anyWord,
        projectId,
        types,
        first,
        after,
      });
      const page = stillThere(guild).searchResults;
      extents.push({ workspace: workspace.name, ...extentOf(page) });
      for (const { id, type, title, snippet, task } of page.nodes) {
        results.push({
          // A comment is read with its task.
          id: task?.id ?? id,
          type,
          task: task && `#${task.number}`,
          title,
          status: task?.status,
          excerpt: snippet,
          workspace: workspaces.length > 1 ? workspace.name : null,
          url: task?.url ?? workspace.documentUrl(id),
        });
      }
    }
    return { results, ...(extents.length > 1 ? { workspaces: extents } : extents[0]) };
  },
});
