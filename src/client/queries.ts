import { graphql } from './graphql';
import {
  COWORKER,
  DOCUMENT,
  EVENT,
  GUILD,
  LABEL,
  MEMBER,
  MILESTONE,
  PROJECT,
  ROLE,
  TASK,
  TEAM,
  TOPIC,
} from './records';

const NEXT = graphql(`
  fragment Next on PageInfo {
    hasNextPage
    endCursor
  }
`);

/** The cursor is never newer than what is read with it or after it. */
export const WORKSPACE = graphql(
  `
    query Workspace($guildId: ID!) {
      guild(id: $guildId) {
        cursor
        ...Guild
        projects {
          nodes {
            ...Project
          }
          pageInfo {
            ...Next
          }
        }
      }
    }
  `,
  [GUILD, PROJECT, NEXT],
);

export const SHORT_LISTS = graphql(
  `
    query ShortLists($guildId: ID!) {
      guild(id: $guildId) {
        labels {
          ...Label
        }
        roles {
          ...Role
        }
        teams {
          ...Team
        }
        coworkers {
          ...Coworker
        }
      }
    }
  `,
  [LABEL, ROLE, TEAM, COWORKER],
);

export const TASKS = graphql(
  `
    query Tasks($guildId: ID!, $filter: TaskFilter, $after: String) {
      guild(id: $guildId) {
        list: tasks(filter: $filter, orderBy: CREATED, after: $after) {
          nodes {
            ...Task
          }
          pageInfo {
            ...Next
          }
        }
      }
    }
  `,
  [TASK, NEXT],
);

export const PROJECTS = graphql(
  `
    query Projects($guildId: ID!, $after: String) {
      guild(id: $guildId) {
        list: projects(after: $after) {
          nodes {
            ...Project
          }
          pageInfo {
            ...Next
          }
        }
      }
    }
  `,
  [PROJECT, NEXT],
);

export const MEMBERS = graphql(
  `
    query Members($guildId: ID!, $after: String) {
      guild(id: $guildId) {
        list: members(after: $after) {
          nodes {
            ...Member
          }
          pageInfo {
            ...Next
          }
        }
      }
    }
  `,
  [MEMBER, NEXT],
);

export const MILESTONES = graphql(
  `
    query Milestones($guildId: ID!, $after: String) {
      guild(id: $guildId) {
        list: milestones(after: $after) {
          nodes {
            ...Milestone
          }
          pageInfo {
            ...Next
          }
        }
      }
    }
  `,
  [MILESTONE, NEXT],
);

export const TOPICS = graphql(
  `
    query Topics($guildId: ID!, $after: String) {
      guild(id: $guildId) {
        list: topics(after: $after) {
          nodes {
            ...Topic
          }
          pageInfo {
            ...Next
          }
        }
      }
    }
  `,
  [TOPIC, NEXT],
);

export const DOCUMENTS = graphql(
  `
    query Documents($guildId: ID!, $after: String) {
      guild(id: $guildId) {
        list: documents(after: $after) {
          nodes {
            ...Document
          }
          pageInfo {
            ...Next
          }
        }
      }
    }
  `,
  [DOCUMENT, NEXT],
);

export const EVENTS = graphql(
  `
    query Events($guildId: ID!, $after: String) {
      guild(id: $guildId) {
        list: events(after: $after) {
          nodes {
            ...Event
          }
          pageInfo {
            ...Next
          }
        }
      }
    }
  `,
  [EVENT, NEXT],
);

export const LINKED_TASKS = graphql(`
  query LinkedTasks($guildId: ID!, $ids: [ID!]!) {
    guild(id: $guildId) {
      tasks(filter: { ids: $ids }, bin: INCLUDE) {
        nodes {
          blocks {
            id
          }
          children {
            id
          }
        }
      }
    }
  }
`);

export const NEWEST_CHANGE = graphql(`
  query NewestChange($guildId: ID!, $after: String!) {
    guild(id: $guildId) {
      changes(after: $after, last: 1) {
        nodes {
          cursor
        }
      }
    }
  }
`);
