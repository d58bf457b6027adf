import type { ResultOf } from 'gql.tada';
import { graphql } from './graphql';

// What the copy holds of each kind of record. Records name each other by id, so renaming one touches no other.

export const TASK = graphql(`
  fragment Task on Task {
    id
    number
    version
    text
    description
    projectId
    columnId
    position
    status
    priority
    inBin
    effort
    startDate
    deadline
    dueAt
    repeatDaysInterval
    repeatAtDayOfMonth
    repeatEndDate
    milestoneId
    parentId
    dependencyIds
    labelIds
    assignedUserIds
    assignedRoleIds
    watcherIds
    subtasks {
      id
      text
      done
    }
    commentCount
    externalId
    creatorId
    createdAt
    updatedAt
    startedAt
    completedAt
  }
`);

export const PROJECT = graphql(`
  fragment Project on Project {
    id
    name
    isDefault
    isPersonal
    inBin
    creatorId
    managerId
    myPermissions
    columns {
      id
      name
      status
    }
  }
`);

export const LABEL = graphql(`
  fragment Label on Label {
    id
    name
    color
    description
  }
`);

export const MILESTONE = graphql(`
  fragment Milestone on Milestone {
    id
    name
    projectId
    dueDate
  }
`);

export const MEMBER = graphql(`
  fragment Member on Member {
    id
    name
    nickname
    seat
    bookable
    createdAt
    roleIds
    teamIds
  }
`);

export const ROLE = graphql(`
  fragment Role on Role {
    id
    name
  }
`);

export const TEAM = graphql(`
  fragment Team on Team {
    id
    name
  }
`);

export const COWORKER = graphql(`
  fragment Coworker on Coworker {
    id
    name
  }
`);

export const TOPIC = graphql(`
  fragment Topic on Topic {
    id
    name
    projectId
    inBin
  }
`);

export const DOCUMENT = graphql(`
  fragment Document on Document {
    id
    title
    version
    projectId
    topicId
    labelIds
    isPublic
    inBin
    creatorId
    createdAt
    updatedAt
  }
`);

export const EVENT = graphql(`
  fragment Event on Event {
    id
    title
    start
    end
    timezone
    location
    description
    allDay
    startDate
    endDate
    tentative
    rrule
    exceptions {
      occurrenceStart
      cancelled
      title
      start
      end
    }
    repeatIntervalDays
    repeatUntil
    creatorId
    inviteeIds
    acceptedIds
    declinedIds
  }
`);

export const GUILD = graphql(`
  fragment Guild on Guild {
    id
    name
    ownerId
    language
    timezone
    userTimezones
    dateFormat
    weekStartDay
    myPermissions
    me {
      id
      timezone
    }
  }
`);

export type Task = ResultOf<typeof TASK>;
export type Project = ResultOf<typeof PROJECT>;
export type Column = Project['columns'][number];
export type Label = ResultOf<typeof LABEL>;
export type Milestone = ResultOf<typeof MILESTONE>;
export type Member = ResultOf<typeof MEMBER>;
export type Role = ResultOf<typeof ROLE>;
export type Team = ResultOf<typeof TEAM>;
export type Coworker = ResultOf<typeof COWORKER>;
export type Topic = ResultOf<typeof TOPIC>;
export type Document = ResultOf<typeof DOCUMENT>;
export type CalendarEvent = ResultOf<typeof EVENT>;
export type Guild = ResultOf<typeof GUILD>;
export type Permission = Guild['myPermissions'][number];

export interface Records {
  tasks: Task;
  projects: Project;
  labels: Label;
  milestones: Milestone;
  members: Member;
  roles: Role;
  teams: Team;
  coworkers: Coworker;
  topics: Topic;
  documents: Document;
  events: CalendarEvent;
}

export type Kind = keyof Records;

/** A column's order. Positions sort by bytes, not by any language's rules. */
export const byPosition = (a: Task, b: Task) =>
  a.position < b.position ? -1 : Number(a.position > b.position);
