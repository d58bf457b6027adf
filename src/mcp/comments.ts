import { graphql, type ResultOf } from '../../rest-facade/graphql';
import type { Workspace } from './workspace';

export const Comments = graphql(`
  fragment McpComments on CommentConnection {
    totalCount
    pageInfo {
      hasPreviousPage
      startCursor
    }
    nodes {
      authorName
      createdAt
      text
    }
  }
`);

/** Who each `<@id>` in a text is. The text itself stays as it is, so that it can be edited and sent back. */
export async function mentionsIn({ directory }: Workspace, text: string) {
  const ids = new Set(Array.from(text.matchAll(/<@!?([^\s<>]{1,64})>/g), ([, id]) => id));
  if (ids.size === 0) return null;
  const people = [...(await directory.members()), ...(await directory.groups()).coworkers];
  return Object.fromEntries(people.filter(({ id }) => ids.has(id)).map(({ id, name }) => [id, name]));
}

export const commentsOf = (workspace: Workspace, { nodes }: ResultOf<typeof Comments>) =>
  Promise.all(
    nodes.map(async ({ authorName, createdAt, text }) => ({
      author: authorName,
      at: workspace.local(createdAt),
      text,
      mentions: await mentionsIn(workspace, text),
    })),
  );
