import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { extentBackwardsOf, stillThere } from '../answers';
import { Comments, commentsOf } from '../comments';
import { A_TASK, findRecord } from '../find-record';
import { defineTool, paging, taskReference, workspace } from '../tool';

const task = taskReference.describe('"#42", or its whole title.');

const ListComments = graphql(
  `
    query McpListComments($guildId: ID!, $id: ID!, $last: Int, $before: String) {
      guild(id: $guildId) {
        task(id: $id) {
          comments(last: $last, before: $before) {
            ...McpComments
          }
        }
      }
    }
  `,
  [Comments],
);

export const listComments = defineTool({
  name: 'list_comments',
  title: "List a task's comments",
  description:
    "Reads a long discussion, from the newest page to the oldest. `fetch` already shows a task's last ten comments.",
  effect: 'reads',
  input: { task, workspace, ...paging },
  async run({ limit: last, cursor: before, ...input }, session) {
    const { id, workspace } = await findRecord(session, input.workspace, input.task, A_TASK);
    const { guild } = await session.execute(ListComments, { guildId: workspace.id, id, last, before });
    const { comments } = stillThere(guild?.task, 'task');
    return { comments: await commentsOf(workspace, comments), ...extentBackwardsOf(comments) };
  },
});

const AddComment = graphql(`
  mutation McpAddComment($guildId: ID!, $taskId: ID!, $input: CommentInput!) {
    commentCreate(guildId: $guildId, taskId: $taskId, input: $input) {
      authorName
      task {
        number
        text
        url
      }
    }
  }
`);

export const addComment = defineTool({
  name: 'add_comment',
  title: 'Comment on a task',
  description: "Adds a comment in the user's name. Those who follow the task are notified.",
  effect: 'adds',
  input: { task, text: z.string().describe('Markdown. "@Ada Lovelace" mentions a member.'), workspace },
  async run({ text, ...input }, session) {
    const { id, workspace } = await findRecord(session, input.workspace, input.task, A_TASK);
    const { commentCreate } = await session.execute(AddComment, {
      guildId: workspace.id,
      taskId: id,
      input: { text },
    });
    const { authorName, task } = commentCreate;
    return { commented_on: `#${task.number}`, title: task.text, author: authorName, url: task.url };
  },
});
