import { graphql } from '../../rest-facade/graphql';
import { stillThere } from './answers';
import type { Session } from './session';

// What a workspace's names stand for. Each list is read whole, so that a name on a later page is not taken for unknown.

const Members = graphql(`
  query McpMembers($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      page: members(after: $after) {
        nodes {
          id
          name
          roleIds
          teamIds
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const Projects = graphql(`
  query McpProjects($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      page: projects(after: $after) {
        nodes {
          id
          name
          isDefault
          myPermissions
          columns {
            id
            name
            status
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const Milestones = graphql(`
  query McpMilestones($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      page: milestones(after: $after) {
        nodes {
          id
          name
          projectId
          dueDate
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const Topics = graphql(`
  query McpTopics($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      page: topics(after: $after) {
        nodes {
          id
          name
          projectId
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const Labels = graphql(`
  query McpLabels($guildId: ID!) {
    guild(id: $guildId) {
      labels {
        id
        name
      }
    }
  }
`);

const Groups = graphql(`
  query McpGroups($guildId: ID!) {
    guild(id: $guildId) {
      roles {
        id
        name
      }
      teams {
        id
        name
      }
      coworkers {
        id
        name
      }
    }
  }
`);

interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

async function everyPage<T>(
  read: (after: string | null) => Promise<{ guild: { page: Page<T> } | null }>,
): Promise<T[]> {
  const all: T[] = [];
  for (let after: string | null = null; ;) {
    const { nodes, pageInfo }: Page<T> = stillThere((await read(after)).guild).page;
    all.push(...nodes);
    if (!pageInfo.hasNextPage) return all;
    after = pageInfo.endCursor;
  }
}

function once<T>(read: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => (result ??= read());
}

/** Each list is read when it is first wanted, and kept for one call of a tool. */
export const directoryOf = (session: Session, guildId: string) => ({
  members: once(() => everyPage((after) => session.execute(Members, { guildId, after }))),
  projects: once(() => everyPage((after) => session.execute(Projects, { guildId, after }))),
  milestones: once(() => everyPage((after) => session.execute(Milestones, { guildId, after }))),
  topics: once(() => everyPage((after) => session.execute(Topics, { guildId, after }))),
  labels: once(async () => stillThere((await session.execute(Labels, { guildId })).guild).labels),
  groups: once(async () => stillThere((await session.execute(Groups, { guildId })).guild)),
});
