import { mutation } from '../graphql';
import { PROJECT, route, RouteTable } from '../route';
import { Task } from '../wire/task';

const COMMENTS = `${PROJECT}/tasks/{taskId}/comments`;

/** A comment is found by its date and its author. */
const match = { names: { createdAt: 'date' }, required: ['text', 'date', 'author_id'] };
const matchExample = { date: '{commentDate}', author_id: '{commentAuthorId}' };

export const commentRoutes = new RouteTable('Tasks', [
  route.post(COMMENTS, 'Comment on a task', {
    status: 201,
    permission: 'COMMENT_TASKS',
    example: { body: { text: 'Looks good.' } },
    document: mutation('commentCreate.task', Task),
  }),
  route.patch(COMMENTS, 'Edit a comment', {
    permission: 'COMMENT_TASKS',
    example: { body: { text: 'Looks very good.', ...matchExample } },
    document: mutation('commentUpdate.task', Task),
    body: ['createdAt', 'authorId'],
    ...match,
  }),
  route.delete(COMMENTS, 'Delete a comment', {
    permission: 'MANAGE_PROJECTS',
    example: { body: { text: 'Looks good.', ...matchExample } },
    document: mutation('commentDelete.task', Task),
    body: ['text', 'createdAt', 'authorId'],
    ...match,
  }),
]);
