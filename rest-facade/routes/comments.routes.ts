import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { id, PROJECT, time } from '../wire/fields';
import { task, toTask, WholeTask } from '../wire/task';

const COMMENTS = `${PROJECT}/tasks/{taskId}/comments`;

/** A comment is found by its date and its author. */
const commentBody = z.object({ text: z.string(), date: time, author_id: id });
const names = { createdAt: 'date' };

export const commentRoutes = new RouteTable('Tasks', [
  route({
    method: 'POST',
    path: COMMENTS,
    summary: 'Comment on a task',
    status: 201,
    permission: 'COMMENT_TASKS',
    body: commentBody.pick({ text: true }),
    example: { body: { text: 'Looks good.' } },
    response: task,
    document: graphql(
      `
        mutation CreateComment($guildId: ID!, $projectId: ID!, $taskId: ID!, $input: CommentInput!) {
          commentCreate(guildId: $guildId, projectId: $projectId, taskId: $taskId, input: $input) {
            task {
              ...WholeTask
            }
          }
        }
      `,
      [WholeTask],
    ),
    variables: ({ path, body }) => ({ ...path, input: body }),
    answer: (data) => toTask(data.commentCreate.task),
  }),
  route({
    method: 'PATCH',
    path: COMMENTS,
    summary: 'Edit a comment',
    permission: 'COMMENT_TASKS',
    body: commentBody,
    example: { body: { text: 'Looks very good.', date: '{commentDate}', author_id: '{commentAuthorId}' } },
    names,
    response: task,
    document: graphql(
      `
        mutation UpdateComment(
          $guildId: ID!
          $projectId: ID!
          $taskId: ID!
          $match: CommentMatch!
          $input: CommentInput!
        ) {
          commentUpdate(
            guildId: $guildId
            projectId: $projectId
            taskId: $taskId
            match: $match
            input: $input
          ) {
            task {
              ...WholeTask
            }
          }
        }
      `,
      [WholeTask],
    ),
    variables: ({ path, body }) => ({
      ...path,
      match: { createdAt: body.date, authorId: body.author_id },
      input: { text: body.text },
    }),
    answer: (data) => toTask(data.commentUpdate.task),
  }),
  route({
    method: 'DELETE',
    path: COMMENTS,
    summary: 'Delete a comment',
    permission: 'MANAGE_PROJECTS',
    body: commentBody,
    example: { body: { text: 'Looks good.', date: '{commentDate}', author_id: '{commentAuthorId}' } },
    names,
    response: task,
    document: graphql(
      `
        mutation DeleteComment($guildId: ID!, $projectId: ID!, $taskId: ID!, $match: CommentMatch!) {
          commentDelete(guildId: $guildId, projectId: $projectId, taskId: $taskId, match: $match) {
            task {
              ...WholeTask
            }
          }
        }
      `,
      [WholeTask],
    ),
    variables: ({ path, body }) => ({
      ...path,
      match: { createdAt: body.date, authorId: body.author_id, text: body.text },
    }),
    answer: (data) => toTask(data.commentDelete.task),
  }),
]);
