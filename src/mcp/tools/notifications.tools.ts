import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { extentOf, stillThere } from '../answers';
import { defineTool, paging, workspace } from '../tool';
import { openWorkspace } from '../workspace';

const Notifications = graphql(`
  query McpNotifications($guildId: ID!, $unread: Boolean, $first: Int, $after: String) {
    guild(id: $guildId) {
      notifications(unread: $unread, first: $first, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          kind
          at
          read
          title
          actorName
          documentId
          task {
            number
          }
          comment {
            text
          }
        }
      }
    }
  }
`);

export const listNotifications = defineTool({
  name: 'list_notifications',
  title: "List the user's notifications",
  description:
    "Reads the user's inbox, newest first: mentions, assignments, comments and reminders. Nothing is marked as read.",
  effect: 'reads',
  input: { include_read: z.boolean().optional(), workspace, ...paging },
  async run({ limit: first, cursor: after, ...input }, session) {
    const workspace = await openWorkspace(session, input.workspace);
    const { guild } = await session.execute(Notifications, {
      guildId: workspace.id,
      unread: input.include_read ? undefined : true,
      first,
      after,
    });
    const page = stillThere(guild).notifications;
    const notifications = page.nodes.map(({ kind, title, read, task, ...notification }) => ({
      kind,
      at: workspace.local(notification.at),
      by: notification.actorName,
      title,
      read,
      task: task && `#${task.number}`,
      document: notification.documentId,
      comment: notification.comment?.text,
    }));
    return { notifications, ...extentOf(page) };
  },
});
