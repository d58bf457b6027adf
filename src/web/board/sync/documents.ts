import { graphql, type ResultOf, type VariablesOf } from '../../../client/graphql';

/** What the board holds of every task. It names other records by id, so renaming one touches no card. */
const CARD = graphql(`
  fragment Card on Task {
    id
    number
    version
    text
    projectId
    columnId
    position
    status
    priority
    inBin
    deadline
    dueAt
    effort
    milestoneId
    labelIds
    assignedUserIds
    assignedRoleIds
    watcherIds
    commentCount
    repeatDaysInterval
    repeatAtDayOfMonth
    repeatEndDate
    subtasks {
      id
      text
      done
    }
  }
`);

export const FRAME = graphql(`
  query BoardFrame($guildId: ID!, $projectId: ID!) {
    guild(id: $guildId) {
      id
      cursor
      dateFormat
      timezone
      userTimezones
      myPermissions
      me {
        id
        timezone
        roleIds
      }
      labels {
        id
        name
        color
      }
      roles {
        id
        name
      }
      coworkers {
        id
        name
      }
      project(id: $projectId) {
        id
        name
        inBin
        myPermissions
        columns {
          id
          name
          status
        }
      }
    }
  }
`);

export const PROJECTS = graphql(`
  query BoardProjects($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      projects(after: $after) {
        nodes {
          id
          name
          isPersonal
          myPermissions
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

export const MEMBERS = graphql(`
  query BoardMembers($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      members(after: $after) {
        nodes {
          id
          name
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

export const MILESTONES = graphql(`
  query BoardMilestones($guildId: ID!, $projectId: ID!, $after: String) {
    guild(id: $guildId) {
      project(id: $projectId) {
        milestones(after: $after) {
          nodes {
            id
            name
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`);

export const CARDS = graphql(
  `
    query BoardCards($guildId: ID!, $projectId: ID!, $after: String) {
      guild(id: $guildId) {
        project(id: $projectId) {
          tasks(orderBy: CREATED, after: $after) {
            nodes {
              ...Card
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      }
    }
  `,
  [CARD],
);

export const CHANGES = graphql(
  `
    subscription BoardChanges($guildId: ID!, $after: String!) {
      changes(guildId: $guildId, after: $after) {
        cursor
        type
        entityId
        task {
          ...Card
        }
      }
    }
  `,
  [CARD],
);

export const CREATE_TASK = graphql(
  `
    mutation CreateTask($guildId: ID!, $projectId: ID!, $input: TaskCreateInput!) {
      task: taskCreate(guildId: $guildId, projectId: $projectId, input: $input) {
        ...Card
      }
    }
  `,
  [CARD],
);

export const UPDATE_TASK = graphql(
  `
    mutation UpdateTask($guildId: ID!, $id: ID!, $input: TaskUpdateInput!) {
      task: taskUpdate(guildId: $guildId, id: $id, input: $input) {
        ...Card
      }
    }
  `,
  [CARD],
);

export const MOVE_TASK = graphql(
  `
    mutation MoveTask($guildId: ID!, $id: ID!, $input: TaskMoveInput!) {
      task: taskMove(guildId: $guildId, id: $id, input: $input) {
        ...Card
      }
    }
  `,
  [CARD],
);

export type Card = ResultOf<typeof CARD>;
export type Change = ResultOf<typeof CHANGES>['changes'];
export type TaskUpdate = VariablesOf<typeof UPDATE_TASK>['input'];
export type Permission = ReturnType<typeof graphql.scalar<'Permission'>>;
