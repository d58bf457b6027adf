import { graphql, mutation, query } from '../graphql';
import { computed, reshape } from '../reshape';
import { GUILD, route, RouteTable } from '../route';
import { nextCursor, nextCursorOf } from '../wire/paging';

const INBOX = `${GUILD}/notifications`;

const Notification = graphql(`
  fragment Notification on Notification {
    id
    kind
    at
    read
    title
    actorId
    actorName
    taskId
    commentId
    documentId
    eventId
    bookingId
  }
`);

const InboxFields = graphql(
  `
    fragment InboxFields on NotificationConnection {
      notifications: nodes {
        ...Notification
      }
      unreadCount
      next_cursor: pageInfo {
        hasNextPage
        endCursor
      }
    }
  `,
  [Notification],
);

reshape(InboxFields, { next_cursor: computed(nextCursor, (page) => nextCursorOf(page.next_cursor)) });

const NotificationSettings = graphql(`
  fragment NotificationSettings on NotificationSettings {
    chat
    mail
  }
`);

const MuteFields = graphql(`
  fragment MuteFields on Task {
    muted
  }
`);

export const notificationRoutes = new RouteTable('Notifications', [
  route.get(INBOX, 'List notifications', {
    document: query('guild.notifications', InboxFields),
    query: ['first', 'after', 'unread'],
  }),
  route.post(`${INBOX}/read`, 'Mark notifications as read', {
    example: { body: {} },
    document: mutation('notificationsMarkRead'),
    body: ['ids', 'read'],
    wrap: 'unread_count',
  }),
  route.get(`${INBOX}/settings`, 'Get notification settings', {
    document: query('guild.notificationSettings', NotificationSettings),
  }),
  route.put(`${INBOX}/settings`, 'Update notification settings', {
    example: { body: { mail: ['assigned', 'mentioned'] } },
    document: mutation('notificationSettingsUpdate', NotificationSettings),
  }),
  route.get(`${GUILD}/tasks/{taskId}/mute`, 'Get whether a task is muted', {
    permission: 'VIEW_TASKS',
    document: query('guild.task', MuteFields),
  }),
  route.put(`${GUILD}/tasks/{taskId}/mute`, 'Mute or unmute a task', {
    permission: 'VIEW_TASKS',
    example: { body: { muted: true } },
    document: mutation('taskMute', MuteFields),
  }),
]);
