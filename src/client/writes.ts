import type { VariablesOf } from 'gql.tada';
import { graphql } from './graphql';
import { DOCUMENT, TASK } from './records';

export const CREATE_TASK = graphql(
  `
    mutation CreateTask($guildId: ID!, $projectId: ID!, $input: TaskCreateInput!) {
      saved: taskCreate(guildId: $guildId, projectId: $projectId, input: $input) {
        ...Task
      }
    }
  `,
  [TASK],
);

export const UPDATE_TASK = graphql(
  `
    mutation UpdateTask($guildId: ID!, $id: ID!, $input: TaskUpdateInput!) {
      saved: taskUpdate(guildId: $guildId, id: $id, input: $input) {
        ...Task
      }
    }
  `,
  [TASK],
);

export const MOVE_TASK = graphql(
  `
    mutation MoveTask($guildId: ID!, $id: ID!, $input: TaskMoveInput!) {
      saved: taskMove(guildId: $guildId, id: $id, input: $input) {
        ...Task
      }
    }
  `,
  [TASK],
);

export const DELETE_TASK = graphql(`
  mutation DeleteTask($guildId: ID!, $id: ID!) {
    saved: taskDelete(guildId: $guildId, id: $id)
  }
`);

export const ADD_COMMENT = graphql(`
  mutation AddComment($guildId: ID!, $id: ID!, $input: CommentInput!) {
    saved: commentCreate(guildId: $guildId, taskId: $id, input: $input) {
      id
      taskId
      authorId
      text
      createdAt
    }
  }
`);

export const UPDATE_DOCUMENT = graphql(
  `
    mutation UpdateDocument($guildId: ID!, $id: ID!, $input: DocumentUpdateInput!) {
      saved: documentUpdate(guildId: $guildId, id: $id, input: $input) {
        ...Document
        content
      }
    }
  `,
  [DOCUMENT],
);

export type TaskCreate = VariablesOf<typeof CREATE_TASK>['input'];
export type TaskUpdate = VariablesOf<typeof UPDATE_TASK>['input'];
export type TaskMove = VariablesOf<typeof MOVE_TASK>['input'];
export type DocumentUpdate = VariablesOf<typeof UPDATE_DOCUMENT>['input'];

/** The texts that an edit began from, by field. */
export type Base<Field extends string = string> = Partial<Record<Field, string | null>>;

/** What is to be done. The fields after `input` help to show it meanwhile, and to know it when the stream brings it. */
export type Intent =
  | { kind: 'createTask'; projectId: string; input: TaskCreate; position: string; afterNumber: number }
  | { kind: 'updateTask'; input: TaskUpdate; base: Base; position: string; subtaskIds: string[] }
  | { kind: 'moveTask'; input: TaskMove; position: string; columnId?: string }
  | { kind: 'deleteTask' }
  | { kind: 'addComment'; input: { text: string }; commentCount: number }
  | { kind: 'updateDocument'; input: DocumentUpdate; base: Base }
  | { kind: 'mutate'; query: string; variables: unknown };

/** A request that may have arrived. Until it is answered, it is repeated to the letter. */
export interface Attempt {
  key: string;
  query: string;
  variables: unknown;
  sentAt: number;
}

/** A write that is not yet known to be saved. It is plain JSON, so that it can be stored. */
export type Write = Intent & {
  id: string;
  /** The task or document. Writes to one record are sent strictly in order. */
  recordId: string;
  attempt?: Attempt;
};

/** Whether a task or a subtask has yet to get its id from the service. */
export const isDraft = ({ id }: { id: string }) => id.startsWith('draft-');
